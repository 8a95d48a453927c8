import { getEventListeners } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { APIS, KEY, wire } from '../support/openai-calls.ts';

const error = (status, code, message = 'No.') => ({ status, error: { code, message } });

describe.each(APIS)('%s', (api) => {
  test.each([
    [error(404, 'model_not_found'), false, /has no model ".+".*Check the model's name/],
    [{ status: 404, raw: { error: "model 'x' not found" } }, false, /has no model/],
    [{ status: 404, raw: '404 page not found' }, false, /no such endpoint.*OPENAI_BASE_URL/],
    [error(403, null, 'Region blocked'), false, /denied access \(Region blocked\)/],
    [{ status: 429, error: { type: 'insufficient_quota' } }, false, /quota or credit.*Add credit/],
    [error(429, 'credit_balance_exhausted'), false, /quota or credit/],
    [error(429, 'organization_spend_limit_exceeded'), false, /quota or credit/],
    [error(429, 'project_spend_limit_exceeded'), false, /quota or credit/],
    [error(429, 'organization_usage_limit_exceeded'), false, /quota or credit/],
    [{ status: 402 }, false, /quota or credit/],
    [error(429, 'rate_limit_exceeded', 'Request too large for the model'), false, /larger than the account's rate/],
    [{ status: 429 }, true, /limiting the rate/],
    [{ status: 408 }, true, /status 408/],
    [{ status: 409 }, true, /status 409/],
    [error(500, null, 'It\n\u001bbroke.'), true, /status 500 \(It broke\)\. Try again/],
    [{ status: 502, raw: '<html>Bad gateway</html>' }, true, /status 502\. Try again/],
    [error(400, 'context_length_exceeded'), false, /too long.*Shorten/],
    [{ status: 400, raw: { message: "This model's maximum context length is 4096" } }, false, /too long/],
    [error(400, null, 'No images'), false, /rejected the request \(No images\)/],
    [{ status: 307, headers: { location: '/v1/responses' } }, false, /redirects.*OPENAI_BASE_URL/],
  ])('%j: retryable is %s, after one request', async (answer, retryable, message) => {
    const { server, fail } = await wire(api, answer);
    const failure = await fail();
    expect(failure.message).toMatch(message);
    expect(failure.facts).toEqual({ retryable, possiblyBilled: false, status: answer.status });
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    [{ error: { code: 502, message: 'Upstream died' } }, true, /Upstream died/],
    [{ error: { code: 402, message: 'Pay' } }, false, /quota or credit/],
    [{ status: 'failed', error: { code: 'server_error', message: 'Lost' }, output: [] }, true, /Lost/],
    [{ status: 'failed', error: { code: 'invalid_image', message: 'Blurred' }, output: [] }, false, /Blurred/],
    [{ choices: [{ finish_reason: 'error', message: { content: '{' } }] }, true, /failed while answering/],
    ['{"cut', true, /not JSON/],
    ['', true, /not JSON/],
    ['<html>Sign in</html>', false, /not JSON.*OPENAI_BASE_URL/],
    [{ hello: 'world' }, false, /is not a .*OPENAI_BASE_URL/],
  ])('a 200 holding %j: retryable is %s', async (raw, retryable, message) => {
    const failure = await (await wire(api, { raw })).fail();
    expect(failure.message).toMatch(message);
    expect(failure.facts).toEqual({ retryable, possiblyBilled: true, status: 200 });
  });

  test('keeps the usage of a failed reply', async () => {
    const { fail } = await wire(api, { raw: { error: 'Lost', usage: { input_tokens: 7, output_tokens: 3 } } });
    expect((await fail()).facts.usage).toMatchObject({ inputTokens: 7, outputTokens: 3 });
  });

  test('a gateway timeout may have been billed', async () => {
    const { fail } = await wire(api, { status: 504 });
    expect((await fail()).facts).toMatchObject({ retryable: true, possiblyBilled: true });
  });

  test.each([
    [{ 'retry-after': '1.5' }, 1500],
    [{ 'retry-after': '0' }, 0],
    [{ 'retry-after': '2', 'retry-after-ms': '1250' }, 1250],
    [{ 'retry-after': 'Thu, 01 Jan 2026 00:01:30 GMT' }, 90_000],
    [{ 'retry-after': 'Wed, 31 Dec 2025 00:00:00 GMT' }, 0],
    [{ 'retry-after': 'soon' }, undefined],
    [{ 'retry-after': '-1' }, undefined],
  ])('reads %j as %s ms', async (headers, wait) => {
    const { fail } = await wire(api, { status: 429, headers });
    vi.setSystemTime('2026-01-01T00:00:00Z');
    const failure = await fail().finally(() => vi.useRealTimers());
    expect(failure.facts.retryAfterMs).toBe(wait);
  });

  test.each([
    ['sk-proj-wrong0123456789abcdWXYZ', /refused the API key.*OPENAI_API_KEY/],
    [undefined, /needs an API key.*OPENAI_API_KEY/],
  ])('the key %s is refused', async (apiKey, message) => {
    const failure = await (await wire(api, { text: '' })).fail({}, { apiKey });
    expect(failure.message).toMatch(message);
    expect(failure.message).not.toMatch(/sk-|WXYZ/);
    expect(failure.facts).toEqual({ retryable: false, possiblyBilled: false, status: 401 });
  });

  test.each([KEY, 'sk-proj-****7HcJ', 'sk-...7HcJ', '7HcJ', KEY.slice(9, 20)])('hides the echo %s', async (echo) => {
    const { fail } = await wire(api, { status: 400, error: `Bad token ${echo} here` });
    expect((await fail()).message).toContain('(Bad token [key] here)');
  });

  test('a refused connection is not billed', async () => {
    const { server, fail } = await wire(api, { text: '' });
    await server.close();
    const failure = await fail();
    expect(failure.message).toMatch(/refused the connection.*server is running/);
    expect(failure.facts).toEqual({ retryable: true, possiblyBilled: false });
  });

  test('https to a plain server is not worth a retry', async () => {
    const { server, fail } = await wire(api, { text: '' });
    const failure = await fail({}, { baseUrl: server.url.replace('http', 'https') });
    expect(failure.message).toContain('No secure connection');
    expect(failure.facts).toEqual({ retryable: false, possiblyBilled: false });
  });

  test.each([
    [{ stall: true }, /stalled.*raise the timeout/],
    [{ hang: true }, /no reply.*raise the timeout/],
  ])('the deadline ends %j', async (answer, message) => {
    const { server, fail } = await wire(api, answer);
    const failure = await fail({}, { timeoutMs: 4000 });
    expect(failure.message).toMatch(message);
    expect(failure.facts).toMatchObject({ retryable: true, possiblyBilled: true });
    expect(server.requests).toHaveLength(1);
  });

  test('a connection that breaks may have been billed', async () => {
    const { server, fail } = await wire(api, { stall: true });
    const failing = fail();
    await vi.waitUntil(() => server.requests.length > 0, 30_000);
    await server.close();
    expect(await failing).toMatchObject({
      message: expect.stringContaining('broke'),
      facts: { retryable: true, possiblyBilled: true },
    });
  });

  test.each([{ stall: true }, { hang: true }])('an abort during %j throws its reason', async (answer) => {
    const { server, send } = await wire(api, answer);
    const stop = new AbortController();
    const sending = send({}, { signal: stop.signal });
    await vi.waitUntil(() => server.requests.length > 0, 30_000);
    stop.abort(new Error('Stopped.'));
    await expect(sending).rejects.toBe(stop.signal.reason);
    await expect(send({}, { signal: stop.signal })).rejects.toBe(stop.signal.reason);
    expect(server.requests).toHaveLength(1);
    expect(getEventListeners(stop.signal, 'abort')).toEqual([]);
  });
});
