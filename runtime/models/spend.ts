import type { Config } from '../config.ts';
import type { EventOf, JournalEvent } from '../journal/events.ts';
import { plural } from '../text.ts';
import { costOf } from './prices.ts';
import type { ModelRequest } from './types.ts';

/** Counted in bytes of UTF-8, this also holds for scripts that take a token for each letter or two. */
export const CHARS_PER_TOKEN = 4;
/** A 1440×900 screenshot, in 32-pixel patches at 1.2 tokens each. */
const TOKENS_PER_IMAGE = 1600;

/** These give again a reply that another run paid for. */
const FREE_BACKENDS = ['replay', 'cache'];

export type Estimate = NonNullable<EventOf<'call-intent'>['estimate']>;

/** About how many tokens some messages, or parts of them, take. */
export function tokensIn(value: object): number {
  let images = 0;
  const text = JSON.stringify(value, (_, item) => {
    if (item?.type === 'image' && 'path' in item) images += 1;
    return item;
  });
  return Math.ceil(Buffer.byteLength(text) / CHARS_PER_TOKEN) + images * TOKENS_PER_IMAGE;
}

/** The cost of a request's input, and of as much output as the caller supposes. */
export function estimateOf(
  request: ModelRequest,
  model: string,
  config: Config,
  outputTokens = 0,
  endpoint?: string,
): Estimate {
  const tokens = tokensIn(request);
  const usage = { inputTokens: tokens, outputTokens, cachedTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };
  return { tokens: tokens + outputTokens, usd: costOf(model, usage, config.prices, endpoint) };
}

interface Try {
  intent: EventOf<'call-intent'>;
  end?: EventOf<'call-answered' | 'call-failed'>;
}

function triesOf(events: readonly JournalEvent[]): Try[] {
  const tries: Try[] = [];
  const open = new Map<string, Try>();
  for (const event of events) {
    if (event.type === 'call-intent') {
      const next = { intent: event };
      tries.push(next);
      open.set(event.call, next);
    } else if (event.type === 'call-answered' || event.type === 'call-failed') {
      const current = open.get(event.call);
      if (current) current.end = event;
    }
  }
  return tries;
}

const isAnswered = ({ end }: Try) => end?.type === 'call-answered';
const isInDoubt = ({ intent, end }: Try) =>
  intent.estimate !== null && (!end || (end.type === 'call-failed' && end.possiblyBilled && !end.usage));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Totals, always recomputed from the journal. `usd` is null when any call's cost is unknown. */
function totalOf(events: readonly JournalEvent[]) {
  const tries = triesOf(events);
  const costs = tries
    .filter((one) => !FREE_BACKENDS.includes(one.intent.backend) && (isAnswered(one) || one.end?.usage))
    .map(({ end }) => end?.usd ?? null);
  // Such a run holds the user's own code, which may call a model without the port.
  const [start] = events;
  const isUnmetered = start?.type === 'run-started' && start.options.unmetered === true && tries.length === 0;
  return {
    calls: tries.filter(isAnswered).length,
    inputTokens: sum(tries.map(({ end }) => end?.usage?.inputTokens ?? 0)),
    outputTokens: sum(tries.map(({ end }) => end?.usage?.outputTokens ?? 0)),
    usd: isUnmetered || costs.includes(null) ? null : Number(sum(costs.map(Number)).toFixed(6)),
    possiblyBilled: tries.filter(isInDoubt).map(({ intent }) => intent.folder),
    ...(tries.some(({ end }) => end?.usage?.estimated) && { estimated: true }),
  };
}

/** A run's own spend. What a fork's parent had spent before it is apart, as `inherited`. */
export function spendOf(events: readonly JournalEvent[]): Spend {
  const fork = events.findLastIndex(({ type }) => type === 'forked');
  return fork === -1 ? totalOf(events) : { ...totalOf(events.slice(fork)), inherited: totalOf(events.slice(0, fork)) };
}
type Total = ReturnType<typeof totalOf>;
export type Spend = Total & { inherited?: Total | undefined };

export const dollars = (usd: number): string =>
  usd > 0 && usd < 0.00005 ? 'under $0.0001' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export type Cost = {
  usd: number | null;
  estimated?: boolean | undefined;
  possiblyBilled?: readonly string[] | undefined;
};

/** A cost with all that is in doubt about it. Undefined when it is unknown. */
export function costText({ usd, estimated, possiblyBilled = [] }: Cost): string | undefined {
  if (usd === null || (usd === 0 && possiblyBilled.length > 0)) return undefined;
  return `${possiblyBilled.length > 0 ? 'at least ' : ''}${dollars(usd)}${estimated ? ' (estimated)' : ''}`;
}

export function describeSpend(spend: Spend): string {
  const { calls, inputTokens, outputTokens, possiblyBilled, estimated } = spend;
  const tokens = inputTokens + outputTokens;
  return (
    [
      plural(calls, 'call'),
      ...(tokens > 0 ? [`${estimated ? 'about ' : ''}${tokens.toLocaleString('en')} tokens`] : []),
      costText(spend) ?? 'cost unknown',
      ...(possiblyBilled.length > 0 ? [`${plural(possiblyBilled.length, 'unanswered request')} possibly billed`] : []),
    ].join(', ') + (spend.inherited ? `; inherited: ${describeSpend(spend.inherited)}` : '')
  );
}
