// The Brain's steps, which the Lab's graph has too. Each applies one stage to a whole shard of pitches.
import type { Run } from '../../runtime/journal/run.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import type { Settings } from './plan.ts';
import { resultPath } from './results.ts';
import { callsByCase, traceOf, tracePath } from './trace.ts';
import { readCases, type Stage, shardOf, type WaveState, type Waves } from './waves.ts';

type Stages = Record<'extraction' | 'guardrails' | 'followUp' | 'summary' | 'outputs', Stage>;

/** The stages bring the English lexicon with them, which a run of another kind should not wait for. */
async function stagesFor({ models, regenerate }: Settings): Promise<Stages> {
  const local = await import('./stages.ts');
  if (models === 'every-stage') return { ...local, ...(await import('./live/model-stages.ts')) };
  const { generateOnce } = await import('./live/economy.ts');
  const write: Stage =
    models === 'outputs' ? (item, context, id) => generateOnce(item, context, id, regenerate) : local.outputs;
  return { ...local, outputs: (item, context, id) => write(local.upToDate(item), context, id) };
}

type Resources = { waves: Waves };

const inShard = { iteration: shardOf, input: (state: WaveState) => ({ shard: shardOf(state), waves: state.waves }) };

const each = (stage: keyof Stages) => ({
  ...inShard,
  run: async (state: WaveState, context: StepContext, { waves }: Resources) =>
    waves.apply((await stagesFor(waves.settings))[stage], state, context),
});

/** In their order. */
export const BRAIN_STEPS = {
  triage: {
    iteration: (state: WaveState) => shardOf(state) + 1,
    input: (state: WaveState) => ({ shard: shardOf(state) + 1, waves: [] }),
    run: (state: WaveState, context: StepContext, { waves }: Resources) =>
      waves.write({ waves: [] }, context, async () => {
        const { openCase } = await import('./intake.ts');
        return waves
          .pitchesOf(shardOf(state) + 1)
          .map((pitch) => openCase(pitch, pitch.confirm ?? waves.settings.confirm));
      }),
  },
  extraction: each('extraction'),
  guardrails: each('guardrails'),
  'follow-up': each('followUp'),
  summary: each('summary'),
  outputs: each('outputs'),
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
