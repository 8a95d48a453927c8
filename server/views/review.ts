// A review's pages: from its report once it has one, and until then from each page's scan.
import { Plan } from '../../nodes/review/plan.ts';
import { REPORT_JSON, Report } from '../../nodes/review/report/result.ts';
import { caveatsOf, FIX_LABEL, headlineOf, skippedNote, standingOf } from '../../nodes/review/report/words.ts';
import { blocks, Scan, targetDir } from '../../nodes/review/state.ts';
import { lruCache } from '../../runtime/memo.ts';
import { fileIn, hasFile, jsonIn } from './files.ts';
import { type OpenRun, stampOf } from './folder.ts';
import { snapshotOf } from './snapshot.ts';

const MAX_SKIPPED = 5;

const reports = lruCache<Report>(4);

const reportOf = (run: OpenRun): Report | undefined =>
  hasFile(run, REPORT_JSON)
    ? reports(stampOf(fileIn(run, REPORT_JSON)), () => jsonIn(run, REPORT_JSON, Report))
    : undefined;

const scanPath = (n: number) => `${targetDir(n)}/scan.json`;

/** Null for a run that was not started with a review's plan. */
export function reviewOf(run: OpenRun) {
  const plan = Plan.safeParse(run.start.options).data;
  if (!plan) return null;
  const report = reportOf(run);
  const targets = plan.targets.map(({ target }, index) => {
    const result = report?.targets[index];
    return {
      number: index + 1,
      target,
      scanned: result !== undefined || hasFile(run, scanPath(index + 1)),
      standing: result ? standingOf(result) : null,
      primary: result?.findings.filter(blocks).length ?? null,
    };
  });
  return {
    headline: report ? headlineOf(report) : null,
    caveats: report ? caveatsOf(report) : [],
    fix: report?.fix ? { ...report.fix, label: FIX_LABEL[report.fix.status] } : null,
    targets,
  };
}

export function targetOf(run: OpenRun, n: number) {
  const result = reportOf(run)?.targets[n - 1];
  const scan = result ?? jsonIn(run, scanPath(n), Scan);
  return {
    ...snapshotOf(`Page ${n}`, scan),
    error: scan.error,
    notes: [...scan.notes, ...(result ? skippedNote(result, MAX_SKIPPED) : [])],
    lenses: result?.lenses ?? [],
    changedScreens: result?.confirmation?.pictures ?? [],
  };
}
