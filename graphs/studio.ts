import { auditStudio } from '../nodes/studio/audit/audit.ts';
import { showStudio } from '../nodes/studio/display.ts';
import { accept } from '../nodes/studio/finish/accept.ts';
import { codify } from '../nodes/studio/finish/codify.ts';
import { control } from '../nodes/studio/finish/control.ts';
import { confirm, correct } from '../nodes/studio/finish/correction.ts';
import { publish } from '../nodes/studio/finish/publish.ts';
import { review } from '../nodes/studio/finish/review.ts';
import { shortlist } from '../nodes/studio/finish/shortlist.ts';
import { mayCost, title, verdict } from '../nodes/studio/heading.ts';
import { prepareStudio, promptsOfRun, readWorkflow, type StudioOptions } from '../nodes/studio/prepare.ts';
import { report } from '../nodes/studio/report/report.ts';
import { exitCodeOf, resultOf, type StudioResult } from '../nodes/studio/result.ts';
import { noteResume } from '../nodes/studio/resuming.ts';
import { REDUCERS, StudioState } from '../nodes/studio/state.ts';
import { build } from '../nodes/studio/steps/build.ts';
import { assign, explore, select } from '../nodes/studio/steps/choose-direction.ts';
import { compare } from '../nodes/studio/steps/compare.ts';
import { decide } from '../nodes/studio/steps/decide.ts';
import { direct } from '../nodes/studio/steps/direct.ts';
import { evaluate } from '../nodes/studio/steps/evaluate.ts';
import { plan } from '../nodes/studio/steps/plan.ts';
import { preflight } from '../nodes/studio/steps/preflight.ts';
import { probe } from '../nodes/studio/steps/probe.ts';
import { Studio, type StudioStep, settingsOf } from '../nodes/studio/studio.ts';
import { VIEWS } from '../nodes/studio/workflow/boundary-table.ts';
import { STEP_SHAPES, type StepName } from '../nodes/studio/workflow/routes.ts';
import { rolesIn, type Workflow as WorkflowFile } from '../nodes/studio/workflow/workflow.ts';
import { withConfig } from '../runtime/config.ts';
import { type Finished, type Outcome, type Run, startRun } from '../runtime/journal/run.ts';
import { packagePath } from '../runtime/package.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';
import type { ResumeChoices, Workflow } from '../runtime/workflow/types.ts';
import { routesOf } from '../runtime/workflow/yaml.ts';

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
  compare,
  decide,
  shortlist,
  review,
  correct,
  confirm,
  accept,
  codify,
  control,
  report,
  publish,
};

/** The Studio as one workflow.yaml routes and grants it. */
export const studioOf = (file: WorkflowFile): Workflow<StudioResult> =>
  defineWorkflow({
    kind: 'studio',
    state: StudioState.shape,
    reducers: REDUCERS,
    views: VIEWS,
    roles: rolesIn(file),
    settings: settingsOf,
    open: (run, settings) => new Studio(run, settings),
    steps: Object.fromEntries(
      (Object.keys(file.steps) as StepName[]).map((name) => [name, { ...STEP_SHAPES[name], ...STEPS[name] }]),
    ),
    routes: routesOf(file),
    result: resultOf,
    exitCode: exitCodeOf,
    forRun: (record) => studioOf(settingsOf(record).workflow),
    prompts: ({ workflow, options }, overlay) => promptsOfRun(workflow, options, overlay),
    resume: noteResume,
    audit: auditStudio,
    title,
    verdict,
    mayCost,
    page: 'receipt.html',
    show: showStudio,
  });

export const studio = studioOf(readWorkflow(packagePath()).workflow);

/** Takes a brief to an accepted site, or to a receipt that says why not. */
export async function runStudio(given: StudioOptions): Promise<Finished<StudioResult>> {
  const options = withConfig(given);
  const { notices, ...prepared } = prepareStudio(options);
  return startRun({ kind: 'studio', ...prepared }, options, (run) => {
    for (const message of notices) run.journal.append({ type: 'notice', message });
    return execute(studio, run);
  });
}

/** The body of a Studio run, for `continueRun`. */
export const resumeStudio = (run: Run, choices?: ResumeChoices): Promise<Outcome<StudioResult>> =>
  execute(studio, run, choices);
