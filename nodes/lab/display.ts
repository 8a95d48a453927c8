import { join } from 'node:path';
import fs from 'fs-extra';
import colors from 'picocolors';
import type { Finished } from '../../runtime/journal/run.ts';
import { tableText, terminalLine } from '../../runtime/report/table.ts';
import { commandLine, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { caseName } from './record.ts';
import type { Summary } from './report/summary.ts';
import type { Brief } from './report/survey.ts';
import * as parts from './report/tables.ts';
import type { LabResult } from './result.ts';
import { REPORTS } from './stored.ts';

const MAX_CASES = 8;

/** What the compact report holds of a summary, and its cases. */
type Compact = Summary & { cases: Brief[] };

function showRun(summary: Compact): string {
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

export function showLab(
  { runId, dir, result, exitCode }: Finished<LabResult>,
  { json, out }: { out: string; json?: boolean | undefined },
): void {
  const reports = join(dir, REPORTS);
  // A target may have left a timer or a socket open, which could also set an exit code of its own.
  if (result.mode === 'target' || result.variants) {
    process.once('exit', () => {
      process.exitCode = exitCode;
    });
    const timer = setTimeout(() => process.stdout.write('', () => process.exit()), 1000).unref();
    process.once('beforeExit', () => clearTimeout(timer));
  }
  if (json) printJson({ ...result, reports });
  else explain(runId, result, reports, out);
}

function explain(runId: string, result: LabResult, reports: string, out: string): void {
  const compact: Compact = fs.readJsonSync(join(reports, 'compact.json'));
  print(`${showRun(compact)}\n\nOpen ${shortPath(join(reports, 'report.html'))}; the other reports are beside it.`);
  const again = ['lab', 'run', '--failed', runId, ...(result.spend.calls + result.spend.cached > 0 ? ['--live'] : [])];
  if (result.passed < result.total && !['role', 'calibration'].includes(result.mode))
    print(`To run only what did not pass: ${commandLine(again, out)}`);
}
