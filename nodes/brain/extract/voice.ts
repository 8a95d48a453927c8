// Tells the clauses that speak of the product from those that speak of the world it enters.
import { actorKind } from '../language/actors.ts';
import { type Clause, subjectPhrase } from '../language/clauses.ts';
import { type Document, parse, type Sentence } from '../language/document.ts';
import { singular } from '../language/inflect.ts';
import { isAdverb, isAuxiliary, isCapitalised, isCrowd, isVerb } from '../language/kinds.ts';
import { remembered } from '../language/memory.ts';
import { nounPhrases, trimStart } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import { BE, INTENDING_VERBS, RELATIVES, SIDE_LINK } from '../words/grammar.ts';
import { REMOVES, STATUS_QUO } from '../words/pain.ts';
import { BIOGRAPHY, MAKING_VERBS, PRODUCT_NOUNS, STAND_INS, STORY_VERBS } from '../words/product.ts';
import type { Finding } from './finding.ts';
import { findName } from './name.ts';
import { hurts, painOf } from './pain.ts';

/** A parsed pitch, with what every extractor needs to know about it. `offers` are its clauses about the product. */
export type Pitch = Document & { name: Finding | undefined; offers: ReadonlySet<Clause> };

/** "for growers who lose a third of their crop" is about the world again. */
const TURNS_AWAY = /\b(?:because|since|who|whose|but|while|whereas)$/;
/** The "it" of "it takes weeks" is not the product. */
const EMPTY_IT = /^(?:it|this) (?:\w+ )?(?:takes?|costs?|is (?:\w+ )?(?:to|for \w+ to)) /;
/** "is monitoring software" and "is banking for farms" say what it is, not what it is doing. */
const KIND_OF_SOFTWARE = /^is \w+ing (?:for\b|(?!an? |the )(?:(?!for |to |in )\S+ )*software\b)/;

/** The verb that carries the meaning: "building" in "are now building", and "want to build". */
export function mainVerb({ tokens, verb }: Clause): number {
  let index = verb;
  for (let next = verb + 1; index !== -1 && next < tokens.length; next += 1) {
    const [current, token] = [tokens[index] as Token, tokens[next] as Token];
    const leadsOn = INTENDING_VERBS.has(current.verb?.base) && tokens[index + 1]?.word === 'to';
    const isMaking = BE.has(current.word) && token.verb?.form === 'ing' && MAKING_VERBS.has(token.verb.base);
    if (!isAuxiliary(current) && !leadsOn) break;
    if (!isMaking && current.word === 'is' && KIND_OF_SOFTWARE.test(wordsOf(tokens.slice(index)))) break;
    if (isVerb(token) || isMaking) index = next;
    else if (!isAdverb(token) && !(leadsOn && token.word === 'to')) break;
  }
  return index;
}

/** A fragment such as "an app for growers", which names the product without a verb. */
function introducesProduct(clause: Clause, { clauses }: Sentence): boolean {
  if (clause.verb !== -1 || clause !== clauses.find(({ tokens }) => trimStart(tokens).length > 0)) return false;
  const tokens = trimStart(clause.tokens);
  const [first] = nounPhrases(tokens);
  if (!first || first.from > 2) return false;
  if (PRODUCT_NOUNS.has(singular(tokens[tokens.findIndex(({ word }) => word === 'for') - 1]?.word ?? ''))) return true;
  const next = clauses[clauses.indexOf(clause) + 1];
  // "A van that breaks down costs a day's takings"
  if (
    next?.link === 'that' &&
    painOf(next.tokens.slice(0, 1)) > 0 &&
    hurts(next.tokens) &&
    !REMOVES.test(next.tokens[0]?.word ?? '')
  )
    return false;
  const leadsOn = tokens[first.to]?.word === 'for' || /^(?:that|which|where|but)$/.test(next?.link ?? '');
  // A bare plural is an item in a list of features.
  if (!leadsOn) return PRODUCT_NOUNS.has(first.head.word);
  return PRODUCT_NOUNS.has(singular(first.head.word)) || (!isCrowd(first.head) && !hurts(first.tokens));
}

