import type { StepContext } from '../../../runtime/journal/step.ts';
import { together } from '../../../runtime/workflow/together.ts';
import { applyWaivers } from '../../site/waivers.ts';
import { askLens } from '../lenses/ask.ts';
import type { Review, ReviewStep } from '../review.ts';
import { LENSES } from '../roles.ts';
import { isVerified, type Judgement, type Scan, targetDir } from '../state.ts';
import { describeFindings } from '../verdict.ts';

async function look(review: Review, context: StepContext, n: number, scan: Scan): Promise<Judgement> {
  const page = review.page(n);
  const seen = await review.withUrl(page, (url) =>
    together(LENSES.map((lens) => () => askLens(review, context, { lens, page, url, scan }))),
  );
  return {
    version: 1,
    lenses: seen.map(({ lens, summary }) => ({ lens, summary })),
    findings: seen.flatMap(({ findings }) => applyWaivers(findings, review.contextOf(page).waivers)),
  };
}

export const judge: ReviewStep = {
  iteration: ({ judged }) => judged + 1,
  async run({ judged }, context, review) {
    const n = judged + 1;
    const scan = review.scan(targetDir(n));
    if (isVerified(scan)) {
      const judgement = await look(review, context, n, scan);
      context.writeJson(`${targetDir(n)}/judgement.json`, judgement);
      context.say(`${review.target(n).target}, by ${LENSES.length} lenses: ${describeFindings(judgement.findings)}`);
    }
    return { judged: n };
  },
};
