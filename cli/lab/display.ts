import colors from 'picocolors';
import { caseName } from '../../nodes/lab/record.ts';
import type { Summary } from '../../nodes/lab/report/summary.ts';
import type { Brief } from '../../nodes/lab/report/survey.ts';
import * as parts from '../../nodes/lab/report/tables.ts';
import { clip } from '../../runtime/text.ts';
import { plain } from '../terminal.ts';

const MAX_ROWS = 12;
const MAX_CASES = 8;

const oneLine = (text: string, width: number): string => clip(plain(text).replace(/\s+/g, ' '), width);

export function showTable({ title, head, rows }: parts.Table): string {
  const lines = [head, ...rows.slice(0, MAX_ROWS)].map((row) => row.map((cell) => oneLine(parts.cellText(cell), 90)));
  const widths = head.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  const [first = '', ...rest] = lines.map((line) =>
    `  ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd(),
  );
  const more = rows.length > MAX_ROWS ? [`  … and ${rows.length - MAX_ROWS} more`] : [];
  return [colors.bold(oneLine(title, 200)), colors.dim(first), ...rest, ...more].join('\n');
}

/** What the compact report holds of a summary, and its cases. */
export type Compact = Summary & { cases: Brief[] };

export function showRun(summary: Compact): string {
  const failing = summary.cases.filter(({ status }) => status !== 'passed');
  const cases = failing.slice(0, MAX_CASES).map((item) => {
    const problems = parts.problemsOf(item).slice(0, 3);
    return [
      `${colors.red(item.status)} ${oneLine(caseName(item), 200)}`,
      ...problems.map((line) => `  ${oneLine(line, 220)}`),
    ].join('\n');
  });
  const verdict = (parts.isGood(summary) ? colors.green : colors.red)(`${parts.headline(summary)}.`);
  const tables = [
    ...(summary.comparison ? parts.comparisonTables(summary.comparison) : parts.scoreTable(summary)),
    ...parts.judgeTables(summary),
    ...parts.unsteadyTable(summary),
  ];
  return [
    [...cases, ...(failing.length > cases.length ? [`… and ${failing.length - cases.length} more`] : [])].join('\n'),
    ...tables.map(showTable),
    [
      `${verdict} ${parts.countsLine(summary)}.`,
      ...parts.misses(summary).map((miss) => `  ${oneLine(miss, 200)}`),
      `${oneLine(parts.setupLine(summary), 400)}.`,
    ].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
