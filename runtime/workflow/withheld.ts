// What each role may never see, worked out from the journal alone, so that a run and `verify` agree.
import type { JournalEvent } from '../journal/events.ts';
import { standingReceipts } from '../journal/evidence.ts';
import type { Leak, Withheld } from '../roles/boundary.ts';
import { findSecrets, isShortSecret, secretsIn } from '../roles/secrets.ts';
import { isPicture, jsonSchemaOf, tagOf } from './fields.ts';
import type { RunRecord } from './record.ts';
import { promptOf } from './role-step.ts';
import { edgesOf, reachable } from './routes.ts';
import type { RoleDefinition, Values, Workflow } from './types.ts';

/** Every text and number in a value. */
export function textOf(value: unknown): string {
  if (isPicture(value)) return '';
  if (typeof value === 'object' && value !== null) return Object.values(value).map(textOf).join('\n');
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export const picturesOf = (value: unknown): string[] =>
  isPicture(value)
    ? [value.picture]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(picturesOf)
      : [];

/** The fields of the state that a role may never see. To bar a fan-out's item bars its list. */
export function barredFields({ state, steps }: Workflow<object>, { never = [] }: RoleDefinition): string[] {
  const lists = Object.values(steps).flatMap((step) =>
    'each' in step && step.as && never.includes(step.as) ? (step.each ?? []) : [],
  );
  return [...never, ...lists].filter((field) => Object.hasOwn(state, field));
}

/** The secrets that one update adds. What was open before it, or stands openly beside them, is none. */
function addedBy(update: Values, barred: readonly string[], earlier: readonly Values[]): Withheld {
  const openIn = (values: Values) =>
    Object.entries(values).flatMap(([field, value]) => (barred.includes(field) ? [] : [value]));
  const before = earlier.map(openIn);
  const open = [before, openIn(update)];
  const own = barred.filter((field) => field in update);
  return {
    secrets: own.map((field) => {
      const value = update[field];
      const isWhole = typeof value === 'string' && isShortSecret(value);
      // A reply that holds both a secret word and a clue with that word in it has let it slip.
      return secretsIn(field, textOf(value), textOf(isWhole ? before : open), isWhole);
    }),
    pictures: picturesOf(own.map((field) => update[field])).filter((path) => !picturesOf(open).includes(path)),
  };
}

export interface Slip {
  reader: string;
  field: string;
  leaks: Leak[];
}

export class Boundaries {
  readonly #known = new Map<string, Withheld>();

  constructor(
    private readonly workflow: Workflow<object>,
    private readonly record: RunRecord,
    private readonly initial: Values,
  ) {}

  /** Undefined for a role that has nothing withheld. `pending` is an update that is not in the journal yet. */
  of(name: string, events: readonly JournalEvent[] = this.record.events, pending?: Values): Withheld | undefined {
    const { workflow, record, initial } = this;
    const role = workflow.roles[name];
    const barred = role ? barredFields(workflow, role) : [];
    if (!role || barred.length === 0) return undefined;

    // A role knows its own instructions, and the workflow's own words.
    const wording = [
      promptOf(record, name),
      Object.entries(workflow.state).map(([field, schema]) => [tagOf(field), jsonSchemaOf(schema)]),
      (role.tools ?? []).map((tool) => (typeof tool === 'string' ? tool : [tool.name, tool.description])),
    ];
    const history = [
      { hash: 'inputs', update: initial },
      ...[...standingReceipts(events).values()].filter(({ step }) => Object.hasOwn(workflow.steps, step)),
      ...(pending ? [{ hash: undefined, update: pending }] : []),
    ];
    const layers = history.flatMap(({ hash, update }, index) => {
      if (!barred.some((field) => field in update)) return [];
      const before = [{ '': wording }, initial, ...history.slice(1, index).map((earlier) => earlier.update)];
      const layer = (hash && this.#known.get(`${name} ${hash}`)) || addedBy(update, barred, before);
      if (hash) this.#known.set(`${name} ${hash}`, layer);
      return layer;
    });
    return {
      secrets: layers.flatMap(({ secrets }) => secrets),
      pictures: layers.flatMap(({ pictures }) => pictures.map((path) => record.hashes.get(path) ?? '')),
    };
  }

  /** Those of the fields written at a step that may go on to reach a role, directly or through a function. */
  onward(step: string, reader: string, fields: readonly string[]): string[] {
    const { steps, roles } = this.workflow;
    const role = roles[reader] as RoleDefinition;
    const edges = edgesOf(this.workflow);
    const after = (name: string) =>
      new Set(edges.flatMap(({ from, to }) => (from === name ? [...reachable(edges, to)] : [])));
    const named = (test: (definition: (typeof steps)[string]) => boolean) =>
      Object.entries(steps).filter(([, each]) => test(each));
    const own = named((each) => 'role' in each && each.role === reader);
    // A role without a step of its own is asked by a function, which may be this very step.
    const asking = (own.length > 0 ? own : named((each) => 'run' in each)).map(([name]) => name);
    const leadsThere = (name: string) => asking.some((at) => after(name).has(at) || (at === name && own.length === 0));
    if (!leadsThere(step)) return [];

    const lists = named((each) => 'as' in each && role.reads.includes(each.as ?? '')).map(
      ([, each]) => 'each' in each && each.each,
    );
    const functions = Object.entries(steps).flatMap(([name, each]) =>
      'run' in each && (name === step || after(step).has(name)) && leadsThere(name) ? [each] : [],
    );
    const barred = barredFields(this.workflow, role);
    return fields.filter(
      (field) =>
        !barred.includes(field) &&
        (role.reads.includes(field) ||
          lists.includes(field) ||
          functions.some(({ reads }) => reads?.includes(field) ?? true)),
    );
  }

  /** What an update would carry to a role that may not see it. */
  slipsIn(step: string, update: Values): Slip[] {
    return Object.keys(this.workflow.roles).flatMap((reader) => {
      const { secrets } = this.of(reader, this.record.events, update) ?? {};
      if (!secrets) return [];
      return this.onward(step, reader, Object.keys(update))
        .map((field) => ({ reader, field, leaks: findSecrets(textOf(update[field]), secrets) }))
        .filter(({ leaks }) => leaks.length > 0);
    });
  }
}
