import { runReview, review as workflow } from '../../graphs/review.ts';
import type { ReviewOptions } from '../../nodes/review/plan.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';

export function review(targets: string[], flags: RunFlags & Omit<ReviewOptions, 'targets'>): Promise<void> {
  return finish(flags, workflow, (options) => runReview({ ...flags, ...options, targets }));
}
