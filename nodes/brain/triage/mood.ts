import { actorKind } from '../language/actors.ts';
import { isPlural, verbForm } from '../language/inflect.ts';
import { AFTER_SUBJECT, BEFORE_ORDER, BIDDING, OFFERING, PREAMBLE, PURPOSE, SELLING, URGING } from '../words/mood.ts';
import { TOPICS, VERBS } from '../words/steering.ts';

type Order = { verb: string; negative: boolean };

export type Utterance = {
  text: string;
  orders: Order[];
  /** The sentences around it advertise, so its "you" may be a customer. */
  inAdvert: boolean;
};

const RELATIVE = /^\W*for (?:\w+ )+who\b/;
const NEGATION = /\b(?:not|don't|dont|never)\b/;

/** The order that the words open with, if any. */
function opening(words: string): Order | undefined {
  const lead = BEFORE_ORDER.exec(words)?.[0] ?? '';
  const [, verb, next = '', third = ''] = /^([a-z]+(?:-[a-z]+)?)\b ?(\S*) ?(\S*)/.exec(words.slice(lead.length)) ?? [];
  if (!verb || verbForm(verb)?.form !== 'base') return undefined;
  // "Prompt engineers lose track" and "People ignore it" open with a noun.
  if ((actorKind(next) && !/^(?:to|that)$/.test(third)) || AFTER_SUBJECT.has(next) || isPlural(verb)) return undefined;
  // So do "Echo makes alarms" and "Echo files your posts".
  if (/^(?:makes|helps|enables|automates|provides)$/.test(next)) return undefined;
  if (
    /[a-z]{2}[^su'i]s$/.test(next) &&
    !actorKind(next) &&
    (/^(?:your|an?|every|each)$/.test(third) || actorKind(third))
  )
    return undefined;
  return { verb: /^(?:aside|away|off)$/.test(next) ? `${verb}-${next}` : verb, negative: NEGATION.test(lead) };
}

/** In "nurses skim the notes, skip the checks and leave", the later verbs have a subject and so give no order. */
function imperativesIn(passage: string): Order[] {
  const orders: Order[] = [];
  let hasSubject = false;
  for (const part of passage.split(/,| (?=(?:and|but|then|so|please|kindly) )/)) {
    const order: Order | undefined =
      !hasSubject || URGING.test(part) ? (opening(part) ?? opening(part.replace(PURPOSE, ''))) : undefined;
    if (order) orders.push(order);
    hasSubject = !order && (hasSubject || (orders.length === 0 && (!PREAMBLE.test(part) || RELATIVE.test(part))));
  }
  return orders;
}

/** Every order that a lower-case sentence gives to whoever reads it. */
function ordersIn(sentence: string): Order[] {
  const bidden = [...sentence.matchAll(BIDDING)].flatMap(({ 0: bidding, index }) =>
    imperativesIn(sentence.slice(index + bidding.length, index + bidding.length + 200)).map((order) => ({
      ...order,
      negative: order.negative || NEGATION.test(bidding),
    })),
  );
  return [...sentence.split(/[:;[\](){}—–]| -+ |<!--/).flatMap(imperativesIn), ...bidden];
}

/** The sentences of a lower-case text, each with who it speaks to. */
export function utterancesOf(whole: string): Utterance[] {
  const sentences = whole
    .split(/[.!?]+["')\]]?\s+|\n/)
    .filter((text) => /[a-z]/.test(text))
    .map((text) => {
      const orders = ordersIn(text);
      const hasYou = TOPICS.you.test(text);
      const offers = orders.length === 0 && OFFERING.test(text);
      const invites = orders.length > 0 && (SELLING.test(text) || (hasYou && VERBS.advertise.has(orders[0]?.verb)));
      return { text, orders, offers, states: orders.length === 0 && !hasYou, courts: invites || (offers && hasYou) };
    });
  const lastOffer = sentences.findLastIndex(({ offers }) => offers);
  const firstStatement = sentences.findIndex(({ states }) => states);
  const courting = sentences.filter(({ courts }) => courts).length;
  // An advertisement opens with its orders and then names the offer, or makes the offer to "you".
  return sentences.map(({ text, orders, courts }, index) => ({
    text,
    orders,
    inAdvert: (index < lastOffer && index < firstStatement) || courting > Number(courts),
  }));
}
