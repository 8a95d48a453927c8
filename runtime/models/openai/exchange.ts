import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { ChatOpenAICompletions, ChatOpenAIResponses } from '@langchain/openai';
import type { OpenAIOptions } from './options.ts';

/** How far one request got. */
export interface Exchange {
  connected: boolean;
  timedOut: boolean;
  status?: number;
  headers: IncomingHttpHeaders;
  /** Set only when all of it arrived. */
  body?: string;
  /** Why there is no body. */
  cause?: unknown;
}

/** A longer delay makes a timer fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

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
    const fields = {
      model: options.model,
      // Without one, the client would fall back on the environment's key, or refuse to start.
      apiKey: options.apiKey ?? 'none',
      maxRetries: 0,
      timeout,
      configuration: {
        baseURL: options.baseUrl,
        logLevel: 'off' as const,
        fetch: recordingFetch(seen, stop.signal, options.apiKey !== undefined),
      },
    };
    // Not invoke(): it reports to LangSmith when the environment says so, and shapes gpt-6 requests as for gpt-4.
    const client: { completionWithRetry(body: object): Promise<unknown> } =
      options.api === 'chat' ? new ChatOpenAICompletions(fields) : new ChatOpenAIResponses(fields);
    await client.completionWithRetry(body);
  } catch (error) {
    // The client also throws on replies that were billed, so once a body is here it alone decides.
    if (seen.body === undefined) seen.cause ??= error;
  } finally {
    clearTimeout(deadline);
    options.signal.removeEventListener('abort', abort);
  }
  options.signal.throwIfAborted();
  return seen;
}

/**
 * Built on node:http, because Node's own fetch gives up after five minutes without headers, whatever the deadline,
 * and a long reply sends none until it is whole. Nor does this follow a redirect with a second request.
 */
function recordingFetch(seen: Exchange, signal: AbortSignal, sendKey: boolean): typeof fetch {
  return async (input, init) => {
    const url = new URL(String(input));
    const secure = url.protocol === 'https:';
    const headers = new Headers(init?.headers);
    if (!sendKey) headers.delete('authorization');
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
      seen.body = await text(response);
    } catch (error) {
      seen.cause = error;
      throw error;
    }
    return new Response(seen.body, { status: seen.status, headers: { 'content-type': 'application/json' } });
  };
}
