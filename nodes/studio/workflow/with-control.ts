import type { Grant, Workflow } from './workflow.ts';

/** It is always the package's own, so that no workflow or folder of prompts can weaken the control. */
export const CONTROL_PROMPT = 'agents/studio/control.md';

const COMPARER: Grant = {
  prompt: 'agents/studio/comparer.md',
  tier: 'large',
  maxTurns: 1,
  reads: ['brief', 'answer', 'product', 'screenshots'],
  writes: ['preference'],
  tools: [],
};

/** Any workflow, with the control step before its report. The control has the Builder's model, and the user's own words. */
export function withControl(workflow: Workflow): Workflow {
  const { steps, roles } = workflow;
  const reroute = (to: string) => (to === 'report' ? 'control' : to);
  const rerouted = Object.entries(steps).map(([name, { next, on }]) => [
    name,
    on
      ? { on: Object.fromEntries(Object.entries(on).map(([outcome, to]) => [outcome, reroute(to)])) }
      : { next: reroute(next ?? '') },
  ]);
  const control: Grant = {
    prompt: CONTROL_PROMPT,
    tier: roles.builder.tier,
    maxTurns: 1,
    reads: ['brief', 'answer', 'product', 'copy', 'designSystem', 'baselineText', 'baselineScreenshots'],
    writes: ['page'],
    tools: [],
  };
  return {
    ...workflow,
    steps: { ...Object.fromEntries(rerouted), control: { next: 'report' } },
    roles: { ...roles, comparer: roles.comparer ?? COMPARER, control },
  };
}
