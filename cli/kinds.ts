import type { Finished, Outcome, Run } from '../runtime/journal/run.ts';
import type { CommonFlags } from './options.ts';

export interface ResumeFlags {
  adoptPrompts?: boolean;
  answer?: string;
  choose?: number;
}

/** What `resume` needs to know about one kind of run. */
export interface RunKind<Result extends object = object> {
  resume(run: Run, flags: ResumeFlags): Promise<Outcome<Result>>;
  /** Prints what the command that began the run prints at its end. */
  show(finished: Finished<Result>, flags: CommonFlags): void | Promise<void>;
}

/** Each is loaded only when a run of its kind is resumed. */
export const RUN_KINDS: Record<string, () => Promise<RunKind>> = {
  brain: async () => (await import('./brain/run.ts')).brainKind,
  lab: async () => (await import('./lab/run.ts')).labKind,
};
