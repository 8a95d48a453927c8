import { adoptInputs, changedInputs } from '../../runtime/journal/inputs.ts';
import type { Review } from './review.ts';
import { promptsFor } from './roles.ts';

/** Names the prompts that have changed since the run began, and takes the new ones when asked to. */
export function notePrompts({ run, plan }: Review, adopt: boolean): void {
  const changed = changedInputs(run, promptsFor({ ...plan, fix: plan.fixRoot !== null }));
  const names = Object.keys(changed).join(', ');
  if (!names) return;
  if (adopt) adoptInputs(run, changed);
  const message = adopt
    ? `Adopted for the calls still to come: ${names}.`
    : `Changed since the run began: ${names}. The run goes on from its own copy, unless you add --adopt-prompts.`;
  run.journal.append({ type: 'notice', message });
}
