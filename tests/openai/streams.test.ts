import { describe, expect, test } from 'vitest';
import { APIS, lookTool, wire } from '../support/openai-calls.ts';

const STREAM = { stream: true, stallMs: 60_000 };
const usage = { input: 70, output: 9, cached: 20, reasoning: 4 };
const GOOD = { json: { good: true }, usage };
const LOOKS = { toolCalls: ['héro 🚢', 'footer'].map((zone) => ({ name: 'look', arguments: { zone } })), usage };
const data = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join('');

describe.each(APIS)('%s', (api) => {
  test.each([GOOD, LOOKS, { refusal: 'I will not judge that.', usage }, { truncated: '{"good":tr', usage }])(
    'a stream of %j gives the reply that one body gives',
    async (answer) => {
      const [streamed, whole] = [await wire(api, answer), await wire(api, answer)];
      const { raw, ...reply } = await streamed.send({ tools: [lookTool()] }, STREAM);
      const { raw: _, ...expected } = await whole.send({ tools: [lookTool()] });
      expect(reply).toEqual(expected);
      expect(reply.usage).toMatchObject({ inputTokens: 70, cachedTokens: 20, reasoningTokens: 4 });
      expect(streamed.server.requests.map(({ body }) => body.stream)).toEqual([true]);
    },
  );

  test("tells of a tool's arguments while they arrive", async () => {
    const heard = [];
    const onArriving = ({ tool, text }) => tool && heard.push(text);
    await (await wire(api, LOOKS)).send({ tools: [lookTool()] }, { ...STREAM, onArriving });
    expect(heard).toEqual(expect.arrayContaining(['{"zone"', '{"zone":"héro 🚢"}', '{"zone":"footer"}']));
  });

  test('takes one body from a server that ignores the request for a stream', async () => {
    const { send } = await wire(api, { ...GOOD, unstreamed: true });
    expect(await send({}, STREAM)).toMatchObject({ text: '{"good":true}', usage: { inputTokens: 70 } });
  });

  test.each([
    [{ midway: { code: 'server_error', message: 'It broke' } }, true, /failed while answering \(It broke\)/, 70],
    [{ midway: { code: 'insufficient_quota', message: 'No' } }, false, /quota or credit/, 70],
    [{ midway: 'end' }, true, /broke before the reply was complete/, undefined],
    [{ stall: true }, true, /fell silent for 0.3 s.*stallSeconds/, undefined],
  ])('%j: retryable is %s, after one request', async (fault, retryable, message, inputTokens) => {
    const { server, fail } = await wire(api, { ...GOOD, ...fault });
    const failure = await fail({}, { stream: true, stallMs: fault.stall ? 300 : 60_000 });
    expect(failure.message).toMatch(message);
    expect(failure.facts).toMatchObject({ retryable, possiblyBilled: true });
    expect(failure.facts.usage?.inputTokens).toBe(inputTokens);
    expect(server.requests).toHaveLength(1);
  });

  test('the stall timeout does not cut short the wait for a reply to begin', async () => {
    const { fail } = await wire(api, { hang: true });
    expect((await fail({}, { stream: true, stallMs: 1, timeoutMs: 300 })).message).toContain('raise the timeout');
  });
});

test('chat: takes comments, unnumbered calls, a wrong content type and a missing [DONE]', async () => {
  const call = (id, zone) => ({ id, function: { name: 'look', arguments: { zone } } });
  const events = data(
    { choices: [] },
    { choices: [{ delta: { tool_calls: [call('a', 'top')] } }] },
    { choices: [{ delta: { tool_calls: [call('b', 'end')] }, finish_reason: 'tool_calls' }] },
  );
  const reply = await (await wire('chat', { raw: `: working\n\n${events.trimEnd()}` })).send({}, STREAM);
  expect(reply.toolCalls).toEqual([
    { id: 'a', name: 'look', arguments: '{"zone":"top"}' },
    { id: 'b', name: 'look', arguments: '{"zone":"end"}' },
  ]);
  expect(reply.usage).toBeNull();
});

test('chat: keeps the usage of a stream that broke off', async () => {
  const events = data({ choices: [{ delta: { content: '{' } }], usage: { prompt_tokens: 5, completion_tokens: 1 } });
  expect((await (await wire('chat', { events })).fail({}, STREAM)).facts.usage).toMatchObject({ inputTokens: 5 });
});

test('responses: takes the items from their own events when the last one lacks them', async () => {
  const item = { type: 'message', id: 'm', content: [{ type: 'output_text', text: '{"good":false}' }] };
  const events = data(
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { status: 'completed', output: [] } },
  );
  expect((await (await wire('responses', { events })).send({}, STREAM)).text).toBe('{"good":false}');
});

test('a stream that was not asked for is a failure that says so', async () => {
  const { fail } = await wire('chat', { raw: data({ choices: [{ delta: { content: 'Yes' } }] }) });
  expect(await fail()).toMatchObject({
    message: expect.stringContaining('a stream that was not asked for'),
    facts: { possiblyBilled: true },
  });
});
