import type { Defect } from '../../../browser/findings.ts';
import { clip } from '../../../runtime/text.ts';
import { type Claim, findClaims, linesOf } from './find.ts';
import { TextRecord } from './record.ts';
import { KIND_NAMES, RETIRES, SAMPLE, SELLS } from './words.ts';

export interface Evidence {
  page: string;
  /** The page as it was before an overhaul. */
  baseline?: string | undefined;
  /** What the user has said for this job, which can retire a claim. */
  brief: string;
  /** The brief and the documents that go with it. */
  sources: readonly string[];
  /** The project's files. Asked for only when a claim is in doubt. */
  moreSources(): readonly string[];
  /** On a working screen most figures are data, and say nothing about the product. */
  isOperate: boolean;
}

/** Of each rule. The next scan names any that are left. */
const MAX_DEFECTS = 30;
const ASSUMED = /^\W*(?:assum(?:ption|ed)|unproven|unverified)\b|[([]assum(?:ption|ed)\b/i;

/** A line or a section that is marked as an assumption proves nothing. */
function withoutAssumptions(text: string): string {
  let isAssumed = false;
  const kept = text.split('\n').filter((line) => {
    if (/^#+ /.test(line)) isAssumed = /assumption/i.test(line);
    return !isAssumed && !ASSUMED.test(line);
  });
  return kept.join('\n');
}

const isData = ({ kind, line, isUnquoted }: Claim) =>
  kind === 'testimonial' ? Boolean(isUnquoted) : ['price', 'statistic'].includes(kind) && !SELLS.test(line);

function told({ kind, text, line, speaker }: Claim): string {
  if (kind === 'testimonial') return `testimonial "${clip(text, 200)}"${speaker ? ` from ${speaker}` : ''}`;
  return `${kind} "${text}"${line === text ? '' : ` (in "${clip(line, 140)}")`}`;
}

const fixFor = (claim: Claim) =>
  claim.kind === 'price' && isData(claim)
    ? 'Remove it, or use what a source says. If it is a sum in a demonstration, put a short heading just before its figures, such as "Example receipt".'
    : 'Remove it, or use what a source says.';

function unsourced({ page, baseline = '', sources, moreSources, isOperate }: Evidence): Defect[] {
  const near = new TextRecord([...sources.map(withoutAssumptions), linesOf(baseline).join('\n'), baseline]);
  const hasSampleData = isOperate && page.split('\n').some((line) => SAMPLE.test(line));
  const doubted = findClaims(page).filter(
    (claim) =>
      !claim.isSample && !(hasSampleData && isData(claim)) && !near.supports(claim) && !near.totals(claim, page),
  );
  if (doubted.length === 0) return [];
  const far = new TextRecord(moreSources().map(withoutAssumptions));
  return doubted
    .filter((claim) => !far.supports(claim))
    .map((claim) => {
      const mayBeData = isOperate && isData(claim);
      return {
        rule: 'unsourced-claim',
        cause: `${claim.kind} ${claim.text}`,
        severity: mayBeData ? 'advisory' : 'primary',
        places: [],
        message: `No source holds the ${told(claim)}.`,
        fix: mayBeData ? 'If it is sample data, say so on the page.' : fixFor(claim),
      };
    });
}

function lost({ page, baseline = '', brief, isOperate }: Evidence): Defect[] {
  const now = new TextRecord([linesOf(page).join('\n'), page]);
  // "Drop the carousel, but keep the prices" retires nothing but the carousel.
  const clauses = brief.split(/(?<=[.!?;])\s+|\n|\b(?=but\b|keep\b|preserve\b)/i);
  const retiring = clauses.filter((clause) => RETIRES.test(clause));
  const retired = new TextRecord(retiring);
  const isRetired = (claim: Claim) =>
    retired.repeats(claim) ||
    retiring.some((clause) => KIND_NAMES[claim.kind].test(clause) || (claim.speaker && clause.includes(claim.speaker)));
  return findClaims(baseline)
    .filter((claim) => !claim.isSample && !now.repeats(claim) && !isRetired(claim))
    .map((claim) => ({
      rule: 'lost-claim',
      cause: `${claim.kind} ${claim.text}`,
      severity: isOperate && isData(claim) ? 'advisory' : 'primary',
      places: [],
      message: `The original page had the ${told(claim)}, and this one does not.`,
      fix: 'Show it on the page as it first loads.',
    }));
}

/** Claims on a page that no source holds, and claims of its baseline that it has dropped. */
export const claimDefects = (evidence: Evidence): Defect[] =>
  [unsourced(evidence), lost(evidence)].flatMap((defects) =>
    defects.sort((a, b) => Number(b.severity === 'primary') - Number(a.severity === 'primary')).slice(0, MAX_DEFECTS),
  );
