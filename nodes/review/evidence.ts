import type { Review } from './review.ts';
import { afterDir, blocks, Confirmation, isOpen, isVerified, Judgement, targetDir } from './state.ts';

const UNJUDGED: Judgement = { version: 1, lenses: [], findings: [] };

/** Whether the lenses, and later the confirmation, have anything to work on. */
export const wasSeen = (review: Review, n: number): boolean => isVerified(review.scan(targetDir(n)));

export const confirmationOf = (review: Review, n: number): Confirmation =>
  review.read(`${afterDir(n)}/confirmation.json`, Confirmation);

/** A target as it was before any fix: what was measured and what was judged, the blocking findings first. */
export function evidenceOf(review: Review, n: number) {
  const scan = review.scan(targetDir(n));
  const judged = review.plan.live && isVerified(scan);
  const { lenses, findings } = judged ? review.read(`${targetDir(n)}/judgement.json`, Judgement) : UNJUDGED;
  return { ...scan, lenses, findings: byWeight([...scan.findings, ...findings]) };
}
export type Evidence = ReturnType<typeof evidenceOf>;

/** A target on the fixed copy. Judged findings that were not resolved stay, without their marks on the old pictures. */
export function evidenceAfter(review: Review, n: number): Evidence {
  const { lenses, findings } = evidenceOf(review, n);
  const resolved = new Set(confirmationOf(review, n).resolved.map(({ signature }) => signature));
  const left = findings.filter(({ lens, signature }) => lens && !resolved.has(signature));
  const scan = review.scan(afterDir(n));
  return { ...scan, lenses, findings: byWeight([...scan.findings, ...left.map((f) => ({ ...f, boxes: [] }))]) };
}

function byWeight(findings: Judgement['findings']): Judgement['findings'] {
  const rank = (finding: (typeof findings)[number]) => (blocks(finding) ? 0 : isOpen(finding) ? 1 : 2);
  return findings.toSorted((a, b) => rank(a) - rank(b));
}
