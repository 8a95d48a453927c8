import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { updateSession } from '../nodes/brain/session/store.ts';
import {
  draft,
  planRoadmap,
  type RoadmapOptions,
  RoadmapState,
  StoredOptions,
  save,
  startingState,
} from '../nodes/roadmap/steps.ts';
import { EXIT } from '../runtime/errors.ts';
import { type Run, startRun } from '../runtime/journal/run.ts';
import { step } from '../runtime/journal/step.ts';
import { spendOf } from '../runtime/models/spend.ts';

/** The body of a run of kind `roadmap`. */
export async function resumeRoadmap(run: Run) {
  const { visionId, saved } = StoredOptions.parse(run.options);
  // The run is noted first, so that its cost and its files are the vision's even if it never ends.
  if (saved) {
    await updateSession(run.out, { id: visionId }, (it) => ({ ...it, runIds: [...new Set([...it.runIds, run.id])] }));
  }
  const graph = new StateGraph(new StateSchema(RoadmapState.shape))
    .addSequence({ draft: step(run, 'draft', draft), save: step(run, 'save', save) })
    .addEdge(START, 'draft')
    .addEdge('save', END)
    .compile();

  const { summary = '', changes } = await graph.invoke(startingState(run));
  return { exitCode: EXIT.ok, result: { visionId, summary, ...changes, spend: spendOf(run.journal.events) } };
}

export type RoadmapResult = Awaited<ReturnType<typeof resumeRoadmap>>['result'];

/** Has the Product vision specialist write a confirmed vision's roadmap, or bring it up to date. */
export const runRoadmap = async (options: RoadmapOptions) => startRun(planRoadmap(options), options, resumeRoadmap);
