// wink's tagger often takes a verb for a noun ("growers list spare land"), and sometimes the reverse.
import {
  AMOUNTS,
  BE,
  CAUSATIVES,
  COORDINATORS,
  DO,
  MODALS,
  PARTICLES,
  RELATIVES,
  SUBJECT_PRONOUNS,
  SUBORDINATORS,
  TIME_NOUNS,
} from '../words/grammar.ts';
import { QUALIFIED_ACTORS } from '../words/people.ts';
import { actorKind } from './actors.ts';
import { isPlural, singular } from './inflect.ts';
import {
  isAdverb,
  isAuxiliary,
  isCapitalised,
  isCrowd,
  isDeterminer,
  isNoun,
  isTensed,
  startsObject,
} from './kinds.ts';
import { LEXICON } from './lexicon.ts';
import type { Token } from './tokens.ts';

export const opensClause = ({ word, tag }: Token): boolean =>
  tag === 'PUNCT' || RELATIVES.has(word) || COORDINATORS.has(word) || SUBORDINATORS.has(word);

function placeOf(tokens: readonly Token[], index: number) {
  const token = tokens[index] as Token;
  const earlier = tokens.slice(Math.max(0, index - 40), index);
  const later = tokens.slice(index + 1, index + 12);
  const stop = later.findIndex(opensClause);
  const ahead = stop === -1 ? later : later.slice(0, stop);
  return {
    token,
    /** Else it is an -s form. */
    isBase: token.verb?.form === 'base',
    canBeNoun: LEXICON.verbAndNoun.has(token.verb?.base),
    isChieflyVerb: LEXICON.chieflyVerb.has(token.verb?.base),
    earlier,
    previous: earlier.at(-1),
    /** The nearest word to the left that is not an adverb. */
    left: earlier.findLast((word) => !isAdverb(word)),
    next: later[0],
    /** The words since the last punctuation or conjunction, and those up to the next. */
    behind: earlier.slice(earlier.findLastIndex(opensClause) + 1),
    ahead,
    hasObject: startsObject(later[0]),
    verbFollows: isTensed(ahead[0]) || (isNoun(ahead[0]) && isTensed(ahead[1])),
  };
}
type Place = ReturnType<typeof placeOf>;

function followsItsSubject({
  token,
  isBase,
  isChieflyVerb,
  left,
  next,
  behind,
  ahead,
  hasObject,
  verbFollows,
}: Place): boolean {
  if (!left || !isNoun(left) || left.word === 'sales' || next?.word === 'of' || isAuxiliary(next)) return false;
  const plural = left.tag === 'NOUN' ? isPlural(left.word) : /[^s]s$/.test(left.text);
  const lastVerb = behind.findLast((word) => isTensed(word) || CAUSATIVES.has(word.verb?.base));
  // "lets tailors in Ghana order cloth"
  const isPlace = left.tag === 'PROPN' && behind.at(-2)?.word === 'in' && isCrowd(behind.at(-3));
  if (lastVerb)
    return isBase && CAUSATIVES.has(lastVerb.verb?.base) && (plural || isPlace || !!actorKind(left.word)) && !!next;
  if (isBase) {
    const goesOn = !verbFollows && !TIME_NOUNS.has(singular(left.word)) && (ahead.length > 0 || token.tag === 'VERB');
    return plural && (!!actorKind(left.word) || goesOn);
  }
  if ((plural && left.tag === 'NOUN') || ahead.length === 0) return false;
  if (hasObject) return true;
  if (actorKind(token.word) || verbFollows) return false;
  if (isCrowd(next) && startsObject(ahead[1])) return true;
  return behind.length === 1 && isCapitalised(left) ? next?.word !== 'for' : isChieflyVerb;
}

function continuesVerbs({
  token,
  isBase,
  canBeNoun,
  isChieflyVerb,
  left,
  next,
  earlier,
  ahead,
  hasObject,
  verbFollows,
}: Place): boolean {
  if (!left || !(COORDINATORS.has(left.word) || left.word === ',') || isCrowd(token)) return false;
  const isLike = (word: Token | undefined) => word?.tag === 'VERB' && word.verb?.form === token.verb?.form;
  if (hasObject) return earlier.some(isLike) || left.word !== ',';
  const listed = earlier.at(-2);
  const inNounList = earlier.slice(-5, -2).some(({ word }, at, near) => word === ',' && near[at + 1]?.tag !== 'VERB');
  if (!isBase && listed?.tag === 'NOUN' && isPlural(listed.word) && inNounList) return false;
  if (!earlier.some(isLike) || verbFollows || next?.word === 'of') return false;
  if (isLike(listed) || PARTICLES.has(next?.word)) return true;
  return ahead.length > 0 && isChieflyVerb && (isBase || next?.tag !== 'ADP' || !canBeNoun);
}

