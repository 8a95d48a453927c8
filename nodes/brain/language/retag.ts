// wink's tagger often takes a verb for a noun ("growers list spare land"). These rules settle such words from
// their neighbours, and from whether the clause has a verb yet.
import {
  ARTICLES,
  BE,
  CAUSATIVES,
  COORDINATORS,
  DO,
  HAVE,
  LIGHT_ADVERBS,
  MODALS,
  OBJECT_PRONOUNS,
  PARTICLES,
  POSSESSIVES,
  RELATIVES,
  SUBJECT_PRONOUNS,
  SUBORDINATORS,
  TIME_NOUNS,
} from '../words/grammar.ts';
import { actorKind } from './actors.ts';
import { isPlural, singular } from './inflect.ts';
import { LEXICON } from './lexicon.ts';
import type { Token } from './tokens.ts';

export const isNoun = (token: Token | undefined): boolean => token?.tag === 'NOUN' || token?.tag === 'PROPN';
export const isVerb = (token: Token | undefined): boolean => token?.tag === 'VERB' || token?.tag === 'AUX';
export const isAuxiliary = (token: Token | undefined): boolean =>
  BE.has(token?.word) || HAVE.has(token?.word) || DO.has(token?.word) || MODALS.has(token?.word);
export const isAdverb = (token: Token | undefined): boolean =>
  token?.tag === 'ADV' || token?.word === 'not' || LIGHT_ADVERBS.has(token?.word);

const isDeterminer = (token: Token | undefined): boolean =>
  ARTICLES.has(token?.word) || POSSESSIVES.has(token?.word) || token?.word === "'s";

const startsObject = (token: Token | undefined): boolean =>
  token?.word !== "'s" && (isDeterminer(token) || OBJECT_PRONOUNS.has(token?.word) || token?.tag === 'NUM');

const opensClause = ({ word, tag }: Token): boolean =>
  tag === 'PUNCT' || RELATIVES.has(word) || COORDINATORS.has(word) || SUBORDINATORS.has(word);

type Place = {
  token: Token;
  /** The nearest word to the left that is not an adverb. */
  left: Token | undefined;
  next: Token | undefined;
  earlier: Token[];
  /** The words since the last punctuation or conjunction, and those up to the next. */
  behind: Token[];
  ahead: Token[];
};

function placeOf(tokens: Token[], index: number): Place {
  const earlier = tokens.slice(Math.max(0, index - 40), index);
  const later = tokens.slice(index + 1, index + 12);
  const stop = later.findIndex(opensClause);
  return {
    token: tokens[index] as Token,
    left: earlier.findLast((token) => !isAdverb(token)),
    next: later[0],
    earlier,
    behind: earlier.slice(earlier.findLastIndex(opensClause) + 1),
    ahead: stop === -1 ? later : later.slice(0, stop),
  };
}

const isTensed = (token: Token): boolean =>
  isAuxiliary(token) || (token.tag === 'VERB' && (token.verb?.form === 'base' || token.verb?.form === 's'));

const verbFollows = ({ ahead }: Place): boolean =>
  ahead.slice(0, 2).some((token, index) => isTensed(token) && (index === 0 || isNoun(ahead[0])));

function followsItsSubject(place: Place): boolean {
  const { token, left, next, behind, ahead } = place;
  if (!left || !isNoun(left) || next?.word === 'of' || isAuxiliary(next)) return false;
  const plural = left.tag === 'NOUN' ? isPlural(left.word) : /[^s]s$/.test(left.text);
  const lastVerb = behind.findLast((word) => isTensed(word) || CAUSATIVES.has(word.verb?.base));
  if (token.verb?.form === 'base') {
    if (lastVerb)
      return CAUSATIVES.has(lastVerb.verb?.base) && (plural || actorKind(left.word) !== undefined) && !!next;
    if (plural && actorKind(left.word)) return true;
    return (
      plural &&
      !verbFollows(place) &&
      !TIME_NOUNS.has(singular(left.word)) &&
      (ahead.length > 0 || token.tag === 'VERB')
    );
  }
  if (lastVerb || (plural && left.tag === 'NOUN') || ahead.length === 0) return false;
  if (startsObject(next)) return true;
  if (actorKind(token.word) || verbFollows(place)) return false;
  return behind.length === 1 && /^\p{Lu}/u.test(left.text)
    ? next?.word !== 'for'
    : LEXICON.chieflyVerb.has(token.verb?.base);
}

