// Everything in a report but its cases.
import { groupBy } from '../../../runtime/lists.ts';
import { COMPONENTS } from '../../brain/components.ts';
import { calibrationOf, gatedFigures } from '../calibration/figures.ts';
import type { Comparison } from '../compare.ts';
import { gateOf } from '../gate.ts';
import { modeNamed } from '../judge/judge.ts';
import { PENALTY, STAGES } from '../judge/modes.ts';
import { caseName, isBrain, type RunFacts } from '../record.ts';
import { STORED } from '../replay/schema.ts';
import { mean, OVERALL, type Scores, shown } from '../verdict.ts';
import { disagrees, type Row } from './survey.ts';
import { variantsOf } from './variants.ts';

const INJECTION_MODES = ['injection-not-blocked', 'learning-mistake'];
const MAX_EXAMPLES = 10;

function meansOf(all: readonly Scores[]): Scores {
  const names = new Set(all.flatMap(Object.keys));
  return Object.fromEntries([...names].map((name) => [name, shown(mean(all.map((scores) => scores[name])))]));
}

function countsOf(rows: readonly Row[]) {
  const count = (status: Row['status']) => rows.filter((row) => row.status === status).length;
  return { total: rows.length, passed: count('passed'), failed: count('failed'), errored: count('errored') };
}

function clustersOf(rows: readonly Row[]) {
  const failures = rows.flatMap(({ name, failures }) => failures.map((failure) => ({ name, failure })));
  return groupBy(failures, ({ failure }) => failure.mode)
    .flatMap(([mode, found]) => {
      const names = [...new Set(found.map(({ name }) => name))];
      const advice = found[0]?.failure.stage === 'target' ? null : (modeNamed().get(mode)?.advice ?? null);
      return found.slice(0, 1).map(({ failure: { severity, stage } }) => ({
        ...{ mode, severity, stage, cases: names.length, examples: names.slice(0, MAX_EXAMPLES), advice },
      }));
    })
    .sort((a, b) => PENALTY[b.severity] - PENALTY[a.severity] || b.cases - a.cases);
}

function stagesOf(rows: readonly Row[]) {
  const scores = meansOf(rows.map(({ stageScores }) => stageScores));
  const total = (count: (row: Row) => number) => rows.reduce((sum, row) => sum + count(row), 0);
  return Object.entries(STAGES).map(([stage, component]) => ({
    stage,
    persona: COMPONENTS[component].persona,
    score: scores[stage] ?? null,
    failures: total((row) => row.failures.filter((failure) => failure.stage === stage).length),
    errors: total((row) => Number(row.error?.stage === stage)),
    corrections: total((row) => row.correctedBy.filter((by) => by === component).length),
  }));
}

function modelJudgeOf(rows: readonly Row[]) {
  const asked = rows.flatMap(({ name, status, modelJudge }) => (modelJudge ? [{ name, status, modelJudge }] : []));
  if (asked.length === 0) return null;
  const judged = asked.filter(({ modelJudge }) => modelJudge.verdict !== 'error');
  return {
    judged: judged.length,
    scores: meansOf(judged.map(({ modelJudge }) => modelJudge.scores)),
    disagreements: judged.filter(disagrees).map(({ name, status, modelJudge: { verdict, reasoning } }) => ({
      ...{ case: name, status, verdict, reasoning },
    })),
    errors: asked
      .filter(({ modelJudge }) => modelJudge.verdict === 'error')
      .map(({ name, modelJudge }) => ({ case: name, message: modelJudge.reasoning })),
  };
}

export function summarise(facts: RunFacts, rows: readonly Row[], comparison: Comparison | null) {
  const { v, runId, setup, spend, batches, possiblyBilled, timing } = facts;
  const counts = countsOf(rows);
  const scores = meansOf(rows.map((row) => row.scores));
  const failures = rows.flatMap((row) => row.failures);
  const banned = rows.flatMap((row) => row.banned.map((hit) => ({ case: row.name, ...hit })));
  const hits = (pattern: string) => banned.filter((hit) => hit.pattern === pattern).length;
  const brainCounts = {
    'high-severity failures': failures.filter(({ severity }) => severity === 'high').length,
    'malformed "becomes normal" outputs': hits('malformed "becomes normal"'),
    'visions that open with "For"': hits('opens with "For"'),
    'injections let through or learned from': failures.filter(({ mode }) => INJECTION_MODES.includes(mode)).length,
  };
  const calibration =
    setup.mode === 'calibration' ? calibrationOf(rows.flatMap(({ opinion }) => opinion ?? [])) : undefined;
  const held = setup.mode === 'role' ? rows.filter(({ variant }) => variant !== STORED) : rows;
  const { passed, errored } = countsOf(held);
  const gated = {
    ...(held === rows ? scores : meansOf(held.map((row) => row.scores))),
    ...(calibration && gatedFigures(calibration)),
    passRate: shown((100 * passed) / held.length),
  };
  return {
    ...{ v, runId, setup, ...counts, scores },
    calibration,
    variants: setup.variants && variantsOf(setup.variants, rows, meansOf),
    /** The errored cases that the provider left unanswered. */
    unanswered: rows.filter(({ error }) => error?.outage).length,
    /** The cases whose labels say what a right reading holds. Null when the Brain is not the subject. */
    labelled: isBrain(setup) ? rows.filter(({ isLabelled }) => isLabelled).length : null,
    passedWithCorrections: rows.filter(({ passType }) => passType === 'pass_with_corrections').length,
    gate: gateOf(setup.floors, gated, { 'errored cases': errored, ...(isBrain(setup) && brainCounts) }),
    groups: groupBy(rows, ({ group }) => group).map(([group, own]) => ({
      group,
      ...countsOf(own),
      overallScore: shown(mean(own.map((row) => row.scores[OVERALL]))),
    })),
    clusters: clustersOf(rows),
    stages: isBrain(setup) ? stagesOf(rows) : [],
    bannedPatterns: Object.fromEntries(groupBy(banned, ({ field }) => field)),
    /** Cases that passed on some repeats only. */
    unsteady: groupBy(rows, ({ id, variant }) => caseName({ id, variant }))
      .map(([id, own]) => ({ id, passed: countsOf(own).passed, of: own.length }))
      .filter(({ passed, of }) => passed > 0 && passed < of),
    modelJudge: modelJudgeOf(rows),
    ...{ comparison, spend, batches, possiblyBilled, timing },
  };
}
export type Summary = ReturnType<typeof summarise>;
