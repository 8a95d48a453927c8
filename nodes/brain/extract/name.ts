import { actorKind } from '../language/actors.ts';
import type { Clause } from '../language/clauses.ts';
import type { Document, Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { isCapitalised, isNoun } from '../language/kinds.ts';
import { nounPhrases, trimStart, withoutAsides } from '../language/phrases.ts';
import { isEnglishWord, type Token, textOf, wordsOf } from '../language/tokens.ts';
import { PARTICLES } from '../words/grammar.ts';
import { REMOVES } from '../words/pain.ts';
import {
  ENDORSES,
  MAKING_VERBS,
  NAME_CUE,
  NOT_NAMES,
  PRODUCT_NOUNS,
  PRODUCT_VERBS,
  STORY_VERBS,
} from '../words/product.ts';
import { type Finding, finding } from './finding.ts';
import { painOf } from './pain.ts';

const MAX_NAME_WORDS = 3;

const hasCapital = (token: Token): boolean => /^\p{L}*\p{Lu}/u.test(token.text) && token.word !== 'i';
const isCoined = ({ word, text }: Token): boolean => !isEnglishWord(word) && text !== text.toUpperCase();

function capitalisedRun(tokens: readonly Token[]): Token[] {
  const end = tokens.findIndex((token) => !hasCapital(token));
  return tokens.slice(0, Math.min(MAX_NAME_WORDS, end === -1 ? tokens.length : end));
}

/** "Acme's forecasting engine" */
const ownsProduct = ([owner, mark, ...owned]: Token[]): boolean =>
  !!owner &&
  mark?.word === "'s" &&
  !NOT_NAMES.has(owner.word) &&
  !actorKind(owner.word) &&
  owned.some(({ word }) => /^(?:ai|smart|mission)$/.test(word) || PRODUCT_NOUNS.has(singular(word)));

/** A name such as "Ladle" is also a word, and is known only by what is said of it. */
function isSaidOfProduct({ tokens, verb: at }: Clause, run: Token[], isFirst: boolean): boolean {
  const [verb, ...rest] = tokens.slice(at) as [Token, ...Token[]];
  const last = run.at(-1) as Token;
  const removes = REMOVES.test(verb.word);
  if (PRODUCT_VERBS.has(verb.word) || (run.length === 2 && last.word === 'ai' && run[0]?.tag !== 'ADJ')) return true;
  if (verb.word === 'has' && rest[0]?.verb?.form === 'past' && MAKING_VERBS.has(rest[0].verb.base)) return isFirst;
  if (painOf([verb, ...rest.slice(0, 4)]) >= 2 && !removes) return false;
  if (verb.word === 'is') {
    const kinds = nounPhrases(rest).map(({ head }) => PRODUCT_NOUNS.has(head.word));
    const defines =
      /^(?:an?|the|for)$/.test(rest[0]?.word ?? '') ||
      MAKING_VERBS.has(rest[0]?.verb?.base) ||
      kinds[0] ||
      (isFirst && isNoun(rest[0]) && rest[nounPhrases(rest)[0]?.to ?? 0]?.word === 'for') ||
      // A word for one person needs an article, unless it is a name.
      (isFirst && run.length === 1 && actorKind(last.word) === 'person' && isNoun(rest[0])) ||
      (isFirst && /^(?:automated|managed|ai-\w+) (?!by |in |for |at )/.test(wordsOf(rest)));
    return !!defines && (isFirst || kinds.includes(true) || !isPlural(last.word));
  }
  const acts =
    (!STORY_VERBS.has(verb.verb?.base) ||
      /^(?:uses|interviews)$/.test(verb.word) ||
      (verb.word === 'works' && rest[0]?.word === 'with')) &&
    !/^(?:takes|pays|buys|signs)$/.test(verb.word);
  return (
    acts &&
    rest.length > (last.tag === 'PROPN' && !isFirst ? 0 : 1) &&
    (run.length === 1 || !actorKind(last.word) || isPlural(last.word)) &&
    (isFirst || removes || painOf(tokens) < 2)
  );
}

function nameAsSubject(
  clause: Clause | undefined,
  isFirst: boolean,
  isName: (token: Token) => boolean,
): Token[] | undefined {
  const subject = withoutAsides(trimStart(clause?.subject ?? []));
  const run = capitalisedRun(subject);
  const [last, verb] = [run.at(-1), clause?.tokens[clause.verb]];
  if (!clause || !last || !verb) return undefined;
  if (ownsProduct(subject)) return run;
  const isWholeSubject = (subject[run.length]?.word ?? ',') === ',';
  const couldBeName = run.every(
    (token) =>
      isNoun(token) ||
      isCoined(token) ||
      ['ADJ', 'VERB'].includes(token.tag) ||
      (token !== run[0] && PARTICLES.has(token.word)),
  );
  const isSingular =
    verb.verb?.form === 's' || (['will', 'would'].includes(verb.word) && !isPlural(last.word) && !actorKind(last.word));
  const isOrdinary = run.length === 1 && (NOT_NAMES.has(last.word) || last.verb?.form === 'ing');
  if (!isWholeSubject || !couldBeName || !isSingular || isOrdinary) return undefined;
  return run.some(isName) || isSaidOfProduct(clause, run, isFirst) ? run : undefined;
}

function nameIn(sentence: Sentence, index: number, sentences: Sentence[]): Token[] | undefined {
  const { tokens, words, label } = sentence;
  if (label === 'name') return tokens.slice(0, 4);
  const cued = tokens.findIndex(
    (token, at) => hasCapital(token) && NAME_CUE.test(wordsOf(tokens.slice(Math.max(0, at - 2), at))),
  );
  if (cued > 0) return capitalisedRun(tokens.slice(cued));
  if (
    /^(?:at|with) (?:\S+ ){1,2}, /.test(words) &&
    isCapitalised(tokens[1]) &&
    (tokens[1]?.tag === 'PROPN' || /^at (?:\S+ ){1,2}, (?:we|our) /.test(words))
  )
    return capitalisedRun(tokens.slice(1));
  const isTitle = index === 0 && /^\S+ [:–—-] /.test(words) && isCapitalised(tokens[0]) && isCoined(tokens[0] as Token);
  if (isTitle) return tokens.slice(0, 1);
  if (label === 'problem' || label === 'aside') return undefined;
  // A word that people are said to use or rely on, with its capital, is a name wherever it stands.
  const isName = (token: Token) =>
    isCoined(token) ||
    sentences.some((other) =>
      other.tokens.some(
        ({ text }, at) =>
          text === token.text && at > 0 && ENDORSES.test(wordsOf(other.tokens.slice(Math.max(0, at - 2), at))),
      ),
    );
  const [first, ...later] = sentence.clauses.filter(({ verb }) => verb !== -1);
  // "You upload it and Acme checks it"
  const joined = later.find(
    ({ link, ownSubject, subject, tokens }) =>
      ownSubject && /^(?:, )?and$/.test(link) && subject.every(isCoined) && painOf(tokens) < 2,
  );
  return nameAsSubject(first, index === 0, isName) ?? nameAsSubject(joined, false, isCoined);
}

export function findName({ sentences }: Document): Finding | undefined {
  const candidates = sentences.map(nameIn).filter((run) => run !== undefined);
  const name = candidates.find((run) => run.some(isCoined)) ?? candidates[0];
  return name?.length ? finding(name, textOf(name)) : undefined;
}
