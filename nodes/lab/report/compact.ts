// The short form of a report, for a review or for pasting into a chat.
import { dirname, join, resolve } from 'node:path';
import { toJson, writeAtomic } from '../../../runtime/files.ts';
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
export function recompact(named: string, out: string, folder = dirname(reportPath(named, out))): string[] {
  const report = readReport(named, out);
  const found = survey(report.cases);
  return Object.entries(compactFiles(summarise(report, found.rows, report.comparison), found)).map(([name, text]) => {
    const path = resolve(join(folder, name));
    writeAtomic(path, text);
    return path;
  });
}
