import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { estimateRun } from '../nodes/lab/live/estimate.ts';
import type { LabOptions } from '../nodes/lab/options.ts';
import { type Plan, runSpec } from '../nodes/lab/plan.ts';
import { checkBackends, planLab } from '../nodes/lab/prepare.ts';
import { planRescore, type RescoreOptions } from '../nodes/lab/rescore.ts';
import { outcomeOf } from '../nodes/lab/result.ts';
import { reopen } from '../nodes/lab/resuming.ts';
import { LabState, labSteps } from '../nodes/lab/steps.ts';
import { type Run, type RunOptions, startRun } from '../runtime/journal/run.ts';
import { think } from './brain.ts';

async function evaluate(run: Run, plan: Plan) {
  const steps = await labSteps(run, plan, think);
  const graph = new StateGraph(new StateSchema(LabState.shape))
    .addSequence({ answer: steps.answer, judge: steps.consult, score: steps.score })
    .addNode('report', steps.report)
    .addEdge(START, 'answer')
    .addConditionalEdges('score', (state) => (steps.isDone(state) ? 'report' : 'answer'), ['report', 'answer'])
    .addEdge('report', END)
    .compile();
  // The Brain's graph runs inside a node and inherits this limit, so it has room for both.
  const { result } = await graph.invoke({ scored: [] }, { recursionLimit: steps.shards * 3 + 25 });
  return outcomeOf(run, result);
}

/** Evaluates the Brain, or a target, on fixtures. The reports are in `reports/` under the returned `dir`. */
export async function runLab(options: LabOptions & RunOptions = {}) {
  const plan = await planLab(options);
  checkBackends(plan, options);
  return startRun(runSpec(plan), options, (run) => evaluate(run, plan));
}

/** The body of a run of kind `lab`, for `continueRun`. */
export const resumeLab = (run: Run) => evaluate(run, reopen(run));

export async function rescoreLab(report: string, options: RescoreOptions) {
  const { plan, notes } = await planRescore(report, options);
  return startRun(runSpec(plan), options, (run) => {
    for (const message of notes) run.journal.append({ type: 'notice', message });
    return evaluate(run, plan);
  });
}

export const estimateLab = async (options: LabOptions & RunOptions) =>
  estimateRun(await planLab(options), options, think);
