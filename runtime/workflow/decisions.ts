// Decision tables. A condition is a named predicate on a field, so a table is data that anyone can replay.
import { z } from 'zod';
import { canonical } from '../hash.ts';

const Literal = z.union([z.string(), z.number(), z.boolean(), z.null()]);
type Literal = z.infer<typeof Literal>;

const bounds = { atLeast: z.number(), atMost: z.number(), over: z.number(), under: z.number() };
const Bounds = z.strictObject(bounds).partial();
type Bounds = z.infer<typeof Bounds>;

interface Predicates extends Bounds {
  not?: Literal | undefined;
  oneOf?: Literal[] | undefined;
  /** A part of a text, in any letter case, or an item of a list. */
  contains?: Literal | undefined;
  empty?: boolean | undefined;
  /** Of a list's items, and of its length. */
  all?: Condition | undefined;
  any?: Condition | undefined;
  count?: Condition | undefined;
}
/** A bare value must equal the field. */
export type Condition = Literal | Predicates;

const isFilled = (value: object) => Object.keys(value).length > 0;

export const PREDICATES = [...Object.keys(bounds), 'not', 'oneOf', 'contains', 'empty', 'all', 'any', 'count'];

const Condition: z.ZodType<Condition> = z.lazy(() =>
  z.union(
    [
      Literal,
      z
        .strictObject({
          ...bounds,
          not: Literal,
          oneOf: z.array(Literal),
          contains: Literal,
          empty: z.boolean(),
          all: Condition,
          any: Condition,
          count: Condition,
        })
        .partial()
        .refine(isFilled, 'names no condition'),
    ],
    `must be a value, or a map of ${PREDICATES.join(', ')}`,
  ),
);

/** How often each step has run. A bare number means at least that often. */
const Visits = z.record(z.string(), z.union([z.int().min(1), Bounds.refine(isFilled, 'names no condition')]));
type Visits = z.infer<typeof Visits>;

export interface DecisionRow<Field extends string = string> {
  id: string;
  when?: ({ [F in Field]?: Condition | Visits } & { visits?: Visits | undefined }) | undefined;
  next: string;
}

export const DecisionRows = z
  .array(
    z.strictObject({
      id: z.string().min(1),
      when: z.object({ visits: Visits.optional() }).catchall(Condition).optional(),
      next: z.string(),
    }),
  )
  .min(1);

export function conditionsOf({ when = {} }: DecisionRow) {
  const { visits = {}, ...fields } = when;
  const limits = Object.entries(visits).map(([step, limit]): [string, Bounds] => [
    step,
    typeof limit === 'number' ? { atLeast: limit } : limit,
  ]);
  return { fields: Object.entries(fields) as [string, Condition][], visits: limits };
}

function meets(value: unknown, condition: Condition): boolean {
  if (condition === null || typeof condition !== 'object') return (value ?? null) === condition;
  const { atLeast, atMost, over, under, not, oneOf, contains, empty, all, any, count } = condition;
  // A field that has not been written yet meets no bound.
  const number = typeof value === 'number' ? value : Number.NaN;
  const items: unknown[] = Array.isArray(value) ? value : [];
  const text = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return [
    atLeast === undefined || number >= atLeast,
    atMost === undefined || number <= atMost,
    over === undefined || number > over,
    under === undefined || number < under,
    not === undefined || !meets(value, not),
    oneOf === undefined || oneOf.some((choice) => meets(value, choice)),
    contains === undefined || (text?.includes(String(contains).toLowerCase()) ?? items.includes(contains)),
    empty === undefined || empty === (Array.isArray(value) ? items.length === 0 : (text ?? value ?? '') === ''),
    // A grader that marked nothing has passed nothing.
    all === undefined || (items.length > 0 && items.every((item) => meets(item, all))),
    any === undefined || items.some((item) => meets(item, any)),
    count === undefined || meets(items.length, count),
  ].every(Boolean);
}

/** The first row that holds. Loading has made sure that the last one always does. */
export function decide(
  rows: readonly DecisionRow[],
  state: Record<string, unknown>,
  visits: ReadonlyMap<string, number>,
) {
  const index = rows.findIndex((row) => {
    const conditions = conditionsOf(row);
    return (
      conditions.fields.every(([field, condition]) => meets(state[field], condition)) &&
      conditions.visits.every(([step, limit]) => meets(visits.get(step) ?? 0, limit))
    );
  });
  return { ...(rows[index] as DecisionRow), row: index + 1 };
}

const WORDS: Record<string, string> = {
  atLeast: 'is at least',
  atMost: 'is at most',
  over: 'is over',
  under: 'is under',
  not: 'is not',
  oneOf: 'is one of',
  contains: 'contains',
  all: 'has only items of which each',
  any: 'has an item that',
  count: 'has a length that',
};

function wordsFor(condition: Condition): string {
  if (condition === null || typeof condition !== 'object') return `is ${canonical(condition)}`;
  const one = ([name, given]: [string, Condition]) => {
    if (name === 'empty') return given ? 'is empty' : 'is not empty';
    return `${WORDS[name]} ${['all', 'any', 'count'].includes(name) ? wordsFor(given) : canonical(given)}`;
  };
  return Object.entries(condition).map(one).join(' and ');
}

/** Such as "score is at least 7". */
export function describeRow(row: DecisionRow): string {
  const { fields, visits } = conditionsOf(row);
  const all = [
    ...fields.map(([field, condition]) => `${field} ${wordsFor(condition)}`),
    ...visits.map(([step, limit]) => `the number of visits to ${step} ${wordsFor(limit)}`),
  ];
  return all.join(', and ') || 'no earlier row holds';
}
