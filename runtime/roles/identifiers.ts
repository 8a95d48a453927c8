import { readFileSync } from 'node:fs';
import wordListPath from 'word-list';
import { COMMENTS, DESIGN_WORDS, NAMING_PLACES } from './boundary-patterns.ts';

const TOKEN = /[\p{L}\p{N}_]+(?:-{1,2}[\p{L}\p{N}_]+)*/gu;
const MIN_LENGTH = 5;
const MAX_LENGTH = 120;

let dictionary: Set<string> | undefined;

export function isWord(word: string): boolean {
  dictionary ??= new Set([...readFileSync(wordListPath, 'utf8').split('\n'), ...DESIGN_WORDS]);
  return word.length === 1 || dictionary.has(word.toLowerCase());
}

export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const replaceTokens = (text: string, replace: (token: string) => string): string => text.replace(TOKEN, replace);

/** "price-card" or "pricecard" as "price card", when it is two ordinary words that anyone might join. */
export function asTwoWords(token: string): string | undefined {
  if (/\p{Ll}\p{Lu}/u.test(token)) return undefined;
  const joints = Array.from({ length: Math.max(0, token.length - 5) }, (_, index) => index + 3);
  const splits = token.includes('-') ? [token.split('-')] : joints.map((at) => [token.slice(0, at), token.slice(at)]);
  return splits.find((parts) => parts.length === 2 && parts.every(isWord))?.join(' ');
}

/** Colours and measurements are how a design is described, so both sides of a boundary share them. */
const isValue = (token: string) => /^[\da-f]{3,8}$|^[\d-]+(?:x\d+)?[a-z]{0,4}$/i.test(token);

/** No one writes this in a sentence, wherever in the source it stands. */
const isCodeShaped = (token: string) =>
  /_|--|[a-z][A-Z]|[a-z]-?\d|\d[a-z]/.test(token) || (token.includes('-') && !token.split('-').every(isWord));

/** The names in some source that a role could not have written without seeing it, in lower case. */
export function harvestIdentifiers(source: string): Set<string> {
  const named = NAMING_PLACES.flatMap((place) =>
    [...source.matchAll(place)].flatMap((match) => tokensOf(match[1] ?? '')),
  );
  const commented = tokensOf(source.match(COMMENTS)?.join('\n') ?? '').filter((token) => token.length >= 8);
  const candidates = new Set([...named, ...commented, ...[...new Set(tokensOf(source))].filter(isCodeShaped)]);
  return new Set(
    [...candidates]
      .filter((token) => token.length >= MIN_LENGTH && token.length <= MAX_LENGTH && !isValue(token) && !isWord(token))
      .map((token) => token.toLowerCase()),
  );
}

/** Whether finding this text somewhere means that it was copied. "7" and "spring" turn up by chance. */
export const isDistinctive = (text: string): boolean =>
  text.length >= (/^\d+$/.test(text) ? 7 : 6) && !isWord(text) && !asTwoWords(text);
