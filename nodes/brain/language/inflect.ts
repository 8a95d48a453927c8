import pluralize from 'pluralize';
import { DOUBLING_VERBS, IRREGULAR_VERBS, NEW_VERBS } from '../words/grammar.ts';
import { lazy } from '../words/list.ts';
import { COLLECTIVES } from '../words/people.ts';
import { LEXICON } from './lexicon.ts';
import { remembered } from './memory.ts';

export type VerbForm = { base: string; form: 'base' | 's' | 'ing' | 'past' };

const WORDS = 20_000;

const irregular = lazy(() => {
  const forms = new Map<string, VerbForm>();
  for (const [base = '', ...past] of IRREGULAR_VERBS.split(/\s+/).map((entry) => entry.split(':'))) {
    for (const word of past) forms.set(word, { base, form: 'past' });
  }
  forms.set('has', { base: 'have', form: 's' }).set('is', { base: 'be', form: 's' });
  forms.set('are', { base: 'be', form: 'base' }).set('am', { base: 'be', form: 'base' });
  return forms.set('were', { base: 'be', form: 'past' }).set('being', { base: 'be', form: 'ing' });
});

const isVerb = (word: string): boolean =>
  LEXICON.verb.has(word) ||
  NEW_VERBS.has(word) ||
  LEXICON.verb.has(/^(?:re|over|under|auto|co|pre|mis|double|hand)-(.+)/.exec(word)?.[1]);

function stemsBefore(ending: string, word: string): string[] {
  if (!word.endsWith(ending)) return [];
  const stem = word.slice(0, -ending.length);
  if (ending === 's') return [stem, stem.replace(/ie$/, 'y'), stem.replace(/e$/, '')];
  const silentE = /[^aeiou][aeiou][^aeiouwxy]$|^us$/.test(stem);
  return [
    ...(silentE ? [`${stem}e`, stem] : [stem, `${stem}e`]),
    stem.replace(/(.)\1$/, '$1'),
    stem.replace(/i$/, 'y'),
  ];
}

/** How a lower-case word reads as a verb, if it can be one. */
export const verbForm = remembered(WORDS, (word): VerbForm | undefined => {
  const known = irregular().get(word);
  if (known) return known;
  if (isVerb(word)) return { base: word, form: 'base' };
  for (const [ending, form] of [
    ['s', 's'],
    ['ing', 'ing'],
    ['ed', 'past'],
  ] as const) {
    const base = stemsBefore(ending, word).find(isVerb);
    if (base) return { base, form };
  }
  return undefined;
});

export const singular = remembered(WORDS, (word) =>
  /(?:ss|us|[^p]is|data|media)$/.test(word) ? word : pluralize.singular(word).replace(/pis$/, 'pi'),
);

export const isPlural = (word: string): boolean => COLLECTIVES.has(word) || singular(word) !== word;

/** A name in the plural, so that one verb form fits every stakeholder. */
export const pluralName = remembered(WORDS, (name) =>
  name.replace(/[\p{L}-]+$/u, (head) => {
    if (isPlural(head.toLowerCase())) return head;
    return /^\p{Lu}+$/u.test(head) ? `${head}s` : pluralize.plural(head);
  }),
);

export function thirdPerson(base: string): string {
  if (base === 'be') return 'is';
  if (base === 'have') return 'has';
  if (/[^aeiou]y$/.test(base)) return `${base.slice(0, -1)}ies`;
  return /(?:s|x|z|ch|sh|[^o]o)$/.test(base) ? `${base}es` : `${base}s`;
}

export function gerund(base: string): string {
  if (base.endsWith('ie')) return `${base.slice(0, -2)}ying`;
  if (/[^eoy]e$/.test(base) && base !== 'be') return `${base.slice(0, -1)}ing`;
  const doubles = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(base) || DOUBLING_VERBS.has(base);
  return `${base}${doubles ? base.at(-1) : ''}ing`;
}

/** "a" or "an", by sound. */
export function withArticle(phrase: string): string {
  const spelledOut = /^[AEFHILMNORSX][A-Z\d](?:[A-Z\d]?s?\b)/.test(phrase);
  const vowel =
    /^(?:[aeio]|u(?!ni|s[aeu]|ti|[kxi]\b|s\b)|hour|honest|8|1[18]\b)/i.test(phrase) && !/^(?:one|eu)/i.test(phrase);
  return `${spelledOut || vowel ? 'an' : 'a'} ${phrase}`;
}

export const capitalise = (text: string): string =>
  /^\p{Ll}\p{Lu}/u.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

/** "a", "a and b", "a, b and c". */
export const listOf = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
