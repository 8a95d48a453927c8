import { z } from 'zod';
import { showResults } from '../nodes/brain/display.ts';
import { heading } from '../nodes/brain/heading.ts';
import { type BrainOptions, planRun, readPlan } from '../nodes/brain/plan.ts';
import { readResults } from '../nodes/brain/results.ts';
import { BRAIN_STEPS, save } from '../nodes/brain/steps.ts';
import { SHARD_SIZE, shardOf, WaveState, Waves } from '../nodes/brain/waves.ts';
import { withConfig } from '../runtime/config.ts';
import { EXIT } from '../runtime/errors.ts';
import { type Run, type RunOptions, startRun } from '../runtime/journal/run.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';

/** Once for each shard. Far above any list of pitches. */
const maxVisits = 100_000;

/** Its result lists the saved result files, relative to the run. */
export const brain = defineWorkflow({
  kind: 'brain',
  state: { ...WaveState.shape, files: z.array(z.string()).default([]) },
  settings: readPlan,
  open: (run: Run, { pitches, settings }: ReturnType<typeof readPlan>) => ({
    run,
    waves: new Waves(run.dir, pitches, settings),
  }),
  steps: {
    ...BRAIN_STEPS,
    trace: {
      ...BRAIN_STEPS.trace,
      maxVisits,
      outcome: (state, { pitches }) => (shardOf(state) * SHARD_SIZE < pitches.length ? 'more' : 'done'),
    },
    save,
  },
  routes: {
    start: 'triage',
    triage: 'extraction',
    extraction: 'guardrails',
    guardrails: 'follow-up',
    'follow-up': 'summary',
    summary: 'outputs',
    outputs: 'trace',
    trace: { more: 'triage', done: 'save' },
    save: 'end',
  },
  result: ['files'],
  exitCode: ({ files }, { run }) =>
    readResults(run.dir, files).some(({ error }) => error) ? EXIT.notGoodEnough : EXIT.ok,
  ...heading,
  show: showResults,
});

/** The body of a run of kind `brain`, for `continueRun`. */
export const resumeBrain = (run: Run) => execute(brain, run);

export async function runBrain(given: BrainOptions & RunOptions) {
  const options = withConfig(given);
  const finished = await startRun(planRun(options), options, resumeBrain);
  return { ...finished, results: readResults(finished.dir, finished.result.files) };
}
