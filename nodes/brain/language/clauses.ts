import {
  AMOUNTS,
  BE,
  CAUSATIVES,
  COORDINATORS,
  OPENERS,
  QUESTION_WORDS,
  RELATIVES,
  SUBORDINATORS,
  TIME_NOUNS,
} from '../words/grammar.ts';
import { SERVING_VERBS } from '../words/people.ts';
import { isPlural, singular } from './inflect.ts';
import { isAdverb, isAuxiliary, isCrowd, isNoun, isVerb } from './kinds.ts';
import { type NounPhrase, nounPhrases } from './phrases.ts';
import { isWord, type Token, wordsOf } from './tokens.ts';

export type Clause = {
  /** The conjunctions and punctuation that introduce it, in lower case. */
  link: string;
  /** Its words, without the link. */
  tokens: Token[];
  words: string;
  /** Index of the tensed verb, or -1 in a fragment. */
  verb: number;
  /** The words before the verb, or those of the clause it shares its subject with. */
  subject: Token[];
  ownSubject: boolean;
};

const BREAKS = /^(?:[,;:()—–|=-]|--+|[-=]>)$/;

const isLink = (token: Token): boolean =>
  BREAKS.test(token.word) || COORDINATORS.has(token.word) || SUBORDINATORS.has(token.word) || RELATIVES.has(token.word);

/** The first verb that carries tense: not "to fix", "fixing" or, when a better one follows, "fixed". */
export function tensedVerb(tokens: readonly Token[]): number {
  let past = -1;
  for (const [index, token] of tokens.entries()) {
    if (!isVerb(token) || token.verb?.form === 'ing' || ['be', 'been'].includes(token.word)) continue;
    if (tokens.slice(0, index).findLast((word) => !isAdverb(word))?.word === 'to') continue;
    const isBare = tokens.slice(0, index).some((word) => word.tag === 'VERB' && CAUSATIVES.has(word.verb?.base));
    if (isBare && token.verb?.form === 'base') continue;
    if (isAuxiliary(token)) return past !== -1 && tokens[past - 1]?.tag === 'PRON' ? past : index;
    if (token.verb?.form !== 'past') return past !== -1 && tokens[past - 1]?.tag === 'PRON' ? past : index;
    if (
      past === -1 &&
      index > 0 &&
      !['ADP', 'SCONJ'].includes(tokens[index - 1]?.tag ?? '') &&
      !['by', 'for', 'on', 'in', 'with'].includes(tokens[index + 1]?.word ?? '')
    )
      past = index;
  }
  return past;
}

type Chunk = { link: Token[]; tokens: Token[] };

