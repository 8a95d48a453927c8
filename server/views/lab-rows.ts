// A suite's outputs side by side: each row of its tests, with a cell for each variant.
import { asText } from '../../nodes/lab/report/survey.ts';
import { clip } from '../../runtime/text.ts';
import type { OpenRun } from './folder.ts';
import { type Entry, outputOf, recordsOf, scoredCases, setupOf } from './lab-cases.ts';
import { matcherFor, pageOf } from './paging.ts';

/** The case's own page has the rest. */
const MAX_SHOWN = 4000;

export async function rowsIn(run: OpenRun): Promise<Entry[][]> {
  const rows = new Map<string, Entry[]>();
  for (const cell of await scoredCases(run)) {
    const key = `${cell.repeat} ${cell.id}`;
    rows.set(key, [...(rows.get(key) ?? []), cell]);
  }
  return [...rows.values()];
}

const varies = (row: readonly Entry[], field: 'status' | 'said') => row.some((cell) => cell[field] !== row[0]?.[field]);

const FILTERS = {
  verdicts: (row: readonly Entry[]) => varies(row, 'status'),
  outputs: (row: readonly Entry[]) => varies(row, 'said'),
  failing: (row: readonly Entry[]) => row.some(({ status }) => status !== 'passed'),
};

export interface RowFilter {
  only?: keyof typeof FILTERS | undefined;
  search?: string | undefined;
  page?: number | undefined;
}

/** A test's variables, or its whole input under no name. */
export const variablesOf = (input: unknown): [string, string][] =>
  input && typeof input === 'object' && !Array.isArray(input)
    ? Object.entries(input).map(([name, value]) => [name, clip(asText(value), MAX_SHOWN)])
    : [['', clip(asText(input), MAX_SHOWN)]];

export async function rowsOf(run: OpenRun, { only, search, page }: RowFilter) {
  const variants = setupOf(run).variants ?? [];
  const matches = matcherFor(search);
  const all = (await rowsIn(run)).filter((row) => row.some(({ words }) => matches(words)));
  const { items, ...place } = pageOf(only ? all.filter(FILTERS[only]) : all, page);
  const entries = items.flat();
  const records = await recordsOf(run, entries);
  const cellOf = (entry: Entry | undefined) => {
    const record = entry && records[entries.indexOf(entry)];
    if (!entry || !record) return null;
    return {
      ...{ name: entry.name, status: entry.status, output: clip(outputOf(record), MAX_SHOWN) },
      problems: record.error ? [record.error.message] : record.failures.map(({ message }) => message),
      usd: record.cell?.usd ?? null,
      latencyMs: record.cell?.latencyMs ?? null,
    };
  };
  return {
    ...place,
    variants,
    counts: {
      all: all.length,
      verdicts: all.filter(FILTERS.verdicts).length,
      outputs: all.filter(FILTERS.outputs).length,
      failing: all.filter(FILTERS.failing).length,
    },
    items: items.map((row) => {
      const [first] = row as [Entry];
      return {
        name: first.repeat > 1 ? `${first.id} #${first.repeat}` : first.id,
        variables: variablesOf(records[entries.indexOf(first)]?.input),
        cells: variants.map(({ name }) => cellOf(row.find((cell) => cell.variant === name))),
      };
    }),
  };
}
