// What a batch comes to, as data and in words.
import { childId } from '../../../runtime/children/stored.ts';
import { EXIT } from '../../../runtime/errors.ts';
import { signed, type Table, toned } from '../../../runtime/report/table.ts';
import { plural } from '../../../runtime/text.ts';
import { OVERALL, round } from '../../lab/verdict.ts';
import { CRITERION_LABELS, weightedAverage } from '../../studio/scoring.ts';
import { studioRuns } from '../digest.ts';
import { readRuns } from '../gather.ts';
import { total } from '../report/figures.ts';
import { price } from '../report/sections.ts';
import { compareVariants, type Entry, type VariantComparison } from './comparison.ts';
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

export function batchResult(out: string, parent: string, plan: BatchPlan, finished: readonly string[]) {
  const { runs, damaged } = readRuns(out, finished);
  const byId = new Map(studioRuns(runs).map((run) => [run.runId, run]));
  const entries = plan.cells.map((cell, index): Entry => {
    const runId = childId(parent, index);
    return { runId, ...cell, run: byId.get(runId) };
  });
  const costs = runs.map(({ spend }) => spend.usd);
  const rows = entries.map(rowOf);
  const result = {
    total: rows.length,
    passed: rows.filter(({ finalStatus }) => finalStatus === 'quality-floor-met').length,
    replayed: rows.some(({ replayed }) => replayed),
    usd: costs.includes(null) ? null : Number(total(costs.map(Number)).toFixed(6)),
    runs: rows,
    damaged,
    comparison: plan.change && compareVariants(entries, plan.change),
  };
  return { entries, result };
}
export type BatchResult = ReturnType<typeof batchResult>['result'];

export function exitCodeOf({ comparison, passed, total: all, damaged }: BatchResult): number {
  return (comparison ? comparison.regressed || damaged.length > 0 : passed < all) ? EXIT.notGoodEnough : EXIT.ok;
}

function verdictOf({ scores, pairs, regressed }: VariantComparison): string {
  const isBetter = scores.some(({ change }) => change === 'better');
  if (regressed) return isBetter ? 'B is better in part, and worse in part' : 'B is worse than A';
  if (isBetter) return 'B is better than A';
  return scores[0]?.interval ? 'No clear difference in scores' : `Too few pairs to tell: ${pairs}, where it takes 5`;
}

export const headlineOf = ({ comparison, passed, total: all }: BatchResult): string =>
  comparison ? verdictOf(comparison) : `${passed} of ${plural(all, 'run')} met the quality floor`;

/** The first is the gist, and the rest are cautions. */
export function linesOf({ comparison, runs, usd, replayed, damaged }: BatchResult): string[] {
  const open = runs.filter(({ finalStatus }) => finalStatus === null).length - damaged.length;
  const cost = `${plural(runs.length - open, 'finished run')}, at a cost of ${usd === null ? 'an unknown sum' : price({ usd, estimated: runs.some(({ estimated }) => estimated) })}.`;
  return [
    comparison ? `B is A ${comparison.label}, which changes ${comparison.inputs.join(', ')}. ${cost}` : cost,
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
