// Runs a program that the user configured: without a shell, with no key but its own, and never beyond this process's life.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import fs from 'fs-extra';
import which from 'which';
import { keyNames } from '../../config.ts';
import { agentEnv } from '../../env.ts';
import { InputError } from '../../errors.ts';
import { sha256 } from '../../hash.ts';
import type { Run } from '../../journal/run.ts';
import { packagePath } from '../../package.ts';
import { clip } from '../../text.ts';
import { hideWholeKey } from '../api/redact.ts';
import { ProviderError } from '../types.ts';
import type { Report } from './agents.ts';

/** An agent's log can be long, and what matters stands at its end. */
const KEPT_CHARS = 4_000_000;

export interface Ended {
  stdout: string;
  /** Why it did not end well, as the rest of a sentence that starts with its name. */
  failure: string | undefined;
}

export function findProgram(name: string, setting: string): string {
  const path = which.sync(name, { nothrow: true });
  if (!path) throw new InputError(`"${name}" is not a program that can be run here. Install it, or mend "${setting}".`);
  return path;
}

/**
 * Where a call's program starts. It lies outside the project, because agents read the instruction files of every
 * folder above their own. Its name is known to a resume, which clears what a crash left.
 */
export function scratchFor(run: Run, call: string) {
  const prefix = `stagecraft-call-${sha256(join(run.dir, call)).slice(0, 16)}-`;
  const clear = () => {
    for (const name of fs.readdirSync(tmpdir())) if (name.startsWith(prefix)) fs.removeSync(join(tmpdir(), name));
  };
  return {
    clear,
    make() {
      clear();
      return fs.mkdtempSync(join(tmpdir(), prefix));
    },
  };
}

function envFor({ config }: Run, cwd: string) {
  const keys = keyNames(config);
  // The shell's and npm's own variables would tell it where the project is.
  const kept = Object.entries(agentEnv()).filter(([name]) => !keys.includes(name) && !/^(OLDPWD|INIT_CWD)$/.test(name));
  return { ...Object.fromEntries(kept), PWD: cwd };
}

/** A program may quote what it was given to log in with. */
export const withoutSecrets = (text: string, env: NodeJS.ProcessEnv): string =>
  Object.values(env).reduce<string>(hideWholeKey, text);

/** Returns once the program and all that it started are gone. It throws only when the run is stopped. */
export async function runProgram(
  run: Run,
  argv: readonly string[],
  { cwd, input, seconds, env = {} }: { cwd: string; input: string; seconds: number; env?: NodeJS.ProcessEnv },
): Promise<Ended> {
  run.signal.throwIfAborted();
  const watchdog = fork(packagePath('dist', 'watchdog.js'), ['--', ...argv], {
    cwd,
    env: { ...envFor(run, cwd), ...env },
    execArgv: [],
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  const output = { stdout: '', stderr: '' };
  const drained = (['stdout', 'stderr'] as const).map((name) => {
    const stream = watchdog[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] = (output[name] + text).slice(-KEPT_CHARS);
    });
    return stream && once(stream, 'close');
  });
  // A program may end without reading its input.
  watchdog.stdin?.on('error', () => {}).end(input);

  let ended: string | undefined;
  const end = (how: string) => {
    ended ??= how;
    if (watchdog.connected) watchdog.disconnect();
  };
  watchdog.on('message', (message: { ended?: string }) => message.ended && end(`ended with ${message.ended}`));
  const timer = setTimeout(end, seconds * 1000, `did not finish within ${seconds} s, and was ended`);
  const interrupt = () => end('was stopped');
  run.signal.addEventListener('abort', interrupt);
  try {
    await once(watchdog, 'exit');
    // A process that escaped its tree could hold the output open for ever.
    const patience = setTimeout(() => [watchdog.stdout, watchdog.stderr].map((stream) => stream?.destroy()), 1000);
    await Promise.all(drained).finally(() => clearTimeout(patience));
  } finally {
    clearTimeout(timer);
    run.signal.removeEventListener('abort', interrupt);
  }
  run.signal.throwIfAborted();

  const stdout = withoutSecrets(output.stdout, env);
  if (ended === 'ended with exit code 0') return { stdout, failure: undefined };
  return { stdout, failure: `${ended ?? 'was killed'}${lastWords(withoutSecrets(output.stderr, env))}` };
}

/** The end of what a program said, made fit for one sentence. */
export function lastWords(text: string): string {
  const words = stripVTControlCharacters(text).trim().split('\n').slice(-3).join(' ').replace(/\s+/g, ' ');
  return words && ` (${clip(words, 400)})`;
}

export const programName = ([program = '']: readonly string[]): string => basename(program);

export function failed(what: string, { usage, usd, isOverBudget = false }: Omit<Report, 'text'>): ProviderError {
  // Only a stop at the budget is tried again, which turns it into a pause at the cap.
  const facts = { retryable: isOverBudget, retryAfterMs: 0, possiblyBilled: true };
  return new ProviderError(`${what}.`, { ...facts, ...(usage && { usage }), ...(usd !== undefined && { usd }) });
}
