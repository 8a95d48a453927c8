import { findingText } from '../../site/evidence.ts';
import { CRITERION_LABELS, missedFloors, openPrimary } from '../scoring.ts';
import { from, iterationOf, type State } from '../state.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { heldOf } from './correction.ts';
import { CORRECTED_SITE, chosenOf, SELECTED_SITE } from './shortlist.ts';

/** The selected build, or its corrected copy when that won. */
export function finalOf(state: State) {
  if (!state.selection) return undefined;
  const chosen = chosenOf(state);
  return state.confirmed?.wins
    ? {
        ...chosen,
        corrected: true,
        path: CORRECTED_SITE,
        hash: from('correct', state.corrected).treeHash,
        scan: state.confirmed.scan,
      }
    : { ...chosen, corrected: false, path: SELECTED_SITE, hash: chosen.build.treeHash };
}

function whyHalted(state: State): string {
  const { evaluation, decided } = iterationOf(state);
  if (evaluation?.complete === false)
    return `No build has a complete evaluation, so there is no winner. ${evaluation.reason}`;
  return decided?.decision === 'HALT'
    ? `The rule "${decided.rule}" halted the run.`
    : 'No intact, evaluated build is left.';
}

/** The acceptance table. `damage` lists failed integrity checks. */
export function verdictOf(
  state: State,
  workflow: Workflow,
  damage: readonly string[],
): NonNullable<State['acceptance']> {
  const final = finalOf(state);
  const halted = { accepted: false, finalStatus: 'halted', tree: null } as const;
  if (damage.length > 0) return { ...halted, reason: 'An integrity check failed.', openItems: [...damage] };
  if (!final)
    return { ...halted, reason: whyHalted(state), openItems: openPrimary(iterationOf(state).scan).map(findingText) };

  const primary = openPrimary(final.scan).map(findingText);
  const held = final.corrected ? [] : heldOf(state);
  const missed = missedFloors(final.scores, workflow).map(
    (name) =>
      `The score for ${CRITERION_LABELS[name]} is ${final.scores[name]}, under the floor of ${workflow.criteria[name].floor}.`,
  );
  const base = { tree: { path: final.path, hash: final.hash }, openItems: [...primary, ...held, ...missed] };
  if (primary.length > 0) {
    return {
      ...base,
      accepted: false,
      finalStatus: 'best-available',
      reason: 'The best build still has an open primary finding.',
    };
  }
  if (held.length > 0) {
    const reason = 'The build is mechanically clean, but findings from the final review are still open.';
    return { ...base, accepted: true, finalStatus: 'complete-with-open-items', reason };
  }
  if (missed.length > 0) {
    const reason = 'The best build is mechanically clean, but it missed the quality floor.';
    return { ...base, accepted: true, finalStatus: 'best-available', reason };
  }
  const passed = state.reviewed ? 'it passed the final review' : 'this workflow has no final review';
  const reason = `The build is mechanically clean, every criterion meets its floor, and ${final.corrected ? 'its correction resolved the final review' : passed}.`;
  return { ...base, accepted: true, finalStatus: 'quality-floor-met', reason };
}
