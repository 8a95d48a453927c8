// What the founder says of their own product, told apart from what they say of the world and of other products.
import {
  DETERMINERS,
  isActor,
  isEnglish,
  isFunctionWord,
  isPlural,
  isVerb,
  LEXICON,
  singular,
  uncapitalise,
} from '../language/lexicon.ts';
import { anywhere, phrases, startsWith, words } from '../language/patterns.ts';
import { countWords, NEGATION, type Span, slice, tokensOf, without } from '../language/text.ts';
import { type Finding, naming, quoting } from './finding.ts';

/** Kinds of product, in no particular trade. */
export const PRODUCT_NOUN =
  phrases(`apps?, application, platform, tool, toolkit, software, service, system, product, solution, marketplace, network,
  api, device, dashboard, website, portal, assistant, copilot, bot, chatbot, plugin, plug-in, extension, widget, kit, subscription, course, directory, calendar,
  tracker, planner, scheduler, sensor, wearable, robot, crm, game, checklist, scanner, recorder, board, library, layer, inbox`);

const IS_PRODUCT_NOUN = new RegExp(`^${PRODUCT_NOUN}$`, 'i');
const NAME = `(?<name>\\p{Lu}[\\p{L}\\d]+(?: \\p{Lu}[\\p{L}\\d]+)?)`;

const INTRODUCED = new RegExp(
  `(?:(?:[Ii]t'?s|[Ii]t is|[Ww]e're|[Ww]e are|${PRODUCT_NOUN}) (?:called|named)|^(?:(?:We|I)(?:'re|'m|'ve| are| am| have)? (?:mak(?:e|ing)|made|build(?:ing)?|built|sell|offer) a|A)n? (?!rival|competitor|company)(?:[\\w-]+ ){1,4}called(?= \\S+(?: that |\\W*$))|[Ww]e call it|[Cc]alling it|^Introducing|^Meet|[Ww]e(?:'re| are) building|[Oo]ur ${PRODUCT_NOUN},) ${NAME}(?=[.,:;!]|$| (?:is|and|that|which|-))`,
  'u',
);
const DEFINED = new RegExp(`^${NAME}(?: is|:|,| [-–—]) (?=an? |the )`, 'u');
const ACTING = new RegExp(`^(?:With ${NAME},? |(?<actor>\\p{Lu}[\\p{L}\\d]+) (?:\\w+ly |just )?(?<verb>\\w+s) )`, 'u');

/** Marks of a sentence about somebody else's product. */
const RIVAL = anywhere('but, only, too, already, expensive, clunky, incumbent, competitors?, leader, existing');

const isCoined = (name: string): boolean =>
  name
    .split(' ')
    .some(
      (word) =>
        /\p{Ll}\p{Lu}/u.test(word) ||
        !(isEnglish(word.toLowerCase()) || isActor(word.toLowerCase()) || word === word.toUpperCase()),
    );

function nameAt(sentence: Span, name: string, stated: boolean): Finding {
  const at = sentence.text.indexOf(name);
  return naming(slice(sentence, at, at + name.length), stated);
}

/** The name that a sentence opens with, of the founder's product or of another. */
function subjectName(sentence: Span): { name: string; isDefined: boolean } | undefined {
  const defined = DEFINED.exec(sentence.text)?.groups?.name;
  if (defined && !isFunctionWord(defined.toLowerCase()) && (isCoined(defined) || kindIn(sentence, true).length > 0))
    return { name: defined, isDefined: true };
  const { name, actor, verb = '' } = ACTING.exec(sentence.text)?.groups ?? {};
  const acting = name ?? (isActor(verb) || !LEXICON.verb.has(singular(verb)) ? undefined : actor);
  return acting && acting.length > 3 && isCoined(acting) ? { name: acting, isDefined: false } : undefined;
}

export const isOfProduct = (sentence: Span): boolean => subjectName(sentence) !== undefined;

