// Replies that arrive together are read over several turns of the event loop. Read in one go, they would hold up the
// requests that wait on the first of them, and those would then come back together again.

const waiting: (() => void)[] = [];

/** A share and not one, so that a long queue still gets to share its flushes. */
const SHARE = 1 / 4;

function admit(): void {
  for (const go of waiting.splice(0, Math.ceil(waiting.length * SHARE))) go();
  if (waiting.length > 0) setImmediate(admit);
}

export const ownTurn = (): Promise<void> =>
  new Promise((go) => {
    if (waiting.push(go) === 1) setImmediate(admit);
  });
