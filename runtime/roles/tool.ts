import type { z } from 'zod';

/** Something shown to a role. */
export type Content = string | { label: string; png: Uint8Array };

/** A failure that the role can mend. Its message goes to the role, so it holds nothing that the role must not see. */
export class ToolError extends Error {}

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** It changes a page or a folder, so a resume repeats the recorded calls to rebuild that state. */
  stateful?: boolean;
  /** It only reads or writes files, so a back end that hands over folders leaves it out. */
  onFiles?: boolean;
  /** Throws ToolError for the role's own mistakes. Any other error stops the run. */
  run(args: Args): Content[] | Promise<Content[]>;
}

/** Ties `run` to the type of `parameters`. */
export const defineTool = <Args>(tool: Tool<Args>): Tool => tool;
