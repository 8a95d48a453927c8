import type { EventOf } from '../journal/events.ts';
import { describeLeaks, kindsOf, type Leak } from './boundary.ts';

/** Ends an attempt. The message is for the user, and `told` is what the role hears. */
export class Rejection extends Error {
  constructor(
    readonly kind: EventOf<'reply-rejected'>['cause'],
    reason: string,
    readonly told = reason,
  ) {
    super(reason);
  }
}

/** A blind role hears only what kind of thing leaked, since the thing itself is what it must not see. */
export function leakRejection(leaks: readonly Leak[], isBlind: boolean, advice = 'Say it without that.'): Rejection {
  const reasonFor = (what: string) => `The reply held ${what}. ${advice}`;
  const reason = reasonFor(describeLeaks(leaks));
  return new Rejection('boundary', reason, isBlind ? reasonFor(kindsOf(leaks)) : reason);
}
