import { onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { startBatchApi } from '../support/openai-batch.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY } from '../support/workspace.ts';
import { parrot } from './parrot.ts';
import { lab } from './support.ts';

export const SUITE = {
  prompts: ['SAY {{text}}', 'SAY {{text}}!'],
  providers: ['openai:chat:gpt-4o-mini'],
  tests: [...'abcdef'].map((text) => ({ vars: { text } })),
  defaultTest: { assert: [{ type: 'contains', value: '{{text}}' }] },
};

/** A Lab with a suite and a parrot for a model. `model.answer(request)` may answer in its place. */
export async function suiteLab(suite = {}, files = {}, { batch = false } = {}) {
  const model = { answer: (_request) => undefined };
  const server = await startOpenAI(async (request) => (await model.answer(request)) ?? parrot(request), { key: KEY });
  const api = batch ? await startBatchApi(server.url, KEY) : undefined;
  const env = { OPENAI_BASE_URL: (api ?? server).url, OPENAI_API_KEY: KEY };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await api?.close();
    await server.close();
  });
  const settings = 'maxRetries: 0\nlab: { pollSeconds: 0.005 }';
  const space = lab({ 'suite.yaml': stringify({ ...SUITE, ...suite }), 'stagecraft.yaml': settings, ...files }, env);
  let counted = 0;
  return {
    ...{ ...space, model, server, api },
    run: (given = {}) => space.run({ fixtures: [], suite: space.at('suite.yaml'), live: true, batch, ...given }),
    /** The requests since the last look. */
    fresh() {
      const requests = server.requests.slice(counted);
      counted += requests.length;
      return requests;
    },
  };
}
