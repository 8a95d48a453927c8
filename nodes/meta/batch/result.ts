// What a batch comes to, as data and in words.
import { childId } from '../../../runtime/children/stored.ts';
import { EXIT } from '../../../runtime/errors.ts';
import type { Spend } from '../../../runtime/models/spend.ts';
import { signed, type Table, toned } from '../../../runtime/report/table.ts';
import { plural } from '../../../runtime/text.ts';
import { OVERALL, round } from '../../lab/verdict.ts';
import { CRITERION_LABELS, weightedAverage } from '../../studio/scoring.ts';
import { studioRuns } from '../digest.ts';
import { readRuns } from '../gather.ts';
import { total } from '../report/figures.ts';
import { price } from '../report/sections.ts';
import { compareVariants, type Entry, type VariantComparison } from './comparison.ts';
import { controlPairs, type JudgedPair, type WinRate, winRateOf } from './pairs.ts';
import type { BatchPlan } from './plan.ts';

function rowOf({ run, ...cell }: Entry) {
  const { acceptance, final, workflow, builds } = run?.studio ?? {};
  return {
    ...cell,
    finalStatus: acceptance?.finalStatus ?? null,
    accepted: acceptance?.accepted ?? false,
    replayed: run?.replayed ?? false,
    direction: final?.direction ?? null,
    scores: final?.scores ?? null,
    score: final && workflow ? round(weightedAverage(final.scores, workflow)) : null,
    builds: builds?.length ?? 0,
    usd: run?.spend.usd ?? null,
    ...(run?.spend.estimated && { estimated: true }),
  };
}

export function entriesOf(out: string, parent: string, plan: BatchPlan, finished: readonly string[]) {
  const { runs, damaged } = readRuns(out, finished);
  const byId = new Map(studioRuns(runs).map((run) => [run.runId, run]));
  const entries = plan.cells.map((cell, index): Entry => {
    const runId = childId(parent, index);
    return { runId, ...cell, run: byId.get(runId) };
  });
  return { entries, damaged };
}

/** `judged` are the blind pairs of B and A, and `judging` is what they cost. */
export function batchResult(
  plan: BatchPlan,
  { entries, damaged }: ReturnType<typeof entriesOf>,
  judged: readonly JudgedPair[],
  judging: Spend,
) {
  const costs = [judging, ...entries.flatMap(({ run }) => run?.spend ?? [])].map(({ usd }) => usd);
  const pairs = plan.against === 'control' ? controlPairs(entries) : judged;
  const blind = plan.against && pairs.length > 0 ? winRateOf(plan.against, pairs) : undefined;
  const comparison = plan.change && compareVariants(entries, plan.change);
  const rows = entries.map(rowOf);
  return {
    total: rows.length,
    passed: rows.filter(({ finalStatus }) => finalStatus === 'quality-floor-met').length,
    replayed: rows.some(({ replayed }) => replayed),
    usd: costs.includes(null) ? null : Number(total(costs.map(Number)).toFixed(6)),
    runs: rows,
    damaged,
    comparison: comparison && { ...comparison, regressed: comparison.regressed || blind?.change === 'worse' },
    blind,
  };
}
export type BatchResult = ReturnType<typeof batchResult>;

export function exitCodeOf({ comparison, blind, passed, total: all, damaged }: BatchResult): number {
  const isWorse = comparison?.regressed || blind?.change === 'worse';
  return (comparison || blind ? isWorse || damaged.length > 0 : passed < all) ? EXIT.notGoodEnough : EXIT.ok;
}

function verdictOf({ scores, pairs, regressed, sameJudge }: VariantComparison, blind: WinRate | undefined): string {
  const isBetter = blind?.change === 'better' || (sameJudge && scores.some(({ change }) => change === 'better'));
  if (regressed) return isBetter ? 'B is better in part, and worse in part' : 'B is worse than A';
  if (isBetter) return 'B is better than A';
  return scores[0]?.interval ? 'No clear difference' : `Too few pairs to tell: ${pairs}, where it takes 5`;
}

const AGAINST_CONTROL = {
  better: 'The Studio beats one plain prompt',
  worse: 'One plain prompt beats the Studio',
  unclear: 'No clear difference between the Studio and one plain prompt',
};

export function headlineOf({ comparison, blind, passed, total: all }: BatchResult): string {
  if (comparison) return verdictOf(comparison, blind);
  return blind ? AGAINST_CONTROL[blind.change] : `${passed} of ${plural(all, 'run')} met the quality floor`;
}

const winRateText = ({ against, wins, losses, ties, winRate, interval: [low, high] }: WinRate): string =>
  `Side by side, a blind model judge preferred ${against === 'A' ? 'B' : 'the Studio'} in ${wins}, ${against === 'A' ? 'A' : 'the control'} in ${losses} and neither in ${ties}: a win rate of ${winRate}% (95% interval ${low} to ${high}).`;

/** The first is the gist, and the rest are cautions. */
export function linesOf({ comparison, blind, runs, usd, replayed, damaged }: BatchResult): string[] {
  const open = runs.filter(({ finalStatus }) => finalStatus === null).length - damaged.length;
  const cost = `${plural(runs.length - open, 'finished run')}, at a cost of ${usd === null ? 'an unknown sum' : price({ usd, estimated: runs.some(({ estimated }) => estimated) })}.`;
  return [
    comparison ? `B is A ${comparison.label}, which changes ${comparison.inputs.join(', ')}. ${cost}` : cost,
    blind && winRateText(blind),
    open > 0 && `Not finished, and not counted: ${plural(open, 'run')}.`,
    ...damaged.map(({ runId, problem }) => `Damaged, and left out: ${runId} (${problem}).`),
    ...(comparison?.cautions ?? [replayed && 'Replayed: the answers come from a recording.']),
  ].filter((line) => typeof line === 'string');
}

const MEASURES: Record<string, string> = {
  ...CRITERION_LABELS,
  [OVERALL]: 'weighted score',
  passRate: 'clean and over every floor, %',
  openFindings: 'open findings',
  cents: 'cost in cents',
  roleSeconds: 'seconds waiting for roles',
};

export const comparisonTable = ({ scores, effort, pairs }: VariantComparison): Table => ({
  title: `Means over ${plural(pairs, 'pair')}`,
  head: ['Measure', 'A', 'B', 'Difference', '95% interval', 'B is'],
  rows: [...scores, ...effort].map(({ name, before, after, delta, interval, change }) => [
    ...[MEASURES[name] ?? name, before, after, signed(delta)],
    ...[interval?.map(signed).join(' to ') ?? null, toned(change)],
  ]),
});
