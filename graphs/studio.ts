import { END, START, StateGraph } from '@langchain/langgraph';
import { accept } from '../nodes/studio/finish/accept.ts';
import { codify } from '../nodes/studio/finish/codify.ts';
import { confirm, correct } from '../nodes/studio/finish/correction.ts';
import { publish } from '../nodes/studio/finish/publish.ts';
import { review } from '../nodes/studio/finish/review.ts';
import { shortlist } from '../nodes/studio/finish/shortlist.ts';
import { prepareStudio, type StudioOptions } from '../nodes/studio/prepare.ts';
import { report } from '../nodes/studio/report/report.ts';
import { outcomeOf, type StudioResult } from '../nodes/studio/result.ts';
import { noteResume, type ResumeChoices } from '../nodes/studio/resuming.ts';
import { type State, StudioState } from '../nodes/studio/state.ts';
import { build } from '../nodes/studio/steps/build.ts';
import { assign, explore, select } from '../nodes/studio/steps/choose-direction.ts';
import { decide } from '../nodes/studio/steps/decide.ts';
import { direct } from '../nodes/studio/steps/direct.ts';
import { evaluate } from '../nodes/studio/steps/evaluate.ts';
import { plan } from '../nodes/studio/steps/plan.ts';
import { preflight } from '../nodes/studio/steps/preflight.ts';
import { probe } from '../nodes/studio/steps/probe.ts';
import { Studio, type StudioStep } from '../nodes/studio/studio.ts';
import { END_OF_RUN, type StepName } from '../nodes/studio/workflow/routes.ts';
import { type Finished, type Outcome, type Run, startRun } from '../runtime/journal/run.ts';
import { step } from '../runtime/journal/step.ts';

const STEPS: Record<StepName, StudioStep> = {
  probe,
  plan,
  assign,
  explore,
  select,
  direct,
  build,
  preflight,
  evaluate,
  decide,
  shortlist,
  review,
  correct,
  confirm,
  accept,
  codify,
  report,
  publish: (studio) => (studio.options.publish ? publish(studio) : { run: () => ({}) }),
};

/** The edges are in workflow.yaml. */
function compile(studio: Studio) {
  const { start, steps } = studio.workflow;
  const routes = Object.entries(steps).map(([name, route]) => ({
    name,
    ...route,
    definition: STEPS[name as StepName](studio),
  }));
  const graph = new StateGraph(StudioState).addNode(
    Object.fromEntries(routes.map(({ name, definition }) => [name, step(studio.run, name, definition)])),
  );
  const target = (name: string) => (name === END_OF_RUN ? END : name);

  graph.addEdge(START, start);
  for (const { name, next, on = {}, definition } of routes) {
    if (next) graph.addEdge(name, target(next));
    else {
      const branches = Object.fromEntries(Object.entries(on).map(([outcome, to]) => [outcome, target(to)]));
      graph.addConditionalEdges(name, (state: State) => definition.outcome?.(state) ?? '', branches);
    }
  }
  return graph.compile();
}

/** Far above what the largest budget can take. The budget, not this, ends a run. */
const RECURSION_LIMIT = 2000;

async function invoke(studio: Studio): Promise<Outcome<StudioResult>> {
  try {
    return outcomeOf(studio, await compile(studio).invoke({}, { recursionLimit: RECURSION_LIMIT }));
  } finally {
    await studio.close();
  }
}

/** Takes a brief to an accepted site, or to a receipt that says why not. */
export async function runStudio(options: StudioOptions): Promise<Finished<StudioResult>> {
  const { notices, ...prepared } = prepareStudio(options);
  return startRun({ kind: 'studio', ...prepared }, options, (run) => {
    for (const message of notices) run.journal.append({ type: 'notice', message });
    return invoke(new Studio(run));
  });
}

export function resumeStudio(run: Run, choices: ResumeChoices = {}): Promise<Outcome<StudioResult>> {
  const studio = new Studio(run);
  noteResume(studio, choices);
  return invoke(studio);
}
