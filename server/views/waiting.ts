// What an unfinished run needs in order to go on.

import { z } from 'zod';
import { stateOf } from '../../nodes/studio/recorded.ts';
import { iterationOf } from '../../nodes/studio/state.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { acceptsText, type JsonSchema } from '../../runtime/workflow/fields.ts';
import type { OpenRun } from './folder.ts';
import { followedBy, recordOf } from './workflow.ts';

const Details = z.object({
  waitingFor: z.string(),
  question: z.string().optional(),
  folder: z.string().optional(),
  shows: z.record(z.string(), z.unknown()).optional(),
  accepts: z.custom<JsonSchema>().optional(),
  refusal: z.string().optional(),
});

/** More than this many are typed. */
const MAX_CHOICES = 12;

/** How a question is answered. One that states no type may be left unanswered. */
function formOf(accepts: JsonSchema | undefined) {
  if (!accepts) return { choices: null, hint: 'Leave it empty, and the run goes on with its own assumptions.' };
  const type = accepts.anyOf?.find((each) => each.type !== 'null') ?? accepts;
  const choices = type.enum?.map(String) ?? (type.type === 'boolean' ? ['yes', 'no'] : null);
  return {
    choices: choices && choices.length <= MAX_CHOICES ? choices : null,
    hint: `It must be ${acceptsText(type)}.`,
  };
}

/** The pause that still stands. A resume that failed or was killed before it got further leaves it standing. */
export function waitingOf(run: OpenRun) {
  const { events, status } = run;
  const pause = ofType(events, 'blocked').findLast(({ details }) => 'waitingFor' in details);
  const details = Details.safeParse(pause?.details).data;
  if (!pause || !details || status === 'running' || status === 'finished') return null;
  if (events.slice(pause.seq).some(({ type }) => ['answered', 'completed', 'call-answered', 'forked'].includes(type)))
    return null;
  // The journal sorts keys, and the step has them in its author's order.
  const step = details.shows && followedBy(recordOf(run))?.steps[pause.step ?? ''];
  const fields = (step && 'ask' in step && step.shows) || Object.keys(details.shows ?? {});
  return {
    /** Names this very pause, so that an answer from a stale page is not taken for a later one. */
    pause: pause.seq,
    for: details.waitingFor,
    question: details.question ?? null,
    folder: details.folder ?? null,
    /** The fields that go with the question, as JSON. */
    shows:
      fields.length > 0
        ? JSON.stringify(Object.fromEntries(fields.map((name) => [name, details.shows?.[name]])))
        : null,
    refusal: details.refusal ?? null,
    ...formOf(details.accepts),
    directions: details.waitingFor === 'direction' ? (iterationOf(stateOf(events)).candidates ?? []) : [],
  };
}
