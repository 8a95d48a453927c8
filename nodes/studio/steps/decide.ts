import { threadOf } from '../../../runtime/roles/attempts.ts';
import { eligibleIn, factsOf } from '../facts.ts';
import { INPUT } from '../options.ts';
import { describeScan } from '../scan.ts';
import { from, type Iteration, iterationOf, type State } from '../state.ts';
import { inLoop, type Studio, type StudioStep } from '../studio.ts';
import { applyTable, type Decision, type Facts } from '../workflow/decision-table.ts';

export const eligible = (studio: Studio, state: State) => eligibleIn(state, (iteration) => studio.lossOf(iteration));

/** In a replay, another build exists only if the recorded run made the same decision. */
function canFollow(studio: Studio, { decision }: Decision, iteration: number): boolean {
  if (decision === 'REFINE') return studio.canAsk('visual-director', threadOf({ step: 'direct', iteration }, 'refine'));
  return decision !== 'PIVOT' || studio.canAsk('visual-director', threadOf({ step: 'explore', iteration }, 'explore'));
}

function decisionOf(studio: Studio, state: State): Decision & { facts: Facts } {
  const facts = factsOf(
    state,
    eligible(studio, state),
    studio.workflow,
    studio.run.input(INPUT.direction) !== undefined,
  );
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

export const decide: StudioStep = {
  ...inLoop,
  run(state, context, studio) {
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
};
