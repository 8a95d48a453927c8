import { describe, expect, test } from 'vitest';
import { APIS, KEY, lookTool, png, wire } from '../support/openai-calls.ts';

const STRING = { type: 'string' };
const object = (properties) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const holding = (value) => object({ value });
const names = (count, width = 1) => Array.from({ length: count }, (_, index) => String(index).padStart(width, 'x'));
const nested = (levels) => (levels === 0 ? STRING : holding(nested(levels - 1)));
const wide = (count) => object(Object.fromEntries(names(count).map((name) => [name, STRING])));
const dataUrl = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;
const HELLO = { role: 'user', content: 'Hello' };

/** Posts a least request with `changes`, without the client under test. */
async function post(api, changes, answer: object = { text: 'Hi' }, key = KEY) {
  const { server } = await wire(api, answer);
  const least = api === 'chat' ? { model: 'gpt-5', messages: [HELLO] } : { model: 'gpt-6-luna', input: [HELLO] };
  const response = await fetch(`${server.url}/${api === 'chat' ? 'chat/completions' : api}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ ...least, ...changes }),
  });
  return { server, status: response.status, body: await response.json() };
}

async function expectRefused(api, changes, words, status = 400) {
  const { server, ...reply } = await post(api, changes);
  const message = expect.stringContaining(words);
  expect(reply).toMatchObject({ status, body: { error: { message, type: 'invalid_request_error' } } });
  expect(server.rejected).toMatchObject([{ status, message, request: server.requests[0] }]);
}

describe.each(APIS)('%s', (api) => {
  const format = (schema, name = 'reply') =>
    api === 'chat'
      ? { response_format: { type: 'json_schema', json_schema: { name, schema, strict: true } } }
      : { text: { format: { type: 'json_schema', name, schema, strict: true } } };
  const tool = (parameters, name = 'look') => {
    const fields = { name, parameters, strict: true };
    return { tools: [{ type: 'function', ...(api === 'chat' ? { function: fields } : fields) }] };
  };

  test.each([
    ['the root must be', { anyOf: [holding(STRING)] }],
    ["'$schema' is not permitted", { ...holding(STRING), $schema: 'x' }],
    ["lacks 'value'", { ...holding(STRING), required: [] }],
    ["'other' is not a property", { ...holding(STRING), required: ['value', 'other'] }],
    ["'additionalProperties' must be false", holding({ type: 'object', properties: {} })],
    ...['oneOf', 'allOf', 'not', 'if', 'dependentRequired', 'maxLength'].map((key) => [
      `'${key}' is not permitted`,
      holding({ ...STRING, [key]: [] }),
    ]),
    ["must have a 'type'", holding({ anyOf: [STRING, {}] })],
    ["must have 'items'", holding({ type: 'array' })],
    ['not a valid format', holding({ ...STRING, format: 'uri' })],
    ['look ahead', holding({ ...STRING, pattern: '(?!a)' })],
    ['leads nowhere', holding({ $ref: '#/$defs/lost' })],
    ['$ref cannot have', holding({ $ref: '#', description: 'x' })],
    ['10 levels', nested(11)],
    ['exceed 5000', wide(5001)],
    ['exceed 1000', holding({ enum: names(1001) })],
    ['too much text', holding({ enum: names(251, 60) })],
    ['exceed 120000', holding({ enum: names(200, 601) })],
  ])('refuses a reply schema and a tool: %s', async (words, schema) => {
    await expectRefused(api, format(schema), words);
    await expectRefused(api, tool(schema), words);
  });

  test('accepts schemas at the limits', async () => {
    for (const schema of [nested(10), wide(5000), holding({ enum: names(1000) }), holding({ $ref: '#' })]) {
      expect((await post(api, format(schema))).status).toBe(200);
    }
  });

  test.each([
    ["Unknown parameter: 'colour'", { colour: 1 }],
    ["Missing required parameter: 'model'", { model: undefined }],
    ["'temperature' is not supported", { temperature: 0 }],
    ["'top_p' is not supported", { top_p: 1 }],
    ['must match', format(holding(STRING), 'two words')],
    ['must match', tool(holding(STRING), 'x'.repeat(65))],
  ])('refuses: %s', (words, changes) => expectRefused(api, changes, words));

  test('echoes part of a wrong key', async () => {
    const { server, status, body } = await post(api, {}, undefined, 'sk-wrong-0123456789');
    expect([status, body.error.code, server.rejected.length]).toEqual([401, 'invalid_api_key', 1]);
    expect(body.error.message).toContain('sk-wrong*******6789');
  });

  test.each([
    [{ json: { good: 'yes' } }, '/good must be boolean'],
    [{ toolCalls: [{ name: 'look', arguments: {} }] }, "required property 'zone'"],
    [() => Promise.reject(new Error('Unplanned task')), 'Unplanned task'],
    [{}, 'is no answer'],
  ])('fails loudly on the answer %j', async (answer, words) => {
    const { server, fail } = await wire(api, answer);
    expect((await fail({ tools: [lookTool()] })).message).toContain(words);
    await expect(server.close()).rejects.toThrow(words);
  });
});

describe('chat', () => {
  const call = {
    role: 'assistant',
    tool_calls: [{ id: 'a', type: 'function', function: { name: 'look', arguments: '{}' } }],
  };
  const result = { role: 'tool', tool_call_id: 'a', content: 'Seen' };
  const image = (url) => [{ type: 'image_url', image_url: { url } }];

  test.each([
    ["'max_tokens' is not supported", { model: 'gpt-6-luna', max_tokens: 9 }],
    ['not both', { model: 'gpt-4o-mini', max_tokens: 9, max_completion_tokens: 9 }],
    ["'reasoning_effort' is not supported", { model: 'gpt-4o-mini', reasoning_effort: 'low' }],
    ["Invalid value 'none'", { model: 'gpt-6.2-sol', reasoning_effort: 'none' }],
    ['Use /v1/responses', { model: 'gpt-6-luna', tools: [{ type: 'function', function: lookTool() }] }],
    ['one item or more', { tools: [] }],
    ['No result was given', { messages: [HELLO, call] }],
    ['No result was given', { messages: [HELLO, call, HELLO, result] }],
    ['No tool call is waiting', { messages: [HELLO, result] }],
    ["Invalid value 'image_url'", { messages: [HELLO, call, { ...result, content: image(dataUrl(png())) }] }],
    ['not a valid PNG', { messages: [{ role: 'user', content: image(dataUrl(png().subarray(0, 40))) }] }],
    ['must be a PNG', { messages: [{ role: 'user', content: image('shot.png') }] }],
  ])('refuses: %s', (words, changes) => expectRefused('chat', changes, words));

  test('normalises a conversation', async () => {
    const messages = [{ role: 'system', content: 'Rules' }, HELLO, call, result];
    const { server } = await post('chat', { messages });
    expect(server.requests).toMatchObject([
      { model: 'gpt-5', system: 'Rules', text: 'Rules\nHello\n{}\nSeen', toolResults: ['Seen'], turn: 1, images: 0 },
    ]);
  });
});

describe('responses', () => {
  const call = { type: 'function_call', call_id: 'a', name: 'look', arguments: '{}' };
  const result = { type: 'function_call_output', call_id: 'a', output: 'Seen' };
  const image = (bytes) => [{ type: 'input_image', image_url: dataUrl(bytes) }];

  test.each([
    ["Unknown parameter: 'max_tokens'", { max_tokens: 99 }],
    ['at least 16', { max_output_tokens: 15 }],
    ["'include' is not supported", { model: 'gpt-4o-mini', include: ['reasoning.encrypted_content'] }],
    ['No result was given', { input: [HELLO, call] }],
    ['No tool call is waiting', { input: [HELLO, result] }],
    ["Invalid value 'input_image'", { input: [{ role: 'assistant', content: image(png()) }] }],
    ['not a valid PNG', { input: [{ role: 'user', content: image(Buffer.from('GIF89a')) }] }],
  ])('refuses: %s', (words, changes) => expectRefused('responses', changes, words));

  test('wants reasoning back, whole and in place, when nothing is stored', async () => {
    const settings = { store: false, include: ['reasoning.encrypted_content'] };
    const first = await post('responses', settings, { toolCalls: [{ name: 'look', arguments: {} }] });
    const [reasoning, made] = first.body.output;
    const next = (...turn) => ({ ...settings, input: [HELLO, ...turn, { ...result, call_id: made.call_id }] });

    const { server, status } = await post('responses', next(reasoning, made));
    expect(status).toBe(200);
    expect(server.requests).toMatchObject([{ text: 'Hello\n{}\nSeen', toolResults: ['Seen'], turn: 1 }]);
    await expectRefused('responses', next(made), 'without its reasoning item');
    await expectRefused('responses', next(reasoning), 'must follow it');
    await expectRefused('responses', next({ ...reasoning, encrypted_content: 'x' }, made), 'could not be verified');
    await expectRefused('responses', next({ ...reasoning, encrypted_content: null }, made), 'not found', 404);
  });
});