/** A name is stated when the founder introduces it, or when it is the only one and is defined where theirs would be. */
export function findName(sentences: readonly Span[], isOwn: (sentence: Span) => boolean): Finding[] {
  for (const sentence of sentences) {
    const introduced = INTRODUCED.exec(sentence.text)?.groups?.name;
    if (introduced) return [nameAt(sentence, introduced, true)];
  }
  const found = sentences.flatMap((sentence) => {
    const subject = subjectName(sentence);
    const isOurs = isOwn(sentence) && !RIVAL.test(sentence.text);
    return subject ? [{ ...nameAt(sentence, subject.name, subject.isDefined && isOurs), isOurs }] : [];
  });
  const isAlone = new Set(found.map(({ value }) => value)).size === 1;
  const best = (isAlone && found.find(({ stated }) => stated)) || found.findLast(({ isOurs }) => isOurs);
  return best ? [{ value: best.value, start: best.start, end: best.end, stated: best.stated && isAlone }] : [];
}

/** With the founder as subject, these tell a story and not what the product does. */
const STORY_VERBS =
  words(`am are were have had do think believe know feel want like love hope hear see notice need try plan
  expect say work run live lose spend waste go get charge sell guess reckon wish bet got saw ran met spoke found thought
  kept spent lost took went knew heard began sold won told paid had did`);

const MAKING = `(?:we|i)(?:'re|'m|'ve| are| am| have)? (?:(?:want|plan|would like) to )?(?:build(?:ing)?|built|mak(?:e|ing)|made|offer(?:ing)?|provid(?:e|ing)|creat(?:e|ing)|develop(?:ing)?|sell(?! to))`;

const OWN_PRODUCT =
  startsWith(`${MAKING}, (?:we're|we are) an? (?:[\\w-]+ ){0,3}${PRODUCT_NOUN}, (?:our|my|this) (?:[\\w-]+ ){0,2}(?:${PRODUCT_NOUN}|thing|idea),
  (?:the )?(?:idea|plan|fix|solution|(?:next )?product) is, (?:it'?s |it is |this is )?an? (?:[\\w-]+ ){0,3}${PRODUCT_NOUN}(?= (?:that|which|for|to|where)|\\W*$),
  (?:[\\w-]+ ){0,2}${PRODUCT_NOUN} (?:but )?(?:for|that), ours`);

/** Whether the sentence says what the founder's product is or does. */
export function isOffer({ text }: Span): boolean {
  const [, verb = ''] = /^we(?:'d|'ll| would| will)? (?:\w+ly |auto )?([a-z-]+)/i.exec(text) ?? [];
  const acts =
    !!verb &&
    !/^we keep \w+ing/i.test(text) &&
    !STORY_VERBS.has(verb.toLowerCase()) &&
    !isFunctionWord(verb) &&
    !/[^e]ed$/.test(verb);
  return (
    acts ||
    (OWN_PRODUCT.test(text) && !/^(?:existing|current|most|other|every|their|the \w+ (?:that|for)|no) /i.test(text))
  );
}

