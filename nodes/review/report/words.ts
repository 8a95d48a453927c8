import type { Table } from '../../../runtime/report/table.ts';
import { plural } from '../../../runtime/text.ts';
import { isOpen, type ReviewFinding } from '../state.ts';
import { describeFindings } from '../verdict.ts';
import type { Report, TargetResult } from './result.ts';

// What every report says in the same words.

const NO_JUDGEMENT =
  'No visual judgement was made: nothing has weighed hierarchy, composition, rhythm, template feel or states. --live has a model do that.';

export const FIX_LABEL = {
  'not-made': 'No fix was made',
  'not-confirmed': 'The fix was not confirmed',
  confirmed: 'A confirmed fix is ready',
  applied: 'The fix was applied',
};

export type Tone = 'good' | 'warn' | 'bad';

export function standingOf({ error, visual_status, verdict }: TargetResult): { label: string; tone: Tone } {
  if (error) return { label: 'Not reviewed', tone: 'bad' };
  if (visual_status === 'unverified') return { label: 'Hold, unverified', tone: 'bad' };
  if (verdict === 'hold') return { label: 'Hold', tone: 'bad' };
  return verdict === 'ready' ? { label: 'Ready', tone: 'good' } : { label: 'Ready with nits', tone: 'warn' };
}

export function headlineOf({ targets }: Report): { label: string; tone: Tone } {
  const standings = targets.map(standingOf);
  const [only, second] = standings;
  if (only && !second) return only;
  const tone = (['bad', 'warn'] as const).find((worst) => standings.some((each) => each.tone === worst)) ?? 'good';
  const ready = targets.filter(({ verdict }) => verdict !== 'hold').length;
  return { label: `${ready} of ${targets.length} pages ready`, tone };
}

/** Such as "2 on hold, 1 ready". */
export function tallyOf({ targets }: Report): string {
  const labels = targets.map((target) => standingOf(target).label.replace('Hold', 'on hold').replace(',', ' as'));
  return [...new Set(labels)]
    .map((label) => `${labels.filter((l) => l === label).length} ${label.toLowerCase()}`)
    .join(', ');
}

/** Why a run with held pages can pass, and a run's other limits. */
export function caveatsOf({ targets, exitCode, unvisited }: Report): string[] {
  const unjudged = targets.filter(({ error, visual_judgement }) => !error && visual_judgement === 'none');
  const unverified = `No visual judgement was made of ${plural(unjudged.length, 'unverified page')}.`;
  return [
    ...(unvisited
      ? [
          `The crawl stopped at ${plural(targets.length, 'page')}, and left out at least ${unvisited} more. --max-pages raises the limit.`,
        ]
      : []),
    ...(exitCode === 0 && targets.some(({ verdict }) => verdict === 'hold')
      ? ['The review passes, because the baseline holds every primary finding.']
      : []),
    ...(unjudged.length === 0
      ? []
      : [unjudged.some(({ visual_status }) => visual_status === 'verified') ? NO_JUDGEMENT : unverified]),
  ];
}

export const weightOf = (finding: ReviewFinding): 'primary' | 'advisory' | 'waived' =>
  isOpen(finding) ? finding.severity : 'waived';

/** The short facts beside a rule's name. */
export const tagsOf = ({ viewports, baseline, lens }: ReviewFinding): string[] => [
  ...(baseline ? [baseline === 'new' ? 'new' : 'in the baseline'] : []),
  viewports.join(' and ') || 'from source',
  ...(lens ? ['judged by a model'] : []),
];

export const sourceOf = ({ source }: ReviewFinding): string => (source ? `${source.file}:${source.line}` : '');

/** The first few of a list, and how many more there are. */
export const firstOf = (items: readonly string[], count: number): string =>
  items.slice(0, count).join(', ') + (items.length > count ? ` and ${items.length - count} more` : '');

export const alsoOn = ({ alsoOn }: ReviewFinding): string => (alsoOn ? `Also on ${firstOf(alsoOn, 5)}.` : '');

/** One line for each earlier page whose findings a page repeats. */
export function repeatsOf({ findings }: TargetResult): string[] {
  const firsts = new Set(findings.flatMap(({ sameAs }) => sameAs ?? []));
  return [...firsts].map(
    (first) => `As on ${first}: ${countRules(findings.filter(({ sameAs }) => sameAs === first))}.`,
  );
}

export const waiverOf = ({ waiver }: ReviewFinding): string =>
  waiver ? `Waived by ${waiver.authority}: ${waiver.reason}` : '';

export const skippedNote = ({ skipped }: TargetResult, shown: number): string[] =>
  skipped.length > 0 ? [`Offline, so these were not loaded: ${firstOf(skipped, shown)}`] : [];

/** Such as "contrast (4), overflow", the most frequent first. */
export function countRules(findings: readonly { rule: string }[]): string {
  const counts = new Map<string, number>();
  for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([rule, count]) => (count > 1 ? `${rule} (${count})` : rule))
    .join(', ');
}

export const overviewOf = ({ targets }: Report): Table => ({
  head: ['Page', 'Verdict', 'Findings'],
  rows: targets.map((result, index) => {
    const { label, tone } = standingOf(result);
    const findings = result.error ? 'see why below' : describeFindings(result.findings);
    return [{ text: result.target, href: `#page-${index + 1}` }, { text: label, tone }, findings];
  }),
});
