// Anthropic's Messages API, after the SDK's types and the published rules for schemas, thinking and caching.
import { createHash } from 'node:crypto';
import type { Dialect } from './loopback.ts';
import { DEFAULT_USAGE, EVENT_STREAM, fitted, respond } from './openai-answers.ts';
import { demand, demandKeys, demandList, demandOneOf, demandString, Refusal } from './openai-refusal.ts';
import { callLedger, checkName, readImage } from './openai-rules.ts';
import { pieces } from './openai-stream.ts';

const PARAMETERS = `cache_control container metadata output_config service_tier stop_sequences stream system temperature
  thinking tool_choice tools`.split(/\s+/);
const KEYWORDS =
  `type title description properties required additionalProperties items enum const anyOf allOf $ref $defs
  default format pattern minItems`.split(/\s+/);

/** Throws on what Claude's decoder does not take, and returns the number of unions. */
export function checkClaudeSchema(node, at: string): number {
  for (const key of Object.keys(node))
    demand(KEYWORDS.includes(key), `${at}: schema property '${key}' is not supported`);
  demand((node.minItems ?? 0) <= 1, `${at}: 'minItems' values other than 0 or 1 are not supported in a schema`);
  demand(node.$ref !== '#', `${at}: recursive schemas are not supported`);
  demand(
    !node.properties || node.additionalProperties === false,
    `${at}: a schema needs 'additionalProperties: false'`,
  );
  const children = [
    ...Object.values({ ...node.properties, ...node.$defs }),
    ...(node.anyOf ?? []),
    node.items ?? [],
  ].flat();
  const own = node.anyOf || Array.isArray(node.type) ? 1 : 0;
  return children.reduce((unions, child) => unions + checkClaudeSchema(child, at), own);
}

const withoutMarks = (key, value) => (key === 'cache_control' || key === 'eager_input_streaming' ? undefined : value);

/** A signature covers the thought, and all of the conversation before it. */
const signatureOf = (thinking, { model, system, tools, messages }, upTo) =>
  createHash('sha256')
    .update(JSON.stringify([thinking, model, system, tools, messages.slice(0, upTo)], withoutMarks))
    .digest('base64');

function readPlain(block, at, reading) {
  demandOneOf(block.type, ['text', 'image'], `${at}.type`);
  demandKeys(block, at, ['type', block.type === 'text' ? 'text' : 'source'], ['cache_control']);
  if (block.type === 'image') {
    demandKeys(block.source, `${at}.source`, ['type', 'media_type', 'data']);
    return readImage(`data:${block.source.media_type};base64,${block.source.data}`, undefined, at, reading) ?? '';
  }
  demand(demandString(block.text, at).trim(), `${at}: text content blocks must contain non-whitespace text`);
  reading.texts.push(block.text);
  return block.text;
}

const blocksIn = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

function readMessage(body, index, calls, reading) {
  const at = `messages.${index}`;
  const message = body.messages[index];
  demandKeys(message, at, ['role', 'content']);
  demandOneOf(message.role, index === 0 ? ['user'] : ['user', 'assistant'], `${at}.role`);
  const isModel = message.role === 'assistant';
  if (isModel) calls.settled(at);
  reading.turn += Number(isModel);
  for (const block of demandList(blocksIn(message.content), `${at}.content`)) {
    if (isModel && block.type === 'thinking') {
      demandKeys(block, at, ['type', 'thinking', 'signature']);
      const isBound = block.signature === signatureOf(block.thinking, body, index);
      demand(
        isBound,
        `${at}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`,
      );
    } else if (isModel && block.type === 'tool_use') {
      demandKeys(block, at, ['type', 'id', 'name', 'input'], ['cache_control']);
      demandKeys(block.input, `${at}.input`, [], Object.keys(block.input));
      calls.call(checkName(block.id, `${at}.id`), at);
      reading.texts.push(JSON.stringify(block.input));
    } else if (!isModel && block.type === 'tool_result') {
      demandKeys(block, at, ['type', 'tool_use_id'], ['content', 'is_error', 'cache_control']);
      calls.result(block.tool_use_id, at);
      reading.toolResults.push(
        blocksIn(block.content ?? [])
          .map((part) => readPlain(part, at, reading))
          .join('\n'),
      );
    } else {
      // The results come first in their message, and all of them.
      if (!isModel) calls.settled(at);
      readPlain(block, at, reading);
    }
  }
  if (!isModel) calls.settled(at);
}

