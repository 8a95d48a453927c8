// The variants of a suite beside each other: how each did, and whether the rows can tell it from the first.

import { groupBy } from '../../../runtime/lists.ts';
import { dollars } from '../../../runtime/models/spend.ts';
import { type Cell, signed, type Table } from '../../../runtime/report/table.ts';
import { toneOf } from '../../../runtime/report/theme.ts';
import { pairedInterval } from '../../../runtime/statistics.ts';
import type { CaseRecord, Variant } from '../record.ts';
import { mean, OVERALL, round, type Scores, shown } from '../verdict.ts';
import type { Row } from './survey.ts';

/** Each row's share of passes. A case that the provider left unanswered says nothing of its variant. */
const sharesOf = (rows: readonly Row[]) =>
  new Map(
    groupBy(
      rows.filter(({ error }) => !error?.outage),
      ({ id }) => id,
    ).map(([id, own]) => [id, mean(own.map(({ status }) => Number(status === 'passed'))) ?? 0]),
  );

function differenceOf(first: Map<string, number>, own: Map<string, number>) {
  const deltas = [...own].flatMap(([id, share]) => (first.has(id) ? [share - (first.get(id) ?? 0)] : []));
  if (deltas.length === 0) return null;
  const [low = -1, high = 1] = pairedInterval(deltas) ?? [];
  const unclear = deltas.every((delta) => delta === 0) ? ('same' as const) : ('unclear' as const);
  return {
    delta: round(100 * (mean(deltas) ?? 0)),
    interval: pairedInterval(deltas) && ([round(100 * low), round(100 * high)] as const),
    change: low > 0 ? ('better' as const) : high < 0 ? ('worse' as const) : unclear,
  };
}

export function variantsOf(variants: readonly Variant[], rows: readonly Row[], meansOf: (all: Scores[]) => Scores) {
  const byName = new Map(groupBy(rows, ({ variant = '' }) => variant));
  const first = sharesOf(byName.get(variants[0]?.name ?? '') ?? []);
  return variants.map((variant, index) => {
    const own = byName.get(variant.name) ?? [];
    const passed = own.filter(({ status }) => status === 'passed').length;
    const times = own.flatMap(({ latencyMs }) => latencyMs ?? []).sort((a, b) => a - b);
    return {
      ...variant,
      passed,
      total: own.length,
      passRate: shown((100 * passed) / own.length),
      scores: meansOf(own.map(({ scores }) => scores)),
      /** What its answers cost when they were made, whichever run paid, and without the graders. */
      usd: own.some(({ usd }) => usd === null)
        ? null
        : Number(own.reduce((sum, { usd }) => sum + (usd ?? 0), 0).toFixed(8)),
      /** The median. */
      latencyMs: times[times.length >> 1] ?? null,
      difference: index === 0 ? null : differenceOf(first, sharesOf(own)),
    };
  });
}
type Figures = ReturnType<typeof variantsOf>[number];

function against({ difference }: Figures): Cell[] {
  if (!difference) return [null, null, ''];
  const { delta, interval, change } = difference;
  const reading = { better: 'better', worse: 'worse', same: 'no row differs', unclear: 'cannot be told apart' }[change];
  return [signed(delta), interval?.map(signed).join(' to ') ?? 'too few rows', { text: reading, tone: toneOf(change) }];
}

/** Reports of the Brain and of targets have no variants. */
export function variantTable({ variants = [] }: { variants?: Figures[] | undefined }): Table[] {
  if (variants.length === 0) return [];
  const isCompared = variants.length > 1;
  const metrics = Object.keys(variants[0]?.scores ?? {});
  const main = {
    title: isCompared ? 'Variants, each against the first' : 'Result',
    head: [
      'Prompt',
      'Provider',
      'Passed',
      'Rate',
      'Cost',
      'Latency',
      ...(isCompared ? ['Difference', '95% interval', 'Reading'] : []),
    ],
    rows: variants.map((own) => [
      ...[own.prompt, own.provider, `${own.passed} of ${own.total}`, `${own.passRate}%`],
      own.usd === null ? 'unknown' : dollars(own.usd),
      own.latencyMs === null ? null : `${own.latencyMs} ms`,
      ...(isCompared ? against(own) : []),
    ]),
  };
  const byMetric = {
    title: 'Scores',
    head: ['Variant', ...metrics],
    rows: variants.map(({ name, scores }) => [name, ...metrics.map((metric) => scores[metric] ?? null)]),
  };
  return metrics.some((metric) => metric !== OVERALL) ? [main, byMetric] : [main];
}

type Side = Pick<CaseRecord, 'id' | 'repeat' | 'input' | 'status' | 'output'>;

/** Joins the cases of each row. `differs` is about their verdicts, and `outputsDiffer` about their words. */
export function* sideBySide<Item extends Side>(cases: Iterable<Item>) {
  let cells: Item[] = [];
  const rowOf = ({ id, repeat, input }: Item) => ({
    ...{ id, repeat, input, cells },
    differs: new Set(cells.map(({ status }) => status)).size > 1,
    outputsDiffer: new Set(cells.map(({ output }) => JSON.stringify(output))).size > 1,
  });
  for (const item of cases) {
    if (cells[0] && (cells[0].id !== item.id || cells[0].repeat !== item.repeat)) {
      yield rowOf(cells[0]);
      cells = [];
    }
    cells.push(item);
  }
  if (cells[0]) yield rowOf(cells[0]);
}