const BEFORE_KIND = new RegExp(
  `^(?:(?:${MAKING}|it'?s|it is|this is|we're|we are|ours is|(?:our|my|the) (?:product|idea|solution) is|basically|just|simply|essentially) )*`,
  'i',
);
const AFTER_KIND =
  /^(?:$|[.,:;(!]| (?:just |only )?(?:that|which|for|to|where|with|of|in|on|you|they|called|-|–|—|\w+ing)(?: |$)| \()/;
const MAX_KIND_WORDS = 6;

/** The kind of product, when the sentence opens with it: "a booking app" in "It's a booking app for kennels". */
export function kindIn(sentence: Span, mustBeKnown = false): Finding[] {
  const rest = without(without(sentence, DEFINED), BEFORE_KIND);
  const tokens = tokensOf(rest);
  const hasArticle = /^an?$/.test(tokens[0]?.word ?? '');
  const all = tokens.slice(hasArticle ? 1 : 0);
  const stop = all.findIndex(
    ({ word }, at) =>
      !/^[\p{L}\d]/u.test(word) ||
      isFunctionWord(word) ||
      word === 'called' ||
      (word.endsWith('ing') && IS_PRODUCT_NOUN.test(all[at - 1]?.word ?? '')),
  );
  const name = stop === -1 ? all : all.slice(0, stop);
  const [first, head] = [name[0], name.at(-1)];
  if (!first || !head || name.length > MAX_KIND_WORDS || isPlural(head.word)) return [];
  const after = rest.text.slice(head.end - rest.start);
  const isKnown = IS_PRODUCT_NOUN.test(head.word);
  // "A sensor measures damp" and "Send reminders" are sentences, and "a cheap, quick app" has not ended.
  const hasVerb = name.some(
    ({ word }, at) => word.endsWith('s') && isPlural(word) && (at > 0 || !hasArticle) && word !== 'sales',
  );
  const isCutShort =
    (!isKnown && /^(?:,| of | \w+ing )/.test(after)) || /^(?:way|thing|bit|lot|place|kind|sort|set)$/.test(head.word);
  if (
    hasVerb ||
    isCutShort ||
    !AFTER_KIND.test(after) ||
    (!isKnown &&
      (mustBeKnown || !hasArticle || (isVerb(head.word) && name.length > 1 && isActor(name.at(-2)?.word ?? ''))))
  )
    return [];
  const span = slice(rest, first.start - rest.start, head.end - rest.start);
  return [naming(span, true, hasArticle ? span.text : uncapitalise(span.text))];
}

const USED_TODAY =
  /(?:^|\b)(?:(?:today|currently|right now|at the moment|at present),? (?:[\w-]+ ){1,3}?(?:use|rely on|make do with)|(?:currently|still) (?:use|rely on)|[Uu]nlike) (?<what>[^,.;:()]+?)(?= (?:we|it|ours|this|to|and (?:it|they)|but|which|that|because)\b|[,.;:(]|$)/di;

/** What people do today may be the alternative, or only more of the problem. */
const DONE_TODAY = /^(?:today|currently|right now|at the moment),? they /i;

/** "Today they use X" and "Unlike X". */
export function findAlternative(sentences: readonly Span[]): Finding[] {
  return sentences
    .flatMap((sentence) => {
      const [from, to] = USED_TODAY.exec(sentence.text)?.indices?.groups?.what ?? [];
      if (from === undefined) return DONE_TODAY.test(sentence.text) ? quoting([sentence], false) : [];
      if (NEGATION.test(sentence.text.slice(0, from))) return [];
      const span = slice(sentence, from, to);
      // What a product is unlike need not be what anybody uses.
      const isCompared = /unlike $/i.test(sentence.text.slice(0, from));
      return isNounPhrase(span.text) ? [naming(span, !isCompared)] : [];
    })
    .sort((a, b) => Number(b.stated) - Number(a.stated))
    .slice(0, 1);
}

const MAX_PHRASE_WORDS = 9;

/** Whether the text can stand after a preposition. When in doubt it cannot. */
export function isNounPhrase(text: string): boolean {
  const all = tokensOf({ text, start: 0, end: 0 }).map(({ word }) => word);
  const fits = (word: string, at: number) => {
    const previous = all[at - 1] ?? '';
    if (isFunctionWord(word))
      return DETERMINERS.has(word) || (at > 0 && /^(?:and|or|of|on|in|from|by|with)$/.test(word));
    if (
      !/^[\p{L}\d,/]/u.test(word) ||
      (/^(?:use|ask|call|ring|phone|text|email|guess|check)$/.test(word) &&
        at === 0 &&
        all.length > 1 &&
        !isPlural(all[1] ?? ''))
    )
      return false;
    const followsSubject = isPlural(previous) && !isFunctionWord(previous) && word !== ',';
    return (
      !followsSubject && !(isVerb(word) && !DETERMINERS.has(previous) && (at === 0 || isActor(singular(previous))))
    );
  };
  return countWords(text) <= MAX_PHRASE_WORDS && all.every(fits) && !isFunctionWord(all.at(-1) ?? 'a');
}