/** Inside a list that has already shown itself to be one of verbs, a word that could be a noun is one more. */
function continuesVerbList({ token, isBase, previous, next, earlier, ahead }: Place): boolean {
  if (isBase || (previous?.word !== ',' && previous?.word !== 'and')) return false;
  const isListed = (word: Token | undefined) => word?.tag === 'VERB' && word.verb?.form === 's';
  if (previous.word === ',') return isListed(earlier.at(-2)) && next?.word === 'and';
  const hasList = earlier.some((word, at) => isListed(word) && earlier[at - 1]?.word === ',');
  return (
    hasList &&
    !isCrowd(token) &&
    next?.verb?.form === 'base' &&
    !isAuxiliary(next) &&
    ahead.length > 1 &&
    ahead[1]?.tag !== 'ADP'
  );
}

const endsNounList = ({ isBase, canBeNoun, hasObject, previous, next, earlier }: Place): boolean =>
  !isBase &&
  canBeNoun &&
  !hasObject &&
  !isNoun(next) &&
  next?.tag !== 'ADJ' &&
  (previous?.tag === 'NOUN' || (previous?.tag === 'PROPN' && next?.word === 'to')) &&
  earlier.at(-2)?.word === 'and' &&
  isNoun(earlier.at(-3)) &&
  earlier.slice(-6, -3).some(({ word }, at, near) => word === ',' && !near.slice(at).some(isTensed)) &&
  earlier.some(isTensed);

const followsRelative = ({ token, isBase, left, next, earlier, hasObject, verbFollows }: Place): boolean =>
  (left?.word === 'that' || left?.word === 'which') &&
  (isNoun(earlier.findLast((word) => word.start < left.start && word.word !== ',')) ||
    earlier.at(-2)?.word === 'something') &&
  // A plural subject could not take a second -s form as its verb.
  (!verbFollows || (!isBase && next?.verb?.form === 's' && !isAuxiliary(next))) &&
  (hasObject || next?.tag === 'ADJ' || !isCrowd(token));

const endsJobTitle = ({ token, isBase, previous, next, hasObject }: Place): boolean =>
  !isBase &&
  isNoun(previous) &&
  !hasObject &&
  QUALIFIED_ACTORS.test(`${previous?.word} ${token.word}`) &&
  (next?.tag !== 'ADP' || /^(?:leads|heads) (?:at|in)$/.test(`${token.word} ${next.word}`));

type Reading = 'verb' | 'noun' | 'as tagged';

