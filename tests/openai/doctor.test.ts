import { expect, it, onTestFinished } from 'vitest';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY, workspace } from '../support/workspace.ts';

it('doctor --live looks the configured models up, and shows their shutdown dates', async () => {
  const models = [
    { id: 'gpt-6-luna', shutdown_date: null },
    { id: 'gpt-6.1-terra', shutdown_date: '2099-01-14' },
    { id: 'gpt-6.2-sol' },
    { id: 'gpt-5', shutdown_date: 1_700_000_000 },
  ];
  const server = await startOpenAI(() => ({ status: 500 }), { key: KEY, models });
  onTestFinished(server.close);
  const yaml = `browser: none
roles:
  builder: { model: gpt-6.2-soll }
  evaluator: { model: gpt-5 }
  reviewer: { apiKeyEnv: OTHER_KEY }`;
  const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY, OTHER_KEY: 'sk-wrong-0123456789abcdef' };
  const { result, stdout } = await workspace({ 'stagecraft.yaml': yaml }, env).cli('doctor', '--live', '--json');
  expect(result.checks.filter(({ name }) => name === 'model')).toMatchObject([
    { model: 'gpt-6-luna', ok: true, shutdownDate: null },
    { model: 'gpt-6.1-terra', ok: true, detail: expect.stringContaining('shuts down on 2099-01-14') },
    { model: 'gpt-6.2-sol', ok: true },
    { ok: false, detail: expect.stringMatching(/soll \(builder\) is not among.*Did you mean gpt-6.2-sol\?/) },
    { ok: false, shutdownDate: '2023-11-14' },
    { ok: false, detail: expect.stringContaining('refused the API key') },
  ]);
  expect(stdout).not.toContain('sk-');
  expect(server.requests).toEqual([]);
});
