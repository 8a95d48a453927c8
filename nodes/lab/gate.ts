import type { Config } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { suggestion } from '../../runtime/yaml.ts';
import { SCORES } from './judge/modes.ts';
import { OVERALL, type Scores } from './verdict.ts';

const BRAIN_FLOORS = {
  overallScore: 95,
  visionQuality: 90,
  evidenceSpecificity: 90,
  outputSeparation: 90,
  readinessGateCorrectness: 95,
  avoidsRabbitHoles: 100,
};
const TARGET_FLOORS = { passRate: 100 };

/** `scorers` is null for the Brain. One settings file may serve both, so a target passes over the Brain's floors. */
export function floorsFor({ lab }: Config, scorers: readonly string[] | null): Record<string, number> {
  const known = [OVERALL, 'passRate', ...(scorers ?? SCORES)];
  const unknown = Object.keys(lab.gate).find((name) => !known.includes(name) && !SCORES.some((own) => own === name));
  if (unknown) {
    const hint = suggestion(unknown, known) || ` There are: ${known.join(', ')}.`;
    throw new InputError(`lab.gate in the settings names no score "${unknown}".${hint}`);
  }
  const own = Object.entries(lab.gate).filter(([name]) => known.includes(name));
  return { ...(scorers ? TARGET_FLOORS : BRAIN_FLOORS), ...Object.fromEntries(own) };
}

export interface GateCheck {
  name: string;
  /** A score must reach its `limit`, and a count may not pass it. */
  kind: 'score' | 'count';
  limit: number;
  /** Null for a score that applied to no case. */
  actual: number | null;
  ok: boolean;
}

/** `counts` are of things of which there may be none. */
export function gateOf(floors: Record<string, number>, scores: Scores, counts: Record<string, number>) {
  const checks: GateCheck[] = [
    ...Object.entries(scores).flatMap(([name, actual]): GateCheck[] => {
      const limit = floors[name];
      return limit === undefined
        ? []
        : [{ name, kind: 'score', limit, actual, ok: actual === null || actual >= limit }];
    }),
    ...Object.entries(counts).map(
      ([name, actual]): GateCheck => ({ name, kind: 'count', limit: 0, actual, ok: actual === 0 }),
    ),
  ];
  return { passed: checks.every(({ ok }) => ok), checks };
}

export const describeMiss = ({ name, kind, limit, actual }: GateCheck): string =>
  kind === 'score' ? `${name} is ${actual}, under ${limit}` : `${name}: ${actual}`;
