import { resumeReview, runReview } from '../../graphs/review.ts';
import type { ReviewOptions } from '../../nodes/review/plan.ts';
import { readReport } from '../../nodes/review/report/result.ts';
import { print, printJson } from '../../runtime/terminal.ts';
import { finish } from '../finish.ts';
import type { RunKind } from '../kinds.ts';
import type { RunFlags } from '../options.ts';
import { describeReport } from './display.ts';

export const reviewKind: RunKind = {
  resume: resumeReview,
  show({ runId, dir }, { json, out }) {
    const report = readReport(dir);
    if (!json) return print(describeReport(report, dir, out));
    for (const line of report.targets) printJson({ ...line, fix: report.fix, version: report.version, runId, dir });
  },
};

export function review(targets: string[], flags: RunFlags & Omit<ReviewOptions, 'targets'>): Promise<void> {
  return finish(flags, reviewKind, (options) => runReview({ ...flags, ...options, targets }));
}
