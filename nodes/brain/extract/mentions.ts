import { type ActorKind, actorKind, mayBeActor } from '../language/actors.ts';
import type { Clause } from '../language/clauses.ts';
import { isActivity, subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { LEXICON } from '../language/lexicon.ts';
import { inline, type NounPhrase, nounPhrases } from '../language/phrases.ts';
import { isEnglishWord, type Token, wordsOf } from '../language/tokens.ts';
import { ARTICLES, QUANTIFIERS, TIME_NOUNS } from '../words/grammar.ts';
import {
  ARTIFICIAL,
  AUTOMATED_JOBS,
  BYSTANDERS,
  EMPTY_MODIFIERS,
  INCUMBENT,
  NOT_ACTORS,
  QUALIFIED_ACTORS,
  RECIPIENTS,
  RELATIONS,
  ROLE_WORDS,
  THING_COMPOUNDS,
} from '../words/people.ts';
import { BIOGRAPHY, PRODUCT_NOUNS } from '../words/product.ts';
import { ACTS_LIKE_SOMEONE, type Cue, NAMED_AS_BUYER, NAMES_SOMEONE } from '../words/roles.ts';
import { type Finding, finding } from './finding.ts';
import { hurts, painOf } from './pain.ts';
import type { Pitch } from './voice.ts';

const MAX_NAME_WORDS = 5;
/** The subject of such a clause sets the scene, and is not who the sentence is about. */
const SIDE_CLAUSE = /\b(?:when|whenever|if|as|before|until|unless)$/;

/** One place where the pitch names a person or an organisation. */
export type Mention = {
  name: Finding;
  /** The singular head noun, which ties the mentions of one party together. */
  key: string;
  kind: ActorKind;
  /** No word narrows it: "people", not "people with asthma". */
  bare: boolean;
  sentence: Sentence;
  clause: Clause;
  isSubject: boolean;
  /** The words on either side. In a list, they are those around the whole list. */
  before: string;
  after: string;
  /** For a subject, its verb and what follows, however far away. */
  does: string;
  /** The mention that this one is listed after, as in "growers and packers". */
  listedWith: Mention | undefined;
};

const isFiller = (token: Token): boolean =>
  ARTICLES.has(token.word) ||
  token.tag === 'NUM' ||
  (QUANTIFIERS.has(token.word) && token.word !== 'no') ||
  /^(?:our|my|your)$/.test(token.word);

const contextBefore = (tokens: readonly Token[], from: number): string =>
  wordsOf(tokens.slice(Math.max(0, from - 14), from).filter((token) => !isFiller(token))).replace(
    /(?: over| more than)?(?: (?:hundreds|thousands|millions) of)?(?: world 's)?$/,
    '',
  );

/** Looks like someone and is not: software with a job title, "supply chain", "GPS", or an adjective. */
function isFalseActor({ tokens, head }: NounPhrase): boolean {
  const lemma = singular(head.word);
  const isOne = !isPlural(head.word);
  const isSoftware =
    (ARTIFICIAL.has(tokens.at(-2)?.word) && AUTOMATED_JOBS.has(lemma)) ||
    (isOne && actorKind(lemma) === 'person' && tokens.some(({ word }) => word === 'ai'));
  return (
    isSoftware ||
    TIME_NOUNS.has(lemma) ||
    THING_COMPOUNDS.test(wordsOf(tokens)) ||
    /^[A-Z]{2}S$/.test(head.text) ||
    (isOne && (lemma === 'couple' || LEXICON.chieflyAdjective.has(lemma)))
  );
}

/** For a noun that no list knows as someone, what the words around it say. */
function kindFromCues(
  { tokens, head }: NounPhrase,
  before: string,
  after: string,
  { label }: Sentence,
): ActorKind | undefined {
  const lemma = singular(head.word);
  const plural = isPlural(head.word);
  if (QUALIFIED_ACTORS.test(wordsOf(tokens)))
    return /^(?:lead|head|shift|desk|hire)$/.test(lemma) ? 'person' : 'organisation';
  if ([NOT_ACTORS, PRODUCT_NOUNS, LEXICON.animal, LEXICON.imaginary].some((list) => list.has(lemma))) return undefined;
  // In "cosmetics and food makers", the first word only says what kind.
  const [, shared] = /^and [\w-]+ ([\w-]+s)\b/.exec(after) ?? [];
  if (shared && actorKind(shared) && isEnglishWord(head.word) && !mayBeActor(head.word)) return undefined;
  const isCued =
    NAMES_SOMEONE.test(before) ||
    /^(?:, )?who\b/.test(after) ||
    ((label === 'users' || label === 'buyer') && before === '');
  if (isCued && (plural || /^[A-Z]{2,4}s?$/.test(head.text))) return 'person';
  if (NAMED_AS_BUYER.test(after) && (plural || before === '')) return 'organisation';
  return plural && mayBeActor(head.word) && (ACTS_LIKE_SOMEONE.test(after) || /\b(?:for|lets|allows)$/.test(before))
    ? 'person'
    : undefined;
}

/** Someone, but no stakeholder: the product itself, the competition, the founder's family, or the name of a role. */
function isOutsider(
  phrase: NounPhrase,
  before: string,
  clause: Clause,
  { tokens }: Sentence,
  { name, offers }: Pitch,
): boolean {
  const { head } = phrase;
  const lemma = singular(head.word);
  const isName = !!name && (head.text === name.value || (head.start >= name.start && head.end <= name.end));
  const isDefined = before === '' ? clause.verb === -1 : /\b(?:is|are|building|build|built)$/.test(before);
  const isCategory = offers.has(clause) && !isPlural(head.word) && isDefined;
  const isRole = phrase.tokens.length === 1 && ROLE_WORDS.has(lemma) && /\b(?:is|are|be)$/.test(before);
  const isFamily = tokens[phrase.from - 1]?.word === 'my' && (BYSTANDERS.has(lemma) || RELATIONS.has(lemma));
  // "sells reactors to mines", "syncs to your warehouse"
  const isGoods = /\b(?:sells?|manufactures?)$/.test(before) && tokens[phrase.to]?.word === 'to';
  const isPlace =
    /\b(?:to|into|from) your$/.test(wordsOf(tokens.slice(Math.max(0, phrase.from - 2), phrase.from))) &&
    !isPlural(head.word);
  return (
    isName ||
    isCategory ||
    isRole ||
    isFamily ||
    isGoods ||
    isPlace ||
    BIOGRAPHY.test(clause.words) ||
    INCUMBENT.test(wordsOf(phrase.tokens))
  );
}

/** The phrase without what only comments on it: "frustrated", "most", "today". */
function nameIn({ tokens, head }: NounPhrase): Token[] {
  const isComment = (token: Token) =>
    EMPTY_MODIFIERS.has(token.word) ||
    (TIME_NOUNS.has(token.word) && token !== tokens.at(-2)) ||
    (token.verb?.form === 's' && painOf([token]) > 0) ||
    (token.tag === 'ADJ' && hurts([token]));
  return tokens.slice(tokens.findLastIndex((token) => token !== head && isComment(token)) + 1).slice(-MAX_NAME_WORDS);
}

function isSubjectOf({ link, words, subject }: Clause, head: Token, before: string, sentence: Sentence): boolean {
  const isAside =
    (SIDE_CLAUSE.test(link) && !sentence.words.startsWith('what if')) ||
    words.startsWith('every time') ||
    isActivity(subject) ||
    /\bno$/.test(before);
  return (
    !isAside &&
    (subjectPhrase(subject)?.head === head || (subject.at(-1) === head && !subject.some(({ tag }) => tag === 'ADP')))
  );
}

/** "people" says little, so it keeps the words that narrow it. */
function narrowing(tokens: readonly Token[], phrase: NounPhrase, phrases: NounPhrase[]): Token[] {
  const isServed =
    RECIPIENTS.has(singular(phrase.head.word)) &&
    tokens[phrase.from - 1]?.word === 'for' &&
    tokens[phrase.to]?.word === 'with';
  if (!(isServed || /^(?:people|individuals|folks|adults)$/.test(phrase.head.word)) || phrase.tokens.length > 1)
    return [];
  const next = phrases.find(({ from }) => from > phrase.to);
  const between = wordsOf(tokens.slice(phrase.to, next?.from ?? phrase.to));
  return next &&
    /^(?:(?:living )?with|in|on|without|\w+ing(?: \w+)?)(?: an?| the| their)?$/.test(between) &&
    next.to - phrase.to <= 5
    ? tokens.slice(
        phrase.to,
        tokens[next.to]?.tag === 'NUM' && tokens[next.to + 1]?.tag === 'NOUN' ? next.to + 2 : next.to,
      )
    : [];
}

/** The "small and" of "for small and rural clinics". */
function pairedModifier(tokens: readonly Token[], { from }: NounPhrase): Token[] {
  const isPaired = tokens[from]?.tag === 'ADJ' && tokens[from - 1]?.word === 'and' && tokens[from - 2]?.tag === 'ADJ';
  return isPaired && ['ADP', 'VERB'].includes(tokens[from - 3]?.tag ?? '') ? tokens.slice(from - 2, from) : [];
}

function mentionsIn(sentence: Sentence, pitch: Pitch): Mention[] {
  const { tokens } = sentence;
  const phrases = nounPhrases(tokens);
  const found: (Mention & { phrase: NounPhrase })[] = [];
  for (const phrase of phrases) {
    const clause = sentence.clauses.find((candidate) => candidate.tokens.includes(phrase.head));
    const previous = found.at(-1);
    const gap = previous
      ? wordsOf(tokens.slice(previous.phrase.to, phrase.from).filter((token) => !isFiller(token)))
      : '';
    const listedWith =
      /^(?:,|\/|(?:, )?(?:and|or)(?: their)?)$/.test(gap) && previous?.clause === clause ? previous : undefined;
    const paired = pairedModifier(tokens, phrase);
    const before = listedWith?.before ?? contextBefore(tokens, phrase.from - paired.length);
    const after = wordsOf(tokens.slice(phrase.to, phrase.to + 14));
    const kind = actorKind(phrase.head.word) ?? kindFromCues(phrase, before, after, sentence);
    // In "employee onboarding", the first word only says what kind.
    const isModifier =
      !isPlural(phrase.head.word) &&
      tokens[phrase.to]?.verb?.form === 'ing' &&
      tokens[phrase.from - 1]?.tag === 'VERB' &&
      phrase.tokens.length === 1;
    // So does the first of "women's health providers".
    const isOwner =
      tokens[phrase.to]?.word === "'s" &&
      isCrowd(phrases.find(({ from }) => from === phrase.to + 1)?.head) &&
      before.endsWith('for');
    if (
      !kind ||
      !clause ||
      isModifier ||
      isOwner ||
      isFalseActor(phrase) ||
      isOutsider(phrase, before, clause, sentence, pitch)
    )
      continue;
    const own = nameIn(phrase);
    const name = [...(own[0] === phrase.tokens[0] ? paired : []), ...own, ...narrowing(tokens, phrase, phrases)];
    const isSubject = listedWith?.isSubject || isSubjectOf(clause, phrase.head, before, sentence);
    // In "developers at large firms use it", the firms do nothing.
    const isInSubject = clause.subject
      .slice(0, Math.max(0, clause.subject.indexOf(phrase.head)))
      .some(({ tag }) => tag === 'ADP');
    const does = wordsOf(clause.tokens.slice(Math.max(clause.verb, 0), clause.verb + 4));
    for (let other: Mention | undefined = listedWith; other; other = other.listedWith) other.after = after;
    found.push({
      name: finding(name, inline(name)),
      key: singular(phrase.head.word),
      kind,
      bare: name.length === 1,
      sentence,
      clause,
      isSubject,
      before,
      after: isInSubject && !isSubject ? after.replace(does, '') : after,
      does: isSubject ? does : '',
      listedWith,
      phrase,
    });
  }
  return found;
}

const known = new WeakMap<Pitch, Mention[]>();

export function findMentions(pitch: Pitch): Mention[] {
  const mentions = known.get(pitch) ?? pitch.sentences.flatMap((sentence) => mentionsIn(sentence, pitch));
  known.set(pitch, mentions);
  return mentions;
}

/** The weight of the strongest cue on each side of a mention. */
export function cueWeight({ before, after, does }: Mention, cues: readonly Cue[]): number {
  const strongest = (matches: (cue: Cue) => boolean | undefined) =>
    Math.max(0, ...cues.filter(matches).map(({ weight }) => weight));
  return (
    strongest((cue) => cue.before?.test(before)) +
    strongest((cue) => cue.after?.test(after) || (!!does && cue.after?.test(does)))
  );
}