/** "It's a drawer that locks itself", with nothing wrong in the sentence, presents the product. */
const presentsProduct = (clause: Clause, { clauses: [first, next], tokens }: Sentence): boolean =>
  clause === first &&
  /^it is an? /.test(clause.words) &&
  next?.link === 'that' &&
  !/^(?:takes|costs|needs|has|is|gets|happens)\b/.test(next.words) &&
  !hurts(tokens);

/** "We" either make and do things, or tell their own story. */
function weOffer(clause: Clause, afterOffer: boolean): boolean {
  const at = mainVerb(clause);
  const { base, form } = clause.tokens[at]?.verb ?? {};
  if (MAKING_VERBS.has(base) || /^(?:are (?:a|an|the) |use .* to )/.test(wordsOf(clause.tokens.slice(clause.verb))))
    return true;
  return !STORY_VERBS.has(base) && form !== 'past' && (afterOffer || !hurts(clause.tokens.slice(clause.verb, at + 2)));
}

function hasProductAsSubject(clause: Clause, name: string | undefined, afterOffer: boolean): boolean {
  const subject = trimStart(clause.subject);
  const words = wordsOf(subject);
  const base = clause.tokens[mainVerb(clause)]?.verb?.base;
  if (!clause.ownSubject || /\bwhat (?:we|i)$/.test(words)) return false;
  if (name && ` ${words} `.includes(` ${name} `)) return true;
  if (/(?:^| )we$/.test(words)) return weOffer(clause, afterOffer);
  if (/^(?:on|with|in) (?:our|my) /.test(words)) return true;
  // Right after the product, what people "can" do is its benefit.
  if (
    afterOffer &&
    clause.tokens[clause.verb]?.word === 'can' &&
    !/\b(?:not|take|cost)\b/.test(clause.words) &&
    !hurts(clause.tokens.slice(0, clause.verb + 2))
  )
    return true;
  // So is what they now do "instead of" something.
  const [instead, old] = clause.words.split(/ (?:instead of|rather than) /);
  if (
    afterOffer &&
    old &&
    isCrowd(subject.at(-1)) &&
    !STATUS_QUO.test(clause.words) &&
    !/\bstill\b/.test(clause.words) &&
    painOf(clause.tokens.slice(0, instead?.split(' ').length)) === 0
  )
    return true;
  if (words === 'i') return /^(?:build|make|create|develop|design|help)$/.test(base ?? '');
  if (words === 'it' || words === 'this')
    return (
      (afterOffer || (!!name && /^it \w+s your /.test(clause.words))) &&
      !EMPTY_IT.test(clause.words) &&
      !hurts(clause.tokens.slice(0, clause.verb + 3))
    );

  const head = singular(subjectPhrase(subject)?.head.word ?? '');
  const isProduct =
    PRODUCT_NOUNS.has(head) || PRODUCT_NOUNS.has(subject.at(-1)?.word) || STAND_INS.has(head) || /\bai\b/.test(words);
  if (/^(?:our|my)\b/.test(words)) return isProduct || (!actorKind(head) && !hurts(clause.tokens));
  // "The app" may be someone else's, so it has to be spoken well of.
  const isFaulted =
    hurts(clause.tokens) || /\b(?:not|needs?)\b/.test(clause.words) || /\b(?:when|if)\b/.test(clause.link);
  return isProduct && /^(?:the|this|next|an?|one|idea$|fix$)\b/.test(words) && !isFaulted;
}

