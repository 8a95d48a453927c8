// The assertions that need no model.
import { inspect, isDeepStrictEqual } from 'node:util';
import { parse } from 'csv-parse/sync';
import { distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { parseJson } from '../../../runtime/json.ts';
import { dollars } from '../../../runtime/models/spend.ts';
import { clip } from '../../../runtime/text.ts';
import { misfitTo, objectsIn } from './json-checks.ts';

export interface Mark {
  pass: boolean;
  score: number;
  reason: string;
}

export interface Given {
  text: string;
  value: unknown;
  threshold: number | undefined;
  usd: number | null;
  latencyMs: number | null;
}

/** Whether the output does as `claim` says, which completes "Expected the output to …". */
type Check = (given: Given) => Finding | Promise<Finding>;
type Finding = { holds: boolean; claim: string; detail?: string | undefined };

const quoted = (value: unknown): string => clip(JSON.stringify(value), 200);

/** An empty text is in every output, so a variable that a row lacks would pass for a match. */
function textOf(value: unknown): string {
  if (typeof value === 'number' || (typeof value === 'string' && value)) return String(value);
  throw new Error(value ? 'Its value must be text.' : 'Its value is empty.');
}

function listOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.map(String);
  const options = { trim: true, relax_quotes: true, relax_column_count: true };
  return (parse(textOf(value).replaceAll('\\"', '""'), options) as string[][]).flat().filter(Boolean);
}

function containing(fold: (text: string) => string): [one: Check, any: Check, all: Check] {
  const missing = (text: string, parts: string[]) => parts.filter((part) => !fold(text).includes(fold(part)));
  return [
    ({ text, value }) => ({ holds: missing(text, [textOf(value)]).length === 0, claim: `contain ${quoted(value)}` }),
    ({ text, value }) => {
      const parts = listOf(value);
      return { holds: missing(text, parts).length < parts.length, claim: `contain one of ${quoted(parts)}` };
    },
    ({ text, value }) => {
      const lacking = missing(text, listOf(value));
      const detail = lacking.length > 0 ? `It lacks ${quoted(lacking)}.` : undefined;
      return { holds: !detail, claim: `contain all of ${quoted(listOf(value))}`, detail };
    },
  ];
}

const [contains, containsAny, containsAll] = containing((text) => text);
const [icontains, icontainsAny, icontainsAll] = containing((text) => text.toLowerCase());

async function fitting(values: unknown[], schema: unknown, claim: string): Promise<Finding> {
  const misfits = values.map(await misfitTo(schema));
  const holds = misfits.includes(undefined);
  return {
    holds,
    claim: schema ? `${claim} that fits the schema` : claim,
    detail: holds ? undefined : misfits[0] && `But ${misfits[0]}.`,
  };
}

function atMost(amount: number | null, limit = 0, verb: string, show: (amount: number) => string): Finding {
  if (amount === null) throw new Error(`What the call ${verb === 'cost' ? 'cost' : 'took'} is not known.`);
  return { holds: amount <= limit, claim: `${verb} at most ${show(limit)}`, detail: `It was ${show(amount)}.` };
}

export const CHECKS: Record<string, Check> = {
  equals: ({ text, value }) => ({
    holds: typeof value === 'object' ? isDeepStrictEqual(value, parseJson(text)) : String(value) === text,
    claim: `equal ${quoted(value)}`,
  }),
  ...{ contains, 'contains-any': containsAny, 'contains-all': containsAll },
  ...{ icontains, 'icontains-any': icontainsAny, 'icontains-all': icontainsAll },
  'starts-with': ({ text, value }) => ({ holds: text.startsWith(textOf(value)), claim: `start with ${quoted(value)}` }),
  regex: ({ text, value }) => ({ holds: new RegExp(textOf(value)).test(text), claim: `match /${value}/` }),
  'is-json': ({ text, value }) =>
    fitting(
      [parseJson(text)].filter((json) => json !== undefined),
      value,
      'be JSON',
    ),
  'contains-json': ({ text, value }) => fitting(objectsIn(text), value, 'contain JSON'),
  levenshtein({ text, value, threshold = 5 }) {
    const edits = distance(text, String(value));
    return {
      holds: edits <= threshold,
      claim: `be within ${threshold} edits of ${quoted(value)}`,
      detail: `It is ${edits} away.`,
    };
  },
  cost: ({ usd, threshold }) => atMost(usd, threshold, 'cost', dollars),
  latency: ({ latencyMs, threshold }) => atMost(latencyMs, threshold, 'take', (ms) => `${ms} ms`),
};

export async function check(type: string, not: boolean, given: Given): Promise<Mark> {
  const { holds, claim, detail } = await (CHECKS[type] as Check)(given);
  const pass = holds !== not;
  const expected = `Expected the output ${not ? 'not ' : ''}to ${claim}.`;
  return { pass, score: Number(pass), reason: pass ? '' : [expected, detail].filter(Boolean).join(' ') };
}

const Returned = z.object({ pass: z.boolean(), score: z.number().optional(), reason: z.string().optional() });

/** What a `javascript` assertion's code gave. A number or an object keeps its score under `not-`. */
export function markOfCode(result: unknown, not: boolean, threshold: number | undefined): Mark {
  const reason = `The code gave ${clip(inspect(result), 200)}.`;
  if (typeof result === 'boolean') return { pass: result !== not, score: Number(result !== not), reason };
  if (typeof result === 'number' && Number.isFinite(result))
    return { pass: (threshold === undefined ? result > 0 : result >= threshold) !== not, score: result, reason };
  const own = Returned.safeParse(result).data;
  if (!own)
    return {
      pass: false,
      score: 0,
      reason: `${reason} It must give true, false, a number or { pass, score, reason }.`,
    };
  return { pass: own.pass !== not, score: own.score ?? Number(own.pass), reason: own.reason ?? reason };
}
