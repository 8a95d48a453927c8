import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.ts';
import { InputError } from '../errors.ts';
import { ofType } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import type { Backend, Caller } from './backend.ts';

const OPENAI = 'https://api.openai.com/v1';
/** These models refuse tools on Chat Completions, behind a gateway too. */
const TOOLS_NEED_RESPONSES = /^gpt-(5\.[6-9]|[6-9])/;

export function openaiConnection(config: Config, caller: Caller) {
  const own = config.roles[caller.name];
  const settings = { ...config, ...own };
  const chosenUrl = own?.baseUrl ?? (process.env.OPENAI_BASE_URL?.trim() || config.baseUrl);
  const baseUrl = chosenUrl ?? OPENAI;
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError(`OPENAI_BASE_URL or baseUrl must be an http(s) URL without a password, such as ${OPENAI}.`);
  }
  const isOpenAI = url.origin === new URL(OPENAI).origin;
  const keyName = settings.apiKeyEnv ?? 'OPENAI_API_KEY';
  const apiKey = process.env[keyName]?.trim() || undefined;
  if (!apiKey && (isOpenAI || settings.apiKeyEnv)) {
    throw new InputError(`${keyName} is not set, and the ${caller.name} role needs it for the openai back end.`);
  }
  return {
    baseUrl,
    apiKey,
    endpoint: url.origin,
    isDefaultUrl: chosenUrl === undefined,
    model: own?.model ?? caller.model ?? config.models[caller.tier],
    api: settings.api ?? (isOpenAI ? 'responses' : undefined),
    reasoningEffort: settings.reasoningEffort,
    maxOutputTokens: settings.maxOutputTokens ?? 32_000,
    timeoutMs: (settings.timeoutSeconds ?? 600) * 1000,
    maxRetries: settings.maxRetries ?? 3,
  } as const;
}

export function openaiBackend(run: Run, caller: Caller): Backend {
  const { endpoint, isDefaultUrl, maxRetries, ...connection } = openaiConnection(run.config, caller);
  // A resume in a new shell must not send another server's key, or the user's work, to OpenAI.
  const earlier = ofType(run.journal.events, 'call-intent').findLast(({ role }) => role === caller.name)?.endpoint;
  if (isDefaultUrl && earlier && earlier !== endpoint) {
    throw new InputError(`This run called ${earlier}, but OPENAI_BASE_URL is no longer set. Set it and resume.`);
  }
  return {
    name: 'openai',
    model: connection.model,
    endpoint,
    isolation: 'API call: the model was sent the stored request and nothing else.',
    paid: true,
    takesFolders: false,
    maxRetries,
    async send({ request }) {
      const { sendOpenAI } = await import('./openai/send.ts');
      const readImage = (path: string) => readFileSync(join(run.dir, path));
      const needsResponses = request.tools.length > 0 && TOOLS_NEED_RESPONSES.test(connection.model);
      const api = connection.api ?? (needsResponses ? 'responses' : 'chat');
      return { reply: await sendOpenAI(request, { ...connection, api, signal: run.signal, readImage }) };
    },
  };
}
