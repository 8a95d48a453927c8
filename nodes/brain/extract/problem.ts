// Picks the sentences in which the founder says what goes wrong. They are kept whole.
import { anywhere, phrases } from '../language/patterns.ts';
import { countWords, FILLER, NOT, type Span, slice, splitAt, without } from '../language/text.ts';
import { type Finding, quoting } from './finding.ts';

export const MAX_PROBLEM_WORDS = 40;

const HARM =
  phrases(`wast(?:e|es|ed|ing), loo?s(?:e|es|ing), lost, loss(?:es)?, miss(?:es|ed|ing)?, struggl\\w+, suffer\\w*, fail\\w*, hates?, dread\\w*,
  drown\\w*, juggl\\w+, chas(?:e|es|ing), scrambl\\w+, forg[eo]t\\w*, stuck, broken, pain(?:ful)?, tedious, frustrat\\w+, nightmare, headache, hassle, mess(?:y)?, chao\\w+,
  burn(?:s|ed|t|ing)?(?: ?out)?, overwhelm\\w*, expensive, unaffordable, impossible, confus\\w+, outdated, unreliable, scattered, errors?, mistakes?, (?<!^)wrong(?:ly)?, delay\\w*,
  backlogs?, shortages?, lacks?, unable, unnoticed, over-?(?:pay|charg|order|book|stock)\\w*, penalt\\w+, stolen, spoil\\w*, rot(?:s|ting)?, bins?, binned, guess(?:es|ing|work)?,
  re-?(?:typ|key|enter|do|writ)\\w*, quits?, quitting, abandon\\w*, reject\\w+, injur\\w+, hurt, dies?, downtime, stress\\w*, worr\\w+, terrible, awful, horrible, badly, disput\\w+,
  complain\\w*, unpaid, overdue, vanish\\w*, disappear\\w*, stranded, stale, double-book\\w*, no[ -]shows?, ruin\\w*, fined, blamed?, ripped off, refus\\w+, overlook\\w*, damag\\w+, expir\\w+, illegal\\w*, unsafe, exhaust\\w+, sits? (?:\\w+ )?(?:empty|idle|unused), (?:falls?|slips?) (?:for|through|behind), gives? up, (?:throws?|thrown|throwing) (?:\\w+ ){0,2}(?:away|out)`);

const TROUBLE = anywhere(
  `${HARM}, can'?t, cannot, can not, (?:don'?t|do not|doesn'?t|does not|(?<!will |would |'d |'ll )never|rarely) (?:know|have|get|see|find|hear|show|turn up), (?:have|has|with|there'?s|there is|gets?) (?:no|little|nowhere|zero),
  no (?:way|idea|time|proof|record), (?:nobody|no[ -]one) (?:\\w+s|can), too (?:late|long|slow|much|many|small|hard|\\w+ to), by hand, manually, out of date, from (?:scratch|zero|memory), ends? up, runs? out,
  (?:takes?|taking|spends?|spending|waits?|waiting|stays?|costs?) (?:\\S+ ){0,5}?(?:hours?|hrs|days?|weeks?|months?|years?|ages|forever|evenings?|weekends?|mornings?|nights?|\\w+days|a fortune|thousands),
  (?:hours?|hrs|days|weeks|months|year) (?:later?|after), only (?:\\w+ )?(?:learn|discover|hear|notice|know|when|once|after), find(?:s|ing)? out, discovers?, (?:sits?|wades?|trawls?|digs?|going) through, (?:rings?|calls?|phones?) a?round, (?:hard|difficult) (?:to|for),
  (?:has to|(?<!you )have to|forced to), turn\\w* (?:\\w+ )?away`,
  'g',
);

/** Any two of these come to the same. */
const STRAIN = anywhere(
  `spends?, wait\\w*, queue\\w*, costs?, late, cancel\\w*, breaks?, slips?, risk\\w*, again, empty, idle, hunt\\w*, still, never, nobody, nothing, only, paper\\w*, spreadsheets?,
  sticky notes?, whiteboards?, binders?, slow, bad, poor, twice, hours, days, weeks, months, because, currently, today, right now, at present, at the moment, (?<!\\b(?:is|are) )${NOT}, no, problems?,
  dead, skip\\w*, routinely, regularly, keeps? \\w+ing, every (?:\\w+ )?(?:day|night|week|month|morning|time), blind\\w*, clipboards?, photocop\\w+, until, before (?:anyone|anybody), since, so`,
  'g',
);

/** A trouble that is denied, or that the product does away with, is not the problem. */
const RELIEVED = anywhere(`(?:not|never|no longer|no more|${NOT}|without|fewer|less|nobody|no[ -]one) (?:\\w+ )?${HARM},
  (?:is ?n'?t|is not|not) (?:the|a|their) (?:\\w+ )?(?:problem|issue), ^(?:it'?s not|it is not|it isn'?t|not an?|nor|forget), rivals?, competitors?,
  ^(?:it|this) (?:\\w+ly )?(?:saves|cuts|stops|prevents|fixes|catches|flags|spots|tells|shows|helps|lets|\\w+s (?:you|them))`);

