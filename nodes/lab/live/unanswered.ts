import { CALLS } from '../../../runtime/journal/calls.ts';
import { ofType, stepKey } from '../../../runtime/journal/events.ts';
import { standingReceipts } from '../../../runtime/journal/evidence.ts';
import { invalidate } from '../../../runtime/journal/invalidate.ts';
import type { Run } from '../../../runtime/journal/run.ts';

/** The calls that the provider failed in the latest try at their step. A target need not ask the same again. */
export function unansweredCalls({ journal }: Run) {
  const begun = new Map(ofType(journal.events, 'started').map((event) => [stepKey(event), event.seq]));
  return [...journal.view(CALLS).threads.values()]
    .flatMap((events) => ofType(events.slice(-1), 'call-failed'))
    .filter((failure) => failure.seq > (begun.get(stepKey(failure)) ?? 0));
}

/** A wave goes on past a provider's fault, so that the other cases are reported. A resume goes back for the rest. */
export function reopenUnanswered(run: Run): void {
  const steps = new Set(unansweredCalls(run).map(stepKey));
  const first = [...standingReceipts(run.journal.events).values()].find((receipt) => steps.has(stepKey(receipt)));
  if (first) invalidate(run, first, 'the provider left some of its calls unanswered', {});
}
