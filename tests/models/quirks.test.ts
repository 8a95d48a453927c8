// What single providers do in their own way.
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { unwrapJson } from '../../runtime/models/api/schema.ts';
import { clerk, KNOCK, knock, NOTE } from '../support/clerk.ts';
import { ollama, vllm } from '../support/compatible-servers.ts';
import { PROVIDERS, serveAs } from '../support/providers.ts';

const { Anthropic, Google, OpenRouter, Ollama, vLLM } = PROVIDERS;
const RESPONSES = PROVIDERS['OpenAI, Responses'];
const knocker = (said = 'Nobody.', task = {}) =>
  clerk({ open: () => ({ tools: [knock(() => [said])] }), ...task }, { maxTurns: 9 });
const prose = (count) => 'The ferry leaves the quay when the tide allows. '.repeat(count);
const event = (data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;

describe('OpenAI', () => {
  const limited = { code: 'rate_limit_exceeded', message: 'Rate limit reached. Please try again in 0.031s.' };
  test.each([
    [{ events: event({ type: 'response.failed', response: { status: 'failed', error: limited } }) }, 31],
    [{ events: event({ type: 'error', error: limited }) }, 31],
    [
      {
        status: 429,
        headers: {
          'x-ratelimit-reset-requests': '9m0s',
          'x-ratelimit-remaining-requests': '7',
          'x-ratelimit-reset-tokens': '42ms',
        },
      },
      42,
    ],
  ])('the rate limit in %j is waited out, and is not billed', async (answer, retryInMs) => {
    const server = await serveAs(RESPONSES, answer, NOTE);
    const run = clerk({});
    await run.start(server.options());
    expect(run.events('call-failed')).toMatchObject([{ retryInMs, possiblyBilled: false }]);
  });

  test('a reasoning deadline is no output limit', async () => {
    const incomplete = { status: 'incomplete', incomplete_details: { reason: 'reasoning_deadline_exceeded' } };
    const server = await serveAs(RESPONSES, {
      raw: { ...incomplete, output: [], usage: { input_tokens: 5, output_tokens: 900 } },
    });
    const run = clerk({});
    await expect(run.start(server.options())).rejects.toThrow(/reasoning_deadline_exceeded.*Lower reasoningEffort/);
    expect(run.events('call-failed')).toMatchObject([{ usage: { outputTokens: 900 } }]);
  });

  test('a reasoning model is sent no temperature, and the run says so', async () => {
    const server = await serveAs(RESPONSES, NOTE);
    const run = clerk({});
    await run.start(server.options('temperature: 0'));
    expect(server.rejected).toEqual([]);
    expect(run.events('notice')[0].message).toContain('takes no temperature');
  });
});

describe('Anthropic', () => {
  const thoughtsIn = ({ body }) =>
    body.messages.flatMap(({ content }) => content.filter(({ type }) => type === 'thinking'));

  test('thinking goes back, and the instructions and the loop so far are marked for the cache', async () => {
    const server = await serveAs(Anthropic, KNOCK, KNOCK, {
      ...NOTE,
      usage: { input: 9000, cached: 5000, cacheWrite: 3000, output: 100 },
    });
    const run = knocker();
    await run.start(server.options('reasoningEffort: high'));
    const { body } = server.requests[2];
    expect(thoughtsIn(server.requests[2])).toHaveLength(2);
    expect(body).toMatchObject({ thinking: { type: 'adaptive' }, output_config: { effort: 'high' } });
    expect([body.system[0], body.messages.at(-1).content.at(-1)]).toMatchObject(
      Array(2).fill({ cache_control: { type: 'ephemeral' } }),
    );
    expect(run.events('call-answered')[2].usd).toBeCloseTo(
      (1000 * 0.1 + 5000 * 0.01 + 3000 * 0.125 + 100 * 0.5) / 1e6,
      9,
    );
  });

  test('thinking that a cut of the context has unbound is left out', async () => {
    const server = await serveAs(Anthropic, KNOCK, KNOCK, KNOCK, KNOCK, NOTE);
    await knocker(prose(30)).start(server.options('maxContextTokens: 1200'));
    expect(server.requests[4].text).toContain('left out');
    expect(thoughtsIn(server.requests[4]).length).toBeLessThan(4);
    expect(server.rejected).toEqual([]);
  });

  test('a temperature that the model refuses is dropped aloud, at the cost of no retry', async () => {
    const server = await serveAs(Anthropic, KNOCK, NOTE);
    const run = knocker();
    await run.start(server.options('temperature: 0.2\nmaxRetries: 0'));
    expect(server.requests.map(({ body }) => body.temperature)).toEqual([0.2, undefined, undefined]);
    expect(run.events('call-failed')).toMatchObject([
      { message: expect.stringContaining('will not take a temperature') },
    ]);
  });

  test('a schema with too many unions is described, in the one request that it has', async () => {
    const fields = [...'abcdefghijklmnopq'];
    const reply = z.object(Object.fromEntries(fields.map((name) => [name, z.string().nullable()])));
    const server = await serveAs(Anthropic, { json: Object.fromEntries(fields.map((name) => [name, null])) });
    await clerk({ reply, singleShot: true }).start(server.options());
    expect(server.requests).toMatchObject([{ system: expect.stringContaining('JSON Schema') }]);
  });

  test("a tool's broken arguments are not completed by a guess", async () => {
    const server = await serveAs(Anthropic, { toolCalls: [{ name: 'knock', arguments: '{"page":"<p>Half' }] }, NOTE);
    const run = knocker();
    await run.start(server.options());
    expect(run.stored('calls/001-clerk/reply.json').toolCalls[0].arguments).toBe('{"page":"<p>Half');
    expect(run.events('tool-result')).toMatchObject([{ ok: false }]);
  });
});

test.each([
  [Anthropic, { text: '{', stop: 'model_context_window_exceeded' }, /context of .* filled up/],
  [Anthropic, { status: 400, error: 'Your credit balance is too low' }, /quota or credit \(Your credit/],
  [Google, { text: '', stop: 'MALFORMED_FUNCTION_CALL' }, /gave up on its reply \(MALFORMED_FUNCTION_CALL\)/],
  [
    Google,
    { status: 400, error: 'The input token count (9) exceeds the maximum number of tokens allowed' },
    /too long.*\(9\)/,
  ],
  [
    PROVIDERS["Gemini's compatible API"],
    { status: 400, raw: [{ error: { message: 'Bad colour' } }] },
    /\(Bad colour\)/,
  ],
  [
    OpenRouter,
    {
      status: 400,
      error: { message: 'Provider returned error', metadata: { raw: '{"error":{"message":"Bad colour"}}' } },
    },
    /Bad colour/,
  ],
  [vLLM, { status: 422, raw: { detail: [{ msg: 'Bad colour' }] } }, /Bad colour/],
  [vLLM, { status: 500, raw: 'Bad colour' }, /\(Bad colour\)/],
])("a failure gives its cause, and the server's own words: %#", async (kind, answer, message) => {
  const server = await serveAs(kind, answer);
  await expect(clerk({}).start(server.options('maxRetries: 0'))).rejects.toThrow(message);
});

test('Gemini takes over a tool loop that another provider began', async () => {
  const first = await serveAs(Anthropic, KNOCK, { status: 400 });
  const run = knocker();
  await expect(run.start(first.options())).rejects.toThrow('rejected');
  const second = await serveAs(Google, NOTE);
  await run.resume(second.options());
  expect(second.requests).toMatchObject([{ turn: 1, toolResults: ['Nobody.'] }]);
});

test("OpenRouter's own cost is recorded, and holds the cap", async () => {
  const server = await serveAs(OpenRouter, KNOCK);
  const run = knocker();
  await expect(run.start({ ...server.options(), maxUsd: 0.03 })).rejects.toThrow('cap of $0.0300');
  expect(run.events('call-answered').map(({ usd }) => usd)).toEqual([0.0123, 0.0123, 0.0123]);
});

test('a server that cannot enforce a schema is told of it instead', async () => {
  const server = await serveAs(
    Ollama,
    { status: 400, error: 'response_format is not supported' },
    { text: 'Sure. {"note":"Done."}' },
  );
  expect((await clerk({}).start(server.options())).result.note).toBe('Done.');
  expect(server.requests[1]).toMatchObject({
    task: 'note',
    body: expect.not.objectContaining({ response_format: expect.anything() }),
  });
});

describe('a context that is too small', () => {
  test('Ollama cuts a long request, and its reply is not used', async () => {
    const server = await serveAs({ ...Ollama, dialect: ollama(4096) }, NOTE);
    const run = clerk({ render: () => [prose(400)] });
    await expect(run.start(server.options())).rejects.toThrow(/truncated the request.*OLLAMA_CONTEXT_LENGTH/);
    expect(server.requests).toHaveLength(1);
  });

  test('Ollama drops the oldest message of a loop, at the turn where it does', async () => {
    const server = await serveAs({ ...Ollama, dialect: ollama(4096) }, KNOCK);
    const run = knocker(prose(100), { render: () => [prose(30)] });
    await expect(run.start(server.options())).rejects.toThrow('truncated the request');
    expect(run.events('call-answered')).toHaveLength(3);
  });

  test('a limit that the user set is never dropped, and the default does not cost a call its one request', async () => {
    const server = await serveAs({ ...vLLM, dialect: vllm(2048) }, NOTE);
    await expect(clerk({}).start(server.options('maxOutputTokens: 3000'))).rejects.toThrow(
      /too large: 3000.*maxOutputTokens/,
    );
    expect((await clerk({ singleShot: true }).start(server.options())).result.note).toBe('Done.');
    expect(server.requests).toHaveLength(2);
  });

  test("vLLM's refusal keeps its numbers", async () => {
    const server = await serveAs({ ...vLLM, dialect: vllm(2048) }, NOTE);
    await expect(clerk({ render: () => [prose(400)] }).start(server.options())).rejects.toThrow(
      /too long.*2048 tokens/,
    );
  });
});

test.each([
  ['It uses {braces} and a 5" nail. {"note":"a \\"}\\" b"}', '{"note":"a \\"}\\" b"}'],
  ['<think>{"note":"draft"}</think>\n```json\n{"note":"last"}\n```', '{"note":"last"}'],
  ['{"note":"mine"}\nI could also have said {"other":1}.', '{"note":"mine"}'],
  ['{"note":{"half":1}, "more', '{"note":{"half":1}, "more'],
])('the JSON in %j is found', (text, json) => {
  expect(unwrapJson(text, { required: ['note'] })).toBe(json);
});
