import type { z } from 'zod';
import type { Caller, Folders } from '../models/backend.ts';
import type { Forbidden } from './boundary.ts';
import type { Content, Tool } from './tool.ts';

/** Who a role is and what it is granted. `Read` names the fields of the state that it may see. */
export interface Role<Read extends string = string> extends Caller {
  reads: readonly Read[];
  /** The results that it may produce. */
  writes: readonly string[];
  tools: readonly string[];
  /** Model calls allowed in one attempt. */
  maxTurns?: number | undefined;
}

/** What one attempt works with, such as a live page. */
export interface Toolkit {
  content?: Content[];
  /** The role gets only those that it is granted. */
  tools?: Tool[];
  close?(): Promise<void>;
}

/** One job for a role. `View` is the projection: the granted fields, and no others. */
export interface Task<View, Reply> {
  /** Letters, digits, dashes and underscores. */
  name: string;
  /** Tells apart several jobs of this name in one step, such as the cases of a wave. */
  item?: string;
  /** Which of the role's `writes` the reply is. */
  writes: string;
  prompt: string;
  /** Without one, the reply is plain text. */
  reply?: z.ZodType<Reply> | undefined;
  render(view: View): Content[];
  /** Called for each attempt. What it shows may differ after a resume, while any change in `render` asks anew. */
  open?(): Toolkit | Promise<Toolkit>;
  folders?: Folders;
  /** What this role must not be shown. Asked before each call. */
  mustNotSee?(): Forbidden;
  /** What the reply must not carry to the roles that will read it. */
  mustNotSay?(reply: Reply): Forbidden;
  /** Fields of the reply that no blind role will read, and that `mustNotSay` leaves alone. */
  unscanned?: readonly (keyof Reply)[];
  /** Reasons to send the reply back. A second failure stops the run. */
  check?(reply: Reply): string[];
  /** Reasons to send the reply back once. The next reply is taken as it is. */
  advise?(reply: Reply): string[];
  /** Exactly one request: no retry and no second attempt. Any failure throws FaultError. */
  singleShot?: boolean;
}

/** A deep copy of the granted fields, so that a role can neither see nor change the rest. */
export function project<State, Read extends keyof State & string>(state: State, reads: readonly Read[]) {
  return structuredClone(Object.fromEntries(reads.map((field) => [field, state[field]]))) as Pick<State, Read>;
}
