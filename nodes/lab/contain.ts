// Runs a user's code in this process, so that whatever it does is the end of one case and never of the run.
import { AsyncLocalStorage } from 'node:async_hooks';
import { syncBuiltinESMExports } from 'node:module';
import { outsideGraph } from '../../runtime/outside-graph.ts';

/** The user's code that is at work. `fail` is gone once it has ended, though its timers may live on. */
const current = new AsyncLocalStorage<{ fail?: ((error: unknown) => void) | undefined }>();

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
}

/** The signal asks the work to stop. Work that does not listen is left behind. */
export function contained<T>(
  seconds: number,
  outer: AbortSignal,
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> {
  guardProcess();
  outer.throwIfAborted();
  const stop = new AbortController();
  const own: ReturnType<typeof current.getStore> = {};
  const interrupt = () => own.fail?.(outer.reason);
  const timer = setTimeout(() => own.fail?.(new Error(`No answer came within ${seconds} s.`)), seconds * 1000);
  outer.addEventListener('abort', interrupt);
  return new Promise<T>((resolve, reject) => {
    own.fail = (error) => {
      reject(error);
      current.run(own, () => stop.abort(error));
    };
    outsideGraph(() => current.run(own, async () => work(stop.signal))).then(resolve, reject);
  }).finally(() => {
    own.fail = undefined;
    clearTimeout(timer);
    outer.removeEventListener('abort', interrupt);
  });
}
