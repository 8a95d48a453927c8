// The requests that a run has stored, and what each showed its role.
import { sha256 } from '../hash.ts';
import { type EventOf, ofType } from '../journal/events.ts';
import { ModelRequest, type Part } from '../models/types.ts';
import { describeLeaks, type Forbidden, findLeaks, withheldIn } from '../roles/boundary.ts';
import { tagOf } from './fields.ts';
import type { RunRecord } from './record.ts';
import type { Workflow } from './types.ts';
import type { Boundaries } from './withheld.ts';

export interface StoredRequest {
  intent: EventOf<'call-intent'>;
  request: ModelRequest;
  /** Relative to the run. */
  file: string;
  /** The fields that its role may never see. Undefined when the workflow knows neither the role nor its asker. */
  never: readonly string[] | undefined;
  /** What the harness put before the role, apart from the results of its tools. */
  parts: Part[];
  /** The fields among those parts. */
  fields: string[];
}

export const textOfPart = (part: Part): string => (part.type === 'text' ? part.text : part.label);

/** The tag that a part is wrapped in, as a whole. */
export function tagAround(part: Part): string | undefined {
  const text = textOfPart(part);
  const tag = /^<([\w-]+)>\n/.exec(text)?.[1];
  return tag && text.indexOf(`</${tag}>`) === text.length - tag.length - 3 ? tag : undefined;
}

export const toolResultsOf = ({ messages }: ModelRequest): Part[] =>
  messages.flatMap((message) => (message.role === 'tool' ? message.parts : []));

/** Each request that the run still holds, with the boundary of its role. */
export function storedRequests(
  { state, views, roles }: Pick<Workflow, 'state' | 'views' | 'roles'>,
  record: RunRecord,
): StoredRequest[] {
  const fieldByTag = new Map([...Object.keys(state), ...views].map((field) => [tagOf(field), field]));
  const barredAt = new Map<string | undefined, readonly string[] | undefined>();
  // A request that was sent again has one folder and several intents.
  const intents = new Map(ofType(record.events, 'call-intent').map((intent) => [intent.folder, intent]));
  return [...intents.values()].flatMap((intent) => {
    // A specialist may know no more than its asker, and its own grant may allow it less.
    const rows = [
      Object.hasOwn(roles, intent.role) ? (roles[intent.role]?.never ?? []) : undefined,
      barredAt.get(intent.askedBy),
    ];
    const never = rows.some(Boolean) ? [...new Set(rows.flatMap((row) => row ?? []))] : undefined;
    barredAt.set(intent.call, never);

    const file = `${intent.folder}/request.json`;
    if (record.isSetAside(file)) return [];
    const request = record.json(file, ModelRequest);
    const parts = request.messages.flatMap((message) => (message.role === 'user' ? message.parts : []));
    const fields = [...new Set(parts.flatMap((part) => fieldByTag.get(tagAround(part) ?? '') ?? []))];
    return { intent, request, file, never, parts, fields };
  });
}

/** Repeats the check of each outgoing request. Returns what any held that its role may never see. */
export function requestProblems(
  record: RunRecord,
  requests: readonly StoredRequest[],
  boundaries?: Boundaries,
): string[] {
  return requests.flatMap(({ intent, request, file, never = [], fields }) => {
    if (request.role !== intent.role || sha256(request.system) !== intent.promptHash) {
      return `${file} is not the request that the journal describes`;
    }
    const withheld = boundaries?.of(intent.role, record.events.slice(0, intent.seq - 1));
    const leaks = withheld ? withheldIn(request, withheld) : [];
    const held = [
      ...fields.filter((field) => never.includes(field)).map((field) => `the field ${field}`),
      ...(leaks.length > 0 ? [describeLeaks(leaks)] : []),
    ];
    return held.length > 0 ? `${file} showed the ${intent.role} ${held.join(', ')}` : [];
  });
}

/** Gives the lines of a system prompt that none of the run's stored prompts has. */
export function addedToPrompt(record: RunRecord): (system: string) => string {
  const prompts = [...record.hashes.keys()].filter((path) => /^(inputs|adopted\/\d+)\/.+\//.test(path));
  const known = new Set(prompts.flatMap((path) => String(record.bytes(path)).split('\n')));
  return (system) =>
    system
      .split('\n')
      .filter((line) => !known.has(line))
      .join('\n');
}

/** What a workflow's own rules find in the texts that it picks from each request. A text is scanned once in a conversation. */
export function scanRequests(
  requests: readonly StoredRequest[],
  textsOf: (stored: StoredRequest) => string[],
  rulesFor: (stored: StoredRequest) => Forbidden[],
): string[] {
  const scanned = new Set<string>();
  return requests.flatMap((stored) => {
    const { intent, file } = stored;
    const texts = textsOf(stored).filter((text) => {
      const key = sha256(`${intent.thread}#${intent.attempt}\n${text}`);
      return !scanned.has(key) && scanned.add(key);
    });
    const leaks = (texts.length > 0 ? rulesFor(stored) : []).flatMap((rule) =>
      texts.flatMap((text) => findLeaks(text, rule)),
    );
    return leaks.length > 0 ? `${file} showed the ${intent.role} ${describeLeaks(leaks)}` : [];
  });
}
