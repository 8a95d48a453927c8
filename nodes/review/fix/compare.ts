import { readFileSync } from 'node:fs';
import { compareTiles, drawDifference } from '../../../browser/difference.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { VIEWPORTS } from '../../site/viewports.ts';
import { isKnown } from '../baseline.ts';
import type { Review } from '../review.ts';
import { blocks, type Confirmation, isOpen, isVerified, type Scan } from '../state.ts';

/** Removing content silences any check. Placeholder text may go, but not this share of a page's words. */
const MAX_LOST_WORDS = 0.2;

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}+/gu));

function lostText(before: Scan, after: Scan): string[] {
  const [had, has] = [wordsOf(before.pageText), wordsOf(after.pageText)];
  const lost = [...had].filter((word) => !has.has(word)).length;
  return lost > had.size * MAX_LOST_WORDS ? [`The page lost ${lost} of its ${had.size} different words.`] : [];
}

/** What the checks say of a fix. A page that no longer renders has resolved nothing. */
export function compareScans(before: Scan, after: Scan): Omit<Confirmation, 'version' | 'pictures'> {
  const open = before.findings.filter(isOpen);
  if (!isVerified(after)) {
    const regressions = [after.error ?? 'The page no longer renders at both viewports.'];
    return { resolved: [], remaining: open, introduced: after.findings.filter(blocks), regressions };
  }
  const stays = ({ signature }: { signature: string }) => after.findings.some((f) => f.signature === signature);
  const introduced = after.findings.filter((finding) => isOpen(finding) && !isKnown(finding, before.findings));
  return {
    resolved: open.filter((finding) => !stays(finding)),
    remaining: open.filter(stays),
    introduced,
    regressions: [
      ...introduced
        .filter(blocks)
        .map(({ rule, message }) => `A primary finding is open that was not (${rule}): ${message}`),
      ...lostText(before, after),
    ],
  };
}

/** Draws the difference of each screen that changed. */
export function comparePictures(review: Review, context: StepContext, folder: string, scans: [Scan, Scan]) {
  return VIEWPORTS.flatMap(({ name: viewport }): Confirmation['pictures'] => {
    const [old = [], now = []] = scans.map(({ captures }) => captures.find((c) => c.viewport.name === viewport)?.tiles);
    return Array.from({ length: Math.max(old.length, now.length) }).flatMap((_, index) => {
      const [before = null, after = null] = [old[index], now[index]];
      const [a, b] = [before, after].map((path) => (path ? readFileSync(review.path(path)) : undefined));
      const { changedPixels } = compareTiles(a ? [a] : [], b ? [b] : []);
      if (changedPixels === 0) return [];
      const png = a && b && drawDifference(a, b);
      const difference = png ? context.write(`${folder}/${viewport}-${index + 1}-difference.png`, png) : null;
      return { viewport, screen: index + 1, changedPixels, before, after, difference };
    });
  });
}
