// Runs a user's code in this process, so that whatever it does is the end of one case and never of the run.
import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe } from 'node:diagnostics_channel';
import { syncBuiltinESMExports } from 'node:module';
import { outsideGraph } from '../../runtime/outside-graph.ts';

export interface Limits {
  seconds: number;
  signal?: AbortSignal;
  /** Hears that the code sent a request or started a program. */
  onOwnCall?: (() => void) | undefined;
}

interface Running extends Limits {
  /** Gone once the code has ended, though its timers may live on. */
  fail?: ((error: unknown) => void) | undefined;
  timer?: NodeJS.Timeout;
  /** How many things of ours it is waiting for. */
  waiting: number;
}

const current = new AsyncLocalStorage<Running | undefined>();

class ExitCalled extends Error {}

/** A throw in a callback, or a promise that nobody awaits. */
function onUncaught(error: unknown): void {
  const fail = current.getStore()?.fail;
  if (fail) fail(error);
  else if (!(error instanceof ExitCalled) && process.listenerCount('uncaughtException') === 1) {
    process.off('uncaughtException', onUncaught);
    process.nextTick(() => {
      throw error;
    });
  }
}

let isGuarded = false;

/** A wrapped command often ends with `process.exit(0)`, which would pass for a gate that was met. */
function guardProcess(): void {
  if (isGuarded) return;
  isGuarded = true;
  const { exit } = process;
  process.exit = (code) => {
    const own = current.getStore();
    if (!own) return exit.call(process, code);
    const error = new ExitCalled(`It called process.exit(${code ?? ''}).`);
    own.fail?.(error);
    throw error;
  };
  syncBuiltinESMExports();
  process.on('uncaughtException', onUncaught);
  for (const channel of ['undici:request:create', 'http.client.request.start', 'child_process'])
    subscribe(channel, () => current.getStore()?.onOwnCall?.());
}

const running = new WeakMap<AbortSignal, Set<Running>>();

/** One listener serves all the code that a signal can interrupt, since a run calls that thousands of times. */
function runningUnder(signal: AbortSignal): Set<Running> {
  const known = running.get(signal);
  if (known) return known;
  const all = new Set<Running>();
  running.set(signal, all);
  signal.addEventListener('abort', () => {
    for (const own of all) own.fail?.(signal.reason);
  });
  return all;
}

/** The signal asks the work to stop. Work that does not listen is left behind. */
export function contained<T>(limits: Limits, work: (stop: { signal: AbortSignal }) => T | Promise<T>): Promise<T> {
  const { seconds, signal } = limits;
  guardProcess();
  signal?.throwIfAborted();
  const stop = new AbortController();
  const own: Running = { ...limits, waiting: 0 };
  own.timer = setTimeout(
    () => own.waiting === 0 && own.fail?.(new Error(`No answer came within ${seconds} s.`)),
    seconds * 1000,
  );
  const interruptible = signal && runningUnder(signal).add(own);
  return new Promise<T>((resolve, reject) => {
    own.fail = (error) => {
      reject(error);
      current.run(own, () => stop.abort(error));
    };
    outsideGraph(() => current.run(own, async () => work(stop))).then(resolve, reject);
  }).finally(() => {
    own.fail = undefined;
    clearTimeout(own.timer);
    interruptible?.delete(own);
  });
}

/** Our own work, done for the contained code. That has deadlines of its own, so the code's clock starts anew after it. */
export async function outside<T>(work: () => Promise<T>): Promise<T> {
  const own = current.getStore() ?? ({ waiting: 0 } as Running);
  own.waiting += 1;
  try {
    return await current.run(undefined, work);
  } finally {
    own.waiting -= 1;
    if (own.fail) own.timer?.refresh();
  }
}

/** For work that has deadlines of its own and must be waited for. An exit is then only a throw. */
export function guarded<T>(work: () => Promise<T>): Promise<T> {
  guardProcess();
  return outsideGraph(() => current.run({ seconds: 0, waiting: 0 }, work));
}
