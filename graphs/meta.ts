import { showBatch } from '../nodes/meta/batch/display.ts';
import { PAIR_JUDGE } from '../nodes/meta/batch/pairs.ts';
import { type BatchOptions, BatchPlan, planBatch } from '../nodes/meta/batch/plan.ts';
import { exitCodeOf } from '../nodes/meta/batch/result.ts';
import { BatchState, judge, SHEET, sheet, studios } from '../nodes/meta/batch/steps.ts';
import { mayCost } from '../nodes/studio/heading.ts';
import { BOUNDARIES, fieldsOf, VIEWS } from '../nodes/studio/workflow/boundary-table.ts';
import { withConfig } from '../runtime/config.ts';
import { startRun } from '../runtime/journal/run.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';
import { resumeStudio } from './studio.ts';

export const meta = defineWorkflow({
  kind: 'meta',
  state: BatchState.shape,
  views: VIEWS,
  roles: { comparer: { ...PAIR_JUDGE, never: fieldsOf(BOUNDARIES.comparer.neverSees) } },
  settings: ({ options }) => BatchPlan.parse(options),
  open: (_, plan) => ({ plan, studio: resumeStudio }),
  steps: { studios, judge, sheet },
  routes: { start: 'studios', studios: 'judge', judge: 'sheet', sheet: 'end' },
  // A batch that stops short has still drawn a sheet of what it has.
  result({ stop, result }) {
    if (stop || !result) throw stop ?? new TypeError('The graph ended before its sheet.');
    return result;
  },
  exitCode: exitCodeOf,
  mayCost,
  page: SHEET,
  show: showBatch,
});

/** Runs the Studio on every brief with every seed, once or under two variants. */
export async function runBatch(given: BatchOptions) {
  const options = withConfig(given);
  const { runId, spec } = await planBatch(options);
  return startRun(spec, { ...options, runId }, (run) => execute(meta, run));
}
