import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Answer, respond, type SeenRequest } from './openai-answers.ts';
import { Refusal } from './openai-refusal.ts';
import { emptyReading, type Reading } from './openai-rules.ts';

/** How one provider's API is spoken. `checkKey` and `read` throw the Refusal that the real one would give. */
export interface Dialect {
  /** What follows the origin in its base URL. */
  base: string;
  listing(models: { id: string }[]): object;
  checkKey(headers: IncomingHttpHeaders, key: string): void;
  /** Undefined for a path that it does not have. */
  apiAt(url: string): string | undefined;
  read(request: SeenRequest, reading: Reading): void;
  errorBody(status: number, error: object): unknown;
  play(answer: Answer, request: SeenRequest, number: number, response: ServerResponse): void;
}

/** A model learns its schema from the instructions when the request has no other place for it. */
function readDescribed(reading: Reading) {
  const described = /JSON Schema, with nothing around it:\n(.*)$/.exec(reading.system)?.[1];
  reading.schema ??= described && JSON.parse(described);
  reading.task ||= reading.schema?.title ?? '';
}

/**
 * A provider on loopback. Without `key`, it asks for none.
 * If `answer` throws, or gives JSON that breaks the request's schema, the client gets a 400 and `close()` rejects.
 */
export async function startLoopback(
  dialect: Dialect,
  answer: (request: SeenRequest) => Answer | Promise<Answer>,
  { key, models }: { key?: string; models?: { id: string; shutdown_date?: unknown }[] } = {},
) {
  const requests: SeenRequest[] = [];
  const rejected: { status: number; message: string; param: string | null; request: SeenRequest }[] = [];
  const mistakes: Error[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const { method, url = '', headers } = incoming;
    const request = { api: dialect.apiAt(url), url, headers, rawBody: await text(incoming) } as SeenRequest;
    const refuse = ({ status, message, param, code }: Refusal) => {
      rejected.push({ status, message, param, request });
      respond(response, status, dialect.errorBody(status, { message, param, code }));
    };
    const refusalIn = (check: () => void) => {
      try {
        return void check();
      } catch (error) {
        return error instanceof Refusal ? error : new Refusal(`The body could not be read: ${error}`);
      }
    };
    const denied = key === undefined ? undefined : refusalIn(() => dialect.checkKey(headers, key));
    if (models && method === 'GET' && /\/models(\?|$)/.test(url)) {
      return denied ? refuse(denied) : respond(response, 200, dialect.listing(models));
    }

    const reading = emptyReading();
    const malformed = refusalIn(() => {
      if (method !== 'POST' || !request.api) throw new Refusal(`Invalid URL (${method} ${url})`, null, null, 404);
      request.body = JSON.parse(request.rawBody);
      request.model = request.body.model;
      dialect.read(request, reading);
      readDescribed(reading);
    });
    const { texts, ...rest } = reading;
    const number = requests.push(Object.assign(request, rest, { text: texts.join('\n') }));
    if (denied ?? malformed) return refuse(denied ?? malformed);
    try {
      dialect.play(await answer(request), request, number, response);
    } catch (cause) {
      const message = `The test's answer to request ${number} (${request.task}) failed: ${cause}`;
      mistakes.push(new Error(message, { cause }));
      refuse(new Refusal(message));
    }
  }

  // A client that is killed while it sends leaves nothing to answer.
  const server = createServer((incoming, response) => serve(incoming, response).catch(() => response.destroy()));
  // Closing an idle socket could race with a client's next request and add a retry to the count.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${dialect.base}`,
    requests,
    rejected,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      const [mistake] = mistakes.splice(0);
      if (mistake) throw mistake;
    },
  };
}
