import { plural } from '../../../runtime/text.ts';
import { changesBetween, conflictsIn, writeChanges } from '../../site/patch.ts';
import { confirmationOf, wasSeen } from '../evidence.ts';
import { FIXED, ORIGINAL } from '../fix/editable.ts';
import type { Review, ReviewStep } from '../review.ts';
import { FIX_RESULT, Fix, type State } from '../state.ts';
import { BATCH } from './fix.ts';

const Batch = Fix.omit({ status: true, reason: true });
const NO_BATCH = { version: 1, summary: '', patch: null, applyIn: '.', files: [] };

const changesOf = (review: Review) => changesBetween(review.path(ORIGINAL), review.path(FIXED));

function decide(review: Review, { toFix, changedFiles }: State): Pick<Fix, 'status' | 'reason'> {
  const seen = review.numbers.filter((n) => wasSeen(review, n));
  if (seen.length === 0)
    return { status: 'not-made', reason: 'No page was seen at both viewports, so a fix could not be confirmed.' };
  if (toFix === 0) return { status: 'not-made', reason: 'There is nothing to fix.' };
  if (changedFiles === 0) return { status: 'not-made', reason: 'The fixer changed no file.' };

  const all = seen.map((n) => confirmationOf(review, n));
  const count = (key: 'resolved' | 'remaining' | 'regressions') => all.flatMap((each) => each[key].map(() => 1)).length;
  if (count('regressions') > 0)
    return { status: 'not-confirmed', reason: `The batch made ${plural(count('regressions'), 'thing')} worse.` };
  if (count('resolved') === 0) return { status: 'not-confirmed', reason: 'The batch resolved no finding.' };

  const reason = `The batch resolved ${count('resolved')} of ${plural(count('resolved') + count('remaining'), 'finding')}.`;
  if (!review.plan.apply) return { status: 'confirmed', reason };
  const conflicts = conflictsIn(review.fixRoot, changesOf(review));
  if (conflicts.length === 0) return { status: 'applied', reason };
  return { status: 'confirmed', reason: `${reason} It was not applied: ${conflicts.join(', ')} changed meanwhile.` };
}

/** The only step that writes to the user's source. It writes all of a confirmed batch, or none of it. */
export const settle: ReviewStep = {
  run(state, context, review) {
    const decision = decide(review, state);
    if (decision.status === 'applied') writeChanges(review.fixRoot, changesOf(review));
    context.writeJson(FIX_RESULT, { ...(state.toFix > 0 ? review.read(BATCH, Batch) : NO_BATCH), ...decision });
    context.say(decision.status.replace('-', ' '));
    return {};
  },
};
