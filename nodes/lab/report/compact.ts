// The short form of a report, for a review or for pasting into a chat.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hashFile, toJson, writeAtomic } from '../../../runtime/files.ts';
import { sha256 } from '../../../runtime/hash.ts';
import { JOURNAL_FILE } from '../../../runtime/journal/journal.ts';
import { readReport, reportPath } from '../stored.ts';
import { dashboardMarkdown } from './markdown.ts';
import { type Summary, summarise } from './summary.ts';
import { type Survey, survey } from './survey.ts';

const TOP = 10;

export function compactFiles(summary: Summary, { rows, notable }: Survey): Record<string, string> {
  const { clusters, stages, ...rest } = summary;
  const compact = {
    ...rest,
    topFailures: clusters.slice(0, TOP),
    topFailureStages: stages.filter((row) => row.failures + row.errors > 0).sort((a, b) => b.failures - a.failures),
    recommendedImprovements: clusters.flatMap(({ advice }) => advice ?? []).slice(0, TOP),
    highSeverityFailures: rows.flatMap(({ name, failures }) =>
      failures.filter(({ severity }) => severity === 'high').map((failure) => ({ case: name, ...failure })),
    ),
    cases: notable,
  };
  return { 'compact.json': toJson(compact), 'dashboard.md': dashboardMarkdown(summary, notable) };
}

/** Makes the compact files again from a full report, beside it unless a folder is given. Returns their paths. */
export function recompact(named: string, out: string, folder?: string): string[] {
  const report = readReport(named, out);
  const found = survey(report.cases);
  const files = Object.entries(compactFiles(summarise(report, found.rows, report.comparison), found));
  const beside = dirname(reportPath(named, out));
  // A run vouches for its own copies, which an earlier release may have laid out in another way.
  const wouldAlterRun =
    existsSync(join(beside, '..', JOURNAL_FILE)) &&
    files.some(([name, text]) => ![null, sha256(text)].includes(hashFile(join(beside, name))));
  return files.map(([name, text]) => {
    const path = resolve(
      folder ?? (wouldAlterRun ? join(out, 'compact', basename(resolve(beside, '..'))) : beside),
      name,
    );
    writeAtomic(path, text);
    return path;
  });
}
