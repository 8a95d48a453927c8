import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { ChatOpenAICompletions, ChatOpenAIResponses } from '@langchain/openai';
import type { OpenAIOptions } from './options.ts';
import { streamReader } from './stream.ts';

/** How far one request got. */
export interface Exchange {
  connected: boolean;
  timedOut: boolean;
  /** A stream fell silent for longer than `stallMs`. */
  stalled?: boolean;
  /** What a stream that broke off had said of its usage. */
  usage?: unknown;
  status?: number;
  headers: IncomingHttpHeaders;
  /** Set only when all of it arrived. */
  body?: string;
  /** Why there is no body. */
  cause?: unknown;
}

/** A longer delay makes a timer fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A server that has finished its stream gets this long to close it, so that the connection can be used again. */
const CLOSING_MS = 250;
/** Not every server that streams says so in its content type. */
const EVENTS = /^\s*(data|event|id|retry)?:/;

interface ChatClient {
  completionWithRetry(body: object, options: object): Promise<unknown>;
}

/** A client takes longer to make than a request does, so a run keeps its own. A run is known by its signal. */
const clients = new WeakMap<AbortSignal, Map<string, ChatClient>>();

/** Each request brings its own `fetch`, as `send` among its fetch options. */
function chatClient({ signal, api, model, apiKey, baseUrl }: OpenAIOptions, timeout: number): ChatClient {
  const own = clients.get(signal) ?? new Map<string, ChatClient>();
  const key = JSON.stringify([api, model, apiKey, baseUrl, timeout]);
  const known = own.get(key);
  if (known) return known;
  const relay: typeof fetch = (input, init) => (init as { send: typeof fetch }).send(input, init);
  const fields = {
    model,
    // Without one, the client would fall back on the environment's key, or refuse to start.
    apiKey: apiKey ?? 'none',
    maxRetries: 0,
    timeout,
    configuration: { baseURL: baseUrl, logLevel: 'off' as const, fetch: relay },
  };
  const client = api === 'chat' ? new ChatOpenAICompletions(fields) : new ChatOpenAIResponses(fields);
  clients.set(signal, own.set(key, client));
  return client;
}

/** Sends `body` once and reports what came back. It throws only the reason of an aborted `options.signal`. */
export async function exchange(body: Record<string, unknown>, options: OpenAIOptions): Promise<Exchange> {
  options.signal.throwIfAborted();
  const seen: Exchange = { connected: false, timedOut: false, headers: {} };
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timeout = Math.min(Math.ceil(options.timeoutMs), MAX_TIMER_MS);
  const deadline = setTimeout(() => {
    seen.timedOut = true;
    abort();
  }, timeout);
  options.signal.addEventListener('abort', abort);

  try {
    const send = recordingFetch(seen, stop.signal, options);
    // Not invoke(): it reports to LangSmith when the environment says so, and shapes gpt-6 requests as for gpt-4.
    await chatClient(options, timeout).completionWithRetry(body, { fetchOptions: { send } });
  } catch (error) {
    // Once a body is here it alone decides, whatever the client makes of its empty response.
    if (seen.body === undefined) seen.cause ??= error;
  } finally {
    clearTimeout(deadline);
    options.signal.removeEventListener('abort', abort);
  }
  options.signal.throwIfAborted();
  return seen;
}

/** Reads a body, streamed or not. A stream that has told how the reply ended counts, however it then closes. */
async function receive(response: IncomingMessage, seen: Exchange, options: OpenAIOptions): Promise<void> {
  let stream: ReturnType<typeof streamReader> | undefined;
  let text = '';
  let silence: NodeJS.Timeout | undefined;
  const giveUp = () => {
    seen.stalled = true;
    response.destroy();
  };
  const watch = () => {
    clearTimeout(silence);
    const limit = stream?.isOver() ? CLOSING_MS : options.stallMs;
    if (limit) silence = setTimeout(giveUp, limit);
  };
  try {
    if (response.headers['content-type']?.includes('event-stream')) watch();
    for await (const piece of response.setEncoding('utf8')) {
      if (stream) stream.feed(piece);
      else {
        text += piece;
        if (EVENTS.test(text.slice(0, 100))) stream = streamReader(options);
        stream?.feed(text);
      }
      if (stream || silence) watch();
    }
    // The last event may lack its blank line.
    if (stream) stream.feed('\n\n');
    else seen.body = text;
  } catch (error) {
    seen.cause = error;
  } finally {
    clearTimeout(silence);
  }
  const body = stream?.body();
  if (body) seen.body = JSON.stringify(body);
  else if (stream) Object.assign(seen, { usage: stream.usage(), cause: seen.cause ?? 'the stream ended early' });
}

/**
 * Built on node:http, because Node's own fetch gives up after five minutes without headers, whatever the deadline,
 * and a long reply sends none until it is whole. Nor does this follow a redirect with a second request.
 */
function recordingFetch(seen: Exchange, signal: AbortSignal, options: OpenAIOptions): typeof fetch {
  return async (input, init) => {
    const url = new URL(String(input));
    const secure = url.protocol === 'https:';
    const headers = new Headers(init?.headers);
    if (options.apiKey === undefined) headers.delete('authorization');
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const request = (secure ? https : http).request(url, {
          method: 'POST',
          headers: Object.fromEntries(headers),
          signal,
        });
        request.on('socket', (socket) => {
          if (request.reusedSocket) seen.connected = true;
          else socket.once(secure ? 'secureConnect' : 'connect', () => Object.assign(seen, { connected: true }));
        });
        request.on('response', resolve).on('error', reject).end(init?.body);
      });
      Object.assign(seen, { connected: true, status: response.statusCode, headers: response.headers });
      await receive(response, seen, options);
      if (seen.body === undefined) throw seen.cause;
    } catch (error) {
      seen.cause = error;
      throw error;
    }
    // The reply is read from `seen`, so the client is given nothing to parse a second time.
    return new Response(null, { status: 204 });
  };
}
