import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { Ajv } from 'ajv';
import { chatReply } from './openai-chat.ts';
import { responsesReply, thinks } from './openai-responses.ts';
import type { Reading } from './openai-rules.ts';
import { eventsOf } from './openai-stream.ts';

export interface SeenRequest extends Omit<Reading, 'texts'> {
  /** Undefined for a path that is no API. */
  api: string | undefined;
  url: string;
  model: string;
  /** All text in the conversation: the system prompt, messages, tool arguments and tool results. */
  text: string;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever was sent
  body: any;
  rawBody: string;
}

export type Answer = (
  | { json: unknown }
  | { text: string }
  /** Arguments given as a string go out unchecked, so that they can be malformed. */
  | { toolCalls: { name: string; arguments: unknown }[]; text?: string }
  | { refusal: string }
  | { truncated: string }
  | { status: number; error?: string | object; headers?: Record<string, string> }
  /** Headers and half a body, then silence. */
  | { stall: true }
  | { hang: true }
  /** The whole of a stream, as it is to be written. */
  | { events: string }
  /** The whole body, as a string or as a JSON value. */
  | { raw: unknown; status?: number }
) & {
  usage?: { input: number; output: number; cached?: number; cacheWrite?: number; reasoning?: number } | null;
  /** Half-way, a stream reports this error, or simply ends. */
  midway?: { code: string; message: string } | 'end';
  /** One whole body, even if a stream was asked for. */
  unstreamed?: true;
};

export const DEFAULT_USAGE = { input: 100, output: 20 };

export const EVENT_STREAM = { 'content-type': 'text/event-stream; charset=utf-8' };

export function respond(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

export function errorBody(status: number, error: string | object = {}) {
  const usual = {
    message: `The request failed with status ${status}.`,
    type: status >= 500 ? 'server_error' : 'invalid_request_error',
    param: null,
    code: status === 429 ? 'rate_limit_exceeded' : null,
  };
  return { error: { ...usual, ...(typeof error === 'string' ? { message: error } : error) } };
}

/** Writes a test's answer in the shape of the API that was asked. Throws on one that a strict server could not give. */
export function play(answer, request: SeenRequest, number: number, response: ServerResponse, adapt?) {
  const kinds = ['json', 'text', 'toolCalls', 'refusal', 'truncated', 'status', 'stall', 'hang', 'raw', 'events'];
  if (!kinds.some((kind) => answer?.[kind] !== undefined)) throw new Error(`${JSON.stringify(answer)} is no answer`);

  if (answer.hang) return;
  if (answer.events) return response.writeHead(200, EVENT_STREAM).end(answer.events);
  if (answer.raw !== undefined) return respond(response, answer.status ?? 200, answer.raw);
  if (answer.status) return respond(response, answer.status, errorBody(answer.status, answer.error), answer.headers);

  const id = `${request.api === 'responses' && thinks(request.body) ? 'r' : 'n'}${number}`;
  const reply = (request.api === 'chat' ? chatReply : responsesReply)(request.body, id, {
    text:
      answer.json === undefined ? (answer.text ?? answer.truncated) : fitted(answer.json, request.schema, 'The reply'),
    refusal: answer.refusal,
    calls: (answer.toolCalls ?? []).map((call, index) => ({
      id: `call_${id}_${index}`,
      name: call.name,
      arguments: typeof call.arguments === 'string' ? call.arguments : argumentsOf(call, request),
    })),
    truncated: answer.truncated !== undefined,
    usage:
      answer.usage === null ? undefined : { cached: 0, cacheWrite: 0, reasoning: 0, ...DEFAULT_USAGE, ...answer.usage },
  });
  adapt?.(reply, request);
  if (request.body.stream && !answer.unstreamed) {
    const isCut = answer.stall || answer.midway === 'end';
    const events = Buffer.from(eventsOf(request, reply, isCut ? undefined : answer.midway).join(''));
    response.writeHead(200, EVENT_STREAM);
    // The network keeps to the bounds of neither events nor characters.
    response.write(events.subarray(0, events.length >> 1));
    if (!answer.stall) response.end(isCut ? undefined : events.subarray(events.length >> 1));
    return;
  }
  if (!answer.stall) return respond(response, 200, reply);
  const bytes = Buffer.from(JSON.stringify(reply));
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': bytes.length });
  response.write(bytes.subarray(0, bytes.length >> 1));
}

/** A call to a tool that was not offered goes out unchecked, as a lax server would send it. */
function argumentsOf(call, request: SeenRequest): string {
  const tool = request.body.tools?.[request.tools.indexOf(call.name)];
  return fitted(call.arguments, (tool?.function ?? tool)?.parameters, `The call to ${call.name}`);
}

const validators = new Map();

export function fitted(value: unknown, schema: object | undefined, what: string): string {
  const text = JSON.stringify(value);
  if (!schema) return text;
  const key = JSON.stringify(schema);
  if (!validators.has(key)) {
    validators.set(key, new Ajv({ strict: false, allErrors: true, validateFormats: false }).compile(schema));
  }
  const validate = validators.get(key);
  if (validate(JSON.parse(text))) return text;
  const problems = validate.errors.map(
    (error) => `${error.instancePath || '/'} ${error.message} ${JSON.stringify(error.params)}`,
  );
  throw new Error(`${what} does not fit its schema: ${problems.join('; ')}`);
}
