import { sha256 } from '../runtime/hash.ts';
import type { Finding } from './types.ts';

/** What a check reports. Defects with the same rule and cause become one finding. */
export interface Defect extends Pick<Finding, 'measured' | 'fix' | 'detector'> {
  rule: string;
  /** Tells this defect from others of its rule, and stays the same from scan to scan. */
  cause: string;
  severity: Finding['severity'];
  places: string[];
  message: string;
}

export function toFinding({ rule, cause, severity, places, ...told }: Defect, viewports: string[]): Finding {
  const signature = `${rule}:${sha256(cause).slice(0, 12)}`;
  return {
    signature,
    rule,
    severity,
    status: 'open',
    viewports,
    selector: places[0] ?? null,
    places,
    detector: 'stagecraft',
    ...told,
  };
}

/** One finding per signature, primary ones first, in an order that does not depend on timing. */
export function mergeFindings(findings: readonly Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings) {
    const first = merged.get(finding.signature) ?? finding;
    const places = [...new Set([...first.places, ...finding.places])];
    merged.set(finding.signature, {
      ...first,
      severity: finding.severity === 'primary' ? 'primary' : first.severity,
      viewports: [...new Set([...first.viewports, ...finding.viewports])],
      selector: places[0] ?? null,
      places,
    });
  }
  const rank = (finding: Finding) => `${finding.severity === 'primary' ? 0 : 1} ${finding.signature}`;
  return [...merged.values()].sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** Addresses on the page's own origin become relative, and no local port is left: both change from run to run. */
export const withoutOrigin = (text: string, origin: string): string =>
  text
    .replace(/\b(?:https?|wss?):\/\/([\w.:[\]-]*[\w\]])(\/?)/g, (whole, host: string, slash: string) => {
      if (host !== new URL(origin).host) return whole;
      return slash ? '\0' : 'this site';
    })
    .replace(/\0(?![\w.%@~-])/g, 'index.html')
    .replace(/\0/g, '')
    .replace(/(localhost|127\.0\.0\.1|\[::1\]):\d+/g, '$1');
