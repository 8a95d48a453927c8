import type { Config } from '../config.ts';
import { Paused } from '../errors.ts';
import type { EventOf, JournalEvent } from '../journal/events.ts';
import { plural } from '../text.ts';
import { costOf } from './prices.ts';
import type { ModelRequest } from './types.ts';

const CHARS_PER_TOKEN = 4;
/** A 1440×900 screenshot, in 32-pixel patches at 1.2 tokens each. */
const TOKENS_PER_IMAGE = 1600;

export type Estimate = NonNullable<EventOf<'call-intent'>['estimate']>;

/** The cost of a request's input. Its output cannot be known before the call. */
export function estimateOf(request: ModelRequest, model: string, config: Config): Estimate {
  const parts = request.messages.flatMap((message) => (message.role === 'assistant' ? [] : message.parts));
  const images = parts.filter(({ type }) => type === 'image').length;
  const tokens = Math.ceil(JSON.stringify(request).length / CHARS_PER_TOKEN) + images * TOKENS_PER_IMAGE;
  const usage = { inputTokens: tokens, outputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };
  return { tokens, usd: costOf(model, usage, config.prices) };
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
export function spendOf(events: readonly JournalEvent[]) {
  const tries = triesOf(events);
  const costs = tries
    .filter((one) => one.intent.backend !== 'replay' && (isAnswered(one) || one.end?.usage))
    .map(({ end }) => end?.usd ?? null);
  return {
    calls: tries.filter(isAnswered).length,
    inputTokens: sum(tries.map(({ end }) => end?.usage?.inputTokens ?? 0)),
    outputTokens: sum(tries.map(({ end }) => end?.usage?.outputTokens ?? 0)),
    usd: costs.includes(null) ? null : Number(sum(costs.map(Number)).toFixed(6)),
    possiblyBilled: tries.filter(isInDoubt).map(({ intent }) => intent.folder),
  };
}
export type Spend = ReturnType<typeof spendOf>;

export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;

export function describeSpend({ calls, inputTokens, outputTokens, usd, possiblyBilled }: Spend): string {
  const tokens = inputTokens + outputTokens;
  return [
    plural(calls, 'call'),
    ...(tokens > 0 ? [`${tokens.toLocaleString('en')} tokens`] : []),
    usd === null ? 'cost unknown' : dollars(usd),
    ...(possiblyBilled.length > 0 ? [`${plural(possiblyBilled.length, 'unanswered request')} possibly billed`] : []),
  ].join(', ');
}

/** Pauses the run when the next call would cross a cap. A call without reported usage counts as its estimate. */
export function checkCap(events: readonly JournalEvent[], next: Estimate, caps: { usd: number; tokens: number }): void {
  const charges = triesOf(events).flatMap((one): Estimate[] => {
    const { usage, usd = null } = one.end ?? {};
    if (usage) return [{ tokens: usage.inputTokens + usage.outputTokens, usd }];
    return one.intent.estimate && (isAnswered(one) || isInDoubt(one)) ? [one.intent.estimate] : [];
  });
  const spent = sum(charges.map(({ usd }) => usd ?? 0));
  if (spent + (next.usd ?? 0) >= caps.usd) {
    throw new Paused(
      `The next call would cross the cap of ${dollars(caps.usd)}; ${dollars(spent)} is spent. Resume with a higher --max-usd.`,
      { waitingFor: 'spend-cap' },
    );
  }
  const unpriced = sum(charges.filter(({ usd }) => usd === null).map(({ tokens }) => tokens));
  if (next.usd === null && unpriced + next.tokens > caps.tokens) {
    throw new Paused(
      `This model has no price, so a cap of ${caps.tokens} tokens applies, and the next call would cross it. Raise maxTokens, or add the model under "prices", in stagecraft.yaml.`,
      { waitingFor: 'spend-cap' },
    );
  }
}
