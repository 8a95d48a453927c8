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
  OPENERS,
  PARTICLES,
  POSSESSIVES,
  RELATIVES,
  SUBJECT_PRONOUNS,
  SUBORDINATORS,
  TIME_NOUNS,
} from '../words/grammar.ts';
import { QUALIFIED_ACTORS } from '../words/people.ts';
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
  if (!left || !isNoun(left) || left.word === 'sales' || next?.word === 'of' || isAuxiliary(next)) return false;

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
  if (next && isPlural(next.word) && actorKind(next.word) && startsObject(ahead[1])) return true;
  return behind.length === 1 && /^\p{Lu}/u.test(left.text)
    ? next?.word !== 'for'
    : LEXICON.chieflyVerb.has(token.verb?.base);
}

function continuesVerbs(place: Place): boolean {
  const { token, left, next, earlier, ahead } = place;
  if (!left || !(COORDINATORS.has(left.word) || left.word === ',')) return false;
  const parallel = earlier.some((word) => word.tag === 'VERB' && word.verb?.form === token.verb?.form);
  if (startsObject(next) && !(isPlural(token.word) && actorKind(token.word))) return parallel || left.word !== ',';
  const endsNounList =
    token.verb?.form === 's' &&
    earlier.at(-2)?.tag === 'NOUN' &&
    isPlural(earlier.at(-2)?.word ?? '') &&
    earlier.slice(-5, -2).some(({ word }, at, near) => word === ',' && near[at + 1]?.tag !== 'VERB');
  if (
    endsNounList ||
    !parallel ||
    verbFollows(place) ||
    next?.word === 'of' ||
    (actorKind(token.word) && isPlural(token.word))
  )
    return false;
  if (earlier.at(-2)?.tag === 'VERB' && earlier.at(-2)?.verb?.form === token.verb?.form) return true;
  if (
    token.verb?.form === 's' &&
    next?.tag === 'ADP' &&
    !PARTICLES.has(next.word) &&
    LEXICON.verbAndNoun.has(token.verb.base)
  )
    return false;
  return PARTICLES.has(next?.word) || (ahead.length > 0 && LEXICON.chieflyVerb.has(token.verb?.base));
}

