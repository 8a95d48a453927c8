// One child of a run, as a piece of work that any process with the output folder can do, any number of times.
import { z } from 'zod';
import { Interrupted, Paused, StagecraftError } from '../errors.ts';
import { Overrides } from '../journal/events.ts';
import { readJournal } from '../journal/journal.ts';
import { continueRun, type RunBody, type RunOptions, startRun } from '../journal/run.ts';
import { runDir } from '../journal/store.ts';
import { LockedError } from '../lock.ts';

const Fields = z.record(z.string(), z.unknown());

/** All that `startRun` needs, settled when the parent began. `label` names the child for people. */
export const Child = z.object({
  label: z.string(),
  kind: z.string(),
  options: Fields,
  inputs: z.record(z.string(), z.string()),
  notices: z.array(z.string()).default([]),
});
export type Child = z.infer<typeof Child>;

export const Job = z.object({ v: z.literal(1), runId: z.string(), child: Child, overrides: Overrides });
export type Job = z.infer<typeof Job>;

export const Ending = z.discriminatedUnion('status', [
  z.object({ status: z.literal('finished'), result: Fields }),
  z.object({ status: z.literal('paused'), message: z.string(), details: z.looseObject({ waitingFor: z.string() }) }),
  z.object({ status: z.literal('stopped'), message: z.string() }),
]);
export type Ending = z.infer<typeof Ending>;

/** Where jobs are done. */
export interface Engine {
  run(job: Job): Promise<Ending>;
  /** Waits for whichever of these runs a parent that was killed left going. */
  settle?(runIds: readonly string[]): Promise<void>;
}

/** Starts the job's run, or resumes it. It throws only what says nothing of the run: a stop on request, or a lock. */
export async function workOn(
  { runId, child, overrides }: Job,
  place: Pick<RunOptions, 'signal' | 'onActivity'> & { out: string },
  body: RunBody<object>,
): Promise<Ending> {
  const options = { ...overrides, ...place, runId };
  try {
    const { result } =
      readJournal(runDir(place.out, runId)).events.length > 0
        ? await continueRun(runId, options, body)
        : await startRun(child, options, (run) => {
            for (const message of child.notices) run.journal.append({ type: 'notice', message });
            return body(run);
          });
    return { status: 'finished', result: { ...result } };
  } catch (error) {
    if (!(error instanceof StagecraftError) || error instanceof Interrupted || error instanceof LockedError)
      throw error;
    const { message } = error;
    return error instanceof Paused
      ? { status: 'paused', message, details: error.details }
      : { status: 'stopped', message };
  }
}
