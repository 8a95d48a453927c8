import { crawlFrom, foundFile } from '../crawl.ts';
import type { ReviewStep } from '../review.ts';
import { scanTarget } from '../scan.ts';
import { targetDir } from '../state.ts';
import { describeFindings } from '../verdict.ts';

export const inspect: ReviewStep = {
  iteration: ({ inspected }) => inspected + 1,
  async run({ inspected, hasBrowser, found = 0 }, context, review) {
    const n = inspected + 1;
    const target = review.target(n);
    const scan = await scanTarget(review, context, { target, folder: targetDir(n), hasBrowser });
    context.say(`${target.target}: ${scan.error ? 'not reviewed' : describeFindings(scan.findings)}`);
    if (!review.plan.maxPages) return { inspected: n };

    const crawled = await crawlFrom(review, n, scan.links);
    context.writeJson(foundFile(n), crawled);
    return { inspected: n, found: found + crawled.targets.length };
  },
};