function continuesVerbs(place: Place): boolean {
  const { token, left, next, earlier, ahead } = place;
  if (!left || !(COORDINATORS.has(left.word) || left.word === ',')) return false;
  const parallel = earlier.some((word) => word.tag === 'VERB' && word.verb?.form === token.verb?.form);
  if (startsObject(next) && !(isPlural(token.word) && actorKind(token.word))) return parallel || left.word !== ',';
  if (!parallel || verbFollows(place) || next?.word === 'of' || (actorKind(token.word) && isPlural(token.word)))
    return false;
  if (earlier.at(-2)?.tag === 'VERB' && earlier.at(-2)?.verb?.form === token.verb?.form) return true;
  return PARTICLES.has(next?.word) || (ahead.length > 0 && LEXICON.chieflyVerb.has(token.verb?.base));
}

/** For a word in its base or -s form. */
function readsAsVerb(place: Place): boolean | undefined {
  const { token, left, next, earlier } = place;
  const isBase = token.verb?.form === 'base';
  const previous = earlier.at(-1);
  const canBeNoun = LEXICON.verbAndNoun.has(token.verb?.base);
  if (isDeterminer(previous)) return false;
  if (SUBJECT_PRONOUNS.has(left?.word) || (left?.word === 'one' && earlier.at(-2)?.word === 'no')) return true;
  if (isBase && (MODALS.has(left?.word) || (DO.has(left?.word) && previous?.word === 'not'))) return true;
  if (left?.word === 'to' && isBase) {
    if (startsObject(next) || !canBeNoun) return true;
    return isNoun(next) && actorKind(next?.word ?? '') && !LEXICON.chieflyVerb.has(token.word) ? false : undefined;
  }
  if (left?.word === 'you' && isBase) return true;
  if (left?.word === 'it' && !isBase && earlier.at(-2)?.tag !== 'VERB') return true;
  if (
    (left?.word === 'that' || left?.word === 'which') &&
    isNoun(earlier.findLast((t) => t.start < left.start && t.word !== ','))
  ) {
    if (!verbFollows(place) && !(actorKind(token.word) && !isBase && !startsObject(next))) return true;
  }
  if (followsItsSubject(place) || continuesVerbs(place)) return true;
  if (!canBeNoun) return undefined;
  if (previous?.tag === 'ADJ' || (previous?.tag === 'ADP' && !PARTICLES.has(previous.word))) return false;
  if (!isBase && actorKind(token.word) && !startsObject(next)) return false;
  if (previous?.tag === 'VERB' && !isAuxiliary(previous) && !CAUSATIVES.has(previous.verb?.base)) return false;
  if (
    isAuxiliary(next) ||
    (isBase && previous?.tag === 'NOUN' && !isPlural(previous.word) && !actorKind(previous.word))
  )
    return false;
  return undefined;
}

function participleTag({ token, earlier, next }: Place): Token['tag'] {
  const previous = earlier.at(-1);
  const modifies = isNoun(next) || next?.tag === 'ADJ';
  if (isDeterminer(previous) || previous?.tag === 'ADJ')
    return modifies ? 'ADJ' : token.verb?.form === 'ing' ? 'NOUN' : token.tag;
  if (token.verb?.form === 'ing') return startsObject(next) || PARTICLES.has(next?.word) ? 'VERB' : token.tag;
  const standsAlone =
    !previous ||
    previous.tag === 'ADP' ||
    (previous.tag === 'VERB' && !isAuxiliary(previous) && previous.verb?.base !== 'get');
  return modifies && standsAlone ? 'ADJ' : token.tag;
}

export function retag(tokens: Token[]): void {
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    if (isAuxiliary(token)) token.tag = 'AUX';
    else if (
      token.tag === 'ADV' &&
      LEXICON.chieflyAdjective.has(token.word) &&
      !isAdverbOnly(token) &&
      (isNoun(next) || next?.tag === 'ADJ')
    )
      token.tag = 'ADJ';
    else if (token.tag === 'ADJ' && !isNoun(next) && isPlural(token.word) && actorKind(token.word)) token.tag = 'NOUN';
    if (!token.verb || !['NOUN', 'VERB', 'ADJ'].includes(token.tag)) return;
    const place = placeOf(tokens, index);
    if (token.verb.form === 'ing' || token.verb.form === 'past') {
      token.tag = participleTag(place);
      return;
    }
    const verdict = readsAsVerb(place);
    if (verdict) token.tag = 'VERB';
    else if (verdict === false && token.tag === 'VERB')
      token.tag = LEXICON.chieflyAdjective.has(token.word) ? 'ADJ' : 'NOUN';
  });
}

const isAdverbOnly = ({ word }: Token): boolean =>
  LIGHT_ADVERBS.has(word) || /^(?:very|more|most|less|much|so|too|well|back|away|about|.*ly)$/.test(word);
