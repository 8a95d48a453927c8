import type { Review } from '../review.ts';
import { isVerified, Scan, targetDir } from '../state.ts';
import { verdictOf } from '../verdict.ts';

/** One target's line of the results. */
export function resultOf(review: Review, n: number) {
  const { target, page } = review.target(n);
  const { pageText: _text, version: _version, ...scan } = review.read(`${targetDir(n)}/scan.json`, Scan);
  return {
    target,
    page,
    visual_status: isVerified(scan) ? 'verified' : 'unverified',
    verdict: verdictOf(scan),
    ...scan,
  };
}
