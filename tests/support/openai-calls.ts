import { PNG } from 'pngjs';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { send as sendOnce } from '../../runtime/models/api/send.ts';
import { strictSchema } from '../../runtime/models/strict-schema.ts';
import { ProviderError } from '../../runtime/models/types.ts';
import { startOpenAI } from './openai-server.ts';

export const APIS = ['responses', 'chat'] as const;
export const KEY = 'sk-proj-Zq81LmXw04TbVn52KdRy7HcJ';

export const png = () => PNG.sync.write(new PNG({ width: 2, height: 2 }));
export const words = (text) => ({ type: 'text', text });
export const picture = (label) => ({ type: 'image', label, path: `${label}.png` });
export const user = (...parts) => ({ role: 'user', parts });

export const lookTool = () => ({
  name: 'look',
  description: 'Looks at one zone.',
  parameters: strictSchema(z.object({ zone: z.string() })),
});

export const modelRequest = (changes = {}) => ({
  role: 'evaluator',
  task: 'judge',
  system: 'Judge the page.',
  messages: [user(words('Is it good?'))],
  tools: [],
  replySchema: strictSchema(z.object({ good: z.boolean().describe('True when nothing needs work.') })),
  ...changes,
});

/** A server for one test, and ways to call it. `answer` is one answer, a list of them in order, or a function. */
export async function wire(api, answer, serverOptions: { key?: string } = { key: KEY }) {
  const next = () => (Array.isArray(answer) ? answer[server.requests.length - 1] : answer);
  const server = await startOpenAI(typeof answer === 'function' ? answer : next, serverOptions);
  onTestFinished(server.close);

  const send = (request = {}, options = {}) =>
    sendOnce(modelRequest(request), {
      backend: 'openai',
      api,
      model: api === 'chat' ? 'llama-vision' : 'gpt-6.2-sol',
      baseUrl: server.url,
      endpoint: new URL(server.url).origin,
      urlSetting: 'OPENAI_BASE_URL',
      apiKey: KEY,
      keyName: 'OPENAI_API_KEY',
      secrets: [options.apiKey || KEY],
      headers: {},
      without: new Set(),
      maxOutputTokens: 500,
      timeoutMs: 60_000,
      stallMs: 60_000,
      signal: new AbortController().signal,
      readImage: png,
      ...options,
    });

  async function fail(request = {}, options = {}): Promise<ProviderError> {
    const error = await send(request, options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ProviderError);
    return error;
  }
  return { server, send, fail };
}
