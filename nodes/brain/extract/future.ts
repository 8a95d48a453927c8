import { actorKind } from '../language/actors.ts';
import { type Clause, subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { isPlural, pluralName } from '../language/inflect.ts';
import { inline, nounPhrases, shorten, trimEnd, trimStart, withoutAsides } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { before } from '../words/list.ts';
import { TRACTION } from '../words/product.ts';
import { predicateFrom } from './capability.ts';
import { bestFinding, type Candidate, type Finding, finding } from './finding.ts';
import { painOf } from './pain.ts';
import { labelled, type Pitch } from './voice.ts';

const MAX_WORDS = 26;

/** Ways of saying that someone will be able to do something, and how surely each is the speaker's ambition. */
const ENABLING: readonly (readonly [RegExp, number])[] = [
  [before('(?:i|we) (?:would like|would love|want|just want|really want)'), 5],
  [before('help(?:s|ing)?, (?:enabl|empower)(?:e|es|s|ing)?, (?:easy|easier|simple|possible|effortless|way) for'), 3],
  [before('lets?, letting, allow(?:s|ing)?'), 2],
];
const WORLD = before(
  '(?:world|future|day) (?:where|in which|when), (?:vision|dream|hope|goal|ambition) is that, (?:imagine|picture|what) if, in \\w+ years(?: \\,)?',
);
const MISSION = /\b(?:mission|vision|goal|aim|dream|ambition|want|exists?)\b(?: is)? to\b/;

const MEANS = /^(?:automated|automatic|ai|ai-\w+|smart|software)$/;

const clauseOf = (sentence: Sentence, token: Token): Clause | undefined =>
  sentence.clauses.find(({ tokens }) => tokens.includes(token));

/** Leaves off the product's part, which a vision outlives: "with automated reminders", "and syncs with the till". */
function withoutMeans(action: Token[]): Token[] {
  const at = action.findIndex(({ word }, index) => {
    const next = action[index + 1];
    const isProducts = word === 'and' && next?.tag === 'VERB' && next.verb?.form === 's';
    return index > 1 && (isProducts || (word === 'with' && MEANS.test(next?.word ?? '')));
  });
  return at === -1 ? action : trimEnd(action.slice(0, at));
}

/** "helps growers sell sooner" becomes "growers can sell sooner". */
function enabled(sentence: Sentence, from: number, weight: number, users: string): Candidate | undefined {
  const { tokens } = sentence;
  const at = tokens.findIndex(
    (token, index) => index > from && token.verb?.form === 'base' && (token.tag === 'VERB' || token.word === 'be'),
  );
  const who = tokens.slice(from, tokens[at - 1]?.word === 'to' ? at - 1 : at);
  const adverbs = who.splice(who.findLastIndex(({ tag }) => tag !== 'ADV') + 1);
  const isPronoun = /^(?:you|them)$/.test(wordsOf(who));
  if (
    at === -1 ||
    who.length === 0 ||
    who.length > 8 ||
    who.some(({ tag, word }) => tag === 'AUX' || /^(?:who|that|to|it|us|me)$/.test(word))
  )
    return undefined;
  if (isPronoun ? !users : nounPhrases(who).length === 0 && !/^(?:any|every)(?:one|body)$/.test(wordsOf(who)))
    return undefined;
  if (who[0]?.tag === 'VERB' || who[0]?.tag === 'ADP') return undefined;
  const first = tokens[wordsOf(tokens.slice(at, at + 3)) === 'be able to' ? at + 3 : at];
  const clause = first && clauseOf(sentence, first);
  const action = clause ? withoutMeans(predicateFrom(sentence, clause, first, MAX_WORDS - who.length)) : [];
  if (action.length < 2) return undefined;
  const isPerson =
    isPronoun || nounPhrases(who).some(({ head }) => actorKind(head.word)) || /one|body/.test(wordsOf(who));
  const value = `${isPronoun ? users : inThirdPerson(who, { our: 'the' })} can ${inThirdPerson([...adverbs, ...action])}`;
  return {
    found: finding([...who, ...action], value),
    score:
      weight +
      (MISSION.test(sentence.words) ? 2 : 0) -
      (isPerson && (weight > 3 || !/^an?$/.test(who[0]?.word ?? '')) ? 0 : 2),
  };
}

/** "Our mission is to make housing affordable" becomes "housing is affordable". */
function made(sentence: Sentence, from: number): Candidate | undefined {
  const rest = sentence.tokens.slice(from);
  const at = rest.findIndex(
    (token, index) =>
      index > 0 &&
      (token.tag === 'ADJ' || /^(?:as|more)$/.test(token.word)) &&
      ['NOUN', 'PROPN'].includes(rest[index - 1]?.tag ?? ''),
  );
  const head = nounPhrases(rest.slice(0, at))[0]?.head;
  if (
    at === -1 ||
    at > 6 ||
    !head ||
    /^(?:it|a|an)$/.test(rest[0]?.word ?? '') ||
    nounPhrases(rest).some((phrase) => phrase.from <= at && phrase.to > at)
  )
    return undefined;
  const state = shorten(withoutAsides(rest.slice(at)), MAX_WORDS - at);
  const plural =
    rest[0]?.verb?.form !== 'ing' && (isPlural(head.word) || rest.slice(0, at).some(({ word }) => word === 'and'));
  const value = `${inThirdPerson(rest.slice(0, at))} ${plural ? 'are' : 'is'} ${inThirdPerson(state)}`;
  return { found: finding([...rest.slice(0, at), ...state], value), score: MISSION.test(sentence.words) ? 4.5 : 1.5 };
}

function stated(tokens: readonly Token[], users: string, score: number): Candidate | undefined {
  const kept = shorten(withoutAsides(trimStart(tokens)), MAX_WORDS);
  if (kept.length < 3 || (score < 4 && /\bcan [\w-]+ it\b/.test(wordsOf(kept)))) return undefined;
  const isPronoun =
    /^(?:they|you)$/.test(kept[0]?.word ?? '') || (/^(?:he|she)$/.test(kept[0]?.word ?? '') && kept[1]?.word === 'can');
  const present = { could: 'can' };
  const value =
    isPronoun && users
      ? `${users} ${inThirdPerson(kept.slice(1), present)}`
      : inThirdPerson(kept, present).replace(/^their /, 'the ');
  return { found: finding(kept, value), score };
}

/** "Growers use it to plan" becomes "growers can plan". */
function usedFor(sentence: Sentence, pitch: Pitch): Candidate | undefined {
  const clause = sentence.clauses.find(({ tokens, verb }) => tokens[verb]?.word === 'use');
  const head = clause && subjectPhrase(clause.subject);
  const at = clause?.tokens.findIndex(({ word }, index) => word === 'to' && index > clause.verb) ?? -1;
  const first = clause?.tokens[at + 1];
  if (!clause || !head || !actorKind(head.head.word) || at === -1 || first?.verb?.form !== 'base') return undefined;
  const tool = wordsOf(clause.tokens.slice(clause.verb + 1, at));
  if (!/^(?:it|us|our .*)$/.test(tool) && tool !== pitch.name?.value.toLowerCase()) return undefined;
  const action = predicateFrom(sentence, clause, first);
  return {
    found: finding([...head.tokens, ...action], `${inline(head.tokens)} can ${inThirdPerson(action)}`),
    score: 2.5,
  };
}

function candidatesIn(sentence: Sentence, pitch: Pitch, users: string): (Candidate | undefined)[] {
  const { tokens, clauses } = sentence;
  const cued = tokens.flatMap((token, index) => {
    const lead = wordsOf(tokens.slice(Math.max(0, index - 5), index));
    const clause = clauseOf(sentence, token);
    const isAmbition =
      (clause && pitch.offers.has(clause)) || sentence.label === 'future' || MISSION.test(sentence.words);
    const weight = ENABLING.find(([cue]) => cue.test(lead))?.[1];
    if (weight && (isAmbition || weight > 3)) return [enabled(sentence, index, weight, users)];
    if (isAmbition && /\bmak(?:e|es|ing)$/.test(lead)) return [made(sentence, index)];
    return WORLD.test(lead) && !/^(?:i|we|,)$/.test(token.word) ? [stated(tokens.slice(index), users, 5)] : [];
  });
  const purposes = clauses.map((clause) => {
    const followsOffer =
      pitch.offers.has(clause) ||
      (clause === clauses[0] &&
        pitch.sentences[pitch.sentences.indexOf(sentence) - 1]?.clauses.some((earlier) => pitch.offers.has(earlier)));
    const first = clause.tokens[clause.tokens[0]?.word === 'that' ? 1 : 0];
    const isBenefit =
      clause.link !== 'that' &&
      pitch.offers.has(clause) &&
      clause.tokens[clause.verb]?.word === 'can' &&
      !!actorKind(clause.subject.at(-1)?.word ?? '');
    if (!followsOffer || !(isBenefit || /\bso(?: that)?$/.test(clause.link)) || !clause.ownSubject || !first)
      return undefined;
    // "so you do not have to" leaves its verb unsaid.
    if (/\b(?:have|need) to$/.test(clause.words)) return undefined;
    // "so there is nothing to install" is about the product, and nobody's future.
    if (/^there (?:is|are) no/.test(clause.words)) return undefined;
    const outcome = predicateFrom(sentence, clause, first);
    // "so they guess and get fined" is a consequence, not a purpose.
    if (painOf(outcome) >= 2 && !/\b(?:not|never|no|nobody|without|can|stop)\b/.test(wordsOf(outcome)))
      return undefined;
    return stated(outcome, users, outcome.length > 5 ? 3.5 : 1);
  });
  return [...cued, ...purposes, usedFor(sentence, pitch)];
}

/** The future that the pitch itself describes, as a clause. */
export function findFuture(pitch: Pitch, user: Finding | undefined): Finding | undefined {
  const users = user ? pluralName(user.value) : '';
  const declared = labelled(pitch, 'future');
  const candidates = (declared.length > 0 ? declared : pitch.sentences).flatMap(
    (sentence) => candidatesIn(sentence, pitch, users) ?? [],
  );
  if (declared[0]) candidates.push(stated(declared[0].tokens, users, 4));
  return bestFinding(candidates);
}

export function findBet(pitch: Pitch): Finding | undefined {
  const cue = before(
    '(?:we|i) (?:believe|bet|are betting|am betting)(?: that)?, (?:bet|hypothesis|thesis) is(?: that)?',
  );
  const [declared] = labelled(pitch, 'bet');
  for (const { tokens } of declared ? [declared] : pitch.sentences) {
    const at = tokens.findLastIndex((_, index) => cue.test(wordsOf(tokens.slice(Math.max(0, index - 4), index))));
    const bet = at === -1 && !declared ? [] : shorten(tokens.slice(Math.max(at, 0)), 40);
    if (bet.length > 3) return finding(bet);
  }
  return undefined;
}

/** Results that the pitch reports. They are the founder's word, not proof. */
export function findEvidence(pitch: Pitch): Finding[] {
  return pitch.sentences
    .filter(
      ({ label, words, tokens }) =>
        label === 'evidence' || (TRACTION.test(words) && painOf(tokens) < 4 && tokens.some(({ tag }) => tag === 'NUM')),
    )
    .map(({ tokens }) => shorten(trimStart(tokens), 30))
    .filter((tokens) => tokens.length > 1)
    .slice(-3)
    .map((tokens) => finding(tokens, inline(tokens)));
}
