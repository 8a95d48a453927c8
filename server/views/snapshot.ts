import type { MeasuredViewport } from '../../browser/types.ts';
import { sourceOf, tagsOf, waiverOf, weightOf } from '../../nodes/review/report/words.ts';
import type { ReviewFinding } from '../../nodes/review/state.ts';

interface AnyScan {
  findings: readonly ReviewFinding[];
  captures: readonly { viewport: MeasuredViewport; tiles: string[] }[];
}

/** One look at one page, in the same shape whether the Studio or a review took it. */
export const snapshotOf = (label: string, { findings, captures }: AnyScan) => ({
  label,
  captures: captures.map(({ viewport: { name, width, height }, tiles }) => ({ viewport: name, width, height, tiles })),
  findings: findings.map((finding) => ({
    signature: finding.signature,
    rule: finding.rule,
    weight: weightOf(finding),
    message: finding.message,
    places: finding.places,
    tags: [...tagsOf(finding), sourceOf(finding)].filter(Boolean),
    fix: finding.fix ?? null,
    waiver: waiverOf(finding),
    boxes: finding.boxes ?? [],
  })),
});
