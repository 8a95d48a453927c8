import { showDesignSystem } from '../nodes/design-system/display.ts';
import { type DesignSystemOptions, Plan, planDesignSystem } from '../nodes/design-system/plan.ts';
import {
  codify,
  type DesignSystemResult,
  DesignSystemState,
  measure,
  publish,
  resultOf,
} from '../nodes/design-system/steps.ts';
import { Pages } from '../nodes/site/pages.ts';
import { readAcceptedRun } from '../nodes/studio/finish/accepted-run.ts';
import { withConfig } from '../runtime/config.ts';
import { startRun } from '../runtime/journal/run.ts';
import { some } from '../runtime/text.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';
import type { Workflow } from '../runtime/workflow/types.ts';

/** measure runs once for every page. */
export const designSystem: Workflow<DesignSystemResult> = defineWorkflow({
  kind: 'design-system',
  state: DesignSystemState.shape,
  settings: ({ options }) => Plan.parse(options),
  open(run, plan) {
    const pages = new Pages(run, plan.start);
    return { plan, pages, close: pages.close };
  },
  steps: {
    measure: {
      ...measure,
      maxVisits: 100_000,
      outcome: ({ measured }, { targets }) => (measured.length < targets.length ? 'more' : 'done'),
    },
    codify,
    publish,
  },
  routes: { start: 'measure', measure: { more: 'measure', done: 'codify' }, codify: 'publish', publish: 'end' },
  result: resultOf,
  // A Studio run has kept its own measurements.
  forRun: ({ options }) =>
    Plan.parse(options).targets.length > 0
      ? designSystem
      : {
          ...designSystem,
          steps: { codify, publish } as Workflow['steps'],
          routes: { start: 'codify', codify: 'publish', publish: 'end' },
        },
  title: ({ options }) =>
    some(
      Plan.parse(options).targets.map(({ target }) => target),
      2,
    ),
  mayCost: () => false,
  page: 'codify/specimen.html',
  show: showDesignSystem,
});

/** Measures a site, or an accepted run's build, and writes its design system. No model is asked. */
export async function runDesignSystem(given: DesignSystemOptions) {
  const options = withConfig(given);
  return startRun(planDesignSystem(options, readAcceptedRun), options, (run) => execute(designSystem, run));
}
