// Every kind of server that the back ends are held to, with the settings that a user would give for it.
import { onTestFinished, vi } from 'vitest';
import { ANTHROPIC } from './anthropic-server.ts';
import { settings } from './clerk.ts';
import { AZURE, GEMINI_COMPATIBLE, OPENROUTER, ollama, vllm } from './compatible-servers.ts';
import { GOOGLE } from './google-server.ts';
import { startLoopback } from './loopback.ts';
import { OPENAI } from './openai-server.ts';
import { KEY } from './workspace.ts';

const VARIABLES = {
  openai: ['OPENAI_BASE_URL', 'OPENAI_API_KEY'],
  anthropic: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_API_KEY'],
  google: ['GOOGLE_GEMINI_BASE_URL', 'GEMINI_API_KEY'],
};

const provider = (backend, dialect, model?, more = '') => ({
  backend,
  dialect,
  keyName: VARIABLES[backend][1],
  yaml: `${model ? `models: { small: "${model}", standard: "${model}", large: "${model}" }` : ''}\n${more}\n`,
});

export const PROVIDERS = {
  'OpenAI, Responses': provider('openai', OPENAI, undefined, 'api: responses'),
  'OpenAI, Chat Completions': provider('openai', OPENAI, 'gpt-4.1'),
  Anthropic: provider('anthropic', ANTHROPIC),
  Google: provider('google', GOOGLE),
  'Google, Gemini 2.5': provider('google', GOOGLE, 'gemini-2.5-flash'),
  Azure: provider('openai', AZURE, 'house'),
  OpenRouter: provider('openai', OPENROUTER, 'anthropic/claude-sonnet-5.5'),
  "Gemini's compatible API": provider('openai', GEMINI_COMPATIBLE, 'gemini-3.8-flash'),
  Ollama: provider('openai', ollama(), 'qwen3-vl:8b'),
  vLLM: provider('openai', vllm(32_000), 'Qwen/Qwen3-VL-8B-Instruct'),
};

/** Starts one for the length of a test. `env` has its key only beside its running address. */
export async function startProvider({ backend, dialect }, answer, options = {}) {
  const server = await startLoopback(dialect, answer, { key: KEY, ...options });
  onTestFinished(server.close);
  const [url, key] = VARIABLES[backend];
  return { ...server, env: { [url]: server.url, [key]: KEY } };
}

/** As `startProvider`, for runs in this process. `answers` are given in turn, and the last one repeats. */
export async function serveAs(kind, ...answers) {
  const server = await startProvider(kind, () => (answers.length > 1 ? answers.shift() : answers[0]));
  for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const options = (more = '') => ({ backend: kind.backend, config: settings(kind.yaml + more) });
  return {
    ...server,
    options,
    answered: () => server.requests.filter((one) => !server.rejected.some(({ request }) => request === one)),
  };
}
