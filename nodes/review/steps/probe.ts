import { findBrowser, installHint } from '../../../browser/find.ts';
import type { ReviewStep } from '../review.ts';

export const probe: ReviewStep = (review) => ({
  async run(_, context) {
    const isNeeded = review.plan.targets.some(({ kind }) => kind !== 'invalid');
    const version = isNeeded && findBrowser(review.run.config.browser) ? (await review.browser()).version : null;
    context.writeJson('capabilities.json', { version: 1, browser: { available: version !== null, version } });
    if (isNeeded) context.say(version ?? `no browser, so source checks alone. To get one: ${installHint()}`);
    return { hasBrowser: version !== null };
  },
});
