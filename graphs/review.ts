import { END, START, StateGraph } from '@langchain/langgraph';
import { planReview, type ReviewOptions } from '../nodes/review/plan.ts';
import { resultOf } from '../nodes/review/report/result.ts';
import { Review } from '../nodes/review/review.ts';
import { ReviewState } from '../nodes/review/state.ts';
import { inspect } from '../nodes/review/steps/inspect.ts';
import { probe } from '../nodes/review/steps/probe.ts';
import { exitCodeOf } from '../nodes/review/verdict.ts';
import { type Run, startRun } from '../runtime/journal/run.ts';
import { step } from '../runtime/journal/step.ts';

export async function resumeReview(run: Run) {
  const review = new Review(run);
  const { targets } = review.plan;
  const graph = new StateGraph(ReviewState)
    .addNode('probe', step(run, 'probe', probe(review)))
    .addNode('inspect', step(run, 'inspect', inspect(review)))
    .addNode(
      'report',
      step(run, 'report', {
        run(_, context) {
          context.writeJson('report.json', { version: 1, targets: targets.map((_, n) => resultOf(review, n + 1)) });
          return {};
        },
      }),
    )
    .addEdge(START, 'probe')
    .addEdge('probe', 'inspect')
    .addConditionalEdges('inspect', ({ inspected }) => (inspected < targets.length ? 'inspect' : 'report'))
    .addEdge('report', END)
    .compile();
  try {
    await graph.invoke({}, { recursionLimit: targets.length + 10 });
    return { exitCode: exitCodeOf(targets.map((_, n) => resultOf(review, n + 1))), result: {} };
  } finally {
    await review.close();
  }
}

export const runReview = async (options: ReviewOptions) => startRun(planReview(options), options, resumeReview);