function read({ body, headers, rawBody }, reading) {
  demand(headers['anthropic-version'], 'anthropic-version: header is required');
  demandKeys(body, '', ['model', 'max_tokens', 'messages'], PARAMETERS);
  demand(rawBody.split('"cache_control":').length <= 5, 'A maximum of 4 blocks with cache_control may be provided.');
  const isRecent = /claude-\w+-5/.test(body.model);
  demand(!isRecent || body.temperature === undefined, '`temperature` is deprecated for this model.');
  if (body.thinking) demandOneOf(body.thinking.type, ['disabled', isRecent ? 'adaptive' : 'enabled'], 'thinking.type');
  demandKeys(body.output_config ?? {}, 'output_config', [], ['format', 'effort']);
  const { format, effort } = body.output_config ?? {};
  if (effort) demandOneOf(effort, ['low', 'medium', 'high', 'xhigh', 'max'], 'output_config.effort');
  if (format) {
    demandKeys(format, 'output_config.format', ['type', 'schema']);
    demand(
      checkClaudeSchema(format.schema, 'output_config.format.schema') <= 16,
      'Schemas contain too many parameters with union types.',
    );
    reading.schema = format.schema;
  }
  reading.system = blocksIn(body.system ?? [])
    .map((block) => readPlain(block, 'system', reading))
    .join('\n');
  for (const tool of body.tools ?? []) {
    demandKeys(
      tool,
      'tools',
      ['name', 'input_schema'],
      ['description', 'strict', 'cache_control', 'eager_input_streaming'],
    );
    demandOneOf(tool.input_schema.type, ['object'], 'tools.input_schema.type');
    if (tool.strict) checkClaudeSchema(tool.input_schema, 'tools.input_schema');
    reading.tools.push(checkName(tool.name, 'tools.name'));
  }
  const calls = callLedger();
  for (const index of demandList(body.messages, 'messages').keys()) readMessage(body, index, calls, reading);
  demand(body.messages.at(-1).role === 'user', 'This model does not support assistant message prefill.');
}

const ERRORS = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};
const errorBody = (status, error) => ({
  type: 'error',
  error: { type: ERRORS[status] ?? 'api_error', message: error?.message ?? error ?? 'The request failed.' },
});

function* eventsOf({ content, stop_reason, stop_details, usage, ...head }) {
  yield {
    type: 'message_start',
    message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  };
  yield { type: 'ping' };
  for (const [index, block] of content.entries()) {
    const { type, written, ...rest } = block;
    const empty = { text: { text: '' }, thinking: { thinking: '', signature: '' }, tool_use: { ...rest, input: {} } }[
      type
    ];
    yield { type: 'content_block_start', index, content_block: { type, ...empty } };
    const deltas =
      type === 'tool_use'
        ? pieces(written).map((partial_json) => ({ type: 'input_json_delta', partial_json }))
        : pieces(block[type]).map((piece) => ({ type: `${type}_delta`, [type]: piece }));
    if (block.signature) deltas.push({ type: 'signature_delta', signature: block.signature });
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  yield { type: 'message_delta', delta: { stop_reason, stop_details, stop_sequence: null }, usage: usage ?? {} };
  yield { type: 'message_stop' };
}

function play(answer, request, number, response) {
  const { body } = request;
  if (answer.status) return respond(response, answer.status, errorBody(answer.status, answer.error), answer.headers);
  const text =
    answer.json === undefined ? (answer.text ?? answer.truncated) : fitted(answer.json, request.schema, 'The reply');
  const calls = (answer.toolCalls ?? []).map(({ name, arguments: input }, index) => ({
    ...{ type: 'tool_use', id: `toolu_${number}_${index}`, name, input },
    ...(body.stream && { written: typeof input === 'string' ? input : JSON.stringify(input) }),
  }));
  const thinking = `Turn ${number} needs care.`;
  const { input, output, cached = 0, cacheWrite = 0, reasoning = 0 } = { ...DEFAULT_USAGE, ...answer.usage };
  const usual = answer.truncated !== undefined ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  const reply = {
    ...{ id: `msg_${number}`, type: 'message', role: 'assistant', model: body.model },
    content: [
      { type: 'thinking', thinking, signature: signatureOf(thinking, body, body.messages.length) },
      ...(text ? [{ type: 'text', text }] : []),
      ...calls,
    ],
    stop_reason: answer.stop ?? (answer.refusal ? 'refusal' : usual),
    stop_details: answer.refusal ? { type: 'refusal', category: null, explanation: answer.refusal } : null,
    usage:
      answer.usage === null
        ? undefined
        : {
            input_tokens: input - cached - cacheWrite,
            cache_read_input_tokens: cached,
            cache_creation_input_tokens: cacheWrite,
            output_tokens: output,
            output_tokens_details: { thinking_tokens: reasoning },
          },
  };
  if (!body.stream || answer.unstreamed) return respond(response, 200, reply);
  const events = [...eventsOf(reply)];
  if (answer.midway) events.splice(-3, 3, ...(answer.midway === 'end' ? [] : [errorBody(529, answer.midway)]));
  response
    .writeHead(200, EVENT_STREAM)
    .end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

export const ANTHROPIC: Dialect = {
  base: '',
  listing: (models) => ({ data: models.map(({ id }) => ({ id, type: 'model' })), has_more: false }),
  checkKey(headers, key) {
    if (headers['x-api-key'] !== key) throw new Refusal('invalid x-api-key', null, null, 401);
  },
  apiAt: (url) => (url === '/v1/messages' ? 'messages' : undefined),
  read,
  errorBody,
  play,
};
