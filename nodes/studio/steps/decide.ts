import { threadOf } from '../../../runtime/roles/ask.ts';
import { INPUT } from '../options.ts';
import { describeScan } from '../scan.ts';
import { type Candidate, missedFloors, openPrimary } from '../scoring.ts';
import { from, type Iteration, iterationOf, type State } from '../state.ts';
import { inLoop, type Studio, type StudioStep } from '../studio.ts';
import { applyTable, type Decision, type Facts } from '../workflow/decision-table.ts';

/** The builds that could ship: intact, and completely evaluated. */
export const eligible = (studio: Studio, state: State): Candidate[] =>
  Object.entries(state.iterations).flatMap(([n, { evaluation, scan }]) =>
    evaluation?.complete && !studio.lossOf(Number(n))
      ? [{ iteration: Number(n), scores: evaluation.capped, clean: openPrimary(scan).length === 0 }]
      : [],
  );

function factsOf(studio: Studio, state: State): Facts {
  const budget = from('plan', state.budget);
  const { lineage, scan } = iterationOf(state);
  const candidates = eligible(studio, state);
  const own = candidates.find(({ iteration }) => iteration === state.current);
  return {
    evaluated: own !== undefined,
    earlierEvaluated: candidates.some((candidate) => candidate !== own),
    primaryOpen: openPrimary(scan).length > 0,
    floorsMet: own !== undefined && missedFloors(own.scores, studio.workflow).length === 0,
    buildsRemain: state.current < budget.builds,
    pivotRemains: Object.values(state.iterations).filter(({ origin }) => origin === 'pivot').length < budget.pivots,
    pinned: studio.run.input(INPUT.direction) !== undefined,
    originality: candidates
      .filter(({ iteration }) => iterationOf(state, iteration).lineage === lineage)
      .map(({ scores }) => scores.originality),
  };
}

/** In a replay, another build exists only if the recorded run made the same decision. */
function canFollow(studio: Studio, { decision }: Decision, iteration: number): boolean {
  if (decision === 'REFINE') return studio.canAsk('visual-director', threadOf({ step: 'direct', iteration }, 'refine'));
  return decision !== 'PIVOT' || studio.canAsk('visual-director', threadOf({ step: 'explore', iteration }, 'explore'));
}

function decisionOf(studio: Studio, state: State): Decision & { facts: Facts } {
  const facts = factsOf(studio, state);
  const next = state.current + 1;
  const rebuilding = studio.lossOf(state.current) && facts.buildsRemain;
  if (rebuilding && studio.canAsk('builder', threadOf({ step: 'build', iteration: next }, 'build'))) {
    return { decision: 'REFINE', row: null, rule: 'rebuild-damaged', facts };
  }
  const decided = applyTable(studio.workflow.decisions, facts);
  if (canFollow(studio, decided, next)) return { ...decided, facts };

  const { scan } = iterationOf(state);
  const message = `The recording holds no ${decided.decision} here, so the run finishes with what it has. The live gate found ${scan ? describeScan(scan) : 'nothing'}.`;
  studio.run.journal.append({ type: 'notice', message });
  const exhausted = { ...facts, buildsRemain: false };
  return { ...applyTable(studio.workflow.decisions, exhausted), facts: exhausted };
}

export const describeDecision = ({ decision, row, rule }: Decision): string =>
  `${decision} (${row === null ? '' : `row ${row}: `}${rule.replaceAll('-', ' ')})`;

export const decide: StudioStep = (studio) => ({
  ...inLoop,
  run(state, context) {
    const decided = decisionOf(studio, state);
    context.say(describeDecision(decided));
    const own = { [state.current]: { decided } };
    if (decided.decision === 'SHIP' || decided.decision === 'HALT') return { iterations: own };
    const next: Iteration =
      decided.decision === 'PIVOT'
        ? { origin: 'pivot' }
        : { origin: studio.lossOf(state.current) ? 'rebuild' : 'refine', lineage: iterationOf(state).lineage };
    return { current: state.current + 1, iterations: { ...own, [state.current + 1]: next } };
  },
  // A REFINE or a PIVOT has already opened the next iteration.
  outcome: (state) =>
    from('decide', iterationOf(state).decided ?? iterationOf(state, state.current - 1).decided).decision,
});
