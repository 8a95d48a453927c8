// A row of a table, or a flat record, as a test: its special columns begin with two underscores, and the rest are variables.
import type { Entry } from '../data/entry.ts';
import { spelt } from '../data/table.ts';
import { expectedIn } from './assertions.ts';
import { refuse } from './source.ts';

const SPECIAL =
  /^__(expected\d*|description|prefix|suffix|providerOutput|metric|threshold|metadata:.+|config:__expected\d*:threshold)$/;
const SPELLINGS = ['__description', '__prefix', '__suffix', '__providerOutput', '__metric', '__threshold'];

const columnOf = (name: string, variables: readonly string[]): string =>
  name.startsWith('__') ? spelt(name, SPELLINGS).replace(/^__expected[ _]?/i, '__expected') : spelt(name, variables);

/** A column that differs from one of `variables` only in case or spacing is that variable. */
export function testOfRow(row: Record<string, unknown>, at: Entry, variables: readonly string[]): Entry {
  const vars: [string, unknown][] = [];
  const special = new Map<string, string>();
  for (const [name, value] of Object.entries(row)) {
    const column = columnOf(name, variables);
    if (/^_expected\d*$/i.test(name)) refuse(at, `the column "${name}" needs two underscores to be an assertion.`);
    if (!name.startsWith('__')) vars.push([Object.hasOwn(row, column) ? name : column, value]);
    else if (!SPECIAL.test(column)) refuse(at, `the column "${name}" is not supported.`);
    else if (String(value ?? '').trim())
      special.set(column, typeof value === 'object' ? JSON.stringify(value) : String(value));
  }
  const number = (column: string) => {
    const text = special.get(column);
    if (text === undefined) return undefined;
    return Number.isFinite(Number(text))
      ? Number(text)
      : refuse(at, `${column} is "${text}". Write a number, such as 0.5.`);
  };
  const named = (prefix: string) => [...special].filter(([column]) => column.startsWith(prefix));
  const assert = named('__expected').map(([column, cell]) => {
    const assertion = expectedIn(cell.trim());
    const threshold = number(`__config:${column}:threshold`) ?? assertion.threshold;
    return { ...assertion, threshold, metric: special.get('__metric') };
  });
  const metadata = named('__metadata:').map(([column, cell]) => {
    const name = column.slice('__metadata:'.length);
    return name.endsWith('[]') ? [name.slice(0, -2), cell.split(',').map((item) => item.trim())] : [name, cell];
  });
  const value = {
    vars: Object.fromEntries(vars),
    assert,
    description: special.get('__description'),
    providerOutput: special.get('__providerOutput'),
    threshold: number('__threshold'),
    metadata: metadata.length > 0 ? Object.fromEntries(metadata) : undefined,
    options: { prefix: special.get('__prefix'), suffix: special.get('__suffix') },
  };
  return { value, where: () => at.where() };
}
