import { inline } from '../language/phrases.ts';
import type { Token } from '../language/tokens.ts';
import type { Fact } from '../state.ts';

/** A value and the span of the pitch that it came from. */
export type Finding = Omit<Fact, 'field'>;

export const finding = (
  tokens: readonly Token[],
  value = inline(tokens),
  basis: Fact['basis'] = 'stated',
): Finding => ({
  value,
  basis,
  start: Math.min(...tokens.map(({ start }) => start)),
  end: Math.max(...tokens.map(({ end }) => end)),
});

export const inferred = (found: Finding): Finding => ({ ...found, basis: 'inferred' });

/** The highest scorer above zero. The earliest wins a tie. */
export function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  let top: T | undefined;
  let topScore = 0;
  for (const item of items) {
    const value = score(item);
    if (value > topScore) [top, topScore] = [item, value];
  }
  return top;
}

export type Candidate = { found: Finding; score: number };

/** What an answer under its own heading scores above anything found in running text. */
export const DECLARED = 10;

export const bestFinding = (candidates: readonly (Candidate | undefined)[], floor = 0): Finding | undefined =>
  best(candidates, (candidate) => (candidate ? candidate.score - floor : 0))?.found;
