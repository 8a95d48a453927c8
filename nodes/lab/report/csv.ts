import { stringify } from 'csv-stringify/sync';
import type { Summary } from './summary.ts';
import type { Row } from './survey.ts';
import { problemsOf } from './tables.ts';

const ROWS_AT_A_TIME = 200;

/** The byte-order mark is for Excel, which would also run a cell that begins like a formula. */
export function* casesCsv(summary: Summary, rows: readonly Row[]): Iterable<string> {
  const names = Object.keys(summary.scores);
  const cellsOf = (row: Row) => [
    ...[row.id, row.group, row.repeat, row.status, row.passType],
    ...names.map((name) => row.scores[name]),
    ...[problemsOf(row).join('\n'), row.input, row.output],
    ...(summary.variants ? [row.variant, row.usd, row.latencyMs] : []),
  ];
  // Quoted always, so that a spreadsheet which splits on semicolons cannot start a new cell inside a text.
  const options = { escape_formulas: true, quoted_string: true };
  const head = ['id', 'group', 'repeat', 'status', 'passType', ...names, 'problems', 'input', 'output'];
  if (summary.variants) head.push('variant', 'usd', 'latencyMs');
  yield stringify([head], { ...options, bom: true });
  for (let from = 0; from < rows.length; from += ROWS_AT_A_TIME)
    yield stringify(rows.slice(from, from + ROWS_AT_A_TIME).map(cellsOf), options);
}
