// What a judge says of one case, whether it is the Brain's judge or a target's scorers.
import { z } from 'zod';
import { Adjustment, CaseError } from '../brain/state.ts';

export const Failure = z.object({
  mode: z.string(),
  severity: z.enum(['high', 'medium', 'low']),
  stage: z.string(),
  score: z.string(),
  field: z.string(),
  message: z.string(),
});
export type Failure = z.infer<typeof Failure>;

/** From 0 to 100, or null where a score does not apply. */
export const Scores = z.record(z.string(), z.number().nullable());
export type Scores = z.infer<typeof Scores>;

export const Verdict = z.object({
  status: z.enum(['passed', 'failed', 'errored']),
  passType: z.enum(['clean_pass', 'pass_with_corrections', 'fail', 'error']),
  scores: Scores,
  stageScores: Scores,
  failures: z.array(Failure),
  correctionsMade: z.array(Adjustment),
  error: CaseError.nullable(),
});
export type Verdict = z.infer<typeof Verdict>;

export const OVERALL = 'overallScore';

export const round = (value: number): number => Math.round(value * 100) / 100;

/** A mean as every report gives it: rounded down, so that one fault in ten thousand cases never shows as 100. */
export const shown = (value: number | null) => (value === null ? null : Math.floor(value * 100 + 1e-6) / 100);

/** Of the values that are numbers. */
export function mean(values: readonly (number | null | undefined)[]): number | null {
  const numbers = values.filter((value) => typeof value === 'number');
  return numbers.length > 0 ? numbers.reduce((sum, value) => sum + value, 0) / numbers.length : null;
}

export function verdictOf(parts: Pick<Verdict, 'scores' | 'stageScores' | 'failures' | 'correctionsMade'>): Verdict {
  const failed = parts.failures.some(({ severity }) => severity !== 'low');
  const passType = parts.correctionsMade.length > 0 ? 'pass_with_corrections' : 'clean_pass';
  return {
    status: failed ? 'failed' : 'passed',
    passType: failed ? 'fail' : passType,
    ...parts,
    scores: { [OVERALL]: round(mean(Object.values(parts.scores)) ?? 0), ...parts.scores },
    error: null,
  };
}

/** Zero for everything: dropping the case would make an outage look like an improvement. */
export const erroredVerdict = (scores: readonly string[], error: CaseError): Verdict => ({
  status: 'errored',
  passType: 'error',
  scores: Object.fromEntries([OVERALL, ...scores].map((score) => [score, 0])),
  stageScores: {},
  failures: [],
  correctionsMade: [],
  error,
});
