// Cuts text into sentences and words that know where they stand. Nothing here changes a word.
import { anywhere } from './patterns.ts';

/** `text` is `input.slice(start, end)`, with each line break as a space and each curly apostrophe straight. */
export type Span = { text: string; start: number; end: number };

export type Token = Span & { word: string };

export const spanOf = (text: string, start = 0): Span => ({
  text: text.replace(/\s/g, ' ').replaceAll('’', "'"),
  start,
  end: start + text.length,
});

/** Part of a span, without the spaces and joining marks at its ends. */
export function slice({ text, start }: Span, from: number, to = text.length): Span {
  let [first, last] = [from, to];
  while (first < last && ' ,;:–—'.includes(text.charAt(first))) first += 1;
  while (first < last && ' ,;:–—-'.includes(text.charAt(last - 1))) last -= 1;
  return { text: text.slice(first, last), start: start + first, end: start + last };
}

/** The span without the opening that a pattern matches, if it does. */
export const without = (span: Span, opening: RegExp): Span => slice(span, opening.exec(span.text)?.[0].length ?? 0);

/** The parts between the matches of a global pattern. */
export function splitAt(span: Span, separator: RegExp): Span[] {
  const parts: Span[] = [];
  let from = 0;
  for (const { 0: found, index } of span.text.matchAll(separator)) {
    parts.push(slice(span, from, index));
    from = index + found.length;
  }
  return [...parts, slice(span, from)].filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

const SENTENCE_END =
  /(?<=[.!?…]["”')]?)(?<!\b(?:e\.g|i\.e|vs|approx|incl|esp|[Mm]rs?|[Mm]s|[Dd]r|St|U\.[SK])\.|\.\.)(?<!\betc\.(?= [a-z])|[.!?]["”')](?= [a-z])) +/g;

export const sentencesOf = (span: Span): Span[] => splitAt(span, SENTENCE_END);

const TOKEN = /[$£€~]?[\p{L}\p{N}]+(?:(?:['&-]|(?<=\d)[.,:](?=\d))[\p{L}\p{N}]+)*(?:%|(?<=s)'(?= ))?|\S/gu;

export const tokensOf = ({ text, start }: Span): Token[] =>
  [...text.matchAll(TOKEN)].map(({ 0: found, index }) => ({
    text: found,
    word: found.toLowerCase(),
    start: start + index,
    end: start + index + found.length,
  }));

export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll('’', "'")
    .match(/[\p{L}\p{N}'-]+/gu) ?? [];

export const countWords = (text: string): number => wordsOf(text).length;

export const NOT = `(?:not|cannot|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|would|could|should)n['’]?t)`;

export const NEGATION = anywhere(
  `${NOT}, no, never, none, nobody, nothing, nowhere, neither, nor, without, hardly, rarely`,
);

/** Throat-clearing, which a sentence is whole without. */
export const FILLER =
  /^(?:(?:ok(?:ay)?|so(?! (?:many|much|few|little|far|that)\b)|um+|uh+|erm|anyway|basically|honestly|meanwhile|oh|and|but|i mean|for context|(?:well|right|look|hi|hello|hey)(?=,)|tl;dr:?),? +)+/i;

export const capitalise = (text: string): string =>
  /^(?:\p{Ll}\p{Lu}|[b-df-hj-np-tv-xz]{2,} )/u.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

/** With a capital and a closing mark. */
export function sentence(text: string): string {
  const bare = capitalise(text.replace(/\s+/g, ' ').trim());
  return /[.!?…]["”')]?$/.test(bare) ? bare : `${bare.replace(/[,;:]$/, '')}.`;
}

/** "a", "a and b", "a, b and c". */
export const listOf = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
