import { actorKind } from '../language/actors.ts';
import type { Clause } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { type NounPhrase, nounPhrases, trimStart, withoutAsides } from '../language/phrases.ts';
import type { Token } from '../language/tokens.ts';
import { BE, RELATIVES, SIDE_LINK, TIME_NOUNS } from '../words/grammar.ts';
import {
  BLOCKS_CATEGORY,
  COLLECTIONS,
  EMPTY_CATEGORIES,
  HYPE,
  MAKERS,
  MAKING_VERBS,
  MASS_NOUNS,
  NEEDS_COMPLEMENT,
  PRODUCT_NOUNS,
} from '../words/product.ts';
import { EMPTY_WORDS } from '../words/tone.ts';
import { bestFinding, type Candidate, DECLARED, type Finding, finding, inferred } from './finding.ts';
import { listed, painOf } from './pain.ts';
import { labelled, mainVerb, offersOf, type Pitch, speaksOfUsers } from './voice.ts';

const isKind = ({ head }: NounPhrase): boolean => PRODUCT_NOUNS.has(singular(head.word));
const withoutHype = (tokens: Token[]): Token[] => tokens.filter(({ word }) => !HYPE.has(word));

/** The phrase, with the list before it ("payroll and HR software") and a purpose after it ("library for tools"). */
function widened(rest: Token[], phrases: NounPhrase[], phrase: NounPhrase): Token[] {
  const list = rest.slice(phrases[0]?.from, phrase.to);
  const isListed = list.length <= 7 && rest[phrase.from - 1]?.word === 'and' && !list.some(({ tag }) => tag === 'DET');
  const next = phrases.find(({ from }) => from === phrase.to + 1);
  const link = rest[phrase.to]?.word;
  const isPurpose =
    next &&
    ((link === 'for' && !actorKind(next.head.word)) || NEEDS_COMPLEMENT.test(`${phrase.head.word} ${link}`)) &&
    !/^(?:and|,|or)$/.test(rest[next.to]?.word ?? '');
  // "a booking software company" makes booking software.
  const isMaker = /^(?:company|startup)$/.test(phrase.head.word) && PRODUCT_NOUNS.has(phrase.tokens.at(-2)?.word);
  if (isMaker) return withoutHype(phrase.tokens.slice(0, -1));
  return [...withoutHype(isListed ? list : phrase.tokens), ...(isPurpose ? rest.slice(phrase.to, next.to) : [])];
}

/** The object of "is" or "builds", or the noun of a fragment. */
export function categoryIn(clause: Clause): Candidate | undefined {
  const at = mainVerb(clause);
  const base = clause.tokens[at]?.verb?.base;
  const defines = BE.has(clause.tokens[at]?.word);
  if ((at !== -1 && !defines && !MAKING_VERBS.has(base)) || speaksOfUsers(clause) || SIDE_LINK.test(clause.link))
    return undefined;

  const object = withoutAsides(trimStart(clause.tokens.slice(at + 1)));
  // "a provider of booking software" is the company, and the software is the product.
  const provided = object.findIndex(
    ({ word }, index) =>
      word === 'of' && (MAKERS.has(object[index - 1]?.word) || (index < 5 && COLLECTIONS.has(object[index - 1]?.word))),
  );
  const rest = object.slice(provided + 1);
  const phrases = nounPhrases(rest).filter(({ to }) => rest[to]?.word !== "'s");
  const listEnd = rest.findIndex(({ tag }) => tag === 'ADP' || (tag === 'VERB' && provided === -1 && at !== -1));
  const phrase = phrases.find((each) => isKind(each) && (listEnd === -1 || each.to <= listEnd)) ?? phrases[0];
  if (!phrase || rest.slice(0, phrase.from).some(({ tag, word }) => tag === 'ADP' || BLOCKS_CATEGORY.has(word)))
    return undefined;

  const head = singular(phrase.head.word);
  const telling = withoutHype(phrase.tokens).length;
  const isCounted = rest[phrase.from - 1]?.tag === 'NUM' && !isKind(phrase);
  const isEmpty =
    telling === 0 || isCounted || /^(?:way|team)$/.test(head) || (telling === 1 && EMPTY_CATEGORIES.has(head));
  // Neither "makes hiring simple" nor "provides growers with seed" makes or provides its object.
  const after = rest[phrase.to];
  const isActedOn =
    (base === 'make' && ['ADJ', 'ADV', 'VERB'].includes(after?.tag ?? '')) ||
    (base === 'provide' && after?.word === 'with');
  // "provides diagnosis and treatment" is a service rendered, and there is no such thing as "a diagnosis" to buy.
  const isRendered =
    /^(?:provide|offer)$/.test(base ?? '') &&
    phrase.from === 0 &&
    !isKind(phrase) &&
    !isPlural(phrase.head.word) &&
    !MASS_NOUNS.has(head);
  if (isEmpty || isActedOn || isRendered || (isCrowd(phrase.head) && !isKind(phrase))) return undefined;
  const said = at === -1 ? 1.5 : 2;
  const kind = widened(rest, phrases, phrase);
  // Another product's name is a comparison, and means nothing without its "for…".
  if (kind.length === 1 && phrase.head.tag === 'PROPN' && /\p{Ll}{2}/u.test(phrase.head.text) && !isKind(phrase))
    return undefined;
  return { found: finding(kind), score: (defines ? 3 : said) + (isKind(phrase) ? 2 : 0) };
}

