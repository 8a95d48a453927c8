import { createInterface } from 'node:readline/promises';
import { InputError, Paused } from '../runtime/errors.ts';
import type { Finished, RunOptions } from '../runtime/journal/run.ts';
import { plain, printError } from '../runtime/terminal.ts';
import { acceptsText, fromText, type JsonSchema } from '../runtime/workflow/fields.ts';
import type { ResumeChoices, Workflow } from '../runtime/workflow/types.ts';
import type { RunFlags } from './options.ts';
import { supervise } from './supervise.ts';

/** `read` throws an InputError to ask again. */
interface Question {
  prompt: string;
  read(line: string): ResumeChoices;
}

/** The pauses that a person at a terminal can end on the spot. */
function questionOf({ question, choices, accepts }: Paused['details']): Question | undefined {
  if (question === undefined) return undefined;
  if (Array.isArray(choices)) {
    const numbers = choices.map((_, index) => index + 1);
    return {
      prompt: `Which direction: ${numbers.slice(0, -1).join(', ')} or ${numbers.length}? `,
      read: (line) => ({ choose: Number(fromText({ enum: numbers }, line, 'It')) }),
    };
  }
  if (!accepts) return { prompt: 'Your answer, or Enter to leave it open: ', read: (answer) => ({ answer }) };
  return {
    prompt: `Your answer (${acceptsText(accepts as JsonSchema)}): `,
    read(answer) {
      fromText(accepts as JsonSchema, answer, 'It');
      return { answer };
    },
  };
}

/** Undefined when the user leaves without answering. */
async function ask({ prompt, read }: Question) {
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt });
  lines.prompt();
  try {
    for await (const line of lines) {
      try {
        return read(line);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        lines.prompt();
      }
    }
    return undefined;
  } finally {
    lines.close();
  }
}

/** Takes a run to its end and shows the result. On a terminal, a question of the run is asked on the spot. */
export async function finish<Result extends object>(
  flags: RunFlags & { workflow?: string | undefined },
  workflow: Pick<Workflow<Result>, 'show'>,
  work: (options: RunOptions) => Promise<Finished<Result>>,
): Promise<void> {
  try {
    const finished = await supervise(flags, work);
    await (workflow.show ?? (await import('../runtime/workflow/show.ts')).showResult)(finished, flags);
    process.exitCode = finished.exitCode;
  } catch (error) {
    if (!(error instanceof Paused)) throw error;
    const { runId } = error;
    const question = questionOf(error.details);
    if (!runId || !question || flags.json || !process.stdin.isTTY || !process.stderr.isTTY) throw error;
    printError(plain(error.message.replace(/\n.*$/, '')));
    const given = await ask(question);
    if (!given) throw error;
    const { resumeWorkflow } = await import('../graphs/runs.ts');
    await finish(flags, workflow, (options) =>
      resumeWorkflow<Result>(runId, { ...options, ...given, workflow: flags.workflow }),
    );
  }
}
