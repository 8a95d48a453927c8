import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { type BatchOptions, planBatch } from '../nodes/meta/batch/plan.ts';
import { BatchState, batchSteps } from '../nodes/meta/batch/steps.ts';
import { type Run, startRun } from '../runtime/journal/run.ts';
import { resumeStudio } from './studio.ts';

/** The body of a run of kind `meta`, at its start and on every resume. */
export async function resumeBatch(run: Run) {
  const { studios, sheet, outcomeOf } = batchSteps(run, resumeStudio);
  const graph = new StateGraph(new StateSchema(BatchState.shape))
    .addSequence({ studios, sheet })
    .addEdge(START, 'studios')
    .addEdge('sheet', END)
    .compile();
  return outcomeOf(await graph.invoke({ finished: [] }));
}

/** Runs the Studio on every brief with every seed, once or under two variants. */
export async function runBatch(options: BatchOptions) {
  const { runId, spec } = await planBatch(options);
  return startRun(spec, { ...options, runId }, resumeBatch);
}
