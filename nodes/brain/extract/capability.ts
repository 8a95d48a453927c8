import { type Clause, subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { isCrowd } from '../language/kinds.ts';
import { inline, nounPhrases, shorten, trimStart, withoutAsides } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { BE, HAVE, SIDE_LINK } from '../words/grammar.ts';
import { REMOVES } from '../words/pain.ts';
import { SERVING_VERBS } from '../words/people.ts';
import {
  CLAIMS_DIFFERENCE,
  COMPANY_NEWS,
  MAKING_VERBS,
  PARTNERING_VERBS,
  PRODUCT_SPEECH,
  STORY_VERBS,
  TAKES_A_FEE,
  VAGUE_VERBS,
} from '../words/product.ts';
import { categoryIn } from './category.ts';
import { bestFinding, type Candidate, DECLARED, type Finding, finding } from './finding.ts';
import { addressedTo, antecedentOf, withNamesRestored } from './reference.ts';
import { labelled, mainVerb, type Offer, offersOf, type Pitch, purposeOfUse, speaksOfUsers } from './voice.ts';

const MAX_PHRASE_WORDS = 22;

/** Links that keep a clause inside the predicate before it: always, and when it shares the subject. */
const DEPENDS = /^(?:that|who|which|where|when|if|before|as|until|after|\()$/;
const CONTINUES = /^(?:,|and|or|, and|, or|\) and|, then|and then)$/;
/** Says little once it is taken out of the pitch. */
const LEANS_ON_CONTEXT = /^(?!makes? it)\S+ (?:it|them|this|that|itself|the two)\b/;

/** An ambition, or an action that only another sentence names. */
const SAYS_NOTHING = /^(?:\S+ (?:a world|a future|something) |do(?:es)? both\b)/;

/** From a token of a clause to the end of the clauses that share its subject. */
export function predicateFrom(sentence: Sentence, clause: Clause, first: Token, max = MAX_PHRASE_WORDS): Token[] {
  let last = clause;
  for (const next of sentence.clauses.slice(sentence.clauses.indexOf(clause) + 1)) {
    const belongs = DEPENDS.test(next.link) || (!next.ownSubject && next.verb !== -1 && CONTINUES.test(next.link));
    // "and have lent $8M" is a result so far.
    const isRecord =
      !DEPENDS.test(next.link) && HAVE.has(next.tokens[0]?.word) && next.tokens[1]?.verb?.form === 'past';
    if (!belongs || isRecord || /\b(?:we|i)\b/.test(next.words)) break;
    last = next;
  }
  const { tokens } = sentence;
  return shorten(
    withoutAsides(tokens.slice(tokens.indexOf(first), tokens.indexOf(last.tokens.at(-1) as Token) + 1)),
    max,
  );
}

type Context = { pitch: Pitch; users: string; category?: Finding | undefined };

/** The verb at which an action starts, and who does it if the product only lets them. */
type Start = { at: number; actor?: string };

/** "is a tool to plan routes", "builds software helping crews plan" */
function purposeAfter({ tokens }: Clause, verb: number): Start {
  const at = tokens.findIndex((token, index) => {
    const isInfinitive =
      token.verb?.form === 'base' && tokens[index - 1]?.word === 'to' && tokens[index - 2]?.tag !== 'AUX';
    const isServing = token.verb?.form === 'ing' && SERVING_VERBS.has(token.verb.base);
    return index > verb && token.tag === 'VERB' && (isInfinitive || isServing);
  });
  const owner = nounPhrases(tokens.slice(0, at)).at(-1);
  return owner && tokens[at - 1]?.word === 'to' && isCrowd(owner.head) ? { at, actor: inline(owner.tokens) } : { at };
}

function startOf(clause: Clause, { pitch, users, category }: Context): Start | undefined {
  const at = mainVerb(clause);
  const verb = clause.tokens[at];
  // "With our app they order" has "they" as its subject.
  const isPrefaced = /^with (?:\S+ ){1,3}(?:they|you)$/.test(wordsOf(clause.subject));
  const subject = isPrefaced ? clause.subject.slice(-1) : trimStart(clause.subject);
  const used = purposeOfUse(clause, pitch.name?.value.toLowerCase());
  if (used !== -1) {
    const who = subjectPhrase(subject);
    return { at: used, actor: who && isCrowd(who.head) ? inline(who.tokens) : users };
  }
  const isTheirs = clause.ownSubject && speaksOfUsers(clause);
  const isAside = SIDE_LINK.test(clause.link) || /\b(?:who|because)$/.test(clause.link);
  // In "a tutor that learners can talk to", the object of the verb has gone before.
  const isPlain =
    clause.link !== 'that' && subject.length <= 6 && !subject.some(({ tag }) => tag === 'ADP' || tag === 'VERB');
  if (isTheirs && isPlain && verb?.verb?.form === 'base' && !isAside)
    return { at, actor: subject[0]?.tag === 'PRON' && subject.length === 1 ? users : inline(subject) };
  const tellsStory =
    STORY_VERBS.has(verb?.verb?.base) && clause.tokens[at + 1]?.word !== 'out' && !PRODUCT_SPEECH.has(verb?.word);
  const partners = PARTNERING_VERBS.has(verb?.verb?.base) && clause.tokens[at + 1]?.word === 'with';
  if (partners) return { at: purposeAfter(clause, at).at };
  const made = MAKING_VERBS.has(verb?.verb?.base) ? categoryIn(clause) : undefined;
  if (!verb || BE.has(verb.word) || tellsStory) return purposeAfter(clause, at);
  if (made) {
    // Once the product has a kind, whatever else it offers is what it does.
    const purpose = purposeAfter(clause, at);
    const isExtra =
      /^(?:offer|provide)$/.test(verb.verb?.base ?? '') && !!category && made.found.start !== category.start;
    return purpose.at === -1 && isExtra ? { at } : purpose;
  }
  const isSomeoneElse = clause.ownSubject && /\b(?:where|she|he|nobody)\b/.test(`${clause.link} ${wordsOf(subject)}`);
  return isTheirs || isAside || isSomeoneElse ? undefined : { at };
}

/** The other side of the same arrangement: "owners list it, and neighbours book it". */
function counterpart({ clause, sentence }: Offer): Token[] {
  const next = sentence.clauses[sentence.clauses.indexOf(clause) + 1];
  const verb = next?.tokens[next.verb];
  const isPaired = next?.ownSubject && isCrowd(next.subject.at(-1)) && /^(?:,|, and|and)$/.test(next.link);
  return isPaired && verb?.tag === 'VERB' && verb.verb?.form === 'base' ? shorten(next.tokens, 12) : [];
}

/** What follows the verb, with a pronoun for its object spelled out. An unexplained "them" would read as the users. */
function withObjectNamed(tokens: Token[], sentence: Sentence, { pitch, users, category }: Context): string | undefined {
  const [verb, object, next] = tokens as [Token, ...Token[]];
  const rest = addressedTo(tokens, users).slice(verb.text.length);
  const isPronoun = /^(?:it|them)$/.test(object?.word ?? '') || (object?.word === 'these' && next?.tag === 'ADP');
  const isEmptyIt = verb.verb?.base === 'make' && /^\S+ it (?:\S+ ){1,3}(?:for|to)\b/.test(wordsOf(tokens));
  if (!object || !isPronoun || isEmptyIt || next?.word === 'all') return rest;
  const isServed = object.word === 'them' && SERVING_VERBS.has(verb.verb?.base);
  const name = isServed ? users : antecedentOf(object, pitch, sentence);
  if (name) return ` ${name}${rest.slice(object.word.length + 1)}`;
  // Beside a kind of product, an unexplained "it" would read as the product.
  if (object.word === 'it' && category && verb.verb?.base !== 'make') return undefined;
  return object.word === 'them' && REMOVES.test(verb.word) ? undefined : rest;
}

/** What a clause says the product does, starting with the verb. */
function actionIn(offer: Offer, context: Context): Candidate | undefined {
  const { clause, sentence } = offer;
  const { at = -1, actor } = startOf(clause, context) ?? {};
  const first = clause.tokens[at];
  if (!first?.verb || first.verb.form === 'past' || clause.tokens.slice(0, at).some(({ word }) => word === 'not'))
    return undefined;
  const tokens = predicateFrom(sentence, clause, first);
  const words = wordsOf(tokens);
  if (tokens[0] !== first || TAKES_A_FEE.test(words) || COMPANY_NEWS.test(words) || SAYS_NOTHING.test(words))
    return undefined;

  const verb = first.verb.form === 'ing' ? first.verb.base : first.word;
  const rest = withObjectNamed(tokens, sentence, context);
  if (rest === undefined || (nounPhrases(tokens).length === 0 && /^(?:$| (?:it|them)\b)/.test(rest))) return undefined;
  const action = verb + withNamesRestored(rest, context.pitch, sentence);
  const other = actor ? counterpart(offer) : [];
  const value = `${actor ? `lets ${actor} ` : ''}${action}${other.length > 0 ? `, and ${inThirdPerson(other)}` : ''}`;
  return {
    found: finding([...tokens, ...other], value),
    score:
      3 +
      Math.min(1, tokens.length / 6) -
      (LEANS_ON_CONTEXT.test(action) ? 2 : VAGUE_VERBS.has(first.verb.base) ? 1.5 : 0),
  };
}

export function findCapability(pitch: Pitch, users: string, category: Finding | undefined): Finding | undefined {
  const declared = labelled(pitch, 'product');
  const candidates = offersOf(pitch).map((offer, index) => {
    const { label, words } = offer.sentence;
    const action =
      label === 'difference' || /\bunlike\b/.test(words) ? undefined : actionIn(offer, { pitch, users, category });
    const standing = (declared.includes(offer.sentence) ? DECLARED : 0) - Math.min(0.9, index * 0.15);
    return action && { ...action, score: action.score + standing };
  });
  return bestFinding(candidates);
}

/** What sets the product apart: what it does, if the pitch says so, else the claim as it was written. */
export function findDifferentiator(pitch: Pitch, users: string): Finding | undefined {
  const declared = labelled(pitch, 'difference');
  const claims = declared.length > 0 ? declared : pitch.sentences.filter(({ words }) => CLAIMS_DIFFERENCE.test(words));
  const actions = offersOf(pitch, claims).map((offer) => actionIn(offer, { pitch, users }));
  const claim = shorten(claims[0]?.tokens ?? [], MAX_PHRASE_WORDS);
  return actions.find(Boolean)?.found ?? (claim.length > 1 ? finding(claim) : undefined);
}
