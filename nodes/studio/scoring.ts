import type { Finding } from '../../browser/types.ts';
import type { Observation, Scores } from './roles/replies.ts';
import type { Iteration, Scan } from './state.ts';
import { CRITERIA, type Workflow } from './workflow/workflow.ts';

export const openPrimary = (scan: Scan | undefined): Finding[] =>
  scan?.findings.filter(({ severity, status }) => severity === 'primary' && status === 'open') ?? [];

export const isFullyRendered = (scan: Scan | undefined): boolean =>
  scan?.method === 'browser' &&
  scan.captures.length > 0 &&
  scan.captures.every(({ rendered, viewport }) => rendered && viewport.verified);

/** A page is no better made than its worst zone, and mechanics can lower a score but never raise one. */
export function capScores({ scores, zones }: Pick<Observation, 'scores' | 'zones'>, cap: number | undefined): Scores {
  const capped = (name: 'craft' | 'functionality') =>
    Math.min(scores[name], ...zones.map((zone) => zone.scores[name]), cap ?? Infinity);
  return { ...scores, craft: capped('craft'), functionality: capped('functionality') };
}

export const missedFloors = (scores: Scores, { criteria }: Workflow) =>
  CRITERIA.filter((name) => scores[name] < criteria[name].floor);

export function weightedAverage(scores: Scores, { criteria }: Workflow): number {
  const sum = (term: (name: keyof Scores) => number) => CRITERIA.reduce((total, name) => total + term(name), 0);
  return Number(
    (sum((name) => scores[name] * criteria[name].weight) / sum((name) => criteria[name].weight)).toFixed(6),
  );
}

export const CRITERION_LABELS: Record<keyof Scores, string> = {
  designQuality: 'design quality',
  originality: 'originality',
  craft: 'craft',
  functionality: 'functionality',
};

export const describeScores = (scores: Scores): string =>
  CRITERIA.map((name) => `${CRITERION_LABELS[name]} ${scores[name]}`).join(', ');

export interface Candidate {
  iteration: number;
  scores: Scores;
  clean: boolean;
  compared?: Iteration['compared'];
}

function byScores(candidates: readonly Candidate[], workflow: Workflow) {
  return candidates
    .map((candidate) => ({
      ...candidate,
      tier: !candidate.clean ? 3 : missedFloors(candidate.scores, workflow).length > 0 ? 2 : 1,
      average: weightedAverage(candidate.scores, workflow),
      lowest: Math.min(...Object.values(candidate.scores)),
    }))
    .sort(
      (a, b) =>
        a.tier - b.tier ||
        b.average - a.average ||
        b.lowest - a.lowest ||
        b.scores.functionality - a.scores.functionality ||
        b.iteration - a.iteration,
    );
}

/**
 * Best first. A clean build outranks any average. In the best tier each build challenges the best before it, and what
 * was seen side by side outranks the scores.
 */
export function rank(candidates: readonly Candidate[], workflow: Workflow) {
  const ranked = byScores(candidates, workflow);
  const [first, ...later] = ranked
    .filter(({ tier }) => tier === ranked[0]?.tier)
    .sort((a, b) => a.iteration - b.iteration);
  if (!first) return ranked;
  const best = later.reduce((holder, challenger) => {
    const seen = challenger.compared?.against === holder.iteration && challenger.compared.better;
    const wins = seen ? seen === 'first' : ranked.indexOf(challenger) < ranked.indexOf(holder);
    return wins ? challenger : holder;
  }, first);
  return [best, ...ranked.filter((build) => build !== best)];
}
