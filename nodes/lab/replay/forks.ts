// A role that used tools is asked again in a fork of its run, which has the stored build and stops after that step.
import { existsSync } from 'node:fs';
import { type Child, type Ending, type Job, workOn } from '../../../runtime/children/job.ts';
import { ownSettings } from '../../../runtime/config.ts';
import { readJournal } from '../../../runtime/journal/journal.ts';
import type { Run } from '../../../runtime/journal/run.ts';
import { runDir } from '../../../runtime/journal/store.ts';
import { pausedOnPurpose } from '../../../runtime/journal/verify.ts';
import { backendName } from '../../../runtime/models/choose.ts';
import { execute } from '../../../runtime/workflow/execute.ts';
import type { ForkOptions } from '../../../runtime/workflow/fork.ts';
import { RunRecord } from '../../../runtime/workflow/record.ts';
import type { Workflow } from '../../../runtime/workflow/types.ts';
import { finishChildren } from '../children.ts';
import { type Plan, type Trial, trialsOf } from '../plan.ts';
import type { Replay } from './schema.ts';

/** These need the registry, which holds the Lab itself. */
export interface Forking {
  prepareFork(parent: string, options: ForkOptions): Promise<string>;
  workflowToRun(record: RunRecord): Promise<Workflow<object>>;
}

export const replayOf = ({ replays }: Plan, { fixture }: Trial): Replay => replays?.[fixture.id] as Replay;

export const callerOf = (plan: Plan, trial: Trial) => ({
  ...replayOf(plan, trial).caller,
  settings: plan.suite?.candidates[trial.variant]?.settings ?? undefined,
});

/** Names the fork that answers a trial, if one does. The tasks of one step share it. */
export function forkKey(plan: Plan, trial: Trial): string | undefined {
  const { fork } = replayOf(plan, trial);
  return fork && trial.variant > 0 ? JSON.stringify([fork, trial.variant, trial.repeat]) : undefined;
}

/** A trial for each fork, by its key, in the order of the run's children. */
export const forksOf = (plan: Plan): Map<string, Trial> =>
  new Map(
    trialsOf(plan).flatMap((trial) => {
      const key = forkKey(plan, trial);
      return key ? [[key, trial]] : [];
    }),
  );

export const forkChildren = (plan: Plan): Child[] =>
  [...forksOf(plan).values()].map(({ fixture }) => ({
    label: fixture.id,
    kind: 'fork',
    options: {},
    inputs: {},
    notices: [],
  }));

export function runForks(run: Run, plan: Plan, { prepareFork, workflowToRun }: Forking): Promise<void> {
  const trials = [...forksOf(plan).values()];

  async function finish(given: Job): Promise<Ending> {
    const { runId } = given;
    const trial = trials[Number(runId.split('-').at(-1)) - 1] as Trial;
    const { dir = '', step, visit, prompts } = replayOf(plan, trial).fork ?? {};
    const caller = callerOf(plan, trial);
    // Left alone, a fork would keep the back end of its parent, which may have been a recording.
    const job = { ...given, overrides: { ...given.overrides, backend: backendName(run, caller) } };
    const folder = runDir(run.out, runId);
    if (!existsSync(folder))
      await prepareFork(dir, { ...job.overrides, out: run.out, runId, from: `${step}:${visit}`, until: step, prompts });
    const isDone = () => pausedOnPurpose(readJournal(folder).events);
    const body = async (own: Run) => {
      const roles = { ...own.config.roles, [caller.name]: ownSettings(own.config, caller) };
      return execute(await workflowToRun(new RunRecord(own.dir, own.journal.events)), {
        ...own,
        config: { ...own.config, roles },
      });
    };
    const ending = isDone()
      ? undefined
      : await workOn(job, { out: run.out, signal: run.signal, onActivity: run.show }, body);
    return ending && !isDone() ? ending : { status: 'finished', result: { summary: `asked again in run ${runId}` } };
  }
  return finishChildren(run, plan, { run: finish });
}