/** "Our ordering tool pools demand" names its category in the subject. */
function categoryInSubject({ ownSubject, link, subject, tokens, verb }: Clause): Candidate | undefined {
  if (subject[0]?.word === 'my' && BE.has(tokens[verb]?.word)) return undefined;
  const phrase = nounPhrases(subject).at(-1);
  if (!phrase || !ownSubject || SIDE_LINK.test(link) || link === 'that' || phrase.head.tag === 'PROPN')
    return undefined;
  const namesKind =
    (isKind(phrase) || phrase.tokens[0]?.word === 'ai') && !EMPTY_CATEGORIES.has(singular(phrase.head.word));
  return namesKind ? { found: finding(withoutHype(phrase.tokens)), score: 1 } : undefined;
}

/** Notes often give the product as a bare phrase after the problem: "Live map of broken lifts." */
function jotted({ clauses: [clause], label }: Sentence): Finding | undefined {
  const tokens = trimStart(clause?.tokens ?? []);
  const [phrase] = nounPhrases(tokens);
  if (label || clause?.verb !== -1 || !phrase || phrase.from > 1 || phrase.tokens.length < 2) return undefined;
  const { head } = phrase;
  const isThing = head.tag === 'NOUN' && !isPlural(head.word) && !actorKind(head.word) && !TIME_NOUNS.has(head.word);
  const isEmpty = listed(EMPTY_WORDS, head) || EMPTY_CATEGORIES.has(head.word);
  const isAside =
    tokens[0]?.tag === 'ADP' || /^not?$/.test(tokens[0]?.word ?? '') || tokens.some(({ tag }) => tag === 'NUM');
  return isThing && !isEmpty && !isAside && painOf(tokens) === 0 ? inferred(finding(phrase.tokens)) : undefined;
}

export function findCategory(pitch: Pitch): Finding | undefined {
  const declared = labelled(pitch, 'product');
  const candidates = offersOf(pitch).map(({ clause, sentence }) => {
    const isAboutKind = !RELATIVES.has(clause.link) && sentence.label !== 'difference';
    const candidate = (isAboutKind ? categoryIn(clause) : undefined) ?? categoryInSubject(clause);
    if (!candidate || candidate.found.value === pitch.name?.value) return undefined;
    // What the product is said to be, by name, comes before whatever else it offers.
    const isDefinition = clause.words.startsWith(`${pitch.name?.value.toLowerCase()} is a`);
    return {
      ...candidate,
      score: candidate.score + (isDefinition ? 1.5 : 0) + (declared.includes(sentence) ? DECLARED : 0),
    };
  });
  return bestFinding(candidates) ?? pitch.sentences.slice(1).map(jotted).find(Boolean);
}
