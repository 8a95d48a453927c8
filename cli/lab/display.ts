import colors from 'picocolors';
import { caseName } from '../../nodes/lab/record.ts';
import type { Summary } from '../../nodes/lab/report/summary.ts';
import type { Brief } from '../../nodes/lab/report/survey.ts';
import * as parts from '../../nodes/lab/report/tables.ts';
import { tableText, terminalLine } from '../../runtime/report/table.ts';

const MAX_CASES = 8;

/** What the compact report holds of a summary, and its cases. */
export type Compact = Summary & { cases: Brief[] };

export function showRun(summary: Compact): string {
  const failing = summary.cases.filter(({ status }) =>
    summary.calibration ? status === 'errored' : status !== 'passed',
  );
  const cases = failing.slice(0, MAX_CASES).map((item) => {
    const problems = parts.problemsOf(item).slice(0, 3);
    return [
      `${colors.red(item.status)} ${terminalLine(caseName(item), 200)}`,
      ...problems.map((line) => `  ${terminalLine(line, 220)}`),
    ].join('\n');
  });
  const verdict = (parts.isGood(summary) ? colors.green : colors.red)(`${parts.headline(summary)}.`);
  const tables = [
    ...(summary.comparison && !summary.variants && !summary.calibration ? [] : parts.scoreTable(summary)),
    ...parts.comparisonTables(summary.comparison),
    ...parts.judgeTables(summary),
    ...parts.unsteadyTable(summary),
  ];
  return [
    [...cases, ...(failing.length > cases.length ? [`… and ${failing.length - cases.length} more`] : [])].join('\n'),
    ...tables.map((table) => tableText(table, { maxRows: Math.max(12, summary.variants?.length ?? 0) })),
    [
      `${verdict} ${parts.countsLine(summary)}.`,
      ...parts.misses(summary).map((miss) => `  ${terminalLine(miss, 200)}`),
      `${terminalLine(parts.setupLine(summary), 400)}.`,
    ].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
