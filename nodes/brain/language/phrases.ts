import {
  ARTICLES,
  BE,
  COORDINATORS,
  DO,
  HAVE,
  NEGATIONS,
  OPENERS,
  PARTICLES,
  POSSESSIVES,
  RELATIVES,
  SUBJECT_PRONOUNS,
} from '../words/grammar.ts';
import { COLLECTIVES } from '../words/people.ts';
import { actorKind } from './actors.ts';
import { isPlural } from './inflect.ts';
import { isAuxiliary, isCrowd, isNoun } from './kinds.ts';
import { isWord, type Token, textOf, wordsOf } from './tokens.ts';

/** Modifiers and their noun, without the determiner. `from` and `to` index the tokens that were searched. */
export type NounPhrase = { from: number; to: number; tokens: Token[]; head: Token };

/** "gives nurses time": a plural for people ends its phrase even when another noun follows. */
const endsPhrase = (token: Token): boolean =>
  isNoun(token) &&
  token.text.endsWith('s') === token.word.endsWith('s') &&
  isPlural(token.word) &&
  !!actorKind(token.word);

export function nounPhrases(tokens: readonly Token[]): NounPhrase[] {
  const found: NounPhrase[] = [];
  for (let from = 0; from < tokens.length; ) {
    let end = from;
    let to = from;
    while (
      isNoun(tokens[end]) ||
      (tokens[end]?.tag === 'ADJ' && !(end === to && to > from && !isNoun(tokens[end + 1])))
    ) {
      const token = tokens[end] as Token;
      end += 1;
      if (isNoun(token)) to = end;
      // "police officers"
      if (endsPhrase(token) && !(COLLECTIVES.has(token.word) && isCrowd(tokens[end]))) break;
    }
    if (to > from) found.push({ from, to, tokens: tokens.slice(from, to), head: tokens[to - 1] as Token });
    from = Math.max(to, from + 1);
  }
  return found;
}

/** A phrase cannot end on such a word. */
function dangles(token: Token): boolean {
  const { word, tag } = token;
  if (!isWord(token)) return ![')', '"', '”'].includes(word);
  if (PARTICLES.has(word)) return false;
  return (
    ['ADP', 'CCONJ', 'SCONJ'].includes(tag) ||
    [ARTICLES, POSSESSIVES, RELATIVES, COORDINATORS].some((list) => list.has(word)) ||
    ['to', 'so', 'when', 'how', 'what', 'very', 'such', 'even', 'just', 'only', 'etc'].includes(word) ||
    (NEGATIONS.has(word) && word !== 'nothing') ||
    (isAuxiliary(token) && !/^(?:do|does|have)$/.test(word))
  );
}

/** The next preposition has had its object: "nobody to talk to", "which van it is in". */
const STRANDS =
  /\b(?:(?:no|some|any)(?:body|one| one|thing) to \w+|(?:which|what|who) (?:\w+ ){1,3}(?:is|are)|with \w+ built)$/;

/** Drops whatever would leave the phrase hanging, and brackets or quotation marks that never close. */
export function trimEnd(tokens: readonly Token[]): Token[] {
  let kept = [...tokens];
  for (const [open, close] of ['()', '“”', '""']) {
    const marks = kept.filter(({ word }) => word === open || word === close);
    const last = marks.at(-1);
    if (last && marks.length % 2 === 1) kept = kept.slice(0, kept.indexOf(last));
  }
  // "do so", "where the parcels are" and "what she has had" end as they should.
  const isEnding = ({ word }: Token, index: number) =>
    word === 'so'
      ? kept[index - 1]?.verb?.base === 'do'
      : (BE.has(word) || HAVE.has(word) || DO.has(word)) &&
        (isNoun(kept[index - 1]) || kept.slice(index - 2, index).some((near) => SUBJECT_PRONOUNS.has(near.word))) &&
        kept.slice(Math.max(0, index - 5), index).some((near) => /^(?:where|what|how)$/.test(near.word));
  const isStranded = ({ tag, word }: Token, index: number) =>
    (tag === 'ADP' || word === 'to') && STRANDS.test(wordsOf(kept.slice(Math.max(0, index - 5), index)));
  const isLoose = (token: Token, index: number) =>
    (dangles(token) && !isEnding(token, index) && !isStranded(token, index)) ||
    (token.tag === 'ADV' && kept[index - 1]?.word === 'and' && kept[index - 2]?.tag !== 'ADV');
  return kept.slice(0, kept.findLastIndex((token, index) => !isLoose(token, index)) + 1);
}

export function trimStart(tokens: readonly Token[]): Token[] {
  const first = tokens.findIndex((token, index) => {
    if (token.word === 'right' || token.word === 'look')
      return tokens[index + 1]?.word !== 'now' && tokens[index + 1]?.word !== ',';
    return isWord(token) && !(OPENERS.has(token.word) && tokens[index + 1]?.word !== "'s");
  });
  return first === -1 ? [] : tokens.slice(first);
}

export const withoutAsides = (tokens: readonly Token[]): Token[] => {
  let depth = 0;
  return tokens.filter(({ word }) => {
    if (word === '(') depth += 1;
    const keep = depth === 0 && word !== ')';
    if (word === ')') depth = Math.max(0, depth - 1);
    return keep;
  });
};

const weigh = (tokens: readonly Token[]): number => textOf(tokens).match(/[\p{L}\p{N}'-]+/gu)?.length ?? 0;

/** At most `max` words, cut where a phrase ends. */
export function shorten(tokens: readonly Token[], max: number): Token[] {
  if (tokens.length <= max * 2 && weigh(tokens) <= max) return trimEnd(tokens);
  const isBreak = (token: Token) =>
    token.tag === 'PUNCT' ||
    RELATIVES.has(token.word) ||
    ['CCONJ', 'SCONJ'].includes(token.tag) ||
    (token.tag === 'ADP' && token.word !== 'of' && !PARTICLES.has(token.word));
  let end = Math.min(tokens.length - 1, max * 2);
  while (end > 0 && weigh(tokens.slice(0, end)) > max) end -= 1;
  const cut = tokens.slice(0, end + 1).findLastIndex(isBreak);
  return trimEnd(tokens.slice(0, cut > 2 ? cut : end));
}

/** The tokens as text that can stand in the middle of a sentence. */
export function inline(tokens: readonly Token[]): string {
  const [first, second] = tokens;
  if (!first) return '';
  const startsName =
    second !== undefined &&
    ((second.tag === 'PROPN' && /^\p{Lu}\p{Ll}/u.test(second.text)) ||
      (COMPASS.test(first.text) && NATIONALITY.test(second.text))) &&
    (isNoun(first) || first.tag === 'ADJ');
  const isName = first.tag === 'PROPN' && !actorKind(first.word);
  const keepsCapital =
    startsName || isName || /^.+\p{Lu}/u.test(first.text.split('-')[0] ?? '') || NATIONALITY.test(first.text);
  const text = textOf(tokens);
  return keepsCapital || first.word === 'i' ? text : text.charAt(0).toLowerCase() + text.slice(1);
}

const COMPASS = /^(?:Latin|Central|(?:North|South)(?:east|west)?(?:ern)?|(?:East|West)(?:ern)?)$/;
const NATIONALITY =
  /^(?:(?:Americ|Afric|Europe|Mexic|Germ|Keny|Kore)an|(?:Ind|As|Canad|Niger|Brazil|Austral|Ital)ian|(?:Brit|Engl|Span|Ir|Scott)ish|(?:Chin|Japan)ese|French|Dutch)s?$/;
