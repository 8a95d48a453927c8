import { z } from 'zod';
import { tagged } from '../../../runtime/prompts.ts';
import { delegate } from '../../../runtime/roles/delegate.ts';
import { fileTools } from '../../site/file-tools.ts';
import { readableProject, renderFor } from '../roles/fields.ts';
import { type BuildContext, isOnCall, specialistOf, type ViewOf } from './specialist.ts';

const Question = z.strictObject({
  plan: z.string().min(1).max(4000).describe('The files that you will add or change, and what you will rely on.'),
});
const Advice = z.object({
  answer: z.string().min(1).max(2000).describe('"lgtm", or the few things that would be costly to undo.'),
});

export function sanityCheck({ studio, tree }: BuildContext) {
  const found = specialistOf(studio, 'sanity-check');
  if (!found || !isOnCall(studio, found.specialist)) return undefined;
  const { prompt, ...grant } = found;
  return delegate<z.infer<typeof Question>, ViewOf<'sanity-check'>, z.infer<typeof Advice>>({
    name: 'ask_sanity_check',
    description:
      'A senior engineer reads your plan beside the project, changes nothing, and answers "lgtm" or names what would be costly to undo.',
    parameters: Question,
    ...grant,
    async run({ plan }, ask) {
      const { answer } = await ask({
        name: 'sanity-check',
        writes: 'advice',
        prompt,
        reply: Advice,
        render: (view) => [...renderFor('sanity-check')(view), tagged('plan', plan)],
        folders: { project: readableProject(studio, grant.specialist.tools) },
        open: () => ({ tools: fileTools({ project: studio.project, site: studio.path(tree) }) }),
      });
      return tagged('advice', answer);
    },
  });
}
