// Questions about one token. Each takes undefined, so that a rule can look past the end of a sentence.
import { ARTICLES, BE, DO, HAVE, LIGHT_ADVERBS, MODALS, OBJECT_PRONOUNS, POSSESSIVES } from '../words/grammar.ts';
import { actorKind } from './actors.ts';
import { isPlural } from './inflect.ts';
import type { Token } from './tokens.ts';

type Test = (token: Token | undefined) => boolean;

export const isNoun: Test = (token) => token?.tag === 'NOUN' || token?.tag === 'PROPN';
export const isVerb: Test = (token) => token?.tag === 'VERB' || token?.tag === 'AUX';
export const isAuxiliary: Test = (token) =>
  BE.has(token?.word) || HAVE.has(token?.word) || DO.has(token?.word) || MODALS.has(token?.word);
export const isAdverb: Test = (token) =>
  token?.tag === 'ADV' || token?.word === 'not' || LIGHT_ADVERBS.has(token?.word);
export const isDeterminer: Test = (token) =>
  ARTICLES.has(token?.word) || POSSESSIVES.has(token?.word) || token?.word === "'s";
export const isCapitalised: Test = (token) => /^\p{Lu}/u.test(token?.text ?? '');

/** A verb in the present tense. */
export const isTensed: Test = (token) =>
  isAuxiliary(token) || (token?.tag === 'VERB' && (token.verb?.form === 'base' || token.verb?.form === 's'));

/** A plural for people or organisations. */
export const isCrowd: Test = (token) => !!token && isPlural(token.word) && !!actorKind(token.word);

export const startsObject: Test = (token) =>
  token?.word !== "'s" &&
  (isDeterminer(token) || token?.word === 'any' || OBJECT_PRONOUNS.has(token?.word) || token?.tag === 'NUM');
