// Corrects the tagger's commonest mistakes on pitches, from each word's neighbours.
import {
  BEFORE_NAME,
  DEGREE_WORDS,
  LIGHT_ADVERBS,
  OPENERS,
  PARTICLES,
  QUESTION_WORDS,
  RELATIVES,
  TIME_NOUNS,
} from '../words/grammar.ts';
import { NAMED_BY_WORK, SERVING_VERBS } from '../words/people.ts';
import { MAKING_VERBS, PRODUCT_NOUNS } from '../words/product.ts';
import { actorKind } from './actors.ts';
import { isPlural, singular } from './inflect.ts';
import { isAuxiliary, isCapitalised, isCrowd, isDeterminer, isNoun, isTensed, startsObject } from './kinds.ts';
import { LEXICON } from './lexicon.ts';
import { isEnglishWord, type Token } from './tokens.ts';
import { opensClause, readingAt } from './verb-or-noun.ts';

/** "designs" and "offers" are as often nouns. */
const isMaking = ({ word, verb }: Token): boolean =>
  MAKING_VERBS.has(verb?.base) && !/^(?:designs|offers|runs|launches)$/.test(word);

/** A capital says nothing about a sentence's first word, so the words after it have to. */
function settleOpening([first, second, third, fourth]: Token[]): void {
  if (!first || !second || !third || first.verb?.form === 'ing') return;
  // "Chargebacks are": in no dictionary, and no name either.
  if (first.tag === 'PROPN' && second.word === 'are' && /^\p{Lu}\p{Ll}+(?<!an)s$/u.test(first.text)) first.tag = 'NOUN';
  // "Acme answers support calls"
  const isCoined = first.tag === 'PROPN' && !isEnglishWord(first.word) && !isPlural(first.word);
  const hasCompound =
    third.verb?.form === 'base' &&
    !isAuxiliary(third) &&
    (isNoun(fourth) || fourth?.verb?.form === 's') &&
    !TIME_NOUNS.has(singular(fourth?.word ?? ''));
  if (isCoined && second.verb?.form === 's' && !actorKind(second.word) && hasCompound) second.tag = 'VERB';
  // "Acme partners with clinics to…" would otherwise have no verb.
  if (first.tag === 'PROPN' && second.word === 'partners' && third.word === 'with') second.tag = 'VERB';
  // "Acme designs and manufactures…", "Acme sources and sells…"
  const bothAct = second.verb?.form === 's' && third.word === 'and' && fourth?.verb?.form === 's';
  if (bothAct && isCapitalised(first) && !isPlural(first.word) && !actorKind(second.word) && isMaking(fourth)) {
    first.tag = 'PROPN';
    second.tag = fourth.tag = 'VERB';
  }
  if (!['VERB', 'ADJ', 'ADV'].includes(first.tag) || OPENERS.has(first.word) || QUESTION_WORDS.has(first.word)) return;

  const hasObject =
    startsObject(third) || /^(?:these|those)$/.test(third.word) || (isNoun(third) && !actorKind(second.word));
  // "Late frosts cost growers"
  if (
    LEXICON.chieflyAdjective.has(first.word) &&
    isPlural(second.word) &&
    third.verb?.form === 'base' &&
    (isCrowd(fourth) || startsObject(fourth))
  ) {
    second.tag = 'NOUN';
    return;
  }
  const acts =
    second.verb?.form === 's' && (hasObject || !LEXICON.verbAndNoun.has(second.verb.base) || second.word === 'helps');
  const isTwoWordName =
    isCapitalised(second) && (third.word === 'is' || (third.tag === 'VERB' && third.verb?.form === 's'));
  const verbComesLater =
    isAuxiliary(third) ||
    (isPlural(second.word) &&
      third.verb?.form === 'base' &&
      (isNoun(fourth) || (third.tag === 'VERB' && !actorKind(second.word))));
  if (isCapitalised(first) && (acts || isTwoWordName)) {
    // "Attest automates audits"
    first.tag = 'PROPN';
    second.tag = acts ? 'VERB' : 'PROPN';
  } else if (first.tag === 'VERB' && isNoun(second) && verbComesLater) {
    // "Permit rejections delay projects"
    first.tag = 'NOUN';
  }
}

