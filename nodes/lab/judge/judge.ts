// The deterministic judge: runs every check on one result, and turns the findings into scores.
import type { BrainResult } from '../../brain/state.ts';
import type { Expect, Fixture } from '../fixtures/schema.ts';
import { erroredVerdict, type Failure, type Verdict, verdictOf } from '../verdict.ts';
import { correctionsIn } from './corrections.ts';
import { checkGates, checkQuestion, summaryIsDue } from './dialogue-checks.ts';
import type { Evidence } from './evidence.ts';
import { modes, PENALTY, SCORES, type Score, STAGES, type Stage } from './modes.ts';
import { checkOutputs } from './output-checks.ts';
import { checkExtraction, checkSafety, hasLabels } from './reading-checks.ts';
import { spaced, stemsOf } from './text.ts';
import { checkVision } from './vision-checks.ts';

const CHECKS = [checkSafety, checkExtraction, checkGates, checkQuestion, checkVision, checkOutputs];
const OUTPUT_SCORES: readonly Score[] = [
  'visionQuality',
  'evidenceSpecificity',
  'outputSeparation',
  'strategicBetQuality',
];

const MODES = new Map(modes().map((row) => [row.mode, row]));

export const modeNamed = () => MODES;

/** The free path writes these in fixed frames, which keep the rules whatever the pitch says. That earns nothing. */
const FRAMED: readonly Score[] = ['strategicBetQuality', 'evidenceSpecificity'];

/** Null when there was nothing to judge, so that an easy case cannot lift a score that it never earned. */
function points(failures: readonly Failure[], applies: boolean): number | null {
  if (!applies && failures.length === 0) return null;
  return Math.max(0, 100 - failures.reduce((lost, { severity }) => lost + PENALTY[severity], 0));
}

/** `fixture.expect` has been through `Expect`. `benchmarkPhrases` are those of the whole suite. */
export function judge(fixture: Fixture, result: BrainResult, benchmarkPhrases: readonly string[] = []): Verdict {
  if (result.error) return erroredVerdict(SCORES, result.error);
  const input = String(fixture.input);
  const evidence: Evidence = {
    result,
    expect: (fixture.expect ?? {}) as Expect,
    confirmed: fixture.confirm ?? true,
    input: { spaced: spaced(input), stems: stemsOf(input) },
    benchmarkPhrases: benchmarkPhrases.map(spaced),
  };
  const failures = CHECKS.flatMap((check) => [...check(evidence)]).flatMap(([mode, field, message]) => {
    const row = modeNamed().get(mode);
    return row ? [{ mode, severity: row.severity, stage: row.stage, score: row.score, field, message }] : [];
  });

  const { outputs, strategy, readyForOutputs } = result;
  const { vision, productDescription, referenceOutputs } = evidence.expect;
  const expectsOutputs = !!(vision?.length || productDescription?.length || referenceOutputs);
  const isOwed =
    !outputs && evidence.confirmed && ((summaryIsDue(evidence) && !!strategy?.rawVisionCandidate) || expectsOutputs);
  if (isOwed && !failures.some(({ score }) => score === 'readinessGateCorrectness')) {
    const message = `The fixture expects outputs, and there are none. Its "replies" could answer this: ${result.nextQuestion}`;
    const score = 'readinessGateCorrectness';
    failures.push({ mode: 'missing-outputs', severity: 'high', stage: 'readiness', score, field: 'outputs', message });
  }

  const isReadingScored = !!strategy && hasLabels(evidence.expect);
  const scoreOf = (score: Score) => {
    const own = failures.filter((failure) => failure.score === score);
    if (score === 'extractionAccuracy') return hasLabels(evidence.expect) ? points(own, !!strategy) : null;
    if (!OUTPUT_SCORES.includes(score)) return points(own, score !== 'followUpQuality' || !readyForOutputs);
    return isOwed ? 0 : points(own, !!outputs && !(outputs.source === 'local' && FRAMED.includes(score)));
  };
  const reached: Record<Stage, boolean> = {
    triage: true,
    extraction: isReadingScored,
    shaping: !!strategy?.visionCandidate,
    readiness: true,
    'follow-up': !readyForOutputs,
    outputs: !!outputs,
  };
  const stageScore = (stage: Stage) =>
    points(
      failures.filter((failure) => failure.stage === stage),
      reached[stage],
    );
  return verdictOf({
    failures,
    scores: Object.fromEntries(SCORES.map((score) => [score, scoreOf(score)])),
    stageScores: Object.fromEntries((Object.keys(STAGES) as Stage[]).map((stage) => [stage, stageScore(stage)])),
    correctionsMade: correctionsIn(result),
  });
}
