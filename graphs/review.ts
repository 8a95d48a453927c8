import { END, START, StateGraph } from '@langchain/langgraph';
import { type Plan, planReview, type ReviewOptions } from '../nodes/review/plan.ts';
import { readReport } from '../nodes/review/report/result.ts';
import { notePrompts } from '../nodes/review/resuming.ts';
import { Review, type ReviewStep } from '../nodes/review/review.ts';
import { ReviewState, type State } from '../nodes/review/state.ts';
import { confirm, reinspect } from '../nodes/review/steps/confirm.ts';
import { copy, fix } from '../nodes/review/steps/fix.ts';
import { inspect } from '../nodes/review/steps/inspect.ts';
import { judge } from '../nodes/review/steps/judge.ts';
import { probe } from '../nodes/review/steps/probe.ts';
import { outcomeOf, report } from '../nodes/review/steps/report.ts';
import { settle } from '../nodes/review/steps/settle.ts';
import { type Run, startRun } from '../runtime/journal/run.ts';
import { step } from '../runtime/journal/step.ts';

type Node = (state: State) => Partial<State> | Promise<Partial<State>>;

/** inspect, judge, and reinspect with confirm each run once for every target. All that is free comes first. */
function compile({ targets, live, fixRoot }: Plan, node: (name: string, definition: ReviewStep) => Node) {
  const afterJudging = fixRoot ? 'copy' : 'report';
  const afterInspecting = live ? 'judge' : afterJudging;
  const more = (done: number) => done < targets.length;

  return new StateGraph(ReviewState)
    .addNode('probe', node('probe', probe))
    .addNode('inspect', node('inspect', inspect))
    .addNode('judge', node('judge', judge))
    .addNode('copy', node('copy', copy))
    .addNode('fix', node('fix', fix))
    .addNode('reinspect', node('reinspect', reinspect))
    .addNode('confirm', node('confirm', confirm))
    .addNode('settle', node('settle', settle))
    .addNode('report', node('report', report))
    .addEdge(START, 'probe')
    .addEdge('probe', 'inspect')
    .addConditionalEdges('inspect', ({ inspected }: State) => (more(inspected) ? 'inspect' : afterInspecting), [
      'inspect',
      'judge',
      afterJudging,
    ])
    .addConditionalEdges('judge', ({ judged }: State) => (more(judged) ? 'judge' : afterJudging), [
      'judge',
      'copy',
      'report',
    ])
    .addConditionalEdges('copy', ({ toFix }: State) => (toFix > 0 ? 'fix' : 'settle'), ['fix', 'settle'])
    .addConditionalEdges('fix', ({ changedFiles }: State) => (changedFiles > 0 ? 'reinspect' : 'settle'), [
      'reinspect',
      'settle',
    ])
    .addEdge('reinspect', 'confirm')
    .addConditionalEdges('confirm', ({ confirmed }: State) => (more(confirmed) ? 'reinspect' : 'settle'), [
      'reinspect',
      'settle',
    ])
    .addEdge('settle', 'report')
    .addEdge('report', END)
    .compile();
}

/** The graph's edges, for drawing it. No node is run. */
export async function reviewEdges(plan: Plan) {
  const { edges } = await compile(plan, () => () => ({})).getGraphAsync();
  return edges.flatMap(({ source: from, target: to }) => (from === START || to === END ? [] : { from, to }));
}

async function invoke(review: Review) {
  const node = (name: string, definition: ReviewStep) => step(review.run, name, definition(review));
  try {
    await compile(review.plan, node).invoke({}, { recursionLimit: review.plan.targets.length * 4 + 10 });
    return outcomeOf(review);
  } finally {
    await review.close();
  }
}

/** Reviews web pages. `report` is the content of the run's report.json. */
export async function runReview(options: ReviewOptions) {
  const finished = await startRun(planReview(options), options, (run) => invoke(new Review(run)));
  return { ...finished, report: readReport(finished.dir) };
}

export function resumeReview(run: Run, { adoptPrompts = false }: { adoptPrompts?: boolean } = {}) {
  const review = new Review(run);
  notePrompts(review, adoptPrompts);
  return invoke(review);
}
