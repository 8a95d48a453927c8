// Keeps a run under its dollar and token caps, however many calls are in flight.
import { Paused } from '../errors.ts';
import type { Journal, View } from '../journal/journal.ts';
import type { Run } from '../journal/run.ts';
import { dollars, type Estimate } from './spend.ts';

/** Tokens count only where there is no price to count in. */
interface Total {
  usd: number;
  tokens: number;
}

function charge(total: Total, { usd, tokens }: Estimate, sign = 1): void {
  if (usd === null) total.tokens += sign * tokens;
  else total.usd += sign * usd;
}

/** A call counts as its estimate until its usage is known, and for good if it never is. */
export const CHARGED: View<Total & { open: Map<string, Estimate | null> }> = {
  start: () => ({ usd: 0, tokens: 0, open: new Map() }),
  add(total, event) {
    if (event.type === 'call-intent') {
      total.open.set(event.call, event.estimate);
      if (event.estimate) charge(total, event.estimate);
    }
    if (event.type !== 'call-answered' && event.type !== 'call-failed') return;
    const estimate = total.open.get(event.call);
    total.open.delete(event.call);
    const { usage, usd } = event;
    if (usage) charge(total, { tokens: usage.inputTokens + usage.outputTokens, usd });
    if (estimate && (usage || (event.type === 'call-failed' && !event.possiblyBilled))) charge(total, estimate, -1);
  },
};

export const usdLeft = ({ journal, overrides, config }: Run): number =>
  (overrides.maxUsd ?? config.maxUsd) - journal.view(CHARGED).usd;

/** The pause that spending `next` calls for, if it would cross a cap. `what` names it in the message. */
export function overCap({ journal, overrides, config }: Run, next: readonly Estimate[], what: string) {
  const spent = journal.view(CHARGED);
  const total = { usd: spent.usd, tokens: spent.tokens };
  for (const estimate of next) charge(total, estimate);
  const cap = overrides.maxUsd ?? config.maxUsd;
  if (total.usd >= cap) {
    return new Paused(
      `${what} would cross the cap of ${dollars(cap)}; ${dollars(Math.max(0, spent.usd))} is spent. Resume with a higher --max-usd.`,
      { waitingFor: 'spend-cap' },
    );
  }
  if (next.some(({ usd }) => usd === null) && total.tokens > config.maxTokens) {
    return new Paused(
      `This model has no price, so a cap of ${config.maxTokens} tokens applies. ${what} would cross it. Raise maxTokens, or add the model under "prices", in stagecraft.yaml.`,
      { waitingFor: 'spend-cap' },
    );
  }
  return undefined;
}

interface Flight {
  ceiling: Estimate;
  landed: Promise<void>;
}

const flights = new WeakMap<Journal, Set<Flight>>();

/**
 * One call's place under the cap. `take` waits while the calls in flight could, at their longest, use up what is
 * left, so many calls at once pass the cap by no more than one call alone can: by the length of one reply.
 */
export function capHold(run: Run) {
  const inFlight = flights.get(run.journal) ?? new Set<Flight>();
  flights.set(run.journal, inFlight);
  let release = () => {};
  return {
    release: () => release(),
    async take(estimate: Estimate, ceiling: Estimate): Promise<void> {
      for (;;) {
        const others = [...inFlight];
        const pause = overCap(run, [estimate, ...others.map((flight) => flight.ceiling)], 'The next call');
        if (!pause) break;
        if (others.length === 0) throw pause;
        await Promise.race(others.map(({ landed }) => landed));
      }
      const landed = new Promise<void>((resolve) => {
        release = () => {
          inFlight.delete(flight);
          resolve();
        };
      });
      const flight = { ceiling, landed };
      inFlight.add(flight);
    },
  };
}
