import { lruCache } from '../../memo.ts';
import { type ModelReply, type ModelRequest, ProviderError } from '../types.ts';
import { type Exchange, exchange } from './exchange.ts';
import { failureOf } from './failure.ts';
import { hideKeyIn, hideWholeKey } from './redact.ts';
import { unwrapJson } from './schema.ts';
import { reportedError } from './server-error.ts';
import { ownTurn } from './turns.ts';
import { type CallOptions, FILTERED, type Wire } from './wire.ts';

/** Each brings its SDK, so none is loaded until it is called. */
const WIRES = {
  openai: () => import('../openai/wire.ts'),
  anthropic: () => import('../anthropic/wire.ts'),
  google: () => import('../google/wire.ts'),
};

const loaded = lruCache<Promise<Wire>>(Object.keys(WIRES).length);

export const wireFor = ({ backend }: CallOptions): Promise<Wire> =>
  loaded(backend, async () => (await WIRES[backend]()).wire);

/**
 * Makes one HTTP request and never a second. Whatever the model answered comes back as a reply, usable or not.
 * Any other outcome throws a ProviderError, and an abort throws the signal's reason.
 */
export async function send(request: ModelRequest, options: CallOptions): Promise<ModelReply> {
  const wire = await wireFor(options);
  const seen = await exchange(options, wire.prepare(request, options));
  await ownTurn();
  return replyOf(wire, seen, request, options);
}

/** A filter that stops the prompt answers with an error, where one that stops the reply does not. */
const FILTER_CODES = /content_filter|content_policy_violation/;

/** The reply in what a server sent, be it over HTTP or as a line of a batch. Throws a ProviderError if there is none. */
export function replyOf(wire: Wire, seen: Exchange, request: ModelRequest, options: CallOptions): ModelReply {
  const { secrets } = options;
  const body = seen.body && JSON.parse(secrets.reduce(hideWholeKey, JSON.stringify(seen.body)));
  const billed = wire.billed(body);
  const reported = reportedError(body);
  const isAnswered = seen.isWhole && !reported && (seen.status ?? 300) < 300;
  const reading = FILTER_CODES.test(reported?.code ?? '')
    ? FILTERED
    : isAnswered && wire.read(body, request, options, billed.usage);
  if (!reading) throw failureOf({ ...seen, body }, billed, options);
  if ('failure' in reading) {
    const facts = { usage: billed.usage ?? undefined, usd: billed.usd, receivedBytes: seen.receivedBytes };
    throw new ProviderError(reading.failure, { retryable: reading.retryable, possiblyBilled: true, ...facts });
  }
  const isJson = request.replySchema && reading.finish === 'complete' && reading.toolCalls.length === 0;
  const text = isJson ? unwrapJson(reading.text, request.replySchema ?? {}) : reading.text;
  return { ...reading, text, ...billed, raw: secrets.reduce(hideKeyIn, body) };
}
