import { actorKind } from '../language/actors.ts';
import type { Clause } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { inline, nounPhrases, shorten, trimStart, withoutAsides } from '../language/phrases.ts';
import { type Token, textOf, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { BE, RELATIVES, TIME_NOUNS } from '../words/grammar.ts';
import { EMPTY_CATEGORIES, HYPE, MAKING_VERBS, PRODUCT_NOUNS, STORY_VERBS } from '../words/product.ts';
import { EMPTY_WORDS } from '../words/tone.ts';
import { best, type Finding, finding, inferred } from './finding.ts';
import { listed, painOf } from './pain.ts';
import { labelled, mainVerb, type Pitch } from './voice.ts';

const MAX_PHRASE_WORDS = 22;
/** After these, "them" is the users. */
const SERVES = /^(?:give|help|let|offer|allow|enable|show|tell|save)s?$/;

type Offer = { clause: Clause; sentence: Sentence };

function offersOf(pitch: Pitch, sentences = pitch.sentences): Offer[] {
  return sentences.flatMap((sentence) =>
    sentence.clauses.filter((clause) => pitch.offers.has(clause)).map((clause) => ({ clause, sentence })),
  );
}

const speaksOfOthers = ({ subject }: Clause): boolean => {
  const last = subject.at(-1)?.word ?? '';
  return (
    /^(?:you|they)$/.test(last) || (isPlural(last) && !!actorKind(last) && !subject.some(({ word }) => word === 'ai'))
  );
};

function categoryIn({ clause }: Offer, name: string | undefined): { found: Finding; score: number } | undefined {
  const at = mainVerb(clause);
  const verb = clause.tokens[at];
  const defines = BE.has(verb?.word);
  if (verb && !defines && !MAKING_VERBS.has(verb.verb?.base)) return undefined;
  if (speaksOfOthers(clause) || /\b(?:so|when|if|before|as|who)\b/.test(clause.link)) return undefined;
  const rest = withoutAsides(trimStart(clause.tokens.slice(at + 1)));
  const phrases = nounPhrases(rest).filter(({ to }) => rest[to]?.word !== "'s");
  // In "booking, payments and marketing software", the last of the list is the kind.
  const listEnd = rest.findIndex(({ tag }) => tag === 'ADP' || tag === 'VERB');
  const phrase =
    phrases.find(({ head, to }) => PRODUCT_NOUNS.has(singular(head.word)) && (listEnd === -1 || to <= listEnd)) ??
    phrases[0];
  if (
    !phrase ||
    rest
      .slice(0, phrase.from)
      .some(({ tag, word }) => tag === 'ADP' || /^(?:it|them|for|to|not|what|those|these|their|your|sure)$/.test(word))
  )
    return undefined;
  const head = singular(phrase.head.word);
  const listStart = phrases[0]?.from ?? 0;
  const isListed =
    phrase.to - listStart <= 7 &&
    rest[phrase.from - 1]?.word === 'and' &&
    !rest.slice(listStart, phrase.to).some(({ tag }) => tag === 'DET');
  const kept = (isListed ? rest.slice(listStart, phrase.to) : phrase.tokens).filter(({ word }) => !HYPE.has(word));
  if (
    kept.length === 0 ||
    textOf(kept) === name ||
    (EMPTY_CATEGORIES.has(head) && (kept.length === 1 || head === 'way'))
  )
    return undefined;
  if (isPlural(phrase.head.word) && actorKind(phrase.head.word) && !PRODUCT_NOUNS.has(head)) return undefined;
  // "makes hiring simple" makes nothing.
  if (verb?.verb?.base === 'provide' && rest[phrase.to]?.word === 'with') return undefined;
  if (verb?.verb?.base === 'make' && ['ADJ', 'ADV', 'VERB'].includes(rest[phrase.to]?.tag ?? '')) return undefined;
  const next = phrases[phrases.indexOf(phrase) + 1];
  const isPurpose =
    next &&
    rest[phrase.to]?.word === 'for' &&
    next.from === phrase.to + 1 &&
    !actorKind(next.head.word) &&
    !/^(?:and|,|or)$/.test(rest[next.to]?.word ?? '');
  const tokens = isPurpose ? [...kept, ...rest.slice(phrase.to, next.to)] : kept;
  return { found: finding(tokens), score: (verb ? (defines ? 3 : 2) : 1.5) + (PRODUCT_NOUNS.has(head) ? 2 : 0) };
}

/** "Our ordering tool pools demand" names its category in the subject. */
function categoryInSubject({ clause }: Offer): { found: Finding; score: number } | undefined {
  const phrase =
    clause.ownSubject && !/\b(?:so|when|if|before|as|that)\b/.test(clause.link)
      ? nounPhrases(clause.subject).at(-1)
      : undefined;
  const head = singular(phrase?.head.word ?? '');
  return phrase &&
    (PRODUCT_NOUNS.has(head) || phrase.tokens[0]?.word === 'ai') &&
    !EMPTY_CATEGORIES.has(head) &&
    phrase.head.tag !== 'PROPN'
    ? { found: finding(phrase.tokens.filter(({ word }) => !HYPE.has(word))), score: 1 }
    : undefined;
}

export function findCategory(pitch: Pitch): Finding | undefined {
  const declared = labelled(pitch, 'product');
  const candidates = offersOf(pitch).flatMap((offer) => {
    const candidate =
      (RELATIVES.has(offer.clause.link) || offer.sentence.label === 'difference'
        ? undefined
        : categoryIn(offer, pitch.name?.value)) ?? categoryInSubject(offer);
    return candidate ? [{ ...candidate, score: candidate.score + (declared.includes(offer.sentence) ? 10 : 0) }] : [];
  });
  return best(candidates, ({ score }) => score)?.found ?? jottedCategory(pitch);
}

/** Notes often give the product as a bare phrase after the problem: "Live map of broken lifts." */
function jottedCategory({ sentences }: Pitch): Finding | undefined {
  for (const [index, { clauses, label }] of sentences.entries()) {
    const tokens = trimStart(clauses[0]?.tokens ?? []);
    const [phrase] = nounPhrases(tokens);
    if (index === 0 || label || clauses[0]?.verb !== -1 || !phrase || phrase.from > 1 || tokens[0]?.tag === 'ADP')
      continue;
    const isThing =
      phrase.head.tag === 'NOUN' &&
      !isPlural(phrase.head.word) &&
      !actorKind(phrase.head.word) &&
      !listed(EMPTY_WORDS, phrase.head) &&
      !TIME_NOUNS.has(phrase.head.word);
    const isAside =
      /^(?:no|not)$/.test(tokens[0]?.word ?? '') || tokens.some(({ tag }) => tag === 'NUM') || painOf(tokens) > 0;
    if (isThing && !isAside && phrase.tokens.length > 1 && !EMPTY_CATEGORIES.has(phrase.head.word))
      return inferred(finding(phrase.tokens));
  }
  return undefined;
}

/** From a token of a clause to the end of the clauses that share its subject. */
export function predicateFrom(sentence: Sentence, clause: Clause, first: Token, max = MAX_PHRASE_WORDS): Token[] {
  let last = clause;
  for (const next of sentence.clauses.slice(sentence.clauses.indexOf(clause) + 1)) {
    const belongs =
      /^(?:that|who|where|when|before|as|until|after|\()$/.test(next.link) ||
      (!next.ownSubject && next.verb !== -1 && /^(?:,|and|or|, and|, or|\) and|, then|and then)$/.test(next.link));
    if (!belongs || /\b(?:we|i)\b/.test(next.words)) break;
    last = next;
  }
  const { tokens } = sentence;
  return shorten(
    withoutAsides(tokens.slice(tokens.indexOf(first), tokens.indexOf(last.tokens.at(-1) as Token) + 1)),
    max,
  );
}

/** What a clause says the product does, starting with the verb. */
function actionIn({ clause, sentence }: Offer, users: string): { found: Finding; score: number } | undefined {
  let at = mainVerb(clause);
  let lead = '';
  const subject = wordsOf(trimStart(clause.subject));
  const verb = clause.tokens[at];
  const isAboutUsers = clause.ownSubject && speaksOfOthers(clause);
  if (isAboutUsers && verb?.verb?.form === 'base' && !/\b(?:so|when|if|because|before|as|until)\b/.test(clause.link))
    lead = `lets ${/^(?:you|they)$/.test(subject) ? users : inline(trimStart(clause.subject))} `;
  else if (
    !verb ||
    BE.has(verb.word) ||
    (STORY_VERBS.has(verb.verb?.base) && clause.tokens[at + 1]?.word !== 'out') ||
    (MAKING_VERBS.has(verb.verb?.base) && categoryIn({ clause, sentence }, undefined))
  ) {
    // "is a tool to plan routes", "builds software helping crews plan"
    at = clause.tokens.findIndex(
      (token, index) =>
        index > at &&
        token.tag === 'VERB' &&
        ((clause.tokens[index - 1]?.word === 'to' &&
          clause.tokens[index - 2]?.tag !== 'AUX' &&
          token.verb?.form === 'base') ||
          /^(?:helping|enabling|connecting|letting|allowing|empowering)$/.test(token.word)),
    );
    const owner = nounPhrases(clause.tokens.slice(0, at)).at(-1);
    if (
      at !== -1 &&
      owner &&
      clause.tokens[at - 1]?.word === 'to' &&
      isPlural(owner.head.word) &&
      actorKind(owner.head.word)
    )
      lead = `lets ${inline(owner.tokens)} `;
  } else if (
    isAboutUsers ||
    (clause.ownSubject && /\b(?:so|when|where|if|she|he|nobody)\b/.test(`${clause.link} ${subject}`)) ||
    /^(?:who|when|before|as)$/.test(clause.link)
  )
    return undefined;

  const first = clause.tokens[at];
  if (!first?.verb || first.verb.form === 'past' || clause.tokens.slice(0, at).some(({ word }) => word === 'not'))
    return undefined;
  const tokens = predicateFrom(sentence, clause, first);
  if (nounPhrases(tokens).length === 0 || tokens[0] !== first) return undefined;
  const head = first.verb.form === 'ing' ? first.verb.base : first.word;
  // The other side of the same arrangement: "owners list it, and neighbours book it".
  const next = sentence.clauses[sentence.clauses.indexOf(clause) + 1];
  const isPaired =
    lead &&
    next?.ownSubject &&
    speaksOfOthers(next) &&
    /^(?:,|, and|and)$/.test(next.link) &&
    next.tokens[next.verb]?.verb?.form === 'base' &&
    next.tokens[next.verb]?.tag === 'VERB' &&
    next.subject[0]?.tag !== 'PRON';
  const other = isPaired ? shorten(next.tokens, 12) : [];
  const value = `${lead}${head}${inThirdPerson(tokens)
    .slice(first.text.length)
    .replace(SERVES.test(head) ? /^ them\b/ : /^$/, ` ${users}`)}${isPaired ? `, and ${inThirdPerson(other)}` : ''}`;
  const leansOnContext =
    (/^(?:it|them|this|that|itself)$/.test(tokens[1]?.word ?? '') && !/^makes? it/.test(value)) ||
    /^\w+ the two\b/.test(value);
  return {
    found: finding([...tokens, ...other], value),
    score: 3 + Math.min(1, tokens.length / 6) - (leansOnContext ? 2 : 0),
  };
}

export function findCapability(pitch: Pitch, users: string): Finding | undefined {
  const declared = labelled(pitch, 'product');
  const candidates = offersOf(pitch).flatMap((offer, index) => {
    const action =
      offer.sentence.label === 'difference' || /\bunlike\b/.test(offer.sentence.words)
        ? undefined
        : actionIn(offer, users);
    return action
      ? [
          {
            ...action,
            score: action.score + (declared.includes(offer.sentence) ? 10 : 0) - Math.min(0.9, index * 0.15),
          },
        ]
      : [];
  });
  return best(candidates, ({ score }) => score)?.found;
}

/** What sets the product apart: what it does, if the pitch says so, else the claim as it was written. */
export function findDifferentiator(pitch: Pitch, users: string): Finding | undefined {
  const declared = labelled(pitch, 'difference');
  const claims =
    declared.length > 0
      ? declared
      : pitch.sentences.filter(({ words }) =>
          /\bunlike\b|\bsets us apart\b|\bthe difference is\b|\bwhat is different\b/.test(words),
        );
  const action = offersOf(pitch, claims)
    .map((offer) => actionIn(offer, users))
    .find(Boolean)?.found;
  const claim = shorten(claims[0]?.tokens ?? [], MAX_PHRASE_WORDS);
  return action ?? (claim.length > 1 ? finding(claim) : undefined);
}
