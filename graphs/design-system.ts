import { END, START, StateGraph } from '@langchain/langgraph';
import { type DesignSystemOptions, Plan, planDesignSystem } from '../nodes/design-system/plan.ts';
import { codify, DesignSystemState, measure, publish, type State } from '../nodes/design-system/steps.ts';
import { Pages } from '../nodes/site/pages.ts';
import { EXIT } from '../runtime/errors.ts';
import { type Run, startRun } from '../runtime/journal/run.ts';
import { step } from '../runtime/journal/step.ts';

/** measure runs once for every page, and not at all for a Studio run that kept its own measurements. */
function compile(run: Run, plan: Plan, pages: Pages) {
  const next = ({ measured }: State) => (measured.length < plan.targets.length ? 'measure' : 'codify');
  return new StateGraph(DesignSystemState)
    .addNode('measure', step(run, 'measure', measure(plan, pages)))
    .addNode('codify', step(run, 'codify', codify(plan, run)))
    .addNode('publish', step(run, 'publish', publish(plan, run)))
    .addConditionalEdges(START, next)
    .addConditionalEdges('measure', next)
    .addEdge('codify', 'publish')
    .addEdge('publish', END)
    .compile();
}

export async function resumeDesignSystem(run: Run) {
  const plan = Plan.parse(run.options);
  const pages = new Pages(run, plan.start);
  try {
    const { system, left } = await compile(run, plan, pages).invoke({}, { recursionLimit: plan.targets.length + 10 });
    if (!system) throw new RangeError('The graph ended before its codify step.');
    return { exitCode: EXIT.ok, result: { ...system, left } };
  } finally {
    await pages.close();
  }
}
export type DesignSystemResult = Awaited<ReturnType<typeof resumeDesignSystem>>['result'];

/** Measures a site, or an accepted run's build, and writes its design system. No model is asked. */
export const runDesignSystem = async (options: DesignSystemOptions) =>
  startRun(planDesignSystem(options), options, resumeDesignSystem);
