import { createInterface } from 'node:readline/promises';
import { Paused } from '../runtime/errors.ts';
import { continueRun, type Finished, type RunOptions } from '../runtime/journal/run.ts';
import { plain, printError } from '../runtime/terminal.ts';
import type { ResumeFlags, RunKind } from './kinds.ts';
import type { RunFlags } from './options.ts';
import { supervise } from './supervise.ts';

/** The pauses that a person at a terminal can end on the spot. `read` returns undefined to ask again. */
const QUESTIONS: Record<
  string,
  { prompt: string; read(line: string): (ResumeFlags & { answer?: string }) | undefined }
> = {
  direction: {
    prompt: 'Which direction: 1, 2 or 3? ',
    read: (line) => (/^[123]$/.test(line.trim()) ? { choose: Number(line) } : undefined),
  },
  answer: { prompt: 'Your answer, or Enter to leave it open: ', read: (answer) => ({ answer }) },
};

/** Undefined when the user leaves without answering. */
async function ask({ prompt, read }: (typeof QUESTIONS)[string]) {
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt });
  lines.prompt();
  try {
    for await (const line of lines) {
      const given = read(line);
      if (given) return given;
      lines.prompt();
    }
    return undefined;
  } finally {
    lines.close();
  }
}

/** Takes a run to its end and shows the result. On a terminal, a question of the run is asked on the spot. */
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
    if (!(error instanceof Paused)) throw error;
    const { runId } = error;
    const question = QUESTIONS[error.details.waitingFor];
    if (!runId || !question || flags.json || !process.stdin.isTTY || !process.stderr.isTTY) throw error;
    printError(plain(error.message.replace(/\n.*$/, '')));
    const given = await ask(question);
    if (!given) throw error;
    await finish(flags, kind, (options) => continueRun(runId, options, (run) => kind.resume(run, given)));
  }
}