/** The first rule that fits decides. In each example, the word in question is in capitals. */
const RULES: readonly (readonly [example: string, reading: Reading, fits: (place: Place) => boolean])[] = [
  ['the BOOK', 'noun', ({ previous }) => isDeterminer(previous)],
  [
    'Acme PARTNERS with',
    'verb',
    (p) => p.token.word === 'partners' && p.token.tag === 'VERB' && p.next?.word === 'with',
  ],
  ['many TURN to', 'verb', (p) => p.isBase && p.previous?.tag === 'PRON' && /^(?:most|many)$/.test(p.previous.word)],
  [
    'make child CARE affordable',
    'noun',
    (p) =>
      p.canBeNoun &&
      isNoun(p.previous) &&
      !isPlural(p.previous?.word ?? '') &&
      p.next?.tag === 'ADJ' &&
      !isNoun(p.ahead[1]) &&
      p.behind.some(({ verb }) => verb?.base === 'make'),
  ],
  [
    'control over SPEND',
    'noun',
    (p) => p.isBase && p.previous?.word === 'over' && isNoun(p.earlier.at(-2)) && p.ahead.length === 0,
  ],
  ['gets drivers HOME', 'noun', (p) => p.token.word === 'home' && p.next?.word !== 'in'],
  ['finance LEADS at banks', 'noun', endsJobTitle],
  [
    'paper FORMS still account for',
    'noun',
    (p) =>
      !p.isBase && p.canBeNoun && isNoun(p.previous) && p.next?.word === 'still' && p.ahead[1]?.verb?.form === 'base',
  ],
  [
    'builds heart MONITORS, reads tables and SCANS',
    'noun',
    (p) =>
      !p.isBase &&
      p.canBeNoun &&
      !p.next &&
      (p.previous?.word === 'and'
        ? isPlural(p.earlier.at(-2)?.word ?? '') && p.earlier.at(-3)?.word === ','
        : isNoun(p.previous) && p.behind.some(isTensed) && !p.behind.some(isDeterminer)),
  ],
  [
    'Acme FORECASTS demand',
    'verb',
    (p) => !p.isBase && p.earlier.length === 1 && p.previous?.tag === 'PROPN' && p.token.tag === 'VERB',
  ],
  [
    'fencing COSTS a fortune',
    'verb',
    (p) => !p.isBase && p.previous?.verb?.form === 'ing' && p.hasObject && !p.behind.some(isTensed),
  ],
  ['is DESIGN software', 'noun', (p) => BE.has(p.previous?.word) && p.canBeNoun && (isNoun(p.next) || !p.isBase)],
  ['it finds, VETS and BOOKS test drives', 'verb', continuesVerbList],
  [
    'and recent DEPLOYS',
    'noun',
    (p) => !p.isBase && p.previous?.tag === 'ADJ' && COORDINATORS.has(p.earlier.at(-2)?.word),
  ],
  [
    'they BOOK',
    'verb',
    (p) => SUBJECT_PRONOUNS.has(p.left?.word) || (p.left?.word === 'one' && p.earlier.at(-2)?.word === 'no'),
  ],
  [
    'can BOOK',
    'verb',
    (p) =>
      p.isBase &&
      (MODALS.has(p.left?.word) || p.left?.word === 'you' || (DO.has(p.left?.word) && p.previous?.word === 'not')),
  ],
  ['to BOOK a room', 'verb', (p) => p.isBase && p.left?.word === 'to' && (p.hasObject || !p.canBeNoun)],
  [
    'to PARCEL carriers',
    'noun',
    (p) => p.isBase && p.left?.word === 'to' && isNoun(p.next) && !!actorKind(p.next?.word ?? '') && !p.isChieflyVerb,
  ],
  ['to SCHOOL', 'as tagged', (p) => p.isBase && p.left?.word === 'to'],
  ['it BOOKS', 'verb', (p) => !p.isBase && p.left?.word === 'it' && p.earlier.at(-2)?.tag !== 'VERB'],
  [
    'a van that stalls on the road COSTS a day',
    'verb',
    (p) =>
      !p.isBase &&
      p.hasObject &&
      isNoun(p.previous) &&
      !isCrowd(p.token) &&
      /^an?$/.test(p.earlier[0]?.word ?? '') &&
      p.earlier[2]?.word === 'that' &&
      p.behind.some(({ tag }) => tag === 'ADP'),
  ],
  [
    'photo SHOOTS cost thousands',
    'noun',
    (p) =>
      !p.isBase &&
      p.canBeNoun &&
      isNoun(p.previous) &&
      /^(?:cost|take)$/.test(p.next?.word ?? '') &&
      (p.ahead[1]?.tag === 'NUM' || AMOUNTS.has(p.ahead[1]?.word) || TIME_NOUNS.has(singular(p.ahead[1]?.word ?? ''))),
  ],
  ['fixes resets, access and device ISSUES', 'noun', endsNounList],
  ['an app that BOOKS', 'verb', followsRelative],
  ['growers LIST land', 'verb', followsItsSubject],
  ['we find it and BOOK it', 'verb', continuesVerbs],
  ['sales CALLS', 'noun', (p) => p.previous?.word === 'sales' && !p.hasObject],
  [
    'Acme (est. 2020) USES',
    'verb',
    (p) => !p.isBase && p.previous?.word === ')' && p.earlier.length < 8 && !p.earlier.some(isTensed),
  ],
  ['does every site MAKE', 'as tagged', (p) => !p.canBeNoun || (p.isBase && p.behind.some(({ word }) => DO.has(word)))],
  [
    'in STOCK',
    'noun',
    ({ previous }) => previous?.tag === 'ADJ' || (previous?.tag === 'ADP' && !PARTICLES.has(previous.word)),
  ],
  ['HOSTS', 'noun', (p) => isCrowd(p.token) && !p.hasObject],
  ['read LOGS', 'noun', ({ previous }) => previous?.tag === 'VERB' && !CAUSATIVES.has(previous.verb?.base)],
  ['STOCK is', 'noun', ({ next }) => isAuxiliary(next)],
  [
    'shelf STOCK',
    'noun',
    ({ isBase, previous }) =>
      isBase && previous?.tag === 'NOUN' && !isPlural(previous.word) && !actorKind(previous.word),
  ],
];

/** How to read a word in its base or -s form. */
export function readingAt(tokens: readonly Token[], index: number): Reading {
  const place = placeOf(tokens, index);
  return RULES.find(([, , fits]) => fits(place))?.[1] ?? 'as tagged';
}
