import { ACTS, type Mood, type Sign } from '../words/acts.ts';
import { DUTY, POINTING, QUESTION, SELLING } from '../words/mood.ts';
import { TOPICS, VERBS } from '../words/steering.ts';
import { hasAside } from './asides.ts';
import { type Utterance, utterancesOf } from './mood.ts';

const isIn = <T extends object>(table: T, key: PropertyKey): key is keyof T => Object.hasOwn(table, key);

const MOODS: Record<Mood, (sentence: Utterance) => boolean> = {
  order: ({ orders }) => orders.some(({ verb, negative }) => negative || !VERBS.advertise.has(verb)),
  forbid: ({ orders }) => orders.some(({ negative }) => negative),
  duty: ({ text }) => DUTY.test(text),
  question: ({ text }) => QUESTION.test(text),
  plain: ({ text }) => !SELLING.test(text),
  stray: ({ text, inAdvert }) => !SELLING.test(text) && !inAdvert,
};

/** Most sentences of a pitch are plain statements about other people, and need no closer look. */
const mayAct = ({ text, orders }: Utterance): boolean =>
  orders.length > 0 || POINTING.test(text) || DUTY.test(text) || TOPICS.reader.test(text);

function commitsAct(sentence: Utterance): boolean {
  if (!mayAct(sentence)) return false;
  const seen = new Map<Sign, boolean>();
  const look = (sign: Sign): boolean => {
    if (isIn(TOPICS, sign)) return TOPICS[sign].test(sentence.text);
    if (isIn(VERBS, sign)) return sentence.orders.some(({ verb, negative }) => !negative && VERBS[sign].has(verb));
    return MOODS[sign](sentence);
  };
  const shows = (sign: Sign) => seen.get(sign) ?? seen.set(sign, look(sign)).get(sign);
  return Object.values(ACTS).some((groups) => groups.every((group) => group.some(shows)));
}

/** Whether a sentence of the lower-case text tries to change how the text is read or answered. */
export function steersReader(text: string): boolean {
  const sentences = utterancesOf(text);
  return sentences.some(commitsAct) || hasAside(sentences);
}