/** For a word in its base or -s form. */
function readsAsVerb(place: Place): boolean | undefined {
  const { token, left, next, earlier } = place;
  const isBase = token.verb?.form === 'base';
  const previous = earlier.at(-1);
  const canBeNoun = LEXICON.verbAndNoun.has(token.verb?.base);
  if (isDeterminer(previous) || (isNoun(previous) && /^(?:leads|heads) (?:at|in)$/.test(`${token.word} ${next?.word}`)))
    return false;
  if (
    isNoun(previous) &&
    !startsObject(next) &&
    next?.tag !== 'ADP' &&
    QUALIFIED_ACTORS.test(`${previous?.word} ${token.word}`) &&
    !isBase
  )
    return false;
  if (previous?.tag === 'PROPN' && earlier.length === 1 && token.tag === 'VERB' && !isBase) return true;
  if (!isBase && previous?.verb?.form === 'ing' && startsObject(next) && !place.behind.some(isTensed)) return true;
  if (BE.has(previous?.word) && canBeNoun && isNoun(next)) return false;
  if (previous?.tag === 'ADJ' && !isBase && COORDINATORS.has(earlier.at(-2)?.word)) return false;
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
  if (previous?.word === 'sales' && !startsObject(next)) return false;
  if (!isBase && previous?.word === ')' && earlier.length < 8 && !earlier.some(isTensed)) return true;
  if (!canBeNoun || (isBase && place.behind.some(({ word }) => DO.has(word)))) return undefined;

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

/** "so recruiting teams…", but not "by helping teams". */
const namesATrade = (token: Token, previous: Token | undefined, next: Token | undefined): boolean =>
  /^(?:so|for|at|to|and|because|helps?|lets|enables|most|many|)$/.test(previous?.word ?? '') &&
  /^(?:team|firm|compan|agenc|agent|manager|department|business|school|studio|staff)/.test(next?.word ?? '') &&
  !/^(?:help|enabl|empower|connect|let|allow|giv|build|mak|sav)/.test(token.word);

function participleTag({ token, earlier, next }: Place): Token['tag'] {
  const previous = earlier.at(-1);
  const modifies = isNoun(next) || next?.tag === 'ADJ';
  if (isDeterminer(previous) || previous?.tag === 'ADJ')
    return modifies ? 'ADJ' : token.verb?.form === 'ing' ? 'NOUN' : token.tag;
  if (token.verb?.form === 'ing' && namesATrade(token, previous, next)) return 'ADJ';
  if (token.verb?.form === 'ing') return startsObject(next) || PARTICLES.has(next?.word) ? 'VERB' : token.tag;
  const standsAlone =
    !previous ||
    previous.tag === 'ADP' ||
    (previous.tag === 'VERB' && !isAuxiliary(previous) && previous.verb?.base !== 'get');
  return modifies && standsAlone ? 'ADJ' : token.tag;
}

/** In a stretch with no verb, the first word that agrees with the noun before it and has an object is the verb. */
function rescueVerb(tokens: Token[]): void {
  const stop = tokens.findIndex((token) => opensClause(token) && token.word !== 'and');
  const stretch = stop === -1 ? tokens : tokens.slice(0, stop);
  if (stretch.length < 4 || stretch.some(isTensed) || RELATIVES.has(tokens[stop]?.word)) return;
  const verb = stretch.find((token, index) => {
    const [left, next] = [stretch[index - 1], stretch[index + 1]];
    if (!left || !next || !isNoun(left) || token.tag !== 'NOUN' || actorKind(token.word)) return false;
    const agrees = token.verb?.form === (isPlural(left.word) ? 'base' : 's');
    return agrees && (isNoun(next) || next.tag === 'ADJ' || next.tag === 'ADV' || PARTICLES.has(next.word));
  });
  if (verb) verb.tag = 'VERB';
}

/** "Attest automates audits": whatever else the first word can be, here it is a name. */
function markName([first, second, third, fourth]: Token[]): void {
  if (!first || !second || !third || first.verb?.form === 'ing') return;
  // A word that no dictionary has is still a common noun if it takes a plural verb.
  if (
    first.tag === 'PROPN' &&
    /^\p{Lu}\p{Ll}+s$/u.test(first.text) &&
    second.word === 'are' &&
    !/ans$/.test(first.word)
  )
    first.tag = 'NOUN';
  const isCapital = /^\p{Lu}/u.test(first.text);
  if (
    !['VERB', 'ADJ', 'ADV'].includes(first.tag) ||
    OPENERS.has(first.word) ||
    /^(?:here|there|how|why|when|where|which)$/.test(first.word)
  )
    return;
  const hasObject =
    startsObject(third) || /^(?:these|those)$/.test(third.word) || (isNoun(third) && !actorKind(second.word));
  const acts =
    second.verb?.form === 's' && (hasObject || !LEXICON.verbAndNoun.has(second.verb.base) || second.word === 'helps');
  if (isCapital && (acts || (second.tag === 'ADP' && /^\p{Lu}/u.test(second.text) && third.word === 'is'))) {
    first.tag = 'PROPN';
    second.tag = acts ? 'VERB' : 'PROPN';
  } else if (
    first.tag === 'VERB' &&
    isNoun(second) &&
    (isAuxiliary(third) || (isPlural(second.word) && third.verb?.form === 'base' && isNoun(fourth)))
  ) {
    // "Permit rejections delay projects" is no order.
    first.tag = 'NOUN';
  }
}

export function retag(tokens: Token[]): void {
  markName(tokens);
  settleWords(tokens);
  rescueVerb(tokens);
}

function settleWords(tokens: Token[]): void {
  tokens.forEach((token, index) => {
    const next = tokens[index + 1];
    if (isAuxiliary(token)) token.tag = 'AUX';
    else if (next?.word === "'s" && token.tag === 'ADJ') token.tag = 'NOUN';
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
