import pLimit from 'p-limit';
import type { Slot } from '../../../runtime/models/port.ts';

/** Lets `concurrency` calls be in flight, in the order that they were ready. */
export function slotsOf(concurrency: number) {
  const limit = pLimit(concurrency);
  const closed = new AbortController();
  return {
    /** No call that still waits is sent: each throws `error`. */
    close(error: unknown): unknown {
      closed.abort(error);
      return error;
    },
    /** A call keeps its slot between tries, so a provider that asks for a pause is not sent other calls instead. */
    next(): Slot {
      let taken: Promise<void> | undefined;
      let release = () => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      const waitForIt = () =>
        new Promise<void>((resolve) => {
          void limit(() => {
            resolve();
            return released;
          });
        });
      return { take: () => (taken ??= waitForIt().then(() => closed.signal.throwIfAborted())), release };
    },
  };
}
