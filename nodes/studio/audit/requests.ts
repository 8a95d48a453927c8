import { type EventOf, ofType } from '../../../runtime/journal/events.ts';
import { ModelRequest, type Part } from '../../../runtime/models/types.ts';
import { tagOf } from '../roles/dossier.ts';
import { BOUNDARIES, FIELDS, type Field } from '../workflow/boundary-table.ts';
import type { RecordedStudio } from './record.ts';

export interface StoredRequest {
  intent: EventOf<'call-intent'>;
  request: ModelRequest;
  /** By the boundary table. Undefined for a role that has no row there and no asker. */
  neverSees: readonly string[] | undefined;
  /** What the harness put before the role, apart from the results of its tools. */
  parts: Part[];
  fields: Field[];
}

const FIELD_BY_TAG = new Map((Object.keys(FIELDS) as Field[]).map((field) => [tagOf(field), field]));

export const textOfPart = (part: Part): string => (part.type === 'text' ? part.text : part.label);

/** The tag that a part is wrapped in, as a whole. */
export const tagAround = (part: Part): string | undefined => {
  const tag = /^<(\w+)>\n/.exec(textOfPart(part))?.[1];
  const text = textOfPart(part);
  return tag && text.indexOf(`</${tag}>`) === text.length - tag.length - 3 ? tag : undefined;
};

export const fieldOf = (part: Part): Field | undefined => FIELD_BY_TAG.get(tagAround(part) ?? '');

/** Each request that the run still holds, with the boundary of its role. */
export function storedRequests(studio: RecordedStudio): StoredRequest[] {
  const table: Record<string, { neverSees: readonly string[] }> = BOUNDARIES;
  const boundaries = new Map<string | undefined, readonly string[] | undefined>();
  // A request that was sent again has one folder and several intents.
  const intents = new Map(ofType(studio.events, 'call-intent').map((intent) => [intent.folder, intent]));
  return [...intents.values()].flatMap((intent) => {
    // A specialist may know no more than its asker, and its own row may allow it less.
    const rows = [
      Object.hasOwn(table, intent.role) ? table[intent.role]?.neverSees : undefined,
      boundaries.get(intent.askedBy),
    ];
    const neverSees = rows.some(Boolean) ? [...new Set(rows.flatMap((row) => row ?? []))] : undefined;
    boundaries.set(intent.call, neverSees);

    const path = `${intent.folder}/request.json`;
    if (!studio.hashes.has(path) && ofType(studio.events, 'set-aside').some(({ dropped }) => dropped.includes(path)))
      return [];
    const request = studio.json(path, ModelRequest);
    const parts = request.messages.flatMap((message) => (message.role === 'user' ? message.parts : []));
    return { intent, request, neverSees, parts, fields: [...new Set(parts.flatMap((part) => fieldOf(part) ?? []))] };
  });
}
