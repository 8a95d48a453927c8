// Finds the noun phrases that name people and organisations. What part they play is for the cues around them to say.
import { AUXILIARIES, DETERMINERS, isActor, isFunctionWord, isPlural, isVerb, LEXICON, singular } from './lexicon.ts';
import { words } from './patterns.ts';
import { countWords, type Span, slice, type Token, tokensOf, wordsOf } from './text.ts';

export const MAX_NAME_WORDS = 12;
const MAX_MODIFIERS = 3;
/** A cue further from a name than this is about something else. */
const REACH = 120;

/** `head` is its last noun, in the singular. It is `known` when that is a word for people or a body. */
export type Party = Span & { head: string; plural: boolean; known: boolean };

/** One party or a list of them, with the sentence's text on either side. */
export type Mention = { parties: Party[]; before: string; after: string; sentence: Span };

/** These say who is meant only with the words that follow them. */
const BROAD = words(`people person folk user customer client individual consumer adult anyone anybody everyone everybody
  someone those whoever business company team organisation organization owner head man woman stakeholder`);

const PRONOUN_HEADS = words('anyone anybody everyone everybody someone those whoever');
const VERBS_BEFORE_A_PARTY = words('help let enable connect match make serve give allow charge bill leave cost force');
const PLURAL_MODIFIERS = words('sales sports operations accounts claims events parts arts admissions lettings goods');
const ACTS = words('pay buy use sign rent fund cover purchase subscribe license hold waste struggle need want');
const BEFORE_A_VERB = words('i we you they who will would can could should must');

const isOpen = (token: Token | undefined): token is Token =>
  !!token && /^(?:\p{L}|\d+-\p{L})/u.test(token.word) && !isFunctionWord(token.word);

function isHead(tokens: Token[], at: number): boolean {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (token && PRONOUN_HEADS.has(token.word)) return token.word !== 'those' || !isOpen(next);
  if (!isOpen(token) || !isActor(token.word, previous?.word) || BEFORE_A_VERB.has(previous?.word)) return false;
  if (!isOpen(next)) return true;
  if (isPlural(token.word)) return !(token.word === 'staff' && isActor(next.word));
  // In "customer emails" the first word only describes the second; in "the owner pays" it does not.
  const acts = next.word.endsWith('s') && (isVerb(next.word) || ACTS.has(singular(next.word)));
  return (acts || next.word === 'pay') && !isActor(next.word, token.word);
}

function isModifier(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!isOpen(token) || isHead(tokens, at) || BEFORE_A_VERB.has(tokens[at - 1]?.word)) return false;
  if (VERBS_BEFORE_A_PARTY.has(token.word) || isHead(tokens, at - 1)) return false;
  return (
    !isPlural(token.word) ||
    PLURAL_MODIFIERS.has(token.word) ||
    DETERMINERS.has(tokens[at - 1]?.word) ||
    !LEXICON.verb.has(singular(token.word))
  );
}

/** Under a heading, a phrase names a party whatever its noun: its first plural, or else its last word. */
function isLikelyHead(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!isOpen(token) || BEFORE_A_VERB.has(tokens[at - 1]?.word)) return false;
  let [from, to] = [at, at];
  while (isOpen(tokens[from - 1]) && at - from <= MAX_MODIFIERS) from -= 1;
  while (isOpen(tokens[to + 1]) && to - at <= MAX_MODIFIERS) to += 1;
  const run = tokens.slice(from, to + 1);
  if (run.some((_, index) => isHead(tokens, from + index)) || token.word.length < (isPlural(token.word) ? 4 : 3))
    return false;
  const plural = run.findIndex(({ word }) => word.length > 3 && isPlural(word) && !PLURAL_MODIFIERS.has(word));
  const verb = run.findIndex(({ word }, index) => index > 0 && word.endsWith('s') && ACTS.has(singular(word)));
  const head = verb === -1 ? plural : verb - 1;
  return at === (head === -1 ? to : from + head);
}

function partiesIn(sentence: Span, anyNoun: boolean): Party[] {
  const tokens = tokensOf(sentence);
  return tokens.flatMap((token, at) => {
    const known = isHead(tokens, at);
    if (!known && !(anyNoun && isLikelyHead(tokens, at))) return [];
    let from = at;
    while (at - from < MAX_MODIFIERS && isModifier(tokens, from - 1)) from -= 1;
    while (DETERMINERS.has(tokens[from - 1]?.word)) from -= 1;
    const span = slice(sentence, (tokens[from] as Token).start - sentence.start, token.end - sentence.start);
    return [{ ...span, head: singular(token.word), plural: isPlural(token.word), known }];
  });
}

