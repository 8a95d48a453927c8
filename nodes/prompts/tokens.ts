import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';

export const ENCODING = 'o200k_base';

let encoder: Tiktoken | undefined;

/** The encoder is quadratic in a word's length, so an unbroken run such as a data URL is counted in pieces. */
const LONG_RUN = /(\S{200}|\s{200})/;

/** Exact for OpenAI's models of this encoding, and an estimate for any other. */
export function countTokens(text: string): number {
  const ready = encoder ?? new Tiktoken(ranks);
  encoder = ready;
  return text.split(LONG_RUN).reduce((sum, piece) => sum + ready.encode(piece, [], []).length, 0);
}
