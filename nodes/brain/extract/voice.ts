// Tells the clauses that speak of the product from those that speak of the world it enters.
import { actorKind } from '../language/actors.ts';
import { type Clause, subjectPhrase } from '../language/clauses.ts';
import { type Document, parse, type Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { remembered } from '../language/memory.ts';
import { nounPhrases, trimStart, withoutAsides } from '../language/phrases.ts';
import { isAdverb, isAuxiliary, isNoun } from '../language/retag.ts';
import { isEnglishWord, type Token, textOf, wordsOf } from '../language/tokens.ts';
import { BE, RELATIVES } from '../words/grammar.ts';
import { REMOVES } from '../words/pain.ts';
import { MAKING_VERBS, NAME_CUE, NOT_NAMES, PRODUCT_NOUNS, STORY_VERBS } from '../words/product.ts';
import { type Finding, finding } from './finding.ts';
import { painOf } from './pain.ts';

/** A parsed pitch, with what every extractor needs to know about it. */
export type Pitch = Document & { name: Finding | undefined; offers: ReadonlySet<Clause> };

/** The verb that carries the meaning: "building" in "are now building", and "want to build". */
export function mainVerb({ tokens, verb }: Clause): number {
  let index = verb;
  for (let next = verb + 1; index !== -1 && next < tokens.length; next += 1) {
    const [current, token] = [tokens[index] as Token, tokens[next] as Token];
    const leadsOn =
      /^(?:want|plan|aim|go|like|hope|try)$/.test(current.verb?.base ?? '') && tokens[index + 1]?.word === 'to';
    if (!isAuxiliary(current) && !leadsOn) break;
    // "is monitoring software" says what it is.
    const object = wordsOf(tokens.slice(next + 1)).split(/ (?:for|to|in) /)[0] ?? '';
    if (
      current.word === 'is' &&
      token.verb?.form === 'ing' &&
      !MAKING_VERBS.has(token.verb.base) &&
      !/^(?:an?|the) /.test(object) &&
      object.endsWith('software')
    )
      break;
    if (
      token.tag === 'VERB' ||
      token.tag === 'AUX' ||
      (BE.has(current.word) && token.verb?.form === 'ing' && MAKING_VERBS.has(token.verb.base))
    )
      index = next;
    else if (!isAdverb(token) && !(leadsOn && token.word === 'to')) break;
  }
  return index;
}

const isCapitalised = (token: Token | undefined): boolean =>
  !!token && /^\p{L}*\p{Lu}/u.test(token.text) && token.word !== 'i';

function capitalisedRun(tokens: readonly Token[]): Token[] {
  const end = tokens.findIndex((token) => !isCapitalised(token));
  return tokens.slice(0, Math.min(3, end === -1 ? tokens.length : end));
}

function nameAsSubject(sentence: Sentence, isFirst: boolean): Token[] | undefined {
  const clause = sentence.clauses.find(({ verb }) => verb !== -1);
  const subject = withoutAsides(trimStart(clause?.subject ?? []));
  const run = capitalisedRun(subject);
  const last = run.at(-1);
  if (
    clause &&
    run.length === 1 &&
    subject[1]?.word === "'s" &&
    !NOT_NAMES.has(last?.word) &&
    !actorKind(last?.word ?? '') &&
    subject.some(({ word }) => word === 'ai' || word === 'smart' || PRODUCT_NOUNS.has(singular(word)))
  )
    return run;
  if (!clause || !last || (subject.length > run.length && !/^[(,]$/.test(subject[run.length]?.word ?? '')))
    return undefined;
  if (
    !run.every(
      (token) =>
        isNoun(token) || (token.tag === 'ADV' && !isEnglishWord(token.word)) || ['ADJ', 'VERB'].includes(token.tag),
    )
  )
    return undefined;
  const verb = clause.tokens[clause.verb] as Token;
  if (
    verb.verb?.form !== 's' &&
    (!['will', 'would'].includes(verb.word) || isPlural(last.word) || actorKind(last.word))
  )
    return undefined;
  if (run.length === 1 && (NOT_NAMES.has(last.word) || last.verb?.form === 'ing')) return undefined;
  const rest = clause.tokens.slice(clause.verb + 1);
  const isCoined = run.some((token) => !isEnglishWord(token.word) && token.text !== token.text.toUpperCase());
  const defines =
    verb.word === 'is' &&
    (/^(?:a|an|the|for|building|making|creating|developing)$/.test(rest[0]?.word ?? '') ||
      PRODUCT_NOUNS.has(nounPhrases(rest)[0]?.head.word));
  const acts =
    (!STORY_VERBS.has(verb.verb?.base) || verb.word === 'uses') &&
    !/^(?:takes|pays|buys|signs)$/.test(verb.word) &&
    rest.length > 1;
  if (isCoined || /^(?:helps|lets|enables|automates|provides|offers|builds|connects)$/.test(verb.word)) return run;
  if (painOf([verb, ...rest.slice(0, 4)]) >= 2 && !REMOVES.test(verb.word)) return undefined;
  if (defines)
    return isFirst || nounPhrases(rest).some(({ head }) => PRODUCT_NOUNS.has(head.word)) || !isPlural(last.word)
      ? run
      : undefined;
  return acts &&
    (run.length === 1 || !actorKind(last.word)) &&
    (isFirst || painOf(clause.tokens) < 2 || REMOVES.test(verb.word))
    ? run
    : undefined;
}

function findName({ sentences }: Document): Finding | undefined {
  const candidates = sentences.flatMap((sentence, index) => {
    const { tokens, label } = sentence;
    if (label === 'name') return [tokens.slice(0, 4)];
    const cued = tokens.findIndex(
      (token, at) => isCapitalised(token) && NAME_CUE.test(wordsOf(tokens.slice(Math.max(0, at - 2), at))),
    );
    if (cued > 0) return [capitalisedRun(tokens.slice(cued))];
    if (/^(?:at|with) (?:\S+ ){1,2}, /.test(sentence.words) && tokens[1]?.tag === 'PROPN')
      return [capitalisedRun(tokens.slice(1))];
    if (
      index === 0 &&
      /^\S+ [:–—-] /.test(sentence.words) &&
      !isEnglishWord(tokens[0]?.word ?? '') &&
      /^\p{Lu}\p{Ll}/u.test(tokens[0]?.text ?? '')
    )
      return [tokens.slice(0, 1)];
    const subject = label === 'problem' || label === 'aside' ? undefined : nameAsSubject(sentence, index === 0);
    return subject ? [subject] : [];
  });
  const name = candidates.find((run) => run.some(({ word }) => !isEnglishWord(word))) ?? candidates[0];
  return name?.length ? finding(name, textOf(name)) : undefined;
}

/** A fragment such as "an app for growers", which names the product without a verb. */
function introducesProduct(clause: Clause, sentence: Sentence): boolean {
  const tokens = trimStart(clause.tokens);
  const [first] = nounPhrases(tokens);
  if (
    clause.verb !== -1 ||
    !first ||
    first.from > 2 ||
    clause !== sentence.clauses.find(({ tokens }) => trimStart(tokens).length > 0)
  )
    return false;
  const leadsOn =
    tokens[first.to]?.word === 'for' ||
    /^(?:that|which|where|but)$/.test(sentence.clauses[sentence.clauses.indexOf(clause) + 1]?.link ?? '');
  const purpose = tokens.findIndex(({ word }) => word === 'for');
  if (PRODUCT_NOUNS.has(singular(tokens[purpose - 1]?.word ?? ''))) return true;
  if (/^(?:apis|sdks)$/.test(first.head.word) && !leadsOn) return false;
  return (
    PRODUCT_NOUNS.has(singular(first.head.word)) ||
    (leadsOn && !(isPlural(first.head.word) && actorKind(first.head.word)) && painOf(first.tokens) < 2)
  );
}

function speaksOfProduct(clause: Clause, name: string | undefined, afterOffer: boolean): boolean {
  const subject = trimStart(clause.subject);
  const words = wordsOf(subject);
  const verb = clause.tokens[mainVerb(clause)];
  if (!verb || /\bwhat (?:we|i)$/.test(words)) return false;
  if (name && ` ${words} `.includes(` ${name} `)) return true;
  if (/(?:^| )we$/.test(words)) {
    if (
      MAKING_VERBS.has(verb.verb?.base) ||
      /^(?:are (?:a|an|the) |use .* to )/.test(wordsOf(clause.tokens.slice(clause.verb)))
    )
      return true;
    return (
      !STORY_VERBS.has(verb.verb?.base) &&
      verb.verb?.form !== 'past' &&
      (afterOffer || painOf(clause.tokens.slice(clause.verb, mainVerb(clause) + 2)) < 2)
    );
  }
  if (/^(?:on|with|in) (?:our|my) /.test(words)) return true;
  // Right after the product, what people "can" do is its benefit.
  if (afterOffer && clause.tokens[clause.verb]?.word === 'can' && !/\b(?:not|take|cost)\b/.test(clause.words))
    return true;
  if (words === 'i') return /^(?:build|make|create|develop|design|help)$/.test(verb.verb?.base ?? '');
  if (/^(?:it|this)$/.test(words))
    return (
      afterOffer &&
      !/^(?:it|this) (?:\w+ )?(?:takes?|costs?|is (?:\w+ )?(?:to|for \w+ to)) /.test(clause.words) &&
      painOf(clause.tokens.slice(0, clause.verb + 3)) < 2
    );
  const head = singular(subjectPhrase(subject)?.head.word ?? '');
  const isProduct =
    PRODUCT_NOUNS.has(head) ||
    PRODUCT_NOUNS.has(subject.at(-1)?.word) ||
    /\bai\b/.test(words) ||
    /^(?:idea|thing|ai|mission|goal|plan|fix)$/.test(head);
  if (/^(?:our|my)\b/.test(words)) return isProduct || (!actorKind(head) && painOf(clause.tokens) < 2);
  return (
    isProduct &&
    /^(?:the|this|next|a|an|one)\b/.test(words) &&
    painOf(clause.tokens) < 2 &&
    !/\b(?:not|needs?)\b/.test(clause.words) &&
    !/\b(?:when|if)\b/.test(clause.link)
  );
}

function readVoice(document: Document): Pitch {
  const name = findName(document);
  const offers = new Set<Clause>();
  let afterOffer = false;
  for (const sentence of document.sentences) {
    let inOffer = false;
    for (const clause of sentence.clauses) {
      const link = clause.link.split(' ').at(-1) ?? '';
      // "for growers who lose a third of their crop" is about the world again.
      const turnsAway = /^(?:because|since|who|whose|but|while|whereas)$/.test(link) && clause.verb !== -1;
      const carriesOn: boolean =
        inOffer &&
        !turnsAway &&
        (!clause.ownSubject ||
          RELATIVES.has(link) ||
          /^(?::|so|before|when|whenever|until|as|if|once|after)$/.test(link) ||
          painOf(clause.tokens) < 2);
      const isLabelled = (sentence.label === 'product' || sentence.label === 'difference') && !turnsAway;
      const followsCue = /what (?:it|we) do(?:es)?$/.test(
        sentence.clauses[sentence.clauses.indexOf(clause) - 1]?.words ?? '',
      );
      inOffer =
        sentence.label !== 'problem' &&
        (carriesOn ||
          (!!name && sentence.words.startsWith(`with ${name.value.toLowerCase()} ,`)) ||
          isLabelled ||
          followsCue ||
          introducesProduct(clause, sentence) ||
          (clause.ownSubject && speaksOfProduct(clause, name?.value.toLowerCase(), afterOffer)));
      if (inOffer) offers.add(clause);
    }
    afterOffer = sentence.clauses.some((clause) => offers.has(clause));
  }
  return { ...document, name, offers };
}

/** Triage and extraction are a wave apart, and read the same texts. */
export const readPitch = remembered(200, (text) => readVoice(parse(text)));

/** The sentences under the last heading of a kind, since a clarification is added after what it corrects. */
export function labelled({ sentences }: Document, label: Sentence['label']): Sentence[] {
  const section = sentences.findLast((sentence) => sentence.label === label)?.section;
  return sentences.filter((sentence) => sentence.label === label && sentence.section === section);
}
