import { type Candidate, missedFloors, openPrimary, rank } from './scoring.ts';
import { from, iterationOf, type State } from './state.ts';
import type { Facts } from './workflow/decision-table.ts';
import type { Workflow } from './workflow/workflow.ts';

/** The builds that could ship: intact, and completely evaluated. */
export const eligibleIn = (state: State, isLost: (iteration: number) => unknown): Candidate[] =>
  Object.entries(state.iterations).flatMap(([n, { evaluation, scan, compared }]) =>
    evaluation?.complete && !isLost(Number(n))
      ? [{ iteration: Number(n), scores: evaluation.capped, clean: openPrimary(scan).length === 0, compared }]
      : [],
  );

/** The build that the current one must beat: the best before it, when both are in one tier. */
export function rivalOf(state: State, candidates: readonly Candidate[], workflow: Workflow): number | undefined {
  const [own] = rank(
    candidates.filter(({ iteration }) => iteration === state.current),
    workflow,
  );
  const [best] = rank(
    candidates.filter(({ iteration }) => iteration < state.current),
    workflow,
  );
  return own && own.tier === best?.tier ? best.iteration : undefined;
}

/** What the decision table is asked about the current build, by a run and again by its verification. */
export function factsOf(state: State, candidates: readonly Candidate[], workflow: Workflow, pinned: boolean): Facts {
  const budget = from('plan', state.budget);
  const { lineage, scan, origin, evaluation, compared } = iterationOf(state);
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
    failsVisitor: evaluation?.complete ? evaluation.failsVisitor : undefined,
    // After a PIVOT the rival may be of another direction, which says nothing about the REFINE.
    refineHelped:
      origin === 'refine' && compared && iterationOf(state, compared.against).lineage === lineage
        ? compared.better === 'first'
        : undefined,
    originality: candidates
      .filter(({ iteration }) => iterationOf(state, iteration).lineage === lineage)
      .map(({ scores }) => scores.originality),
  };
}
