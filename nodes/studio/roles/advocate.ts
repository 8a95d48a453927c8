// The draw is blind, so all three directions must be fit to win it. Nobody who judges that knows the slot.
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { bullets } from '../../../runtime/text.ts';
import { blindTo } from '../../site/blind.ts';
import { directionText } from '../documents.ts';
import type { Iteration, State } from '../state.ts';
import type { Studio } from '../studio.ts';
import { type KnownFields, knownFields, renderFor } from './fields.ts';
import { type Direction, Fitness } from './replies.ts';
import { secrecyOf } from './secrecy.ts';

type Propose = (round: string | undefined, told: Partial<KnownFields>) => Promise<Direction[]>;

/**
 * Has directions proposed, and the unfit ones replaced. They are vetted once: asked again, an advocate doubts
 * directions that it had passed. One that still fails its visitor can cause a PIVOT.
 */
export async function fitDirections(
  studio: Studio,
  state: State,
  context: StepContext,
  propose: Propose,
): Promise<Iteration & { candidates: Direction[] }> {
  const candidates = await propose(undefined, {});
  if (!studio.canAsk('advocate', threadOf(context, 'vet', '1'))) return { candidates };
  const directions = candidates.map(directionText).join('\n');
  const { directions: fitness } = await askRole(
    context,
    studio.role('advocate'),
    knownFields(studio, state, { directions }),
    {
      name: 'vet',
      item: '1',
      writes: 'fitness',
      prompt: studio.prompt('advocate'),
      reply: Fitness,
      render: renderFor('vet'),
      ...blindTo(secrecyOf(studio, state)),
    },
  );
  const objections = fitness.flatMap(({ fit, reason }, index) => (fit ? [] : `${candidates[index]?.name}: ${reason}`));
  if (objections.length === 0) return { candidates, fitness };
  return { candidates: await propose('mended', { directions, objections: bullets(objections) }), fitness };
}
