import type { z } from 'zod';
import type { StepContext } from '../journal/step.ts';
import type { Caller } from '../models/backend.ts';
import type { CallSite } from '../models/port.ts';
import type { Forbidden } from './boundary.ts';

/** Something shown to a role. */
export type Content = string | { label: string; png: Uint8Array };

/** A failure that the role can mend. Its message goes to the role, so it holds nothing that the role must not see. */
export class ToolError extends Error {}

/** The one call of a tool that is being run. */
export interface ToolUse {
  /** Aborts when the run stops or the tool's time is up. */
  signal: AbortSignal;
  asker: Asker;
  /** The model call that asked for it, and its place among that call's tools. */
  site: CallSite;
  index: number;
}

/** The role that holds a tool, with all that it may know. */
export interface Asker {
  context: StepContext;
  role: Caller & { reads: readonly string[] };
  view: unknown;
  mustNotSee: (() => Forbidden) | undefined;
}

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** It changes a page or a folder, so a resume repeats the recorded calls to rebuild that state. */
  stateful?: boolean;
  /** It only reads or writes files, so a back end that hands over folders leaves it out. */
  onFiles?: boolean;
  /** For the status line, such as "writing". The call's `path` follows it. */
  doing?: string;
  /** It keeps its own time, so `toolTimeoutSeconds` does not apply. */
  untimed?: boolean;
  /** Throws ToolError for the role's own mistakes. Any other error stops the run. */
  run(args: Args, use: ToolUse): Content[] | Promise<Content[]>;
}

/** Ties `run` to the type of `parameters`. */
export const defineTool = <Args>(tool: Tool<Args>): Tool => tool;
