import { afterEach, describe, expect, test, vi } from 'vitest';
import { APIS, KEY, lookTool, modelRequest, picture, png, user, wire, words } from '../support/openai-calls.ts';

const GOOD = { json: { good: true } };
const LOOKS = { toolCalls: ['hero', 'footer'].map((zone) => ({ name: 'look', arguments: { zone } })) };
const asTurn = ({ text, toolCalls, carry }) =>
  JSON.parse(JSON.stringify({ role: 'assistant', text, toolCalls, carry }));
const result = (call, ...parts) => ({ role: 'tool', callId: call.id, name: call.name, parts });

/** Two calls in one turn, each answered with text and an image. Returns the request that carries the results. */
async function toolLoop(api, first: object = LOOKS, options = {}) {
  const { server, send } = await wire(api, [first, GOOD]);
  const tools = [lookTool()];
  const reply = await send({ tools }, options);
  const results = reply.toolCalls.map((call, index) => result(call, words(`seen ${index}`), picture(`shot ${index}`)));
  const last = await send({ tools, messages: [user(words('Go.')), asTurn(reply), ...results] }, options);
  return { reply, last, sent: server.requests[1] };
}

afterEach(() => vi.unstubAllEnvs());

describe.each(APIS)('%s', (api) => {
  test('sends one request with the key, a strict schema and strict tools', async () => {
    const { server, send } = await wire(api, GOOD);
    await send({ tools: [lookTool()] }, { model: 'gpt-4.1' });
    expect(server.requests).toMatchObject([
      { api, task: 'judge', schema: modelRequest().replySchema, tools: ['look'] },
    ]);
    const { body, headers, system } = server.requests[0];
    expect(headers.authorization).toBe(`Bearer ${KEY}`);
    expect(system).toMatch(/^Judge the page\./);
    expect((body.text?.format ?? body.response_format.json_schema).strict).toBe(true);
    expect((body.tools[0].function ?? body.tools[0]).strict).toBe(true);
  });

  test('puts each image after its label', async () => {
    const { server, send } = await wire(api, GOOD);
    await send({ messages: [user(words('Compare.'), picture('desktop'), picture('phone'))] });
    const { body } = server.requests[0];
    const url = `data:image/png;base64,${png().toString('base64')}`;
    const parts = (body.input ?? body.messages).at(-1).content;
    const shown = parts.map((part) => part.text ?? part.image_url.url ?? part.image_url);
    expect(shown).toEqual(['Compare.', 'desktop', url, 'phone', url]);
  });

  test('runs a tool loop whose results hold images', async () => {
    const { reply, last, sent } = await toolLoop(api);
    expect(reply.toolCalls.map((call) => call.arguments)).toEqual(['{"zone":"hero"}', '{"zone":"footer"}']);
    expect(sent).toMatchObject({
      turn: 1,
      images: 2,
      toolResults: [/^seen 0/, /^seen 1/].map((start) => expect.stringMatching(start)),
    });
    expect(sent.text).toContain('{"zone":"footer"}');
    expect(last.text).toBe('{"good":true}');
  });

  test.each([{ text: 'not JSON' }, { text: '' }, { truncated: '{"go' }, { truncated: '' }, { refusal: 'No.' }])(
    'can send %j back for another try',
    async (first) => {
      const { server, send } = await wire(api, [first, GOOD]);
      const reply = await send();
      await send({ messages: [user(words('Go.')), asTurn(reply), user(words('Try again.'))] });
      expect(server.requests[1].text).toContain(`${reply.text}\nTry again.`);
    },
  );

  test('makes any task a legal schema name', async () => {
    const { server, send } = await wire(api, GOOD);
    await send({ task: 'studio/plan v2' });
    expect(server.requests[0].task).toBe('studio_plan_v2');
  });

  test('leaves the effort out for a model that would refuse it', async () => {
    const { server, send } = await wire(api, GOOD);
    await send({}, { model: 'gpt-4o-mini', reasoningEffort: 'low' });
    expect(server.requests[0].rawBody).not.toContain('reasoning');
  });

  test.each([undefined, ''])("with the key %j, sends none, not even the environment's", async (apiKey) => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const { server, send } = await wire(api, GOOD, {});
    expect((await send({}, { apiKey })).finish).toBe('complete');
    expect(server.requests[0].headers.authorization).toBeUndefined();
  });

  test('sends nothing to LangSmith, or to a base URL from the environment', async () => {
    const other = await wire(api, GOOD);
    for (const name of ['LANGSMITH_TRACING', 'LANGCHAIN_TRACING_V2']) vi.stubEnv(name, 'true');
    for (const name of ['LANGSMITH_ENDPOINT', 'LANGCHAIN_ENDPOINT', 'LANGSMITH_GATEWAY', 'OPENAI_BASE_URL']) {
      vi.stubEnv(name, other.server.url);
    }
    vi.stubEnv('LANGSMITH_API_KEY', 'tracing-key');
    // Makes a traced call wait for its upload, so that one would be seen here.
    vi.stubEnv('LANGCHAIN_CALLBACKS_BACKGROUND', 'false');
    const { server, send } = await wire(api, GOOD);
    await send();
    expect([server.requests.length, other.server.requests.length]).toEqual([1, 0]);
  });

  test('sends nothing when an image cannot be read', async () => {
    const { server, send } = await wire(api, GOOD);
    const lost = new Error('gone');
    const readImage = () => {
      throw lost;
    };
    await expect(send({ messages: [user(picture('a'))] }, { readImage })).rejects.toBe(lost);
    expect(server.requests).toEqual([]);
  });
});

