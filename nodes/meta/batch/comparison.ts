// Variant B against variant A, with the Lab's paired statistics. A pair is one brief and one seed.
import { canonical } from '../../../runtime/hash.ts';
import { plural } from '../../../runtime/text.ts';
import { compareCases } from '../../lab/compare.ts';
import { OVERALL } from '../../lab/verdict.ts';
import { missedFloors, weightedAverage } from '../../studio/scoring.ts';
import { CRITERIA, type Workflow } from '../../studio/workflow/workflow.ts';
import type { StudioDigest } from '../digest.ts';
import { total } from '../report/figures.ts';
import type { BatchPlan } from './plan.ts';

export type Entry = BatchPlan['cells'][number] & { runId: string; run: StudioDigest | undefined };
type Finished = Entry & { run: StudioDigest };

/** A run with no site scores zero: dropping it would make a variant that halts look better. */
function qualityOf({ studio: { final } }: StudioDigest, rules: Workflow) {
  if (!final) return Object.fromEntries([OVERALL, ...CRITERIA, 'passRate'].map((name) => [name, 0]));
  const isClean = !final.findings.some(({ severity }) => severity === 'primary');
  const passes = isClean && missedFloors(final.scores, rules).length === 0;
  const criteria = Object.fromEntries(CRITERIA.map((name) => [name, final.scores[name]]));
  return { [OVERALL]: weightedAverage(final.scores, rules), ...criteria, passRate: passes ? 100 : 0 };
}

/** Cents, because the statistics keep two decimals. */
const effortOf = ({ studio, spend, roles }: StudioDigest) => ({
  openFindings: studio.final?.findings.length ?? null,
  builds: studio.builds.length,
  calls: spend.calls,
  cents: spend.usd === null ? null : spend.usd * 100,
  roleSeconds: total(roles.map(({ seconds }) => seconds)),
});

const READINGS = { better: 'more', worse: 'less', same: 'same', unclear: 'unclear' } as const;

/** What the Evaluator is told and shown. */
const judgeOf = ({ roles, surfaces }: Workflow) => ({
  grant: canonical(roles.evaluator),
  files: [
    roles.evaluator.prompt,
    ...(roles.evaluator.reads.includes('guidance') ? Object.values(surfaces).map(({ guidance }) => guidance) : []),
  ],
});
const hasSameJudge = (a: Workflow, b: Workflow, changed: readonly string[]) =>
  judgeOf(a).grant === judgeOf(b).grant && !judgeOf(a).files.some((file) => changed.includes(file));
const finishOf = ({ steps, correctionBatches }: Workflow) => canonical([steps.review, correctionBatches]);

function cautionsOf(pairs: readonly (readonly [Finished, Finished])[], changed: readonly string[]): string[] {
  const [a, b] = pairs[0]?.map(({ run }) => run.studio.workflow) ?? [];
  if (!a || !b) return [];
  const briefs = new Set(pairs.map(([{ brief }]) => brief)).size;
  return [
    pairs.flat().some(({ run }) => run.replayed) &&
      'Replayed: the answers come from a recording, and cannot reflect a change to a prompt.',
    !hasSameJudge(a, b, changed) &&
      'The Evaluator differs between the variants, so a difference in scores may be the judge and not the sites. The scores decide nothing here.',
    finishOf(a) !== finishOf(b) &&
      'Scores are given before the final review and correction, so they cannot show what those add. The blind pairs can.',
    canonical(a.criteria) !== canonical(b.criteria) && "Both variants are measured by A's weights and floors.",
    briefs < 5 && `The result speaks for ${plural(briefs, 'brief')}, and not for briefs in general.`,
  ].filter((line) => typeof line === 'string');
}

const idOf = ({ brief, seed }: Entry) => canonical([brief, seed]);

export function pairsOf(entries: readonly Entry[]) {
  const finished = entries.filter((entry): entry is Finished => entry.run !== undefined);
  return finished.flatMap((a) => {
    const b = a.variant === 'A' && finished.find((other) => other.variant === 'B' && idOf(other) === idOf(a));
    return b ? [[a, b] as const] : [];
  });
}

export function compareVariants(entries: readonly Entry[], change: NonNullable<BatchPlan['change']>) {
  const pairs = pairsOf(entries);
  const [a, b] = pairs[0]?.map(({ run }) => run.studio.workflow) ?? [];
  const sameJudge = !a || !b || hasSameJudge(a, b, change.inputs);
  const measure = (valuesOf: (run: StudioDigest, rules: Workflow) => Record<string, number | null>) => {
    const side = (index: 0 | 1) =>
      pairs.map((pair) => ({
        ...{ id: idOf(pair[0]), fixtureHash: '', status: 'passed' as const, failures: [], error: null },
        scores: valuesOf(pair[index].run, pair[0].run.studio.workflow),
      }));
    return compareCases(side(0), side(1)).scores;
  };
  const scores = measure(qualityOf);
  return {
    ...change,
    pairs: pairs.length,
    sameJudge,
    // One pair that flips is expected of models, so unlike in the Lab only an interval counts.
    regressed: sameJudge && scores.some((score) => score.change === 'worse'),
    scores,
    effort: measure(effortOf).map((row) => ({ ...row, change: READINGS[row.change] })),
    cautions: cautionsOf(pairs, change.inputs),
  };
}
export type VariantComparison = ReturnType<typeof compareVariants>;
