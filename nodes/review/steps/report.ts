import fs from 'fs-extra';
import { writeAtomic } from '../../../runtime/files.ts';
import { assembleReport } from '../report/assemble.ts';
import { reportFor } from '../report/copies.ts';
import { reportHtml } from '../report/html.ts';
import { reportMarkdown } from '../report/markdown.ts';
import { REPORT_JSON, readReport } from '../report/result.ts';
import { reportSarif } from '../report/sarif.ts';
import type { Review, ReviewStep } from '../review.ts';
import type { Verdict } from '../verdict.ts';

export const report: ReviewStep = {
  run(_, context, review) {
    const assembled = assembleReport(review);
    context.writeJson(REPORT_JSON, assembled);
    context.write('report.md', reportMarkdown(assembled));
    context.writeJson('report.sarif', reportSarif(assembled, review.plan, review.targetsAfter()));
    context.write('report.html', reportHtml(assembled, review.run.dir));
    for (const path of review.plan.reportCopies) writeAtomic(path, fs.readFileSync(review.path(reportFor(path))));
    return {};
  },
};

/** For the terminal event and the list of runs: the worst verdict. */
export function resultOf(_: unknown, { run }: Review): { finalStatus: Verdict } {
  const { targets } = readReport(run.dir);
  const worst = (['hold', 'ready_with_nits'] as const).find((each) => targets.some(({ verdict }) => verdict === each));
  return { finalStatus: worst ?? 'ready' };
}
