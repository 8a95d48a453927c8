import { z } from 'zod';
import { plainBackend } from '../../../runtime/models/command/plain.ts';
import { findProgram } from '../../../runtime/models/command/program.ts';
import { ProviderError } from '../../../runtime/models/types.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { delegate } from '../../../runtime/roles/delegate.ts';
import { ToolError } from '../../../runtime/roles/tool.ts';
import { renderFor } from '../roles/fields.ts';
import { type BuildContext, specialistOf, type ViewOf } from './specialist.ts';

const TIMEOUT_SECONDS = 300;

const Question = z.strictObject({
  question: z.string().min(1).max(4000).describe('Complete in itself, with the library and its version.'),
});
const Answer = z.object({ answer: z.string() });

export function consultant({ studio }: BuildContext) {
  const { run } = studio;
  const found = specialistOf(studio, 'consultant');
  const [program, ...args] = run.config.consultant ?? [];
  if (!found || !program) return undefined;
  const { prompt, ...grant } = found;
  const seconds = run.config.roles.consultant?.timeoutSeconds ?? TIMEOUT_SECONDS;
  return delegate<z.infer<typeof Question>, ViewOf<'consultant'>, z.infer<typeof Answer>>({
    name: 'ask_consultant',
    description:
      "Looks up how a library or service is used today: its API, its options, and exact names such as model ids. Those change, and a plausible guess is often wrong. It cannot see the project's files.",
    parameters: Question,
    ...grant,
    calls: { backendFor: () => plainBackend(run, [findProgram(program, 'consultant'), ...args], seconds) },
    async run({ question }, ask) {
      const { answer } = await ask({
        name: 'consult',
        writes: 'advice',
        prompt,
        reply: Answer,
        render: (view) => [...renderFor('consult')(view), tagged('question', question)],
      }).catch((error) => {
        if (!(error instanceof ProviderError)) throw error;
        // What the user's program printed is for the user, and is kept from the model.
        run.journal.append({ type: 'notice', message: `The consultant failed: ${error.message}` });
        throw new ToolError('The consultant could not answer. Go on without it.');
      });
      return tagged('advice', answer);
    },
  });
}
