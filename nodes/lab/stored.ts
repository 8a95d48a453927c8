// Opens reports and baselines, by run id or by path.

import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { writeAtomic } from '../../runtime/files.ts';
import { existingRunDir } from '../../runtime/journal/store.ts';
import { unaltered } from '../../runtime/journal/vouched.ts';
import { readStored } from '../../runtime/stored.ts';
import { Comparison } from './compare.ts';
import { Baseline, CaseRecord, RunFacts } from './record.ts';

export const REPORTS = 'reports';
/** A JavaScript string cannot hold much more. */
export const MAX_REPORT_BYTES = 500_000_000;

const Report = RunFacts.extend({
  gate: z.object({ passed: z.boolean() }),
  comparison: Comparison.nullable(),
  cases: z.array(CaseRecord),
});
export type StoredReport = z.infer<typeof Report>;

export function reportPath(named: string, out: string): string {
  if (fs.existsSync(named) && fs.statSync(named).isFile()) return named;
  if (/[\\/]|\.json$/i.test(named) && !fs.existsSync(named)) throw new InputError(`There is no file ${named}.`);
  const dir = /[\\/]/.test(named) ? named : existingRunDir(out, named);
  const path = [join(dir, REPORTS, 'report.json'), join(dir, 'report.json')].find((file) => fs.existsSync(file));
  if (!path) throw new InputError(`${named} has no Lab report. If it is an unfinished Lab run, resume it first.`);
  return path;
}

export const readReport = (named: string, out: string): StoredReport =>
  readStored(unaltered(reportPath(named, out)), Report, 'full Lab report', MAX_REPORT_BYTES);

/** A full report will do as well. */
export const readBaseline = (named: string, out: string): Baseline =>
  readStored(unaltered(reportPath(named, out)), Baseline, 'Lab report or baseline', MAX_REPORT_BYTES);

/** A baseline holds scores and hashes but no pitch or output, a case to a line, so that it suits version control. */
export function promoteBaseline(named: string, out: string, path: string, force: boolean) {
  const report = readReport(named, out);
  if (!report.gate.passed && !force)
    throw new InputError(`Run ${report.runId} did not meet the gate. To make it the baseline anyway, add --force.`);
  const { cases, ...head } = Baseline.parse(report);
  const lines = cases.map((item) => JSON.stringify(item));
  writeAtomic(path, `${JSON.stringify(head).slice(0, -1)},"cases":[\n${lines.join(',\n')}\n]}\n`);
  return { runId: report.runId, cases: cases.length, path };
}
