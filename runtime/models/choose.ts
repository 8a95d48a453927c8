import { BACKEND_CHOICES, type BackendName, type Config, chosenBackend } from '../config.ts';
import { InputError } from '../errors.ts';
import type { Overrides } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import { apiBackend } from './api/backend.ts';
import type { Backend, Caller } from './backend.ts';
import { agentOf, commandBackend } from './command/backend.ts';
import { openConnection } from './connection.ts';
import { handoffBackend } from './handoff.ts';
import { isApi } from './providers.ts';
import { replayBackend } from './replay.ts';
import { checkRoleName } from './role-names.ts';

interface Settings {
  config: Config;
  overrides: Overrides;
}

export function backendName(settings: Settings, caller: Caller): BackendName {
  checkRoleName(settings.config, caller);
  const name = chosenBackend(settings, caller);
  if (name === undefined) throw new InputError(`No back end is set for the ${caller.name} role. ${BACKEND_CHOICES}`);
  return name;
}

/** Throws what the role's first call would throw about its settings, before anything is started. */
export function checkBackend(settings: Settings, caller: Caller): BackendName {
  const name = backendName(settings, caller);
  if (isApi(name)) openConnection(settings, caller);
  if (name === 'command') agentOf(settings.config, caller);
  if (name === 'replay' && !settings.overrides.recording) {
    throw new InputError('The replay back end needs --recording FOLDER: a finished run, or a recording of one.');
  }
  return name;
}

export function backendFor(run: Run, caller: Caller): Backend {
  const name = checkBackend(run, caller);
  if (isApi(name)) return apiBackend(run, caller);
  if (name === 'command') return commandBackend(run, caller);
  return name === 'handoff' ? handoffBackend(run) : replayBackend(run.overrides.recording ?? '');
}
