import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../errors.ts';
import { CALLS } from '../../journal/calls.ts';
import type { Run } from '../../journal/run.ts';
import type { Backend, Caller } from '../backend.ts';
import { type OpenConnection, openConnection } from '../connection.ts';
import { noticeOnce } from '../notices.ts';
import { isClaudeOrGemini, isOpenAIModel, refusesTemperature } from '../openai/models.ts';
import { ProviderError } from '../types.ts';
import type { Feature } from './features.ts';
import type { CallOptions } from './wire.ts';

/** What each model of each server has refused in a run. */
const refusals = new WeakMap<Run, Map<string, Set<Feature>>>();

function refusedBy(run: Run, { baseUrl, model, reasoningEffort, maxOutputTokens }: OpenConnection): Set<Feature> {
  const known = refusals.get(run) ?? new Map<string, Set<Feature>>();
  const key = [baseUrl, model, reasoningEffort, maxOutputTokens].join(' ');
  const refused = known.get(key) ?? new Set();
  refusals.set(run, known.set(key, refused));
  return refused;
}

export function callOptions(run: Run, connection: OpenConnection): CallOptions {
  const without = new Set(refusedBy(run, connection));
  if (connection.temperature !== undefined && refusesTemperature(connection)) {
    noticeOnce(run, `${connection.model} takes no temperature while it reasons, so none is sent.`);
    without.add('temperature');
  }
  return { ...connection, without, signal: run.signal, readImage: (path) => readFileSync(join(run.dir, path)) };
}

/** Kept, since even a module that is loaded is looked up again by each `import()`. */
let sending: Promise<typeof import('./send.ts')> | undefined;

export function apiBackend(run: Run, caller: Caller): Backend {
  const connection = openConnection(run, caller);
  const { backend, model, endpoint, maxRetries, maxOutputTokens } = connection;
  // A resume in a new shell must not send another server's key, or the user's work, to the provider.
  const earlier = run.journal.view(CALLS).endpoints.get(`${caller.name} ${backend}`);
  if (connection.isDefaultUrl && earlier && earlier !== endpoint && !caller.settings) {
    throw new InputError(
      `This run called ${earlier}, but ${connection.urlSetting} is no longer set. Set it and resume.`,
    );
  }
  return {
    name: backend,
    ...{ model, endpoint, maxRetries, maxOutputTokens },
    isolation: 'API call: the model was sent the stored request and nothing else.',
    paid: true,
    takesFolders: false,
    async send({ request, singleShot, onArriving }) {
      sending ??= import('./send.ts');
      const { send } = await sending;
      const options = callOptions(run, connection);
      // A call that has one request cannot spend it on finding out that the server will not stream, or that an open
      // model's whole context is smaller than our limit.
      const stream = connection.stream && !singleShot && !options.without.has('stream');
      const mayBeSmall = backend === 'openai' && !isOpenAIModel(model) && !isClaudeOrGemini(model);
      if (singleShot && connection.isDefaultLimit && mayBeSmall)
        options.without = new Set([...options.without, 'limit']);
      try {
        return { reply: await send(request, { ...options, stream, onArriving }) };
      } catch (error) {
        if (error instanceof ProviderError && error.facts.refused) refusedBy(run, connection).add(error.facts.refused);
        throw error;
      }
    },
  };
}
