import { BACKENDS, type BackendName, type Config } from '../config.ts';
import { InputError } from '../errors.ts';
import type { Overrides } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import type { Backend, Caller } from './backend.ts';
import { handoffBackend } from './handoff.ts';
import { openaiBackend, openaiConnection } from './openai-backend.ts';
import { replayBackend } from './replay.ts';

interface Settings {
  config: Config;
  overrides: Overrides;
}

const CHOICES = `Choose one with --backend, or with "backend:" in stagecraft.yaml:
  openai   OpenAI or a compatible server (set OPENAI_API_KEY, and OPENAI_BASE_URL for other servers)
  handoff  writes each request to a folder, for you or any agent to answer; needs no key
  replay   answers from a recorded run of the same brief (--recording FOLDER)`;

export function backendName({ config, overrides }: Settings, caller: Caller): BackendName {
  const name = overrides.backend ?? config.roles[caller.name]?.backend ?? config.backend ?? caller.backend;
  const known = BACKENDS.find((candidate) => candidate === name?.toLowerCase());
  if (known) return known;
  const problem = name ? `There is no back end "${name}".` : `No back end is set for the ${caller.name} role.`;
  throw new InputError(`${problem} ${CHOICES}`);
}

/** Throws what the role's first call would throw about its settings, before anything is started. */
export function checkBackend(settings: Settings, caller: Caller): BackendName {
  const name = backendName(settings, caller);
  if (name === 'openai') openaiConnection(settings.config, caller);
  if (name === 'replay' && !settings.overrides.recording) {
    throw new InputError('The replay back end needs --recording FOLDER: a finished run, or a recording of one.');
  }
  return name;
}

export function backendFor(run: Run, caller: Caller): Backend {
  const name = checkBackend(run, caller);
  if (name === 'openai') return openaiBackend(run, caller);
  return name === 'handoff' ? handoffBackend(run) : replayBackend(run.overrides.recording ?? '');
}
