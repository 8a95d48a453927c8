import type { EventOf } from '../journal/events.ts';

/** Ends an attempt. The message is the reason that goes back to the role. */
export class Rejection extends Error {
  constructor(
    readonly kind: EventOf<'reply-rejected'>['cause'],
    reason: string,
  ) {
    super(reason);
  }
}
