import { createInterface } from 'node:readline/promises';
import { Paused } from '../runtime/errors.ts';
import { continueRun, type Finished, type RunOptions } from '../runtime/journal/run.ts';
import type { RunKind } from './kinds.ts';
import type { RunFlags } from './options.ts';
import { supervise } from './supervise.ts';
import { plain, printError } from './terminal.ts';

/** Undefined when the user leaves without choosing. */
async function askForDirection(): Promise<number | undefined> {
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: 'Which direction: 1, 2 or 3? ',
  });
  lines.prompt();
  try {
    for await (const line of lines) {
      if (/^[123]$/.test(line.trim())) return Number(line);
      lines.prompt();
    }
    return undefined;
  } finally {
    lines.close();
  }
}

/** Takes a run to its end and shows the result. On a terminal, a choice of direction is asked for on the spot. */
export async function finish<Result extends object>(
  flags: RunFlags,
  kind: RunKind<Result>,
  work: (options: RunOptions) => Promise<Finished<Result>>,
): Promise<void> {
  try {
    const finished = await supervise(flags, work);
    await kind.show(finished, flags);
    process.exitCode = finished.exitCode;
  } catch (error) {
    const runId = error instanceof Paused && error.details.waitingFor === 'direction' && error.runId;
    if (!runId || flags.json || !process.stdin.isTTY || !process.stderr.isTTY) throw error;
    printError(plain(error.message.replace(/\n.*$/, '')));
    const choose = await askForDirection();
    if (!choose) throw error;
    await finish(flags, kind, (options) => continueRun(runId, options, (run) => kind.resume(run, { choose })));
  }
}
