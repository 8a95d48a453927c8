// The Brain's steps, which the Lab's graph has too. Each applies one stage to a whole shard of pitches.
import type { Run } from '../../runtime/journal/run.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { openCase } from './intake.ts';
import { generateOnce } from './live/economy.ts';
import * as model from './live/model-stages.ts';
import type { Settings } from './plan.ts';
import { resultPath } from './results.ts';
import * as local from './stages.ts';
import { callsByCase, traceOf, tracePath } from './trace.ts';
import { readCases, type Stage, shardOf, type WaveState, type Waves } from './waves.ts';

function stagesFor({
  models,
  regenerate,
}: Settings): Record<'extraction' | 'guardrails' | 'summary' | 'outputs', Stage> {
  if (models === 'every-stage') return model;
  const write: Stage =
    models === 'outputs' ? (item, context, id) => generateOnce(item, context, id, regenerate) : local.outputs;
  return { ...local, outputs: (item, context, id) => write(local.upToDate(item), context, id) };
}

type Resources = { waves: Waves };

const inShard = { iteration: shardOf, input: (state: WaveState) => ({ shard: shardOf(state), waves: state.waves }) };

const each = (pick: (stages: ReturnType<typeof stagesFor>) => Stage) => ({
  ...inShard,
  run: (state: WaveState, context: StepContext, { waves }: Resources) =>
    waves.apply(pick(stagesFor(waves.settings)), state, context),
});

/** In their order. */
export const BRAIN_STEPS = {
  triage: {
    iteration: (state: WaveState) => shardOf(state) + 1,
    input: (state: WaveState) => ({ shard: shardOf(state) + 1, waves: [] }),
    run: (state: WaveState, context: StepContext, { waves }: Resources) =>
      waves.write({ waves: [] }, context, async () =>
        waves.pitchesOf(shardOf(state) + 1).map((pitch) => openCase(pitch, pitch.confirm ?? waves.settings.confirm)),
      ),
  },
  extraction: each(({ extraction }) => extraction),
  guardrails: each(({ guardrails }) => guardrails),
  'follow-up': each(() => local.followUp),
  summary: each(({ summary }) => summary),
  outputs: each(({ outputs }) => outputs),
  trace: {
    ...inShard,
    run(state: WaveState, context: StepContext, { waves }: Resources) {
      const shard = shardOf(state);
      const cases = waves.casesOf(state);
      const calls = callsByCase(context.run, new Set(cases.map((_, index) => waves.idOf(shard, index))));
      const lines = cases.map(
        (item, index) => `${JSON.stringify(traceOf(item, calls.get(waves.idOf(shard, index))))}\n`,
      );
      context.write(tracePath(shard), lines.join(''));
      return {};
    },
  },
};

/** The state holds the last shard alone. */
function allCases({ dir }: Run, state: WaveState) {
  const paths = (shard: number) => state.waves.map(({ path }) => path.replace(/\d+/, String(shard)));
  return Array.from({ length: shardOf(state) }, (_, index) => readCases(dir, paths(index + 1))).flat();
}

export const save = {
  input: (state: WaveState, run: Run) => allCases(run, state),
  run: (state: WaveState, context: StepContext) => ({
    files: allCases(context.run, state).map((item, index) => context.writeJson(resultPath(index, item.name), item)),
  }),
};
