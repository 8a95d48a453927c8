// Two pages side by side. A model leans towards one position, so each pair is judged in both orders, by a fresh call.
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import type { Role, Task } from '../../../runtime/roles/role.ts';
import { together } from '../../../runtime/workflow/together.ts';
import type { Picture } from '../../site/evidence.ts';
import type { Comparison } from '../state.ts';
import type { Readable } from '../workflow/boundary-table.ts';
import { type KnownFields, renderFor } from './fields.ts';
import { Preference } from './replies.ts';

/** The names of a pair's two threads. No role is shown them. */
export const ORDERS = ['as-given', 'swapped'] as const;

/** `picks` are the answers in the two orders. */
export function betterOf([asGiven, swapped]: readonly (string | undefined)[]): Comparison['better'] {
  if (asGiven === swapped) return null;
  return asGiven === 'A' ? 'first' : 'second';
}

interface Comparer extends Pick<Task<unknown, unknown>, 'prompt' | 'mustNotSee'> {
  role: Role<Readable<'comparer'>>;
  known: Partial<KnownFields>;
}

export async function comparePages(
  context: StepContext,
  { role, known, ...task }: Comparer,
  pages: readonly [Picture[], Picture[]],
): Promise<Comparison> {
  const ask = (item: string, shown: readonly Picture[][]) => {
    const screenshots = shown.flatMap((pictures, index) =>
      pictures.map(({ label, png }) => ({ label: `page ${'AB'[index]}: ${label}`, png })),
    );
    return askRole(context, role, { ...known, screenshots } as KnownFields, {
      ...task,
      name: 'compare',
      item,
      writes: 'preference',
      reply: Preference,
      render: renderFor('compare'),
    });
  };
  const replies = await together(
    ORDERS.map((order) => () => ask(order, order === 'swapped' ? pages.toReversed() : pages)),
  );
  return { better: betterOf(replies.map(({ better }) => better)), reasons: replies.map(({ reason }) => reason) };
}
