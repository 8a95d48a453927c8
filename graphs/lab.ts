import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { estimateRun } from '../nodes/lab/live/estimate.ts';
import type { LabOptions } from '../nodes/lab/options.ts';
import { type Plan, readPlan, runSpec } from '../nodes/lab/plan.ts';
import { checkBackends, planLab } from '../nodes/lab/prepare.ts';
import { planRescore, type RescoreOptions } from '../nodes/lab/rescore.ts';
import { type LabResult, outcomeOf } from '../nodes/lab/result.ts';
import { reopen } from '../nodes/lab/resuming.ts';
import { type MergeOptions, mergeSpec } from '../nodes/lab/shards/check.ts';
import { MergeState, mergeSteps } from '../nodes/lab/shards/merge.ts';
import { parentSpec } from '../nodes/lab/shards/split.ts';
import { LabState, labSteps } from '../nodes/lab/steps.ts';
import { checkEngine } from '../runtime/children/engines.ts';
import { InputError } from '../runtime/errors.ts';
import { type Outcome, type Run, type RunOptions, startRun } from '../runtime/journal/run.ts';
import { DEFAULT_OUT, newRunId } from '../runtime/journal/store.ts';
import { plural } from '../runtime/text.ts';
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

async function merge(run: Run, plan: Plan, merges: NonNullable<Plan['merges']>) {
  const { shards, report } = mergeSteps(run, plan, merges, resumeLab);
  const graph = new StateGraph(new StateSchema(MergeState.shape))
    .addSequence({ shards, report })
    .addEdge(START, 'shards')
    .addEdge('report', END)
    .compile();
  return outcomeOf(run, (await graph.invoke({ children: [] })).result);
}

async function planFor(options: LabOptions & RunOptions) {
  const { labels } = options;
  return planLab(
    options,
    labels === undefined ? undefined : (await import('./lab-roles.ts')).labelsOf({ ...options, labels }),
  );
}

/** Evaluates the Brain, or a target, on fixtures. The reports are in `reports/` under the returned `dir`. */
export async function runLab(options: LabOptions & RunOptions = {}) {
  const planned = await planFor(options);
  const { plan } = planned;
  checkBackends(planned);
  if (!plan.live && planned.callers.length > 0) {
    const { calls } = await estimateRun(planned, options, think);
    if (calls)
      throw new InputError(
        `This would make up to ${plural(calls, 'call')}. Add --live to make them, or --dry-run to see the price.`,
      );
  }
  if ((await checkEngine(options.engine)) === 'local')
    return startRun(runSpec(plan), options, (run) => {
      for (const message of plan.setup.notes ?? []) run.journal.append({ type: 'notice', message });
      return evaluate(run, plan);
    });
  const { out = DEFAULT_OUT, runId = newRunId('lab') } = options;
  return startRun(parentSpec(plan, out, runId, options.shards), { ...options, runId }, resumeLab);
}

/** The body of a run of kind `lab`, for `continueRun`. */
export async function resumeLab(run: Run): Promise<Outcome<LabResult>> {
  const plan = readPlan(run);
  if (plan.merges) return merge(run, plan, plan.merges);
  await reopen(run, plan);
  return evaluate(run, plan);
}

/** Joins the reports of every shard of a suite into the run that the whole would have been. */
export const mergeLab = async (reports: readonly string[], options: MergeOptions) =>
  startRun(mergeSpec(reports, options), options, resumeLab);

export async function rescoreLab(report: string, options: RescoreOptions) {
  const { plan, notes } = await planRescore(report, options);
  return startRun(runSpec(plan), options, (run) => {
    for (const message of notes) run.journal.append({ type: 'notice', message });
    return evaluate(run, plan);
  });
}

export const estimateLab = async (options: LabOptions & RunOptions) =>
  estimateRun(await planFor(options), options, think);
