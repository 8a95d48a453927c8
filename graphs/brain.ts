import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import type { AdmittedPitch } from '../nodes/brain/intake.ts';
import { generateOnce } from '../nodes/brain/live/economy.ts';
import * as model from '../nodes/brain/live/model-stages.ts';
import { type BrainOptions, finishRun, planRun, readPlan, type Settings } from '../nodes/brain/plan.ts';
import { readResults } from '../nodes/brain/results.ts';
import * as local from '../nodes/brain/stages.ts';
import type { BrainResult } from '../nodes/brain/state.ts';
import { oneByOne, type Pace, SHARD_SIZE, Shard, type Stage, wavesOf } from '../nodes/brain/waves.ts';
import { type Run, type RunOptions, startRun } from '../runtime/journal/run.ts';

function stagesFor({
  models,
  regenerate,
}: Settings): Record<'extraction' | 'guardrails' | 'summary' | 'outputs', Stage> {
  if (models === 'every-stage') return model;
  const write: Stage =
    models === 'outputs' ? (item, context, id) => generateOnce(item, context, id, regenerate) : local.outputs;
  return { ...local, outputs: (item, context, id) => write(local.upToDate(item), context, id) };
}

/** Takes admitted pitches through the pipeline inside any run, and yields their results a shard at a time. */
export async function* think(
  run: Run,
  pitches: readonly AdmittedPitch[],
  settings: Settings,
  pace: Pace = { shardSize: SHARD_SIZE, sweep: oneByOne },
): AsyncGenerator<BrainResult[]> {
  const waves = wavesOf(run, pitches, pace);
  const stages = stagesFor(settings);
  const graph = new StateGraph(new StateSchema(Shard.shape))
    .addSequence({
      triage: waves.triage(settings.confirm),
      extraction: waves.each('extraction', stages.extraction),
      guardrails: waves.each('guardrails', stages.guardrails),
      'follow-up': waves.each('follow-up', local.followUp),
      summary: waves.each('summary', stages.summary),
      outputs: waves.each('outputs', stages.outputs),
      trace: waves.trace(),
    })
    .addEdge(START, 'triage')
    .addEdge('trace', END)
    .compile();

  for (let shard = 1; (shard - 1) * pace.shardSize < pitches.length; shard += 1) {
    yield waves.casesOf(await graph.invoke({ shard, waves: [] }));
  }
}

/** The body of a run of kind `brain`. Its result lists the saved result files, relative to the run. */
export async function resumeBrain(run: Run) {
  const { pitches, settings } = readPlan(run);
  const results: BrainResult[] = [];
  for await (const shard of think(run, pitches, settings)) results.push(...shard);
  return finishRun(run, results);
}

export async function runBrain(options: BrainOptions & RunOptions) {
  const finished = await startRun(planRun(options), options, resumeBrain);
  return { ...finished, results: readResults(finished.dir, finished.result.files) };
}
