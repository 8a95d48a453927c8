import type { BrainResult } from '../../brain/state.ts';
import type { Expect } from '../fixtures/schema.ts';

/** What every check is given. */
export interface Evidence {
  result: BrainResult;
  expect: Expect;
  /** From the fixture, never from the result: a Brain could say anything of itself. */
  confirmed: boolean;
  /** The fixture's input, as `spaced` and `stemsOf` give it. */
  input: { spaced: string; stems: Set<string> };
  benchmarkPhrases: readonly string[];
}
