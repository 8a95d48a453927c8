export const MAX_BUILDS = 100;

export const DECISIONS = ['REFINE', 'PIVOT', 'SHIP', 'HALT'] as const;

/** For each step: the step that must come before it on every path, and the outcomes that it branches on. */
export const STEP_SHAPES = {
  probe: {},
  plan: { after: 'probe' },
  assign: { after: 'plan' },
  explore: { after: 'assign' },
  select: { after: 'explore' },
  direct: { after: 'select' },
  build: { after: 'direct' },
  preflight: { after: 'build' },
  evaluate: { after: 'preflight' },
  compare: { after: 'evaluate' },
  // Only a REFINE or a PIVOT spends budget, and no budget is larger than this.
  decide: { after: 'preflight', outcomes: DECISIONS, maxVisits: { REFINE: MAX_BUILDS, PIVOT: MAX_BUILDS } },
  shortlist: { after: 'decide', outcomes: ['chosen', 'none'] },
  review: { after: 'shortlist', outcomes: ['pass', 'hold'] },
  correct: { after: 'review' },
  confirm: { after: 'correct' },
  accept: { after: 'decide', outcomes: ['accepted', 'rejected'] },
  codify: { after: 'accept' },
  control: { after: 'accept' },
  report: { after: 'accept' },
  publish: { after: 'report' },
} as const;
export type StepName = keyof typeof STEP_SHAPES;
