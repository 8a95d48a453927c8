import { findBrowser, installHint } from '../../../browser/find.ts';
import { posixPath } from '../../../runtime/files.ts';
import type { ReviewStep } from '../review.ts';

export const probe: ReviewStep = {
  async run(_, context, review) {
    const { targets, cwd } = review.plan;
    const pages = targets.filter((target) => target.kind !== 'invalid');
    const roots = pages.map(({ page, kind, root }) => ({ page, kind, root: posixPath(cwd, root) || '.' }));
    context.writeJson('roots.json', { version: 1, pages: roots });

    // A browser that is found but does not start stops the run here, before anything is paid for.
    const version =
      pages.length > 0 && findBrowser(review.run.config.browser) ? (await review.browser()).version : null;
    context.writeJson('capabilities.json', { version: 1, browser: { available: version !== null, version } });
    if (pages.length > 0) context.say(version ?? `no browser, so source checks alone. To get one: ${installHint()}`);
    return { hasBrowser: version !== null };
  },
};
