// The commands that only read stored reports.
import colors from 'picocolors';
import { type Comparison, compare } from '../../nodes/lab/compare.ts';
import { recompact } from '../../nodes/lab/report/compact.ts';
import { comparisonTables, deletions } from '../../nodes/lab/report/tables.ts';
import { promoteBaseline, readBaseline } from '../../nodes/lab/stored.ts';
import { EXIT } from '../../runtime/errors.ts';
import { tableText } from '../../runtime/report/table.ts';
import { quote } from '../../runtime/shell.ts';
import { plain, print, printError, printJson, shortPath } from '../../runtime/terminal.ts';
import type { CommonFlags } from '../options.ts';

function outcomeOf({ regressed, doubts }: Comparison) {
  if (doubts.length > 0) {
    const verdict = colors.yellow('These runs cannot be compared fairly. Resume or repeat them first.');
    return { exitCode: EXIT.fault, verdict };
  }
  if (regressed) return { exitCode: EXIT.notGoodEnough, verdict: colors.red('The second run is worse.') };
  return { exitCode: EXIT.ok, verdict: colors.green('No regression.') };
}

export function compareRuns(before: string, after: string, { out, json }: CommonFlags): void {
  const comparison = compare(readBaseline(before, out), readBaseline(after, out));
  const { exitCode, verdict } = outcomeOf(comparison);
  process.exitCode = exitCode;
  if (json) printJson(comparison);
  else print([...comparisonTables(comparison).map((table) => tableText(table)), verdict].join('\n\n'));
  for (const doubt of [...comparison.doubts, ...deletions(comparison)]) printError(plain(doubt));
}

export function promote(report: string, flags: CommonFlags & { to: string; force?: boolean }): void {
  const promoted = promoteBaseline(report, flags.out, flags.to, flags.force ?? false);
  if (flags.json) printJson(promoted);
  else print(`Wrote ${flags.to}. To hold later runs to it, add --baseline ${quote(flags.to)} to this run's command.`);
}

export function compact(report: string, { out, json, to }: CommonFlags & { to?: string }): void {
  const files = recompact(report, out, to);
  if (json) printJson({ files });
  else print(`Wrote ${files.map(shortPath).join(' and ')}.`);
}
