import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, ownSettings, settingsFor } from '../config.ts';
import { InputError } from '../errors.ts';
import { CALLS } from '../journal/calls.ts';
import type { Run } from '../journal/run.ts';
import type { Backend, Caller } from './backend.ts';
import type { OpenAIOptions } from './openai/options.ts';
import { type ModelRequest, ProviderError } from './types.ts';

const OPENAI = 'https://api.openai.com/v1';
/** These models refuse tools on Chat Completions, behind a gateway too. */
const TOOLS_NEED_RESPONSES = /^gpt-(5\.[6-9]|[6-9])/;

/** A role's settings. They need no key, so a call can be priced or looked up without one. */
export function openaiSettings(config: Config, caller: Caller) {
  const own = ownSettings(config, caller);
  const settings = settingsFor(config, caller);
  const chosenUrl = own?.baseUrl ?? (process.env.OPENAI_BASE_URL?.trim() || config.baseUrl);
  const baseUrl = chosenUrl ?? OPENAI;
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError(`OPENAI_BASE_URL or baseUrl must be an http(s) URL without a password, such as ${OPENAI}.`);
  }
  const isOpenAI = url.origin === new URL(OPENAI).origin;
  return {
    baseUrl,
    keyName: settings.apiKeyEnv ?? 'OPENAI_API_KEY',
    needsKey: isOpenAI || settings.apiKeyEnv !== undefined,
    endpoint: url.origin,
    isDefaultUrl: chosenUrl === undefined,
    model: own?.model ?? caller.model ?? config.models[caller.tier],
    api: settings.api ?? (isOpenAI ? 'responses' : undefined),
    reasoningEffort: settings.reasoningEffort,
    maxOutputTokens: settings.maxOutputTokens ?? 32_000,
    timeoutMs: (settings.timeoutSeconds ?? 600) * 1000,
    stream: settings.stream ?? true,
    // A reasoning model may think for minutes without a word.
    stallMs: (settings.stallSeconds ?? 300) * 1000,
    maxRetries: settings.maxRetries ?? 3,
  } as const;
}

export function openaiConnection(config: Config, caller: Caller) {
  const { keyName, needsKey, ...settings } = openaiSettings(config, caller);
  const apiKey = process.env[keyName]?.trim() || undefined;
  if (!apiKey && needsKey) {
    throw new InputError(`${keyName} is not set, and the ${caller.name} role needs it for the openai back end.`);
  }
  return { ...settings, apiKey };
}

export function openaiOptions(run: Run, caller: Caller, request: ModelRequest): OpenAIOptions {
  const connection = openaiConnection(run.config, caller);
  const needsResponses = request.tools.length > 0 && TOOLS_NEED_RESPONSES.test(connection.model);
  const api = connection.api ?? (needsResponses ? 'responses' : 'chat');
  return { ...connection, api, signal: run.signal, readImage: (path) => readFileSync(join(run.dir, path)) };
}

/** The roles whose server has refused a stream in this run. */
const unstreamed = new WeakMap<Run, Set<string>>();

export function openaiBackend(run: Run, caller: Caller): Backend {
  const { endpoint, isDefaultUrl, maxRetries, ...connection } = openaiConnection(run.config, caller);
  // A resume in a new shell must not send another server's key, or the user's work, to OpenAI.
  const earlier = run.journal.view(CALLS).endpoints.get(caller.name);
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
    maxOutputTokens: connection.maxOutputTokens,
    async send({ request, singleShot, onArriving }) {
      const { sendOpenAI } = await import('./openai/send.ts');
      // A call that has one request cannot spend it on finding out that the server will not stream.
      const stream = connection.stream && !singleShot && !unstreamed.get(run)?.has(caller.name);
      try {
        return { reply: await sendOpenAI(request, { ...openaiOptions(run, caller, request), stream, onArriving }) };
      } catch (error) {
        if (error instanceof ProviderError && error.facts.refusesStreaming) {
          unstreamed.set(run, new Set(unstreamed.get(run)).add(caller.name));
        }
        throw error;
      }
    },
  };
}
