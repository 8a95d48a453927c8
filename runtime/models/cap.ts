// Keeps a run under its dollar and token caps, however many calls are in flight.
import type { Config } from '../config.ts';
import { Paused } from '../errors.ts';
import type { Journal, View } from '../journal/journal.ts';
import type { Run } from '../journal/run.ts';
import { noticeOnce } from './notices.ts';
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
    // A fork's cap is for its own calls.
    if (event.type === 'forked') Object.assign(total, { usd: 0, tokens: 0 });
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

/** What a million tokens of a model without a price count as, unless `maxTokens` gives them a cap of their own. */
const ASSUMED_USD = 5;

/** How many tokens without a price fit under what is left of a dollar cap. */
export const tokenCap = ({ maxTokens }: Config, usd: number): number =>
  maxTokens ?? Math.max(0, Math.floor((usd / ASSUMED_USD) * 1_000_000));

export const capOf = ({ overrides, config }: Run): number => overrides.maxUsd ?? config.maxUsd;

const PRICE_IT = 'add the model under "prices" in stagecraft.yaml, at 0 if it is free';

/** Why a run without a price has stopped, and how to go on. `usd` is what the priced calls have left. */
export function unpricedStop(config: Config, usd: number, what: string): string {
  const raise = config.maxTokens === undefined ? 'Resume with a higher --max-usd' : 'Raise maxTokens';
  return `A model has no price, so a cap of ${tokenCap(config, usd)} tokens applies. ${what}. ${raise}, or ${PRICE_IT}.`;
}

/** Says, once in a run, that the dollar cap cannot be applied as it stands to what `who` spends. */
export function noteUnpriced(run: Run, who: string): void {
  const instead =
    run.config.maxTokens === undefined
      ? `Its tokens count towards the cap of --max-usd at an assumed $${ASSUMED_USD} a million`
      : `The cap of --max-usd cannot hold it, and maxTokens does, at ${run.config.maxTokens} tokens`;
  noticeOnce(run, `${who} has no price, so its cost is unknown. ${instead}.`);
}

export const usdLeft = (run: Run): number => capOf(run) - run.journal.view(CHARGED).usd;

export const spentText = ({ usd, tokens }: Total): string =>
  tokens <= 0 ? dollars(Math.max(0, usd)) : `an unknown sum${usd > 0 ? ` of at least ${dollars(usd)}` : ''}`;

/** The pause that spending `next` calls for, if it would cross a cap. `what` names it in the message. */
export function overCap(run: Run, next: readonly Estimate[], what: string) {
  const { journal, config } = run;
  const spent = journal.view(CHARGED);
  const total = { usd: spent.usd, tokens: spent.tokens };
  for (const estimate of next) charge(total, estimate);
  const cap = capOf(run);
  if (total.usd >= cap) {
    return new Paused(
      `${what} would cross the cap of ${dollars(cap)}; ${spentText(spent)} is spent. Resume with a higher --max-usd.`,
      { waitingFor: 'spend-cap' },
    );
  }
  const sharesCap = config.maxTokens === undefined || next.some(({ usd }) => usd === null);
  if (sharesCap && total.tokens > tokenCap(config, cap - total.usd)) {
    return new Paused(unpricedStop(config, cap - total.usd, `${what} would cross it`), { waitingFor: 'spend-cap' });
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
