// A program that reads a question on its input and prints the answer, as a back end for replies of the form {answer}.
import { stripVTControlCharacters } from 'node:util';
import type { Run } from '../../journal/run.ts';
import { clip } from '../../text.ts';
import type { Backend } from '../backend.ts';
import { reportedCost } from './agents.ts';
import { failed, programName, runProgram, scratchFor } from './program.ts';

const MAX_ANSWER_CHARS = 20_000;

export function plainBackend(run: Run, argv: readonly string[], seconds: number): Backend {
  return {
    name: 'command',
    model: null,
    isolation:
      'Command: a program of the user’s was given the request as text, in an empty folder. This is weaker than an API call, as nothing stopped it from looking elsewhere.',
    paid: true,
    takesFolders: false,
    maxRetries: 0,
    async send({ request, name }) {
      const parts = request.messages.flatMap((message) => (message.role === 'user' ? message.parts : []));
      const input = `${[request.system, ...parts.flatMap((part) => (part.type === 'text' ? part.text : []))].join('\n\n')}\n`;
      const scratch = scratchFor(run, name);
      try {
        const cwd = scratch.make();
        const { stdout, failure } = await runProgram(run, argv, { cwd, input, seconds });
        const { usage, usd } = reportedCost(cwd);
        const answer = clip(stripVTControlCharacters(stdout).trim(), MAX_ANSWER_CHARS);
        if (failure || !answer) throw failed(`${programName(argv)} ${failure ?? 'printed no answer'}`, { usage, usd });
        const text = JSON.stringify({ answer });
        return { reply: { finish: 'complete', text, toolCalls: [], usage: usage ?? null, usd } };
      } finally {
        scratch.clear();
      }
    },
  };
}
