// How well a judge agrees with labels.
import { groupBy } from '../../../runtime/lists.ts';
import { type Table, table } from '../../../runtime/report/table.ts';
import { bootstrap, type Interval, kappa, ranksOf, spearman, wilson } from '../../../runtime/statistics.ts';
import { clip } from '../../../runtime/text.ts';
import { mean } from '../verdict.ts';
import { isOfPair, type Judged, type Label } from './schema.ts';

const MAX_WORST = 10;

const MEASURES = {
  agreement: 'Same verdict as the label',
  kappa: "Cohen's kappa",
  falsePasses: 'Passed, of those labelled fail',
  falseFails: 'Failed, of those labelled pass',
  spearman: "Spearman's rank correlation",
  pairAgreement: 'Same winner as the label, in both orders',
  pairKappa: "Cohen's kappa, on pairs",
  flips: 'Changed its choice when the order changed',
  firstWins: 'Chose the one shown first (50% is unbiased)',
};
type Name = keyof typeof MEASURES;

/** These are 0 for a judge that guesses, and 1 for one that always agrees. The others are shares. */
export const BEYOND_CHANCE: readonly Name[] = ['kappa', 'spearman', 'pairKappa'];

export interface Opinion {
  id: string;
  label: Label;
  judged: Judged;
}

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

function measure(name: Name, count: number, value: number, interval: Interval | null) {
  const isKnown = Number.isFinite(value);
  return count === 0
    ? []
    : [{ name, count, value: isKnown ? rounded(value) : null, interval: (isKnown && interval?.map(rounded)) || null }];
}

/** The repeats of an item are one item, here and in every interval. */
const itemsOf = (opinions: readonly Opinion[]) => groupBy(opinions, ({ id }) => id).map(([, own]) => own);

function share(name: Name, opinions: readonly Opinion[], holds: (opinion: Opinion) => boolean) {
  const items = itemsOf(opinions);
  const value = mean(items.map((own) => mean(own.map((opinion) => Number(holds(opinion)))))) ?? 0;
  return measure(name, items.length, value, wilson(value, items.length));
}

function statistic<T>(name: Name, items: readonly T[], of: (sample: readonly T[]) => number) {
  return measure(name, items.length, of(items), bootstrap(items, of));
}

const agrees = ({ label, judged }: Opinion): boolean => label === judged.label;
const kappaOf = (items: readonly Opinion[][]) => kappa(items.flat().map(({ label, judged }) => [label, judged.label]));
const firstWins = ({ judged: { picks = [] } }: Opinion): number =>
  (Number(picks[0] === 'a') + Number(picks[1] === 'b')) / 2;

/** `gap` runs from 0, where the judge agrees, to 1, where it could not be further off. */
function worstOf(
  verdicts: readonly Opinion[],
  scored: readonly (readonly [number, number, Opinion])[],
  pairs: readonly Opinion[],
) {
  const [byLabel = [], byJudge = []] = [0, 1].map((side) => ranksOf(scored.map((item) => item[side] as number)));
  const place = (rank = 0) => `rank ${scored.length + 1 - rank} of ${scored.length}`;
  const all = [
    ...verdicts
      .filter((own) => !agrees(own))
      .map(({ id, label, judged }) => ({
        ...{ id, label: `${label}`, judged: `${judged.label} (${judged.score})`, reason: judged.reason },
        gap: Math.max(0.01, Math.abs(Number(label === 'pass') - (judged.score ?? 0))),
      })),
    ...scored.map(([label, score, { id, judged }], at) => ({
      ...{
        id,
        label: `${label}, ${place(byLabel[at])}`,
        judged: `${rounded(score)}, ${place(byJudge[at])}`,
        reason: judged.reason,
      },
      gap: Math.abs((byLabel[at] ?? 0) - (byJudge[at] ?? 0)) / scored.length,
    })),
    ...pairs
      .filter((own) => !agrees(own))
      .map((own) => ({
        ...{ id: own.id, label: `${own.label}`, reason: own.judged.reason },
        judged:
          own.judged.label === 'tie' ? `whichever came ${firstWins(own) ? 'first' : 'second'}` : `${own.judged.label}`,
        gap: own.judged.label === 'tie' || own.label === 'tie' ? 0.5 : 1,
      })),
  ];
  const sorted = all.filter(({ gap }) => gap > 0).sort((a, b) => b.gap - a.gap);
  return groupBy(sorted, ({ id }) => id)
    .slice(0, MAX_WORST)
    .flatMap(([, own]) => own.slice(0, 1));
}

