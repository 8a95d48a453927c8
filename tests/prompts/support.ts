import { onTestFinished, vi } from 'vitest';
import { startOpenAI } from '../support/openai-server.ts';
import { KEY } from '../support/workspace.ts';

/** A model server that runs in this process reach, for the length of one test. */
export async function stubModel(answer) {
  const server = await startOpenAI(answer, { key: KEY });
  vi.stubEnv('OPENAI_BASE_URL', server.url);
  vi.stubEnv('OPENAI_API_KEY', KEY);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return server.close();
  });
  return server;
}
