// What one try is recorded as having cost.
import type { Config } from '../config.ts';
import type { Backend } from './backend.ts';
import { costOf } from './prices.ts';
import { CHARS_PER_TOKEN, tokensIn } from './spend.ts';
import type { ModelReply, ModelRequest, Usage } from './types.ts';

interface Reported {
  usage?: Usage | null | undefined;
  usd?: number | undefined;
  /** Undefined when nothing shows that the model did any work. */
  receivedBytes?: number | undefined;
}

export const isBilled = (backend: Backend): boolean => backend.paid || backend.priceFactor !== undefined;

/** A reply that was cut off ran to its limit, even if most of it was thinking that is not shown. */
export function reportedBy(reply: ModelReply, { maxOutputTokens = 0 }: Backend): Reported {
  const said = [reply.text, ...reply.toolCalls.map((call) => call.name + call.arguments)].join('');
  const shown = Buffer.byteLength(said) + (reply.thinkingBytes ?? 0);
  return {
    ...reply,
    receivedBytes: Math.max(shown, reply.finish === 'truncated' ? maxOutputTokens * CHARS_PER_TOKEN : 0),
  };
}

const estimatedUsage = (request: ModelRequest, receivedBytes: number): Usage => ({
  inputTokens: tokensIn(request),
  outputTokens: Math.ceil(receivedBytes / CHARS_PER_TOKEN),
  cachedTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  estimated: true,
});

/** A cost that was reported wins over the table. Usage that was left out, or given as all zeros, is estimated. */
export function billingOf({ prices }: Config, backend: Backend, request: ModelRequest, reported: Reported) {
  const { usage: given = null, usd, receivedBytes } = reported;
  if (usd !== undefined) return { usage: given, usd };
  const isMissing = !given || given.inputTokens + given.outputTokens === 0;
  const counted =
    isMissing && isBilled(backend) && receivedBytes !== undefined ? estimatedUsage(request, receivedBytes) : given;
  // A stream that broke off has reported only the output that it began with.
  const received = 'finish' in reported ? 0 : Math.ceil((receivedBytes ?? 0) / CHARS_PER_TOKEN);
  const isShort = counted && counted.outputTokens * 2 < received;
  const usage = isShort ? ({ ...counted, outputTokens: received, estimated: true } as const) : counted;
  const listed = usage && backend.model ? costOf(backend.model, usage, prices, backend.endpoint) : null;
  return { usage, usd: listed && listed * (backend.priceFactor ?? 1) };
}
