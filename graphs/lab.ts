import { BRAIN_STEPS } from '../nodes/brain/steps.ts';
import { showLab } from '../nodes/lab/display.ts';
import { MAX_CASES } from '../nodes/lab/fixtures/load.ts';
import { heading } from '../nodes/lab/heading.ts';
import { estimateRun, type Rehearse } from '../nodes/lab/live/estimate.ts';
import type { LabOptions } from '../nodes/lab/options.ts';
import { type Plan, readPlan, runSpec } from '../nodes/lab/plan.ts';
import { checkBackends, type Planned, planLab } from '../nodes/lab/prepare.ts';
import { Setup } from '../nodes/lab/record.ts';
import { planRescore, type RescoreOptions } from '../nodes/lab/rescore.ts';
import { exitCodeOf, type LabResult, resultAtEnd } from '../nodes/lab/result.ts';
import { reopen } from '../nodes/lab/resuming.ts';
import { type MergeOptions, mergeSpec } from '../nodes/lab/shards/check.ts';
import { MergeState, mergeSteps } from '../nodes/lab/shards/merge.ts';
import { parentSpec } from '../nodes/lab/shards/split.ts';
import { answer, children, judge, LabState, report, score } from '../nodes/lab/steps.ts';
import { brainLab, openLab } from '../nodes/lab/subjects.ts';
import { checkEngine } from '../runtime/children/engines.ts';
import { childrenInput } from '../runtime/children/stored.ts';
import { withConfig } from '../runtime/config.ts';
import { InputError } from '../runtime/errors.ts';
import { type Outcome, type Run, type RunOptions, startRun } from '../runtime/journal/run.ts';
import { DEFAULT_OUT, newRunId } from '../runtime/journal/store.ts';
import { plural } from '../runtime/text.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';
import type { RunRecord } from '../runtime/workflow/record.ts';
import type { Workflow } from '../runtime/workflow/types.ts';

const STEPS = {
  ...BRAIN_STEPS,
  children,
  target: answer,
  answer,
  judge,
  score: { ...score, maxVisits: MAX_CASES },
  report,
};
type StepName = keyof typeof STEPS;

const BRAIN = Object.keys(BRAIN_STEPS) as StepName[];

/** The steps that get a shard its answers. */
const ANSWERING: Record<Setup['mode'], StepName[]> = {
  free: BRAIN,
  live: [...BRAIN, 'judge'],
  batch: [...BRAIN, 'judge'],
  target: ['target'],
  suite: ['answer', 'judge'],
  role: ['answer', 'judge'],
  calibration: ['answer'],
};

function forRun({ options }: RunRecord): Workflow<LabResult> {
  const { mode, rescoredFrom } = Setup.parse(options.setup);
  return options.merges ? merge : labOf(rescoredFrom ? [] : ANSWERING[mode], options.children ? ['children'] : []);
}

const shared = { kind: 'lab', settings: readPlan, forRun, ...heading, page: 'reports/report.html', show: showLab };

/** Goes round once for each shard, after the steps in `once`. */
function labOf(answering: readonly StepName[], once: readonly StepName[] = []): Workflow<LabResult> {
  const order: StepName[] = [...once, ...answering, 'score', 'report'];
  return defineWorkflow({
    ...shared,
    state: LabState.shape,
    async open(run: Run, plan: Plan) {
      await reopen(run, plan);
      // Forks need the registry, which holds this workflow.
      return openLab(run, plan, () => import('./runs.ts'));
    },
    steps: Object.fromEntries(order.map((name) => [name, STEPS[name]])),
    routes: {
      start: order[0] ?? 'score',
      ...Object.fromEntries(order.map((name, index) => [name, order[index + 1] ?? 'end'])),
      score: { more: answering[0] ?? 'score', done: 'report' },
    },
    result: ({ result }, { run }) => resultAtEnd(run, result),
    exitCode: exitCodeOf,
  });
}

/** Joins the shards of a suite, from their reports or as its children. */
const merge: Workflow<LabResult> = defineWorkflow({
  ...shared,
  state: MergeState.shape,
  open: (run: Run, plan: Plan) => ({ run, plan, lab: resumeLab }),
  steps: mergeSteps,
  routes: { start: 'shards', shards: 'report', report: 'end' },
  result: ({ result }, { run }) => resultAtEnd(run, result),
  exitCode: exitCodeOf,
});

export const lab = labOf(ANSWERING.suite);

/** The body of a run of kind `lab`, for `continueRun`. */
export function resumeLab(run: Run): Promise<Outcome<LabResult>> {
  return execute(lab, run);
}

const rehearse: Rehearse = (run, plan, scheduler) =>
  execute(
    {
      ...labOf(ANSWERING[scheduler ? 'live' : 'free']),
      forRun: undefined,
      settings: () => plan,
      open: () => brainLab(run, plan, scheduler),
    },
    run,
  );

async function planFor(options: LabOptions & RunOptions): Promise<Planned> {
  const isAboutRoles = options.labels !== undefined || options.role !== undefined;
  return planLab(options, isAboutRoles ? (await import('./lab-roles.ts')).materialFor : undefined);
}

function start(plan: Plan, options: RunOptions, notes: readonly string[] = [], inputs = {}) {
  const spec = runSpec(plan);
  return startRun({ ...spec, inputs: { ...spec.inputs, ...inputs } }, options, (run) => {
    for (const message of notes) run.journal.append({ type: 'notice', message });
    return resumeLab(run);
  });
}

/** Evaluates a suite, a target, a role, a judge or the Brain. The reports are in `reports/` under the returned `dir`. */
export async function runLab(given: LabOptions & RunOptions = {}) {
  const options = withConfig(given);
  const planned = await planFor(options);
  const { plan, childrenOf } = planned;
  checkBackends(planned);
  if (!plan.live && planned.callers.length > 0) {
    const { calls } = await estimateRun(planned, options, rehearse);
    if (calls)
      throw new InputError(
        `This would make up to ${plural(calls, 'call')}. Add --live to make them, or --dry-run to see the price.`,
      );
  }
  const { out = DEFAULT_OUT, runId = newRunId('lab') } = options;
  const own = childrenOf?.(plan) ?? [];
  if ((await checkEngine(options.engine)) !== 'local') {
    if (own.length > 0)
      throw new InputError('These cases are runs of their own, which workers cannot take. Use --shard.');
    return startRun(parentSpec(plan, out, runId, options.shards), { ...options, runId }, resumeLab);
  }
  const inputs =
    own.length > 0 &&
    childrenInput(
      out,
      runId,
      own.map((child) => ({ ...child, options: { ...child.options, parent: runId } })),
    );
  return start({ ...plan, children: own.length || undefined }, { ...options, runId }, plan.setup.notes, inputs || {});
}

/** Joins the reports of every shard of a suite into the run that the whole would have been. */
export const mergeLab = async (reports: readonly string[], options: MergeOptions) =>
  startRun(mergeSpec(reports, options), options, resumeLab);

export async function rescoreLab(stored: string, options: RescoreOptions) {
  const { plan, notes } = await planRescore(stored, options);
  return start(plan, options, notes);
}

export const estimateLab = async (options: LabOptions & RunOptions) =>
  estimateRun(await planFor(options), options, rehearse);
