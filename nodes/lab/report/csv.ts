import { stringify } from 'csv-stringify/sync';
import type { Summary } from './summary.ts';
import type { Row } from './survey.ts';
import { problemsOf } from './tables.ts';

/** The byte-order mark is for Excel, which would also run a cell that begins like a formula. */
export function casesCsv(summary: Summary, rows: readonly Row[]): string {
  const names = Object.keys(summary.scores);
  const lines = rows.map((row) => [
    ...[row.id, row.group, row.repeat, row.status, row.passType],
    ...names.map((name) => row.scores[name]),
    ...[problemsOf(row).join('\n'), row.input, row.output],
  ]);
  const head = ['id', 'group', 'repeat', 'status', 'passType', ...names, 'problems', 'input', 'output'];
  // Quoted always, so that a spreadsheet which splits on semicolons cannot start a new cell inside a text.
  return stringify([head, ...lines], { bom: true, escape_formulas: true, quoted_string: true });
}
