import type { z } from 'zod';
import { sha256 } from '../runtime/hash.ts';
import { Finding } from './types.ts';

/** Stands in a finding's `viewports` when none of them shows it. */
export const OTHER_WIDTHS = 'other widths';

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

/** What is compared of a finding from an earlier scan. */
export const Known = Finding.pick({
  signature: true,
  severity: true,
  status: true,
  viewports: true,
  places: true,
  widths: true,
});
export type Known = z.infer<typeof Known>;

/** Another machine's fonts move the end of a range by less than this. */
const WIDTH_SLACK = 60;

const spanOf = (widths: Known['widths'] = []): number => widths.reduce((sum, [from, to]) => sum + to - from, 0);

/**
 * Whether an earlier scan already had this finding, and had it no less badly. A finding gathers all places of
 * one cause, so it is new when it has spread. Places are counted, since any edit may change their selectors.
 */
export const isKnownIn = (earlier: readonly Known[], finding: Finding): boolean =>
  earlier.some(
    ({ signature, severity, status, viewports, places, widths }) =>
      signature === finding.signature &&
      (status === 'open' || finding.status === 'waived') &&
      (severity === 'primary' || finding.severity === 'advisory') &&
      finding.places.length <= places.length &&
      (!widths || spanOf(finding.widths) <= spanOf(widths) + WIDTH_SLACK) &&
      finding.viewports.every((viewport) => viewports.includes(viewport) || (viewport === OTHER_WIDTHS && widths)),
  );

/** These say that the page was not checked, so no waiver and no baseline excuses them. */
export const isIncomplete = ({ rule }: Pick<Finding, 'rule'>): boolean =>
  rule === 'page-load' || rule === 'check-failed';
