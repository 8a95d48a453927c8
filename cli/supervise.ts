import { Console } from 'node:console';
import { EXIT, Interrupted, messageOf, Paused, StagecraftError } from '../runtime/errors.ts';
import type { RunOptions } from '../runtime/journal/run.ts';
import { commandLine, plain, printError, printJson } from '../runtime/terminal.ts';
import type { CommonFlags, RunFlags } from './options.ts';
import { humanProgress, loggedProgress } from './progress.ts';
import { startTracing } from './tracing.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `work` with a progress display, and with Ctrl-C turned into a clean stop. */
export async function supervise<T>(flags: RunFlags, work: (options: RunOptions) => Promise<T>): Promise<T> {
  // What a user's own code logs must not get into the results on stdout.
  globalThis.console = new Console(process.stderr);
  const controller = new AbortController();
  let firstSignalAt = 0;
  const onSignal = () => {
    firstSignalAt ||= Date.now();
    // npm forwards a signal that the terminal also delivers, so only a later one means "now".
    if (Date.now() - firstSignalAt > 1000) process.exit(EXIT.interrupted);
    controller.abort(new Interrupted());
  };
  const tracing = await startTracing();
  const progress = flags.json ? await loggedProgress() : humanProgress();
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    const { out, runId, config, backend, recording, maxUsd } = flags;
    return await work({
      out,
      runId,
      config,
      backend,
      recording,
      maxUsd,
      signal: controller.signal,
      onEvent: progress.onEvent,
      onActivity: progress.onActivity,
    });
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, onSignal);
    await tracing?.flush();
  }
}

/** Says why a command stopped and how to go on. Returns the exit code. */
export function reportStop(error: unknown, flags: CommonFlags): number {
  const known = error instanceof StagecraftError ? error : undefined;
  const message = messageOf(error);
  printError(plain(message));
  if (process.env.STAGECRAFT_LOG === 'debug') console.error(error);
  if (known?.runId) {
    const { runId } = known;
    const resume = commandLine(['resume', runId], flags.out);
    const parent = known.details?.until && known.details.parent;
    if (parent) printError(`To compare:  ${commandLine(['runs', 'diff', String(parent), runId], flags.out)}`);
    printError(`To continue: ${resume}`);
    const paused = known instanceof Paused || known instanceof Interrupted;
    const { details } = known;
    if (flags.json)
      printJson({ runId, status: paused ? 'paused' : 'stopped', finalStatus: null, message, ...details, resume });
  }
  // A fork that stops where it was told to has done all that was asked.
  if (known?.details?.until) return EXIT.ok;
  return known?.exitCode ?? EXIT.fault;
}