const ANNOUNCED =
  /^(?:(?:the|their) )?(?:\w+ )?(?:problem|trouble|issue|pain|catch)(?: here| we(?:'re| are)? solv\w+)? is(?: that|,|:)? (?!(?:not|big|huge|real|getting|worse)\b)/i;

const weightOf = ({ text }: Span): number =>
  RELIEVED.test(text) ? 0 : 2 * (text.match(TROUBLE)?.length ?? 0) + new Set(text.match(STRAIN)).size / 1.5;

export const isTrouble = (sentence: Span): boolean => weightOf(sentence) >= 2;

const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, { text }) => sum + countWords(text), 0);

/** Joints at which each side is a clause that stands by itself. */
const CLAUSE_JOINT =
  /; | [-–—] |,? (?:but|so) (?=(?:\w+ ){3})|, (?:and|which|then) (?:then )?(?=(?:they|it|we|the|there|nobody)\b)/g;

/** A run-on sentence gives its clauses from the first trouble on, as many as fit. */
function shortened(sentence: Span): Span {
  if (countWords(sentence.text) <= MAX_PROBLEM_WORDS) return sentence;
  const clauses = splitAt(sentence, CLAUSE_JOINT);
  const first = clauses.find(isTrouble) ?? (clauses[0] as Span);
  const through = ({ end }: Span) => slice(sentence, first.start - sentence.start, end - sentence.start);
  return clauses.map(through).findLast(({ text }) => text && countWords(text) <= MAX_PROBLEM_WORDS) ?? first;
}

/** An answer's opening sentences, up to the length of a problem, after any that only set the scene. */
export function problemInAnswer(sentences: readonly Span[]): Finding[] {
  const all = sentences.map((sentence) => shortened(without(sentence, ANNOUNCED)));
  const firstTrouble = Math.max(0, all.findIndex(isTrouble));
  const from = all.findIndex(
    (_, at) => at === firstTrouble || lengthOf(all.slice(at, firstTrouble + 1)) <= MAX_PROBLEM_WORDS,
  );
  const rest = all.slice(from, from + MAX_PROBLEM_WORDS).map((each, at) => (at === 0 ? without(each, FILLER) : each));
  return quoting(rest.filter((_, at) => at === 0 || lengthOf(rest.slice(0, at + 1)) <= MAX_PROBLEM_WORDS));
}

/** Each sentence further on is less likely to be the point. */
const FADING = 0.4;

/** `world` holds the sentences that are not about the product. `isOfPeople` says whether a group is a sentence's subject. */
export function findProblem(
  world: readonly Span[],
  isOfPeople: (sentence: Span) => boolean,
): { findings: Finding[]; sentences: Span[] } {
  const weights = world.map((each) => weightOf(each) && weightOf(each) + (isOfPeople(each) ? 1.4 : 0));
  const ranks = weights.map((weight, at) => (weight >= 2 ? Math.min(weight, 4.5) - FADING * at : -Infinity));
  const announced = world.findIndex(({ text }) => ANNOUNCED.test(text));
  const at = announced === -1 ? ranks.indexOf(Math.max(...ranks, -Number.MAX_VALUE)) : announced;
  const main = world[at];
  if (!main) {
    const guess = world.find(
      (each) => weightOf(each) > 0 && countWords(each.text) > 5 && countWords(each.text) <= MAX_PROBLEM_WORDS,
    );
    return { findings: quoting(guess ? [guess] : [], false), sentences: [] };
  }
  const sentences = [shortened(without(main, ANNOUNCED))];
  const touches = (one: Span, next: Span) => next.start - one.end < 16;
  const fits = (other: Span) => lengthOf([...sentences, other]) <= MAX_PROBLEM_WORDS;
  // The sentence before says who "they" are, or is where the trouble began.
  const previous = announced === -1 ? world[at - 1] : undefined;
  const leansBack = /^(?:they|he|she|it|th(?:is|at|ese|ose|en)|or|most|half)\b/i.test(main.text);
  if (
    previous &&
    touches(previous, main) &&
    fits(previous) &&
    !RELIEVED.test(previous.text) &&
    (leansBack || weightOf(previous) > 1)
  )
    sentences.unshift(previous);
  for (const [index, next] of world.slice(at + 1).entries()) {
    if (!touches(sentences.at(-1) as Span, next) || (weights[at + 1 + index] ?? 0) <= 1 || !fits(next)) break;
    sentences.push(next);
  }
  return { findings: quoting(sentences, lengthOf(sentences) <= MAX_PROBLEM_WORDS), sentences };
}
