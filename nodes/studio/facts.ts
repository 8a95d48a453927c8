import { type Candidate, missedFloors, openPrimary } from './scoring.ts';
import { from, iterationOf, type State } from './state.ts';
import type { Facts } from './workflow/decision-table.ts';
import type { Workflow } from './workflow/workflow.ts';

/** The builds that could ship: intact, and completely evaluated. */
export const eligibleIn = (state: State, isLost: (iteration: number) => unknown): Candidate[] =>
  Object.entries(state.iterations).flatMap(([n, { evaluation, scan }]) =>
    evaluation?.complete && !isLost(Number(n))
      ? [{ iteration: Number(n), scores: evaluation.capped, clean: openPrimary(scan).length === 0 }]
      : [],
  );

/** What the decision table is asked about the current build, by a run and again by its verification. */
export function factsOf(state: State, candidates: readonly Candidate[], workflow: Workflow, pinned: boolean): Facts {
  const budget = from('plan', state.budget);
  const { lineage, scan } = iterationOf(state);
  const own = candidates.find(({ iteration }) => iteration === state.current);
  const pivots = Object.values(state.iterations).filter(({ decided }) => decided?.decision === 'PIVOT').length;
  return {
    evaluated: own !== undefined,
    earlierEvaluated: candidates.some((candidate) => candidate !== own),
    primaryOpen: openPrimary(scan).length > 0,
    floorsMet: own !== undefined && missedFloors(own.scores, workflow).length === 0,
    buildsRemain: state.current < budget.builds,
    pivotRemains: pivots < budget.pivots,
    pinned,
    originality: candidates
      .filter(({ iteration }) => iterationOf(state, iteration).lineage === lineage)
      .map(({ scores }) => scores.originality),
  };
}
