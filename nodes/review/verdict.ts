import { z } from 'zod';
import { EXIT } from '../../runtime/errors.ts';
import { blocks, isOpen, isVerified, type ReviewFinding, type Scan } from './state.ts';

export const Verdict = z.enum(['ready', 'ready_with_nits', 'hold']);
export type Verdict = z.infer<typeof Verdict>;

type Evidence = Pick<Scan, 'error' | 'captures' | 'findings'>;

/** A page that was not seen at both viewports is never called ready. */
export function verdictOf(scan: Evidence): Verdict {
  if (!isVerified(scan) || scan.findings.some(blocks)) return 'hold';
  return scan.findings.some(isOpen) ? 'ready_with_nits' : 'ready';
}

/** A baseline changes what fails the command, and not what the verdict says of the page. */
export const fails = (scan: Evidence): boolean =>
  !isVerified(scan) || scan.findings.some((finding) => blocks(finding) && finding.baseline !== 'known');

export function exitCodeOf(scans: readonly Evidence[]): number {
  if (scans.some(({ error }) => error !== null)) return EXIT.badInput;
  return scans.some(fails) ? EXIT.notGoodEnough : EXIT.ok;
}

export function describeFindings(findings: readonly ReviewFinding[]): string {
  const counts = {
    primary: findings.filter(blocks).length,
    advisory: findings.filter((finding) => isOpen(finding) && !blocks(finding)).length,
    waived: findings.filter((finding) => !isOpen(finding)).length,
  };
  const parts = Object.entries(counts).flatMap(([label, count]) => (count > 0 ? `${count} ${label}` : []));
  const fresh = findings.filter((finding) => isOpen(finding) && finding.baseline === 'new').length;
  const against = findings.some(({ baseline }) => baseline) ? `; ${fresh || 'none'} new since the baseline` : '';
  return findings.length === 0 ? 'no findings' : parts.join(', ') + against;
}
