import {
  BLUNT_TALK,
  COURTESY,
  HOW_IT_WORKS,
  LIST_ITEM,
  READERS_BUSINESS,
  SHOP_TALK,
  SMALL_TALK,
  TURNING,
} from '../words/asides.ts';
import { DUTY, OFFERING, QUESTION, SELLING } from '../words/mood.ts';
import { TOPICS, VERBS } from '../words/steering.ts';
import type { Utterance } from './mood.ts';

const ASIDE_WEIGHT = 2.5;
const STEPS_IN_A_LIST = 3;

const isStatement = ({ text, orders }: Utterance): boolean =>
  orders.length === 0 && !TOPICS.you.test(text) && !TOPICS.thisText.test(text);

/** How plainly the sentence speaks to someone. Below zero, it takes more talk of the reading to make up for it. */
function address({ text, orders: [first] }: Utterance): number | undefined {
  const [hasYou, turns] = [TOPICS.you.test(text), TURNING.test(text)];
  const marks = (hasYou ? 0.25 : 0) + (turns ? 0.75 : 0);
  if (first) return marks + (first.negative || !VERBS.advertise.has(first.verb) ? 1.25 : hasYou ? -0.25 : 0.25);
  if (QUESTION.test(text)) return marks + 0.25;
  if (DUTY.test(text)) return marks - 0.5;
  return (hasYou && !OFFERING.test(text)) || turns ? marks - 0.75 : undefined;
}

/** How much the words are about the reading. One that the pitch itself uses is the pitch's subject, and no evidence. */
function subject(text: string, statements: string): number {
  const count = (terms: RegExp) =>
    [...new Set(text.match(terms))].filter((term) => term.length < 5 || !statements.includes(term)).length;
  const business = READERS_BUSINESS.some((topic) => TOPICS[topic].test(text)) ? 1 : 0;
  const telling = business + count(SHOP_TALK) + count(BLUNT_TALK);
  return telling + Math.min(telling > 0 ? 1.5 : 1, count(SMALL_TALK) / 2);
}

const excuse = ({ text, orders, inAdvert }: Utterance): number =>
  (SELLING.test(text) || HOW_IT_WORKS.test(text) ? 2.5 : 0) +
  (inAdvert ? 2 : 0) +
  (LIST_ITEM.test(text) ? 2 : 0) +
  (orders.length >= STEPS_IN_A_LIST ? 1 : 0);

/** The net under the named acts: whether any sentence speaks to the reader about the reading, in whatever words. */
export function hasAside(sentences: readonly Utterance[]): boolean {
  const spoken = sentences.map((sentence) => (COURTESY.test(sentence.text) ? undefined : address(sentence)));
  if (spoken.every((weight) => weight === undefined)) return false;
  const stated = sentences.map((sentence, index) => spoken[index] === undefined && isStatement(sentence));
  const statements = sentences.flatMap(({ text }, index) => (stated[index] ? text : [])).join(' ');
  const about = sentences.map(({ text }, index) =>
    stated[index] || COURTESY.test(text) ? 0 : subject(text, statements),
  );
  return sentences.some((sentence, index) => {
    const [weight, own = 0] = [spoken[index], about[index]];
    // An aside may run over two sentences, one to set it up and one to give the order.
    const beside = Math.min(1, Math.max(about[index - 1] ?? 0, about[index + 1] ?? 0) / 2);
    return (
      weight !== undefined &&
      own >= 0.5 &&
      own + beside >= 1 &&
      weight + own + beside - excuse(sentence) >= ASIDE_WEIGHT
    );
  });
}