function chunksOf(sentence: readonly Token[]): Chunk[] {
  const chunks: Chunk[] = [{ link: [], tokens: [] }];
  let quoted = false;
  for (const [index, token] of sentence.entries()) {
    const last = chunks.at(-1) as Chunk;
    if (/^["“”]$/.test(token.word)) quoted = !quoted;
    const isDemonstrative =
      token.word === 'that' &&
      !isNoun(sentence[index - 1]) &&
      sentence[index - 1]?.word !== 'something' &&
      !BE.has(sentence[index - 1]?.word);
    const isProVerb = token.word === 'so' && sentence[index - 1]?.verb?.base === 'do';
    const isHyphen = token.word === '-' && sentence[index - 1]?.end === token.start;
    const isQuestionWord =
      RELATIVES.has(token.word) &&
      (['VERB', 'ADP'].includes(sentence[index - 1]?.tag ?? '') ||
        (sentence[index - 2]?.word === 'no' &&
          /^no (?:idea|clue) wh/.test(wordsOf(sentence.slice(index - 2, index + 1)))));
    const closesPair =
      token.word === 'and' && /\b(?:between|both)(?: (?!and\b)\S+){1,4}$/.test(wordsOf(last.tokens.slice(-5)));
    // "lets banks and insurers lend"
    const joinsHelped =
      token.word === 'and' &&
      (isCrowd(sentence[index - 1]) || /[A-Z]s$/.test(sentence[index - 1]?.text ?? '')) &&
      CAUSATIVES.has(last.tokens.findLast(isVerb)?.verb?.base) &&
      isPlural(nounPhrases(sentence.slice(index + 1, index + 4))[0]?.head.word ?? '') &&
      isNoun(sentence[index + 1]) &&
      !last.tokens.some(({ tag }) => tag === 'ADP');
    // "helps small and rural clinics plan"
    const joinsModifiers =
      token.word === 'and' &&
      sentence[index - 1]?.tag === 'ADJ' &&
      sentence[index + 1]?.tag === 'ADJ' &&
      (sentence[index - 2]?.tag === 'ADP' || SERVING_VERBS.has(sentence[index - 2]?.verb?.base));
    if (
      quoted ||
      joinsModifiers ||
      closesPair ||
      joinsHelped ||
      !isLink(token) ||
      isDemonstrative ||
      isProVerb ||
      isHyphen ||
      isQuestionWord
    )
      last.tokens.push(token);
    else if (last.tokens.length === 0) last.link.push(token);
    else chunks.push({ link: [token], tokens: [] });
  }
  return chunks.filter(({ tokens }) => tokens.some(isWord));
}

/** A chunk with no verb is part of a list: of the subject that follows, or of the clause before it. */
function joinFragments(chunks: Chunk[]): Chunk[] {
  const joined: Chunk[] = [];
  for (const [index, chunk] of chunks.entries()) {
    const last = joined.at(-1);
    const link = wordsOf(chunk.link);
    const verb = tensedVerb(chunk.tokens);
    const lastIsOpen = last && tensedVerb(last.tokens) === -1;
    const sharesObject =
      last &&
      /^(?:,|, and|and|or|, or)$/.test(link) &&
      last.tokens.at(-1)?.tag === 'VERB' &&
      last.tokens.at(-1)?.verb?.form === chunk.tokens[0]?.verb?.form &&
      verb === 0;
    const opensSubject = link === ', and' && wordsOf(chunks[index + 1]?.link ?? []) === ', who';
    const endsPreface = lastIsOpen && link === ',' && last.tokens[0]?.tag === 'ADP' && verb !== 0;
    const closesAside = lastIsOpen && link === ')';
    const continuesList = closesAside || (verb === -1 && !opensSubject && !/[;:—–|]|-|but|because|so\b/.test(link));
    const completesSubject = lastIsOpen && (/^(?:and|or|, and)$/.test(link) ? verb > 0 : link === ',' && verb === 0);
    if (last && !endsPreface && (continuesList || completesSubject || sharesObject))
      last.tokens.push(...chunk.link, ...chunk.tokens);
    else joined.push({ link: chunk.link, tokens: [...chunk.tokens] });
  }
  return joined;
}

export function clausesOf(sentence: readonly Token[]): Clause[] {
  const clauses: Clause[] = [];
  for (const { link, tokens } of joinFragments(chunksOf(sentence))) {
    const previous = clauses.at(-1);
    const verb = tensedVerb(tokens);
    const lead = tokens.slice(0, Math.max(verb, 0));
    const own = lead.slice(0, lead.findLastIndex((token) => !isAdverb(token) && isWord(token)) + 1);
    const isRelative = RELATIVES.has(link.at(-1)?.word);
    const inherited = isRelative ? nounPhrases(previous?.tokens ?? []).at(-1)?.tokens : previous?.subject;
    // In "they ring ten firms, which takes days", no firm takes days.
    const isComment =
      link.at(-1)?.word === 'which' &&
      tokens[verb]?.verb?.form === 's' &&
      isPlural(inherited?.at(-1)?.word ?? '') &&
      link.length > 1;
    const subject = own.length > 0 || verb === -1 || isComment ? own : (inherited ?? []);
    clauses.push({ link: wordsOf(link), tokens, words: wordsOf(tokens), verb, subject, ownSubject: own.length > 0 });
  }
  return clauses;
}

const isAmount = (token: Token | undefined): boolean => AMOUNTS.has(token?.word) || /^\d/.test(token?.word ?? '');

/** The noun phrase that a subject is about: "nurses" in "on busy wards, most nurses at night". */
export function subjectPhrase(subject: readonly Token[]): NounPhrase | undefined {
  if (subject.at(-1)?.tag === 'PRON') return undefined;
  const phrases = nounPhrases(subject).filter(({ to }) => subject[to]?.word !== "'s");
  const governed = ({ from }: NounPhrase) => {
    const lead = subject
      .slice(0, from)
      .findLast(({ tag, word }) => !['DET', 'NUM', 'PRON', 'ADJ'].includes(tag) || word === ',');
    const isShare = lead?.word === 'of' && isAmount(subject[subject.indexOf(lead) - 1]);
    return lead?.tag === 'ADP' && !isShare;
  };
  return (
    phrases.find(
      (phrase) =>
        !governed(phrase) &&
        !OPENERS.has(phrase.head.word) &&
        !TIME_NOUNS.has(singular(phrase.head.word)) &&
        !isAmount(phrase.head),
    ) ?? phrases.at(-1)
  );
}

/** In "those who ask for help never get it", the relative clause runs on into the sentence's own verb. */
export function holdsMainVerb({ link, tokens, verb }: Clause, previous: Clause | undefined): boolean {
  if (previous?.verb !== -1 || !/^(?:who|that)$/.test(link) || verb === -1 || CAUSATIVES.has(tokens[verb]?.verb?.base))
    return false;
  const rest = tokens.slice(verb + 1);
  const next = tensedVerb(rest);
  return (
    next > 0 &&
    isNoun(rest.slice(0, next).findLast((token) => !isAdverb(token))) &&
    rest[next]?.verb?.form !== 'past' &&
    !rest.slice(0, next).some(({ word }) => QUESTION_WORDS.has(word) || word === 'that')
  );
}

/** A subject such as "applying to colleges" is about the activity, and not about whoever it names. */
export const isActivity = ([first, second]: readonly Token[]): boolean =>
  first?.verb?.form === 'ing' && first.tag === 'VERB' && (second?.tag === 'DET' || second?.tag === 'ADP');
