import { z } from 'zod';
import { isIncomplete, isKnownIn, Known } from '../../browser/findings.ts';
import type { Finding } from '../../browser/types.ts';
import { InputError } from '../../runtime/errors.ts';
import { unaltered } from '../../runtime/journal/vouched.ts';
import { readText } from '../../runtime/text.ts';
import type { ReviewFinding } from './state.ts';

/** The run's own copy of its baseline. */
export const BASELINE = 'baseline.json';

const MAX_BYTES = 200_000_000;

const KnownPage = z.object({ target: z.string(), page: z.string(), findings: z.array(Known) });

/** The part of a report that a baseline needs. */
export const Baseline = z.object({ version: z.literal(1), targets: z.array(KnownPage) });
export type Baseline = z.infer<typeof Baseline>;

/** One JSON document, or one to a line. */
function documentsIn(text: string, path: string): unknown[] {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return text.split('\n').flatMap((line, index) => {
      try {
        return line.trim() ? [JSON.parse(line)] : [];
      } catch {
        throw new InputError(`The baseline ${path} is neither one JSON document nor JSON lines (line ${index + 1}).`);
      }
    });
  }
}

/** Takes a report.json, or the saved output of `review --json`. */
export function readBaseline(path: string): Baseline {
  const documents = documentsIn(readText(unaltered(path), MAX_BYTES), path);
  const notOne = (why: string) =>
    new InputError(`${path} is not a baseline: ${why}\nMake one with: review TARGET --report ${path}`);
  if (documents.length === 0) throw notOne('it is empty.');
  const targets = documents.flatMap((document) => {
    const head = z.looseObject({ version: z.int() }).safeParse(document).data;
    if (!head) throw notOne('it is not a report of "review".');
    if (head.version > 1) throw new InputError(`${path} has format ${head.version}. Upgrade Stagecraft to read it.`);
    const parsed = Baseline.safeParse('targets' in head ? head : { version: head.version, targets: [head] });
    if (parsed.success) return parsed.data.targets;
    const [issue] = parsed.error.issues;
    throw notOne(`at ${issue?.path.join('.')}: ${issue?.message}.`);
  });
  return { version: 1, targets };
}

export const isKnown = (finding: Finding, earlier: readonly Known[]): boolean =>
  !isIncomplete(finding) && isKnownIn(earlier, finding);

function routeOf(page: string): string {
  const url = URL.parse(page);
  return url ? url.pathname + url.search + url.hash : page;
}

/** By name, or else by route alone, as each preview of a site has a host of its own. */
function entryFor({ targets }: Baseline, { target, page }: { target: string; page: string }) {
  const samePage = targets.filter((entry) => entry.page === page);
  const sameRoute = targets.filter((entry) => routeOf(entry.page) === routeOf(page));
  return (
    samePage.find((entry) => entry.target === target) ??
    samePage[0] ??
    (sameRoute.length === 1 ? sameRoute[0] : undefined)
  );
}

export function againstBaseline(
  baseline: Baseline,
  named: { target: string; page: string },
  findings: readonly ReviewFinding[],
): { findings: ReviewFinding[]; notes: string[] } {
  const entry = entryFor(baseline, named);
  const earlier = entry?.findings ?? [];
  const gone = earlier.filter(({ signature }) => !findings.some((finding) => finding.signature === signature)).length;
  return {
    findings: findings.map((finding) => ({ ...finding, baseline: isKnown(finding, earlier) ? 'known' : 'new' })),
    notes: [
      ...(entry ? [] : ['The baseline does not hold this page, so every finding is new.']),
      ...(gone > 0 ? [`Not found this time: ${gone} of the baseline's findings. A new baseline keeps them out.`] : []),
    ],
  };
}
