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

/** A check stopped at its limit. The page may be sound, but it is not known to be. */
export const unfinished = (check: string, what: string): Defect => ({
  rule: 'check-incomplete',
  cause: check,
  severity: 'advisory',
  places: [],
  message: `The page is too large for the ${check} check to cover: ${what}.`,
  fix: 'Split the page, or review its parts on their own.',
});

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
    const known = merged.get(finding.signature) ?? finding;
    // The message must be that of a place which earns the severity.
    const [first, second] =
      known.severity === 'advisory' && finding.severity === 'primary' ? [finding, known] : [known, finding];
    const places = [...new Set([...first.places, ...second.places])];
    merged.set(finding.signature, {
      ...first,
      viewports: [...new Set([...known.viewports, ...finding.viewports])],
      selector: places[0] ?? null,
      places,
      ...(known !== finding && finding.boxes && { boxes: [...(known.boxes ?? []), ...finding.boxes] }),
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

/** The defects of the page at `url`, as findings that hold nothing of where it was served. */
export function findingsFrom(defects: readonly Defect[], url: string, viewports: string[]): Finding[] {
  const portable = (text: string) => withoutOrigin(text, url);
  return defects.map(({ cause, places, message, ...rest }) =>
    toFinding({ ...rest, cause: portable(cause), places: places.map(portable), message: portable(message) }, viewports),
  );
}
