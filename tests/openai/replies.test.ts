import { describe, expect, test } from 'vitest';
import { APIS, KEY, wire } from '../support/openai-calls.ts';

const usage = { input: 900, output: 70, cached: 500, cacheWrite: 300, reasoning: 40 };
const billed = { inputTokens: 900, outputTokens: 70, cachedTokens: 500, cacheWriteTokens: 300, reasoningTokens: 40 };
const said = (text, more = {}) => ({ type: 'message', id: `msg_${text.length}`, content: [{ text }], ...more });

describe.each(APIS)('%s', (api) => {
  test.each([
    [{ json: { good: true } }, 'complete', '{"good":true}'],
    [{ text: '{"good": tru' }, 'complete', '{"good": tru'],
    [{ text: '{"other":1}' }, 'complete', '{"other":1}'],
    [{ text: '' }, 'complete', ''],
    [{ truncated: '{"go' }, 'truncated', '{"go'],
    [{ truncated: '' }, 'truncated', ''],
    [{ truncated: '', toolCalls: [{ name: 'look', arguments: '{"zo' }] }, 'truncated', ''],
    [{ refusal: 'I cannot help.' }, 'refused', 'I cannot help.'],
    [{ text: '```json\n{"good":true}\n```' }, 'complete', '{"good":true}'],
    [{ text: '<think>Hm.</think>\n{"good":true}' }, 'complete', '{"good":true}'],
    [{ text: '```\nprose\n```' }, 'complete', '```\nprose\n```'],
  ])('%j is a %s reply with its usage', async (answer, finish, text) => {
    const { server, send } = await wire(api, { ...answer, usage });
    expect(await send()).toMatchObject({ finish, text, toolCalls: [], usage: billed, raw: { id: expect.any(String) } });
    expect(server.requests).toHaveLength(1);
  });

  test('keeps malformed tool arguments as they were written', async () => {
    const { send } = await wire(api, { toolCalls: [{ name: 'look', arguments: '{"zone":' }] });
    expect((await send()).toolCalls).toEqual([{ id: expect.any(String), name: 'look', arguments: '{"zone":' }]);
  });

  test('keeps a long reply whole across chunks', async () => {
    const text = '日本語 🎭'.repeat(40_000);
    const { send } = await wire(api, { text });
    expect((await send()).text === text).toBe(true);
  });

  test('gives null for missing usage', async () => {
    const { send } = await wire(api, { json: { good: true }, usage: null });
    expect((await send()).usage).toBeNull();
  });

  test('takes a filtered reply as a refusal, with its usage', async () => {
    const raw = {
      chat: { choices: [{ finish_reason: 'content_filter' }], usage: { prompt_tokens: 9, completion_tokens: 2 } },
      responses: {
        status: 'incomplete',
        incomplete_details: { reason: 'content_filter' },
        output: [],
        usage: { input_tokens: 9, output_tokens: 2 },
      },
    }[api];
    const reply = await (await wire(api, { raw })).send();
    expect(reply).toMatchObject({
      finish: 'refused',
      usage: { inputTokens: 9, outputTokens: 2, cachedTokens: 0 },
      raw,
    });
    expect(reply.text).toContain('content filter');
  });

  test('takes a filtered prompt as a refusal', async () => {
    const { send } = await wire(api, { status: 400, error: { code: 'content_filter' } });
    expect(await send()).toMatchObject({ finish: 'refused', usage: null });
  });

  test('hides an echoed key', async () => {
    const whole = await (await wire(api, { text: `Bearer ${KEY}` })).send();
    expect(JSON.stringify(whole)).not.toContain(KEY.slice(8));
    const pieces = await (await wire(api, { text: `sk-pr***7HcJ or ${KEY.slice(10, 22)}` })).send();
    expect(JSON.stringify(pieces.raw)).toContain('"[key] or [key]"');
  });

  test('leaves the text alone when the key is a plain word', async () => {
    const { send } = await wire(api, { text: 'Runs on ollama.' }, {});
    expect((await send({}, { apiKey: 'ollama' })).text).toBe('Runs on ollama.');
  });
});

test('chat: repairs calls that have no id and parsed arguments', async () => {
  const call = { function: { name: 'look', arguments: { zone: 'hero' } } };
  const { send } = await wire('chat', { raw: { choices: [{ message: { tool_calls: [call, call] } }] } });
  const { toolCalls } = await send();
  expect(toolCalls.map(({ arguments: text }) => text)).toEqual(['{"zone":"hero"}', '{"zone":"hero"}']);
  expect(new Set(toolCalls.map(({ id }) => id)).size).toBe(2);
});

test('chat: a billed body without choices is an empty reply', async () => {
  const { send } = await wire('chat', { raw: { choices: [], usage: { prompt_tokens: 5, completion_tokens: 0 } } });
  expect(await send()).toMatchObject({ finish: 'complete', text: '', usage: { inputTokens: 5 } });
});

test('responses: the answer is the last message, whatever came before it', async () => {
  const output = [said('Let me see.', { phase: 'commentary' }), { type: 'something_new' }, said('{"good":true}')];
  const { send } = await wire('responses', { raw: { status: 'completed', error: null, output } });
  expect((await send()).text).toBe('{"good":true}');
});
