// A workflow's state: where it begins, and how an update changes it.
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { canonical } from '../hash.ts';
import { suggestion } from '../yaml.ts';
import type { RunRecord } from './record.ts';
import type { Reducer, Values, Workflow } from './types.ts';

type Entries = Record<string, object>;

export const REDUCERS: Record<Reducer, (all: unknown, update: unknown) => unknown> = {
  append: (all = [], more) => [...(all as unknown[]), ...(more as unknown[])],
  merge: (all = {}, parts) => ({
    ...(all as Entries),
    ...Object.fromEntries(
      Object.entries(parts as Entries).map(([key, part]) => [key, { ...(all as Entries)[key], ...part }]),
    ),
  }),
};

export function defaultsOf({ state, reducers }: Pick<Workflow, 'state' | 'reducers'>): Values {
  const entries = Object.entries(state).flatMap(([field, schema]) => {
    const reducer = reducers[field];
    const value = schema.safeParse(undefined).data ?? (reducer && (reducer === 'append' ? [] : {}));
    return value === undefined ? [] : [[field, value]];
  });
  return Object.fromEntries(entries);
}

export const initialState = (workflow: Workflow<object>, record: RunRecord, settings: unknown): Values => ({
  ...defaultsOf(workflow),
  ...workflow.initial?.(record, settings),
});

export function applyUpdate<State extends object>(
  { reducers }: Pick<Workflow, 'reducers'>,
  state: State,
  update: Values,
): State {
  const changed = Object.entries(update).map(([field, value]) => {
    const reducer = reducers[field];
    return [field, reducer ? REDUCERS[reducer](Reflect.get(state, field), value) : value];
  });
  return { ...state, ...Object.fromEntries(changed) };
}

/** An update as its fields' schemas read it. A bad one is refused before it can enter a receipt. */
export function checkUpdate(step: string, schemas: Readonly<Record<string, z.ZodType>>, update: unknown): Values {
  if (typeof (update ?? {}) !== 'object' || Array.isArray(update)) {
    throw new InputError(`The ${step} step must return an object that holds the fields it writes.`);
  }
  const given = Object.entries(update ?? {}).filter(([, value]) => value !== undefined);
  const checked = given.map(([field, value]) => {
    const schema = Object.hasOwn(schemas, field) ? schemas[field] : undefined;
    if (!schema)
      throw new InputError(`The ${step} step may not write "${field}".${suggestion(field, Object.keys(schemas))}`);
    const { data, error } = schema.safeParse(value);
    if (error)
      throw new InputError(`The ${step} step wrote a "${field}" that does not fit:\n${z.prettifyError(error)}`);
    // A receipt is read through the schema again on every resume.
    if (canonical(schema.safeParse(data).data) !== canonical(data)) {
      throw new InputError(`The schema of "${field}" changes a value each time that it reads it. Do that in a step.`);
    }
    return [field, data];
  });
  return Object.fromEntries(checked);
}
