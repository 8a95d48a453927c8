// What a pitch says about the present by saying what the product does away with.
import { actorKind } from '../language/actors.ts';
import type { Sentence } from '../language/document.ts';
import { gerund, isPlural, singular } from '../language/inflect.ts';
import { isNoun } from '../language/kinds.ts';
import { inline, nounPhrases, shorten, withoutAsides } from '../language/phrases.ts';
import { type Token, textOf, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { RELATIVES, SUBORDINATORS, TIME_NOUNS } from '../words/grammar.ts';
import {
  ALTERNATIVE_CUE,
  ENDS_OBJECT,
  ENDS_THING,
  MAKESHIFTS,
  REMOVES,
  SAVES_MONEY,
  SAVES_TIME,
} from '../words/pain.ts';
import { PRODUCT_NOUNS } from '../words/product.ts';
import { type Candidate, type Finding, finding, inferred } from './finding.ts';
import { hurts, painOf } from './pain.ts';
import { labelled, type Pitch } from './voice.ts';

/** The words after a cue, up to where the thought ends. */
function objectAt(tokens: readonly Token[], from: number, max: number): Token[] {
  const rest = withoutAsides(tokens.slice(from));
  const end = rest.findIndex(({ word, tag }, index) => {
    if (ENDS_OBJECT.has(word) || SUBORDINATORS.has(word) || RELATIVES.has(word) || tag === 'AUX') return true;
    if (word === 'and' && rest[index + 1]?.word === 'more') return true;
    if (ENDS_THING.has(word)) return rest[0]?.verb?.form !== 'ing';
    const isSoon = (kind: Token['tag'], reach: number) =>
      rest.slice(index + 1, index + 1 + reach).some((next) => next.tag === kind);
    if (word === ',') return isSoon('AUX', 3) || isSoon('VERB', 2);
    return (word === 'and' || (word === 'to' && rest[0]?.tag !== 'VERB')) && isSoon('VERB', 2);
  });
  return shorten(end === -1 ? rest : rest.slice(0, end), max);
}

/** "instead of six months" compares times, and names neither a trouble nor a rival. */
const isDuration = (tokens: readonly Token[]): boolean =>
  nounPhrases(tokens).every(({ head }) => TIME_NOUNS.has(singular(head.word))) && tokens[0]?.tag !== 'VERB';

const cueEndsAt = (tokens: readonly Token[], index: number, cue: RegExp): boolean =>
  cue.test(wordsOf(tokens.slice(Math.max(0, index - 6), index)));

/** "We cut late payments" says that payments are late. */
function removedAt(tokens: readonly Token[], index: number): Candidate | undefined {
  const [cue, first] = [tokens[index - 1], tokens[index]];
  if (!cue || !first || cue.tag === 'NOUN' || first.tag === 'ADP') return undefined;
  // "at lower cost" lowers nothing.
  if (cue.word === 'lower' && (cue.tag === 'ADJ' || tokens[index - 2]?.word === 'at')) return undefined;
  if (!cueEndsAt(tokens, index, REMOVES) || cueEndsAt(tokens, index + 1, REMOVES)) return undefined;
  if (first.word === 'the' && tokens[index + 1]?.word === 'need') return undefined;
  const whole = objectAt(tokens, index, 14);
  // In "fixes faults remotely", the adverb belongs to the fixing.
  const object =
    first.tag !== 'VERB' && whole.at(-1)?.tag === 'ADV' && whole.at(-1)?.word.endsWith('ly')
      ? whole.slice(0, -1)
      : whole;
  const isPronoun = first.tag === 'PRON' && cue.word !== 'to' && !/^(?:their|your)$/.test(first.word);
  const isNoTrouble =
    /^(?:less|fewer) (?:time|effort|money|than)$/.test(`${cue.word} ${first.word}`) ||
    (cue.word === 'the' && !hurts([first]));
  if (nounPhrases(object).length === 0 || isDuration(object) || isPronoun || isNoTrouble) return undefined;
  if (object.length === 1 && (first.verb?.form === 'ing' || first.tag === 'PROPN') && !hurts(object)) return undefined;
  // "digital keys instead of metal ones"
  const ones = nounPhrases(tokens.slice(0, index)).findLast(({ head }) => isPlural(head.word))?.head.text ?? 'ones';
  const said = inThirdPerson(object, { ones });
  const text = cue.word === 'to' && first.verb?.form === 'base' ? `having to ${said}` : said;
  const value = cue.verb?.base === 'automate' && !hurts(object) ? `the manual work of ${text}` : text;
  return { found: finding([cue, ...object], value, 'inferred'), score: 1 + painOf(object) / 3 };
}

/** "We find flaky tests" names what is wrong in passing. */
const namedTroubles = (tokens: readonly Token[]): Candidate[] =>
  nounPhrases(tokens)
    .filter((phrase) => phrase.tokens.length > 1 && hurts(phrase.tokens))
    .filter(({ head }) => !actorKind(head.word) && !PRODUCT_NOUNS.has(singular(head.word)))
    .map(({ from, to }) => tokens.slice(/^an?$/.test(tokens[from - 1]?.word ?? '') ? from - 1 : from, to))
    .map((trouble) => ({ found: inferred(finding(trouble)), score: 1.2 }));

/** "It saves teachers ten hours a week by planning lessons" says where the hours go. */
function savedTime(tokens: readonly Token[]): Candidate | undefined {
  const lead = SAVES_TIME.exec(wordsOf(tokens))?.[0];
  const task = lead ? objectAt(tokens, lead.trim().split(' ').length, 14) : [];
  if (!task[0] || task[0].verb?.base === 'automate') return undefined;
  return {
    found: finding(
      task,
      `the time spent ${task[0].verb?.form === 'ing' ? '' : 'on '}${inThirdPerson(task)}`,
      'inferred',
    ),
    score: 1.1,
  };
}

/** "It saves firms 20% on postage" says what costs too much. */
function savedMoney(tokens: readonly Token[]): Candidate | undefined {
  const lead = SAVES_MONEY.exec(wordsOf(tokens))?.[0];
  const thing = lead ? objectAt(tokens, lead.trim().split(' ').length, 8) : [];
  const isThing = isNoun(thing.at(-1)) && thing[0]?.word !== 'average';
  return isThing ? { found: finding(thing, `the cost of ${inThirdPerson(thing)}`, 'inferred'), score: 1.1 } : undefined;
}

export const impliedProblems = ({ sentences, offers }: Pitch): (Candidate | undefined)[] => [
  ...sentences.flatMap(({ tokens }) => tokens.map((_, index) => removedAt(tokens, index))),
  ...[...offers].flatMap(({ tokens }) => [...namedTroubles(tokens), savedTime(tokens), savedMoney(tokens)]),
];

function alternativeAt(tokens: readonly Token[], at: number): Finding | undefined {
  const object = objectAt(tokens, at, 8);
  if (object.some(({ word }) => word === 'ones' || word === 'them' || word === 'it')) return undefined;
  const comma = tokens[at - 1]?.word === 'unlike' ? object.findIndex(({ word }) => word === ',') : -1;
  const name = comma > 0 ? object.slice(0, comma) : object;
  const [first, ...rest] = name;
  if (first?.tag === 'VERB' && first.verb?.form === 'base')
    return finding(name, `${gerund(first.word)} ${textOf(rest)}`.trim());
  return nounPhrases(name).length > 0 && !isDuration(name) && first?.tag !== 'ADP'
    ? finding(name, inline(name))
    : undefined;
}

export function findAlternative(pitch: Pitch): Finding | undefined {
  const [declared] = labelled(pitch, 'alternative');
  const cue = declared ? /\b(?:use|uses|using|on|with)$/ : ALTERNATIVE_CUE;
  // "People ask a bot instead of a search engine" compares two things, and neither is the product.
  const isAboutProduct = ({ words, clauses }: Sentence) =>
    !/. instead of /.test(words) || clauses.some((clause) => pitch.offers.has(clause));
  for (const { tokens } of declared ? [declared] : pitch.sentences.filter(isAboutProduct)) {
    const at = tokens.findIndex((_, index) => cueEndsAt(tokens, index, cue));
    const found = at !== -1 || declared ? alternativeAt(tokens, Math.max(at, 0)) : undefined;
    if (found && found.value !== pitch.name?.value) return found;
  }
  const world = pitch.sentences.filter(({ label }) => label !== 'aside').flatMap(({ clauses }) => clauses);
  for (const [pattern, name] of MAKESHIFTS) {
    const clause = world.find((each) => !pitch.offers.has(each) && pattern.test(each.words));
    if (clause) return finding(clause.tokens, name, 'inferred');
  }
  return undefined;
}
