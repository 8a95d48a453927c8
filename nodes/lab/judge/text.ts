// Plain measures of text. The judge uses no tagger, so that it cannot share the Brain's misreadings.
import pluralize from 'pluralize';
import { memoize } from '../../../runtime/memo.ts';
import { clip } from '../../../runtime/text.ts';
import { Draft } from '../../brain/state.ts';
import { COMMON_WORDS } from './words.ts';

const common = new Set(COMMON_WORDS.split(/\s+/));

/** Several checks read each text of a case. */
const TEXTS_IN_A_CASE = 64;

export const wordsOf = memoize(TEXTS_IN_A_CASE, (text): readonly string[] => {
  const lower = text.toLowerCase().replace(/['’]/g, '');
  // Unicode classes are several times slower, and most text has no need of them.
  return lower.match(/[^ -~\s“”–—]/.test(lower) ? /[\p{L}\p{N}]+/gu : /[a-z\d]+/g) ?? [];
});

/** Words with single spaces around each, so that `includes` can match whole words. */
export const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;

/** Four letters join "bake", "baker" and "bakery", and most typing slips. */
const stemOf = (word: string): string =>
  word.length === 4 && /[^s]s$/.test(word) ? word.slice(0, 3) : word.slice(0, 4);

export function stemsOf(text: string): Set<string> {
  const stems = new Set<string>();
  for (const word of wordsOf(text)) if (word.length > 2 && !common.has(word)) stems.add(stemOf(word));
  return stems;
}

export const shared = (a: Set<string>, b: Set<string>): number => [...a].filter((stem) => b.has(stem)).length;

const singularWord = memoize(5000, (word) => pluralize.singular(word));

export const singular = (text: string): string => wordsOf(text).map(singularWord).join(' ');

export const hasPhrase = (text: string, phrase: string): boolean => spaced(text).includes(spaced(phrase));

/** Whether some word of the text begins with the label, in the singular or as it is. */
export const hasLabel = (text: string, label: string): boolean =>
  spaced(text).includes(spaced(label).trimEnd()) || ` ${singular(text)}`.includes(` ${singular(label)}`);

/** Whether `length` words in a row also stand in the source, which has been through `spaced`. */
export function copiesRun(text: string, source: string, length: number): boolean {
  const all = wordsOf(text);
  for (let start = 0; start + length <= all.length; start += 1) {
    if (source.includes(` ${all.slice(start, start + length).join(' ')} `)) return true;
  }
  return false;
}

export const quoted = (text: string): string => `“${clip(text, 160)}”`;

/** Each text of a set of outputs, with its field. */
export const textsOf = (outputs: Partial<Draft>): [field: keyof Draft, text: string][] =>
  (Object.keys(Draft.shape) as (keyof Draft)[]).flatMap((field) =>
    [outputs[field] ?? []].flat().map((text): [keyof Draft, string] => [field, text]),
  );
