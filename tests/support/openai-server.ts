import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Answer, errorBody, play, respond, type SeenRequest } from './openai-answers.ts';
import { readChatRequest } from './openai-chat.ts';
import { Refusal } from './openai-refusal.ts';
import { readResponsesRequest } from './openai-responses.ts';
import { emptyReading } from './openai-rules.ts';

export type { Answer, SeenRequest };

const ROUTES = { 'POST /v1/chat/completions': 'chat', 'POST /v1/responses': 'responses' };

/**
 * An OpenAI-compatible server on loopback that refuses what the real one refuses. Without `key`, it asks for none.
 * If `answer` throws, or gives JSON that breaks the request's schema, the client gets a 400 and `close()` rejects.
 */
export async function startOpenAI(
  answer: (request: SeenRequest) => Answer | Promise<Answer>,
  { key, models }: { key?: string; models?: { id: string; shutdown_date?: unknown }[] } = {},
) {
  const requests: SeenRequest[] = [];
  const rejected: { status: number; message: string; param: string | null; request: SeenRequest }[] = [];
  const mistakes: Error[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    if (models && `${incoming.method} ${incoming.url}` === 'GET /v1/models') {
      const denied = checkKey(incoming.headers.authorization, key);
      const data = models.map((model) => ({ object: 'model', created: 1, owned_by: 'system', ...model }));
      return respond(
        response,
        denied?.status ?? 200,
        denied ? errorBody(401, denied.message) : { object: 'list', data },
      );
    }
    const { request, refusal } = read(incoming, await text(incoming), key);
    const number = requests.push(request);
    const refuse = ({ status, message, param, code }: Refusal) => {
      rejected.push({ status, message, param, request });
      respond(response, status, errorBody(status, { message, param, code }));
    };
    if (refusal) return refuse(refusal);
    try {
      play(await answer(request), request, number, response);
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
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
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

function read({ method, url, headers }: IncomingMessage, rawBody: string, key: string | undefined) {
  const api = ROUTES[`${method} ${url}`];
  const reading = emptyReading();
  let body: SeenRequest['body'];
  let malformed: Refusal | undefined;
  try {
    if (!api) throw new Refusal(`Invalid URL (${method} ${url})`, null, null, 404);
    body = JSON.parse(rawBody);
    (api === 'chat' ? readChatRequest : readResponsesRequest)(body, reading);
  } catch (error) {
    malformed = error instanceof Refusal ? error : new Refusal(`The body could not be read: ${error}`);
  }
  const { texts, ...rest } = reading;
  const request: SeenRequest = { api, model: body?.model, ...rest, text: texts.join('\n'), headers, body, rawBody };
  return { request, refusal: checkKey(headers.authorization, key) ?? malformed };
}

function checkKey(authorization: string | undefined, key: string | undefined): Refusal | undefined {
  if (key === undefined || authorization === `Bearer ${key}`) return undefined;
  if (!authorization?.startsWith('Bearer ')) return new Refusal('No API key was provided.', null, null, 401);
  const given = authorization.slice('Bearer '.length);
  const echo = `${given.slice(0, 8)}${'*'.repeat(Math.max(3, given.length - 12))}${given.slice(-4)}`;
  return new Refusal(`Incorrect API key provided: ${echo}.`, null, 'invalid_api_key', 401);
}