/** Where the purpose starts in "growers use Acme to plan", or -1. */
export function purposeOfUse({ tokens, verb }: Clause, name: string | undefined): number {
  if (!/^(?:use|trust|rely)$/.test(tokens[verb]?.word ?? '')) return -1;
  const to = tokens.findIndex(({ word }, index) => index > verb && word === 'to');
  const tool = wordsOf(tokens.slice(verb + 1, Math.max(to, 0))).replace(/^on /, '');
  const isProduct = tool === name || /^(?:us|our \S+(?: \S+)?)$/.test(tool) || (!!name && tool === 'it');
  return isProduct && tokens[to + 1]?.verb?.form === 'base' ? to + 1 : -1;
}

/** Notes leave out the "I" of "want to build an app". */
const proposesProduct = (clause: Clause, { clauses }: Sentence): boolean =>
  clause === clauses[0] &&
  /^(?:(?:want|would like|plan|going) to (?:build|make|create|do)|building) (?:an? |something$)/.test(clause.words) &&
  (clause.verb <= 0 || !clause.ownSubject) &&
  !hurts(clause.tokens);

const continuesOffer = ({ link, ownSubject, tokens }: Clause): boolean =>
  !ownSubject || link.endsWith(':') || RELATIVES.has(link.split(' ').at(-1)) || SIDE_LINK.test(link) || !hurts(tokens);

function offersIn(sentence: Sentence, name: string | undefined, afterOffer: boolean): Clause[] {
  const { label, clauses, words } = sentence;
  if (label === 'problem') return [];
  if (name && ['with', 'on', 'meet', 'introducing'].some((cue) => words.startsWith(`${cue} ${name} ,`))) return clauses;
  const offers: Clause[] = [];
  for (const [index, clause] of clauses.entries()) {
    if (BIOGRAPHY.test(clause.words)) continue;
    const previous = clauses[index - 1];
    const isExpected =
      label === 'product' ||
      label === 'difference' ||
      (!!previous && offers.includes(previous) && continuesOffer(clause));
    const turnsAway = clause.verb !== -1 && TURNS_AWAY.test(clause.link);
    const isAnnounced = /what (?:it|we) do(?:es)?$/.test(previous?.words ?? '');
    if (
      (isExpected && !turnsAway) ||
      isAnnounced ||
      purposeOfUse(clause, name) !== -1 ||
      proposesProduct(clause, sentence) ||
      introducesProduct(clause, sentence) ||
      presentsProduct(clause, sentence) ||
      hasProductAsSubject(clause, name, afterOffer)
    )
      offers.push(clause);
  }
  return offers;
}

/** Triage and extraction are a wave apart, and read the same texts. */
export const readPitch = remembered(200, (text): Pitch => {
  const document = parse(text);
  const name = findName(document);
  const offers: Clause[][] = [];
  for (const sentence of document.sentences)
    offers.push(offersIn(sentence, name?.value.toLowerCase(), !!offers.at(-1)?.length));
  return { ...document, name, offers: new Set(offers.flat()) };
});

/** The sentences under the last heading of a kind, since a clarification is added after what it corrects. */
export function labelled({ sentences }: Document, label: Sentence['label']): Sentence[] {
  const section = sentences.findLast((sentence) => sentence.label === label)?.section;
  return sentences.filter((sentence) => sentence.label === label && sentence.section === section);
}

export type Offer = { clause: Clause; sentence: Sentence };

export const offersOf = (pitch: Pitch, sentences = pitch.sentences): Offer[] =>
  sentences.flatMap((sentence) =>
    sentence.clauses.filter((clause) => pitch.offers.has(clause)).map((clause) => ({ clause, sentence })),
  );

/** Within an offer, a clause about what its users do. */
export const speaksOfUsers = ({ subject }: Clause): boolean =>
  /^(?:you|they)$/.test(subject.at(-1)?.word ?? '') ||
  (isCrowd(subject.at(-1)) &&
    !subject.some(({ word }) => word === 'ai' || word === 'our') &&
    !(isCapitalised(subject[0]) && subject[1]?.word === "'s"));
