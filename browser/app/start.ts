import { fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { childEnv } from '../../runtime/env.ts';
import { InputError } from '../../runtime/errors.ts';
import { packagePath } from '../../runtime/package.ts';
import { clip } from '../../runtime/text.ts';
import { announcedOrigin, answers, freePort, localOrigin } from './address.ts';

export interface AppOptions {
  /** The user's own shell command, never a model's. `{port}` in it, like PORT, stands for a free port. */
  command: string;
  cwd: string;
  /** Where it will listen, for an app whose port is fixed. */
  origin?: string | undefined;
  /** By default ours, without credentials. */
  env?: Record<string, string | undefined>;
  /** Takes out of its log what must not be passed on. */
  clean?(log: string): string;
  readyMs?: number;
  signal?: AbortSignal;
}

export interface RunningApp {
  origin: string;
  /** How the command ended and the end of its log, or undefined while it runs. */
  failure(): string | undefined;
  log(): string;
  /** The end of its log, as a sentence. */
  tail(): string;
  /** Returns once the whole process tree is gone. Safe to call twice. */
  close(): Promise<void>;
}

/** The command ended, or never answered. The message ends with the tail of its log. */
export class AppFailure extends InputError {
  constructor(
    message: string,
    /** All that it printed. */
    readonly log = '',
  ) {
    super(message);
  }
}

const READY_MS = 120_000;
/** A command that prints without end keeps this much of its beginning, and as much of its end. */
const LOG_CHARS = 10_000_000;
const ANNOUNCED_WITHIN = 20_000;
const TAIL_LINES = 20;
const CAUSE_LINES = 8;
const NAMES_AN_ERROR = /error\b|\bERR_|\bfatal\b|⨯/i;
/** A long stack through a tool's own code would push the message out of the tail. */
const LIBRARY_FRAME = /^\s+at .*(node_modules|node:)/;
const NAMES_THE_PORT = /\{port\}|\$\{?PORT\b|%PORT%/;

function tailOf(log: string): string {
  const lines = log.split(/[\r\n]+/).filter((line) => line.trim() && !LIBRARY_FRAME.test(line));
  const start = Math.max(0, lines.length - TAIL_LINES);
  // The cause is often printed first, and followed by a page of its consequences.
  const cause = lines.findIndex((line) => NAMES_AN_ERROR.test(line));
  const early = cause >= 0 && cause < start ? [...lines.slice(cause, Math.min(start, cause + CAUSE_LINES)), '…'] : [];
  const tail = [...early, ...lines.slice(start)].map((line) => `  | ${clip(line, 300)}`);
  return tail.length > 0 ? `Its log ends:\n${tail.join('\n')}` : 'It printed nothing.';
}

/** Runs a start command and waits until its server answers. The command cannot outlive this process. */
export async function startApp(options: AppOptions): Promise<RunningApp> {
  const { command, cwd, origin: fixed, env = childEnv(), clean = (text) => text, readyMs = READY_MS, signal } = options;
  if (fixed && (await answers(fixed, AbortSignal.timeout(2_000)))) {
    throw new AppFailure(`Something already answers at ${fixed}. Stop it, or leave out the start command.`);
  }
  const port = (fixed && new URL(fixed).port) || String(await freePort());
  const watchdog = fork(packagePath('dist', 'watchdog.js'), [command.replaceAll('{port}', port)], {
    cwd,
    env: { ...env, PORT: port, BROWSER: 'none' },
    execArgv: [],
    // Out of our process group, so that a signal to the whole group leaves it alive to clean up.
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });

  let raw = '';
  let ended: string | undefined;
  const log = () => clean(stripVTControlCharacters(raw));
  watchdog.on('message', (message: { log?: string; ended?: string }) => {
    raw += message.log ?? '';
    if (raw.length > 3 * LOG_CHARS) raw = `${raw.slice(0, LOG_CHARS)}\n[…]\n${raw.slice(-LOG_CHARS)}`;
    ended ??= message.ended;
  });
  const gone = new Promise<string>((resolve) => {
    watchdog.once('exit', () => resolve('a signal')).on('error', ({ message }) => resolve(message));
  }).then((cause) => {
    ended ??= cause;
  });
  const tail = () => tailOf(log());
  const failure = () => ended && `The start command ended with ${ended}. ${tail()}`;
  const close = () => {
    if (watchdog.connected) watchdog.disconnect();
    return gone;
  };

  const patience = AbortSignal.any([AbortSignal.timeout(readyMs), ...(signal ? [signal] : [])]);
  const until = Date.now() + readyMs;
  let announced: string | undefined;
  try {
    while (!ended && Date.now() < until) {
      if (!fixed && !NAMES_THE_PORT.test(command))
        announced ??= announcedOrigin(stripVTControlCharacters(raw.slice(-ANNOUNCED_WITHIN)));
      for (const origin of [fixed ?? localOrigin(port), ...(announced ? [announced] : [])]) {
        if (await answers(origin, AbortSignal.any([patience, AbortSignal.timeout(10_000)])))
          return { origin, failure, log, tail, close };
      }
      await sleep(100, undefined, { signal });
    }
    const advice = fixed ? '' : ' Have it listen on $PORT or {port}, or give its full address as the target.';
    const late = `Nothing answered at ${fixed ?? localOrigin(port)} within ${readyMs / 1000} s of the start command.`;
    throw new AppFailure(failure() ?? `${late}${advice} ${tail()}`, log());
  } catch (error) {
    await close();
    throw error;
  }
}
