import type { Backend, Caller } from './backend.ts';
import type { ModelRequest } from './types.ts';

/** How a step's calls are made, where that is not the usual way. It suits tasks without tools. */
export interface CallPolicy {
  /** System prompts that stand in for the tasks' own, by task name. */
  prompts?: Readonly<Record<string, string>> | undefined;
  /** A rejected reply is final: it is not sent back, in this process or after a resume. */
  oneAttempt?: boolean;
  /** Who answers this request. */
  backendFor(caller: Caller, request: ModelRequest): Backend;
  /** Hears the text of a reply that passed its schema and checks. If it throws, the task fails. */
  accepted?(text: string): void;
}