function plainTag(token: Token, next: Token | undefined): Token['tag'] {
  const { word, tag } = token;
  if (isAuxiliary(token)) return 'AUX';
  if (word === 'for') return 'ADP';
  // "and most rely on it"
  if (
    /^(?:most|many)$/.test(word) &&
    (/^(?:never|still)$/.test(next?.word ?? '') ||
      isAuxiliary(next) ||
      (next?.verb?.form === 'base' && (next.tag === 'VERB' || next.word === 'turn')))
  )
    return 'PRON';
  if (tag === 'ADV' && ((word === 'home' && isNoun(next)) || (word === 'back' && next?.word === 'office')))
    return 'NOUN';
  if (tag === 'ADJ' && (next?.word === "'s" || (!isNoun(next) && isCrowd(token)))) return 'NOUN';
  if (tag !== 'ADV' || LIGHT_ADVERBS.has(word) || DEGREE_WORDS.has(word) || word.endsWith('ly')) return tag;
  return LEXICON.chieflyAdjective.has(word) && (isNoun(next) || next?.tag === 'ADJ') ? 'ADJ' : tag;
}

function participleTag(token: Token, index: number, tokens: Token[]): Token['tag'] {
  const [previous, next] = [tokens[index - 1], tokens[index + 1]];
  const modifies = isNoun(next) || next?.tag === 'ADJ';
  const isGerund = token.verb?.form === 'ing';
  if (isDeterminer(previous) || previous?.tag === 'ADJ') {
    if (modifies) return 'ADJ';
    return isGerund ? 'NOUN' : token.tag;
  }
  if (!isGerund) {
    const opensPhrase =
      !previous ||
      previous.tag === 'ADP' ||
      previous.word === 'to' ||
      (previous.word === ',' && tokens[index - 2]?.tag === 'ADJ') ||
      (previous.tag === 'NUM' && isCrowd(next)) ||
      (previous.tag === 'VERB' && previous.verb?.base !== 'get');
    return modifies && opensPhrase ? 'ADJ' : token.tag;
  }
  // "so recruiting teams…", but not "and helping teams".
  // "an all-in-one booking system"
  const isModifier =
    previous?.tag === 'NOUN' && !isPlural(previous.word) && !TIME_NOUNS.has(previous.word) && !actorKind(previous.word);
  // "is a customer onboarding platform"
  const isDefined = isNoun(previous) && isDeterminer(tokens[index - 2]) && tokens[index - 3]?.word === 'is';
  if ((isModifier || isDefined || previous?.word.includes('-')) && PRODUCT_NOUNS.has(singular(next?.word ?? '')))
    return 'ADJ';
  // "software for fleet charging"
  if (!next && tokens[index - 2]?.word === 'for' && isNoun(previous) && !isPlural(previous?.word ?? '')) return 'NOUN';
  const namesWork = NAMED_BY_WORK.has(singular(next?.word ?? '')) && !SERVING_VERBS.has(token.verb?.base);
  if (namesWork && (!previous || BEFORE_NAME.has(previous.word))) return 'ADJ';
  return startsObject(next) || PARTICLES.has(next?.word) ? 'VERB' : token.tag;
}

function settle(token: Token, index: number, tokens: Token[]): void {
  token.tag = plainTag(token, tokens[index + 1]);
  if (!token.verb || !['NOUN', 'VERB', 'ADJ'].includes(token.tag)) return;
  if (token.verb.form === 'ing' || token.verb.form === 'past') {
    token.tag = participleTag(token, index, tokens);
    return;
  }
  const reading = readingAt(tokens, index);
  if (reading === 'verb') token.tag = 'VERB';
  if (reading === 'noun' && token.tag === 'VERB') token.tag = LEXICON.chieflyAdjective.has(token.word) ? 'ADJ' : 'NOUN';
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

export function retag(tokens: Token[]): void {
  settleOpening(tokens);
  tokens.forEach(settle);
  rescueVerb(tokens);
}
