import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors.ts';
import { CALLS } from '../journal/calls.ts';
import type { Run } from '../journal/run.ts';
import type { Backend, Caller } from './backend.ts';
import { openConnection } from './connection.ts';
import type { OpenAIOptions } from './openai/options.ts';
import { type ModelRequest, ProviderError } from './types.ts';

/** These models refuse tools on Chat Completions, behind a gateway too. */
const TOOLS_NEED_RESPONSES = /^gpt-(5\.[6-9]|[6-9])/;

export function openaiOptions(run: Run, caller: Caller, request: ModelRequest): OpenAIOptions {
  const connection = openConnection(run, caller);
  const needsResponses = request.tools.length > 0 && TOOLS_NEED_RESPONSES.test(connection.model);
  const api = connection.api ?? (needsResponses ? 'responses' : 'chat');
  return { ...connection, api, signal: run.signal, readImage: (path) => readFileSync(join(run.dir, path)) };
}

/** The roles whose server has refused a stream in this run. */
const unstreamed = new WeakMap<Run, Set<string>>();

export function apiBackend(run: Run, caller: Caller): Backend {
  const { endpoint, isDefaultUrl, maxRetries, ...connection } = openConnection(run, caller);
  // A resume in a new shell must not send another server's key, or the user's work, to OpenAI.
  const earlier = run.journal.view(CALLS).endpoints.get(caller.name);
  if (isDefaultUrl && earlier && earlier !== endpoint && !caller.settings) {
    throw new InputError(
      `This run called ${earlier}, but ${connection.urlSetting} is no longer set. Set it and resume.`,
    );
  }
  return {
    name: connection.backend,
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