describe('responses', () => {
  test.each(['gpt-6-luna', 'gpt-6.1-terra', 'gpt-6.2-sol'])('sends exactly these settings for %s', async (model) => {
    const { server, send } = await wire('responses', GOOD);
    await send({}, { model, reasoningEffort: 'low' });
    const { input, instructions, text, ...settings } = server.requests[0].body;
    expect(settings).toEqual({
      model,
      max_output_tokens: 500,
      reasoning: { effort: 'low' },
      store: false,
      include: ['reasoning.encrypted_content'],
    });
  });

  test('sends reasoning back in front of what it led to', async () => {
    const { reply, sent } = await toolLoop('responses', { ...LOOKS, text: 'Looking.' });
    expect(sent.body.input.slice(1, 5)).toEqual(
      reply.raw.output.map(({ status, ...item }) => expect.objectContaining(item)),
    );
    expect(sent.body.input[1].type).toBe('reasoning');
    expect(JSON.stringify(reply.carry)).not.toMatch(/Looking|hero/);
  });

  test('carries nothing for a model that does not reason', async () => {
    const { reply, sent } = await toolLoop('responses', LOOKS, { model: 'gpt-4o-mini' });
    expect(reply.carry).toBeUndefined();
    expect(sent.toolResults).toHaveLength(2);
  });
});

describe('chat', () => {
  test.each([
    ['gpt-6-luna', 'max_completion_tokens'],
    ['gpt-6.2-sol', 'max_completion_tokens'],
    ['openai/gpt-6.1-terra', 'max_completion_tokens'],
    ['o3', 'max_completion_tokens'],
    ['gpt-oss:20b', 'max_tokens'],
  ])('caps %s with %s and sets no temperature', async (model, cap) => {
    const { server, send } = await wire('chat', GOOD);
    await send({}, { model, reasoningEffort: 'low' });
    const { messages, response_format, ...settings } = server.requests[0].body;
    expect(settings).toEqual({ model, reasoning_effort: 'low', [cap]: 500 });
  });

  test('shows the schema in the prompt', async () => {
    const { server, send } = await wire('chat', GOOD);
    await send();
    expect(server.requests[0].system).toContain(JSON.stringify(modelRequest().replySchema));
  });

  test('moves the images of tool results behind the last result', async () => {
    const { messages } = (await toolLoop('chat')).sent.body;
    expect(messages.map((message) => message.role)).toEqual(['system', 'user', 'assistant', 'tool', 'tool', 'user']);
    expect(messages[5].content.map((part) => part.text ?? 'image')).toEqual(['shot 0', 'image', 'shot 1', 'image']);
  });

  test('points to Responses when a gpt-6 model is given tools', async () => {
    const { fail } = await wire('chat', GOOD);
    const error = await fail({ tools: [lookTool()] }, { model: 'gpt-6.2-sol' });
    expect(error.message).toContain('Set api to "responses"');
  });
});
