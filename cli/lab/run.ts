import { Console } from 'node:console';
import { join } from 'node:path';
import fs from 'fs-extra';
import { estimateLab, mergeLab, rescoreLab, resumeLab, runLab } from '../../graphs/lab.ts';
import type { LabOptions } from '../../nodes/lab/options.ts';
import type { LabResult } from '../../nodes/lab/result.ts';
import { REPORTS } from '../../nodes/lab/stored.ts';
import type { Finished, RunOptions } from '../../runtime/journal/run.ts';
import { dollars } from '../../runtime/models/spend.ts';
import { tableText } from '../../runtime/report/table.ts';
import { commandLine, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import type { RunKind } from '../kinds.ts';
import type { CommonFlags, RunFlags } from '../options.ts';
import { supervise } from '../supervise.ts';
import { type Compact, showRun } from './display.ts';

export type LabFlags = RunFlags &
  Omit<LabOptions, 'groups' | 'cases'> & { group?: string[]; case?: string[]; dryRun?: boolean };

function show({ runId, dir, result, exitCode }: Finished<LabResult>, { json, out }: CommonFlags): void {
  const reports = join(dir, REPORTS);
  // A target may have left a timer or a socket open, which could also set an exit code of its own.
  if (result.mode === 'target' || result.variants) {
    process.once('exit', () => {
      process.exitCode = exitCode;
    });
    setTimeout(() => process.stdout.write('', () => process.exit()), 1000).unref();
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

/** A target's own logging must not get into the results on stdout. */
function keepStdoutForResults(): void {
  globalThis.console = new Console(process.stderr);
}

/** For `resume`. */
export const labKind: RunKind<LabResult> = {
  resume(run) {
    keepStdoutForResults();
    return resumeLab(run);
  },
  show,
};

const price = (usd: number | null) => (usd === null ? 'unknown' : dollars(usd));

async function dryRun(flags: LabFlags, options: LabOptions): Promise<void> {
  const estimate = await supervise(flags, (given) => estimateLab({ ...options, ...given }));
  if (flags.json) return printJson(estimate);
  const { mode, total, calls, usd, ceilingUsd, stages } = estimate;
  if (mode === 'free') return print(`${plural(total, 'case')}. No model would be called.`);
  if (mode === 'target')
    return print(`${plural(total, 'case')}. What a target asks is known only once it runs; --max-usd caps it.`);
  const rows = Object.entries(stages).map(([name, row]) => [
    name,
    row.model,
    row.calls,
    row.cached,
    row.tokens,
    price(row.usd),
  ]);
  print(tableText({ title: 'Estimate', head: ['Wave', 'Model', 'Calls', 'Reused', 'Tokens', 'Cost'], rows }));
  const isBrain = mode === 'live' || mode === 'batch';
  print(
    `\n${plural(total, 'case')} would make ${isBrain || !calls ? '' : 'at most '}${plural(calls ?? 0, 'call')}. Nothing was sent.`,
  );
  print(
    `Cost: ${price(usd)} ${isBrain ? '' : 'for short replies, '}without reasoning tokens; ${price(ceilingUsd)} if every reply ran to maxOutputTokens.`,
  );
}

export function run({ group, case: cases, ...flags }: LabFlags): Promise<void> {
  keepStdoutForResults();
  const options = { ...flags, groups: group, cases };
  return flags.dryRun ? dryRun(flags, options) : finish(flags, labKind, (given) => runLab({ ...options, ...given }));
}

export const merge = (reports: readonly string[], flags: LabFlags): Promise<void> =>
  finish(flags, labKind, (given) => mergeLab(reports, { ...flags, ...given }));

export function rescore(report: string, flags: LabFlags): Promise<void> {
  keepStdoutForResults();
  return finish(flags, labKind, (given: RunOptions) => rescoreLab(report, { ...flags, ...given }));
}
