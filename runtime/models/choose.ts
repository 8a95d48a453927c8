import { BACKEND_CHOICES, type BackendName, type Config, knownBackend, settingsFor } from '../config.ts';
import { InputError } from '../errors.ts';
import type { Overrides } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import type { Backend, Caller } from './backend.ts';
import { agentOf, commandBackend } from './command/backend.ts';
import { handoffBackend } from './handoff.ts';
import { openaiBackend, openaiConnection } from './openai-backend.ts';
import { replayBackend } from './replay.ts';

interface Settings {
  config: Config;
  overrides: Overrides;
}

export function backendName({ config, overrides }: Settings, caller: Caller): BackendName {
  const name = overrides.backend ?? settingsFor(config, caller).backend ?? caller.backend;
  if (name === undefined) throw new InputError(`No back end is set for the ${caller.name} role. ${BACKEND_CHOICES}`);
  return knownBackend(name);
}

/** Throws what the role's first call would throw about its settings, before anything is started. */
export function checkBackend(settings: Settings, caller: Caller): BackendName {
  const name = backendName(settings, caller);
  if (name === 'openai') openaiConnection(settings.config, caller);
  if (name === 'command') agentOf(settings.config, caller);
  if (name === 'replay' && !settings.overrides.recording) {
    throw new InputError('The replay back end needs --recording FOLDER: a finished run, or a recording of one.');
  }
  return name;
}

export function backendFor(run: Run, caller: Caller): Backend {
  const name = checkBackend(run, caller);
  if (name === 'openai') return openaiBackend(run, caller);
  if (name === 'command') return commandBackend(run, caller);
  return name === 'handoff' ? handoffBackend(run) : replayBackend(run.overrides.recording ?? '');
}
