import { once } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { holdBudget } from '../../server/daily-limit.ts';
import { ANSWERS, DRAFT, PITCH, WRITTEN } from '../brain/support.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { apiAt, serveWorkspace } from '../support/web.ts';
import { KEY, workspace } from '../support/workspace.ts';
import { summarised } from './support.ts';

/** The loopback server bills 20 output tokens for each reply, so each costs 20 cents. */
const limit = (usd) => `dailyUsd: ${usd}\nmodels: {standard: m}\nprices: {m: {input: 1, output: 10000}}`;

let model;
let answer;
beforeEach(async () => {
  answer = () => ({ json: WRITTEN });
  model = await startOpenAI(() => answer(), { key: KEY });
  vi.stubEnv('OPENAI_API_KEY', KEY).stubEnv('OPENAI_BASE_URL', model.url);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
  return model.close();
});

const today = async ({ api }) => (await api('GET', '/workspace')).body.today;

test('a key in the environment pays for nothing', async () => {
  const { api } = await serveWorkspace();
  expect((await api('POST', '/vision', await summarised(api))).body.result.outputs.source).toBe('local');
  expect((await api('POST', '/console', { pitch: PITCH, confirm: true, live: true })).status).toBe(403);
  expect(model.requests).toEqual([]);
});

test('only the confirmation is paid for, and once, however often it is sent', async () => {
  const { api } = await serveWorkspace({ live: true });
  const confirmation = await summarised(api);
  await api('POST', '/answer-assessment', { answers: ANSWERS, rewrite: { mode: 'rephrase', question: 'problem' } });
  expect(model.requests).toEqual([]);
  const confirm = () => api('POST', '/vision', confirmation);
  const replies = [...(await Promise.all([confirm(), confirm(), confirm()])), await confirm()];
  expect(replies.map(({ body }) => body.result.outputs.vision)).toEqual(Array(4).fill(DRAFT.vision));
  expect(model.requests).toHaveLength(1);
});

test('a refused request gives the local draft, with no retry and no key', async () => {
  const { api } = await serveWorkspace({ live: true });
  answer = () => ({ status: 500, message: `Bad key ${KEY}` });
  const { body } = await api('POST', '/vision', await summarised(api));
  expect(body.result.outputs).toMatchObject({ source: 'local', fallbackReason: expect.stringContaining('failed') });
  expect(model.requests).toHaveLength(1);
  expect(JSON.stringify([body, await api('GET', `/console/${body.result.runId}`)])).not.toContain(KEY);
});

test('the daily limit holds against requests at once, a deletion and a restart, and ends at midnight', async () => {
  const first = await serveWorkspace({ live: true, settings: limit(0.15) });
  const confirmations = [];
  for (const who of ['singer', 'tenor', 'alto'])
    confirmations.push(await summarised(first.api, { future: `Every ${who} arrives knowing their part.` }));
  const replies = await Promise.all(confirmations.map((each) => first.api('POST', '/vision', each)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 402, 402]);
  const paid = replies.find(({ status }) => status === 200).body.session;
  expect((await first.api('DELETE', `/visions/${paid.id}`)).status).toBe(200);
  await first.close();

  const second = await serveWorkspace({ out: first.out, live: true, settings: limit(0.15) });
  const waiting = confirmations.filter((_, index) => replies[index].status === 402);
  expect(await today(second)).toMatchObject({ spentUsd: 0.2001, heldUsd: 0 });
  expect((await second.api('POST', '/vision', waiting[0])).body.error.code).toBe('spend-limit');
  expect((await second.api('POST', '/vision', { ...waiting[0], local: true })).status).toBe(200);
  expect(model.requests).toHaveLength(1);

  vi.setSystemTime(Date.now() + 86_400_000);
  expect((await second.api('POST', '/vision', waiting[1])).body.result.outputs.source).toBe('model');
});

test('runs share what is left of the day, and give back what they did not spend', async () => {
  const server = await serveWorkspace({ live: true, settings: limit(3) });
  const holds = [await holdBudget(server.workspace, { runId: 'a', maxUsd: 2 })];
  holds.push(await holdBudget(server.workspace, { runId: 'b' }));
  expect(holds.map(({ maxUsd }) => maxUsd)).toEqual([2, 1]);
  await expect(holdBudget(server.workspace, { runId: 'c' })).rejects.toThrow('$3.00 is held');
  for (const hold of [...holds, ...holds]) await hold.release();
  expect(await today(server)).toMatchObject({ spentUsd: 0, heldUsd: 0 });
});

test('a server killed in mid-call is charged for that call, and does not make it again', async () => {
  const user = workspace({ 'stagecraft.yaml': limit(5) }, { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: model.url });
  const { child, done } = user.start('serve', '--live', '--port', '0', '--json');
  const api = apiAt(JSON.parse((await once(child.stdout, 'data'))[0]).url);
  const confirmation = await summarised(api);
  answer = async () => {
    child.kill('SIGKILL');
    await done;
    return { json: WRITTEN };
  };
  await expect(api('POST', '/vision', confirmation)).rejects.toThrow();
  await done;

  const next = await serveWorkspace({ out: user.out(), live: true, settings: limit(5) });
  const { spentUsd, heldUsd } = await today(next);
  expect([spentUsd > 0, heldUsd]).toEqual([true, 0]);
  const { body } = await next.api('POST', '/vision', confirmation);
  expect(body.result.outputs.fallbackReason).toContain('possibly billed');
  expect(model.requests).toHaveLength(1);
});
