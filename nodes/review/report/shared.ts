// A fault of a shared header or style sheet is on every page, and is told once.
import { isIncomplete } from '../../../browser/findings.ts';
import type { ReviewFinding } from '../state.ts';
import type { TargetResult } from './result.ts';

/** Their signature names a colour pair, a kind of element or an address. Other rules' may cover unrelated elements. */
const BY_SIGNATURE =
  /^(contrast|clipped-text|overlap|focus-visible|keyboard-unreachable|broken-resource|console-error|token-drift)$/;

const isSame = (first: ReviewFinding, later: ReviewFinding): boolean =>
  (['signature', 'severity', 'status', 'baseline'] as const).every((key) => first[key] === later[key]) &&
  (BY_SIGNATURE.test(later.rule) || later.places.every((place) => first.places.includes(place)));

/** Each page keeps its findings, since they decide its verdict. The first names the rest, and the rest name it. */
export function withSharedCauses(results: readonly TargetResult[]): TargetResult[] {
  const firsts: { target: string; finding: ReviewFinding }[] = [];
  return results.map(({ target, findings, ...rest }) => ({
    target,
    ...rest,
    findings: findings.map((own) => {
      if (own.lens || isIncomplete(own)) return own;
      const first = firsts.find(({ finding }) => isSame(finding, own));
      if (first) first.finding.alsoOn = [...(first.finding.alsoOn ?? []), target];
      const finding = { ...own, ...(first && { sameAs: first.target }) };
      if (!first) firsts.push({ target, finding });
      return finding;
    }),
  }));
}
