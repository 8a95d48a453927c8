import { Paused } from '../../../runtime/errors.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { bullets } from '../../../runtime/text.ts';
import { applyWaivers } from '../../site/waivers.ts';
import { askLens } from '../lenses/ask.ts';
import type { Review, ReviewStep } from '../review.ts';
import { LENSES } from '../roles.ts';
import { isVerified, type Judgement, type Scan, targetDir } from '../state.ts';
import { describeFindings } from '../verdict.ts';

/** Every lens runs to its end first, so that no paid answer is lost and all hand-offs wait at the same time. */
async function together<T>(asked: Promise<T>[]): Promise<T[]> {
  const stops = (await Promise.allSettled(asked)).flatMap((end) => (end.status === 'rejected' ? [end.reason] : []));
  const folders = stops.flatMap((stop) => (stop instanceof Paused && stop.details.folder) || []).map(String);
  if (folders.length > 1 && folders.length === stops.length) {
    throw new Paused(`${folders.length} lenses wait for reply.json:\n${bullets(stops.map(({ message }) => message))}`, {
      ...(stops[0] as Paused).details,
      folders,
    });
  }
  if (stops.length > 0) throw stops.find((stop) => !(stop instanceof Paused)) ?? stops[0];
  return Promise.all(asked);
}

async function look(review: Review, context: StepContext, n: number, scan: Scan): Promise<Judgement> {
  const page = review.page(n);
  const seen = await review.withUrl(page, (url) =>
    together(LENSES.map((lens) => askLens(review, context, { lens, page, url, scan }))),
  );
  return {
    version: 1,
    lenses: seen.map(({ lens, summary }) => ({ lens, summary })),
    findings: seen.flatMap(({ findings }) => applyWaivers(findings, review.contextOf(page).waivers)),
  };
}

export const judge: ReviewStep = (review) => ({
  iteration: ({ judged }) => judged + 1,
  async run({ judged }, context) {
    const n = judged + 1;
    const scan = review.scan(targetDir(n));
    if (isVerified(scan)) {
      const judgement = await look(review, context, n, scan);
      context.writeJson(`${targetDir(n)}/judgement.json`, judgement);
      context.say(`${review.target(n).target}, by ${LENSES.length} lenses: ${describeFindings(judgement.findings)}`);
    }
    return { judged: n };
  },
});