export function calibrationOf(opinions: readonly Opinion[]) {
  const verdicts = opinions.filter(({ label }) => label === 'pass' || label === 'fail');
  const pairs = opinions.filter(({ label }) => isOfPair(label));
  const scored = itemsOf(opinions.filter(({ label }) => typeof label === 'number')).map(
    (own) => [Number(own[0]?.label), mean(own.map(({ judged }) => judged.score)) ?? 0, own[0] as Opinion] as const,
  );
  const labelled = (label: Label) => verdicts.filter((own) => own.label === label);
  return {
    measures: [
      ...statistic('kappa', itemsOf(verdicts), kappaOf),
      ...share('agreement', verdicts, agrees),
      ...share('falsePasses', labelled('fail'), (own) => !agrees(own)),
      ...share('falseFails', labelled('pass'), (own) => !agrees(own)),
      ...statistic('spearman', scored, (sample) =>
        spearman(
          sample.map(([label]) => label),
          sample.map(([, score]) => score),
        ),
      ),
      ...statistic('pairKappa', itemsOf(pairs), kappaOf),
      ...share('pairAgreement', pairs, agrees),
      ...share('flips', pairs, ({ judged }) => judged.label === 'tie'),
      ...statistic('firstWins', itemsOf(pairs), (sample) => mean(sample.flat().map(firstWins)) ?? 0),
    ],
    worst: worstOf(verdicts, scored, pairs),
  };
}
export type Calibration = ReturnType<typeof calibrationOf>;

/** For the gate. A judge that says the same of everything has shown nothing. */
export const gatedFigures = ({ measures }: Calibration): Record<string, number> =>
  Object.fromEntries(
    measures.filter(({ name }) => BEYOND_CHANCE.includes(name)).map(({ name, value }) => [name, value ?? 0]),
  );

/** Above this, agreement is usually called substantial. */
const SUBSTANTIAL = 0.6;

export function readingOf({ measures }: Calibration): { isGood: boolean; headline: string } {
  const main = measures.filter(({ name }) => BEYOND_CHANCE.includes(name));
  const doubt = [
    (main.length === 0 || main.some(({ interval }) => !interval)) && 'Too few labels, or too little variety, to tell',
    main.some(({ interval }) => (interval?.[0] ?? 0) <= 0) && 'The judge may be no better than chance',
    main.some(({ value }) => (value ?? 0) < SUBSTANTIAL) && 'The judge agrees only in part',
  ].find(Boolean);
  return { isGood: !doubt, headline: doubt || 'The judge agrees with the labels' };
}

export function calibrationTables({ calibration }: { calibration?: Calibration | undefined }): Table[] {
  const { measures = [], worst = [] } = calibration ?? {};
  const rows = measures.map(({ name, count, value, interval }) => {
    const show = (own: number) => (BEYOND_CHANCE.includes(name) ? String(own) : `${Number((100 * own).toFixed(1))}%`);
    return [MEASURES[name], value === null ? null : show(value), interval?.map(show).join(' to ') ?? null, count];
  });
  return [
    ...table('Against the labels', ['Measure', 'Value', '95% interval', 'Labels'], rows),
    ...table(
      'The worst disagreements',
      ['Item', 'Label', 'Judge', 'Its reason'],
      worst.map(({ id, label, judged, reason }) => [id, label, judged, clip(reason, 400)]),
    ),
  ];
}
