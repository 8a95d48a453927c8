import { type ActorKind, actorKind, mayBeActor } from '../language/actors.ts';
import type { Clause } from '../language/clauses.ts';
import { subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { LEXICON } from '../language/lexicon.ts';
import { inline, type NounPhrase, nounPhrases } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import { ARTICLES, QUANTIFIERS, TIME_NOUNS } from '../words/grammar.ts';
import {
  ARTIFICIAL,
  BYSTANDERS,
  EMPTY_MODIFIERS,
  INCUMBENT,
  NOT_ACTORS,
  QUALIFIED_ACTORS,
  RELATIONS,
  THING_COMPOUNDS,
} from '../words/people.ts';
import { PRODUCT_NOUNS } from '../words/product.ts';
import { type Cue, NAMED_AS_BUYER, NAMES_SOMEONE } from '../words/roles.ts';
import { type Finding, finding } from './finding.ts';
import { painOf } from './pain.ts';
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

function kindOf(
  { tokens, head }: NounPhrase,
  before: string,
  after: string,
  sentence: Sentence,
): ActorKind | undefined {
  const lemma = singular(head.word);
  if (
    TIME_NOUNS.has(lemma) ||
    (ARTIFICIAL.has(tokens.at(-2)?.word) &&
      actorKind(head.word) === 'person' &&
      /^(?:agent|assistant|manager|reader|employee|worker|receptionist|analyst|engineer|tutor|coach|teammate)$/.test(
        lemma,
      ))
  )
    return undefined;
  if (tokens.some(({ word }) => word === 'ai') && !isPlural(head.word) && actorKind(head.word) === 'person')
    return undefined;
  if (THING_COMPOUNDS.test(wordsOf(tokens)) || /^[A-Z]{2}S$/.test(head.text)) return undefined;
  // In the singular, "a native" or "a senior" is far more often an adjective.
  if (!isPlural(head.word) && LEXICON.chieflyAdjective.has(head.word) && !/^(?:elderly|public)$/.test(lemma))
    return undefined;
  const kind = actorKind(head.word);
  if (kind) return kind;
  if (QUALIFIED_ACTORS.test(wordsOf(tokens)))
    return /^(?:lead|head|shift|desk)$/.test(lemma) ? 'person' : 'organisation';
  if (NOT_ACTORS.has(lemma) || PRODUCT_NOUNS.has(lemma) || LEXICON.animal.has(lemma) || LEXICON.imaginary.has(lemma))
    return undefined;
  const isCued =
    NAMES_SOMEONE.test(before) ||
    /^(?:, )?who\b/.test(after) ||
    ((sentence.label === 'users' || sentence.label === 'buyer') && before === '');
  if (isCued && (isPlural(head.word) || /^[A-Z]{2,4}s?$/.test(head.text))) return 'person';
  if (NAMED_AS_BUYER.test(after) && !/^(?:it|this|that)$/.test(lemma) && (isPlural(head.word) || before.length === 0))
    return 'organisation';
  const acts = /^(?:spend|waste|lose|struggle|pay|need|want|can not|have to|hate|rely)\b/.test(after);
  return isPlural(head.word) && mayBeActor(head.word) && (acts || /\b(?:for|lets|allows)$/.test(before))
    ? 'person'
    : undefined;
}

/** "people" says little, so it keeps the words that narrow it. */
function narrowing(tokens: readonly Token[], phrase: NounPhrase, phrases: NounPhrase[]): Token[] {
  if (!/^(?:people|individuals|folks|adults)$/.test(phrase.head.word) || phrase.tokens.length > 1) return [];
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
    const before = listedWith?.before ?? contextBefore(tokens, phrase.from);
    const after = wordsOf(tokens.slice(phrase.to, phrase.to + 14));
    const kind = kindOf(phrase, before, after, sentence);
    const isProduct = pitch.name && phrase.head.start >= pitch.name.start && phrase.head.end <= pitch.name.end;
    const isCategory =
      clause &&
      pitch.offers.has(clause) &&
      !isPlural(phrase.head.word) &&
      /^$|(?:^| )(?:is|are|building|build|built|is your)$/.test(before) &&
      (before !== '' || clause.verb === -1);
    const isRoleWord =
      phrase.tokens.length === 1 &&
      /^(?:user|buyer|customer|payer)$/.test(singular(phrase.head.word)) &&
      /\b(?:is|are|be)$/.test(before);
    const isRelative =
      tokens[phrase.from - 1]?.word === 'my' &&
      [BYSTANDERS, RELATIONS].some((list) => list.has(singular(phrase.head.word)));
    if (
      !kind ||
      !clause ||
      isProduct ||
      isCategory ||
      isRoleWord ||
      isRelative ||
      INCUMBENT.test(wordsOf(phrase.tokens)) ||
      phrase.head.text === pitch.name?.value
    )
      continue;
    const start = phrase.tokens.findLastIndex(
      (token) =>
        token !== phrase.head &&
        (EMPTY_MODIFIERS.has(token.word) ||
          (token.verb?.form === 's' && painOf([token]) > 0) ||
          (TIME_NOUNS.has(token.word) && token !== phrase.tokens.at(-2)) ||
          (token.tag === 'ADJ' && painOf([token]) > 1 && token.word !== 'blind')),
    );
    const name = [...phrase.tokens.slice(start + 1).slice(-MAX_NAME_WORDS), ...narrowing(tokens, phrase, phrases)];
    const isAside =
      (SIDE_CLAUSE.test(clause.link) && !sentence.words.startsWith('what if')) ||
      /^every time\b/.test(clause.words) ||
      /\bno$/.test(before);
    const isSubject =
      !isAside &&
      (subjectPhrase(clause.subject)?.head === phrase.head ||
        (clause.subject.at(-1) === phrase.head && !clause.subject.some(({ tag }) => tag === 'ADP')) ||
        (listedWith?.isSubject ?? false));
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
      after,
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
export function cueWeight({ before, after }: Mention, cues: readonly Cue[]): number {
  const strongest = (matches: (cue: Cue) => boolean | undefined) =>
    Math.max(0, ...cues.filter(matches).map(({ weight }) => weight));
  return strongest((cue) => cue.before?.test(before)) + strongest((cue) => cue.after?.test(after));
}