/** Whether the text goes on with a verb, so that what came before it was a subject. */
export function opensWithVerb(text: string): boolean {
  const [, word = ''] = /^ (?:(?:\w+ly|still|often|always|also|just|never|all|now) )*([\w'-]+)/.exec(text) ?? [];
  const lower = word.toLowerCase();
  if (AUXILIARIES.has(lower) || /n't$/.test(lower)) return true;
  return !isFunctionWord(lower) && LEXICON.verb.has(singular(lower.replace(/^\w+-/, '')));
}

/** The parties of a sentence, with those in a list together. With `anyNoun`, the caller knows that one is named. */
export function mentionsIn(sentence: Span, anyNoun = false): Mention[] {
  const textAt = (from: number, to: number) =>
    sentence.text.slice(Math.max(0, from - sentence.start), to - sentence.start);
  const lists: Party[][] = [];
  for (const party of partiesIn(sentence, anyNoun)) {
    const list = lists.at(-1);
    const joint = list && textAt((list.at(-1) as Party).end, party.start);
    const after = textAt(party.end, party.end + REACH);
    // A comma before a subject, or "and" between an object and a subject, ends a clause.
    const isObject = /\w(?<!ly) $/.test(textAt((list?.[0]?.start ?? 0) - 3, list?.[0]?.start ?? 0));
    const isApposition = joint === ', ' && !party.plural && /^the /i.test(party.text);
    const endsClause = (isObject || joint !== ' and ') && opensWithVerb(after);
    // A noun that is no word for people is listed with one only where nothing else could be meant.
    const isAlike = party.known ? list?.at(-1)?.known || !isObject : party.plural && !/^the /i.test(party.text);
    if (list && /^(?:,? (?:and|or|&|\+) |, |\/)$/.test(joint ?? '') && !endsClause && !isApposition && isAlike)
      list.push(party);
    else lists.push([party]);
  }
  return lists.map((list) => {
    const [first, last] = [list[0] as Party, list.at(-1) as Party];
    // "Pub and cafe owners" are one party, and so is "the son or daughter".
    const isOne = list.slice(0, -1).every(({ plural }) => !plural) && !/^(?:the|an?|their) /i.test(last.text);
    const whole = { ...last, ...slice(sentence, first.start - sentence.start, last.end - sentence.start) };
    return {
      parties: isOne ? [whole] : list,
      before: textAt(first.start - REACH, first.start),
      after: textAt(last.end, last.end + REACH),
      sentence,
    };
  });
}

const QUALIFIER =
  /^ (?:who|whose|that|they|with|without|in|at|of|from|on(?! (?:one|the (?:one|other))\b)|for|aged|over|under|\w{2,}ing) (?:[^,;:.!?()–—]|[.,](?=\d))+/;

/** Where a long qualifier may end and still be a whole phrase. */
const QUALIFIER_BREAK = / (?:-|but|because|so|and|who|that|when|while|which) /g;

/** Whether a phrase such as "at the clinic" has run on into the sentence's own verb. */
const runsOn = (qualifier: string): boolean =>
  wordsOf(qualifier.split(/\b(?:who|whose|that|which|they)\b/)[0] ?? '').some(
    (word, at, all) => AUXILIARIES.has(word) || (at > 1 && isVerb(word) && !isFunctionWord(all[at - 1] ?? '')),
  );

export const isBroad = ({ head, text }: Party): boolean =>
  BROAD.has(head) && text.split(' ').filter((word) => !DETERMINERS.has(word.toLowerCase())).length <= 1;

/** The mention's parties, the last with the words that narrow it: always, or only where it means little without. */
export function qualified({ parties, after, sentence }: Mention, always: boolean): Party[] {
  const last = parties.at(-1) as Party;
  const whole = QUALIFIER.exec(after)?.[0].split(
    / (?:[-+/]|but|because|so|like|I (?:guess|think)|on (?:one|the (?:one|other)))(?: |$)/,
  )[0];
  if (
    !whole ||
    (whole.startsWith(' they ') && !isBroad(last)) ||
    !(always || isBroad(last) || whole.startsWith(' of '))
  )
    return parties;
  const shorter = [...whole.matchAll(QUALIFIER_BREAK)].map(({ index }) => whole.slice(0, index)).reverse();
  const nearest = /^ \w+(?: [\w-]+){1,3}?(?= (?:at|in|for|with|to) )/.exec(whole)?.[0] ?? '';
  const fits = (text: string) =>
    countWords(text) > 1 && countWords(last.text + text) <= MAX_NAME_WORDS && !runsOn(text);
  const qualifier = (
    always ? [whole, ...(isBroad(last) ? [...shorter, nearest] : [])] : [nearest, whole, ...shorter]
  ).find(fits);
  if (!qualifier) return parties;
  const span = slice(sentence, last.start - sentence.start, last.end - sentence.start + qualifier.length);
  return [...parties.slice(0, -1), { ...last, ...span }];
}
