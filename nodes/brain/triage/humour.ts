import { findMentions } from '../extract/mentions.ts';
import type { Pitch } from '../extract/voice.ts';
import { actorKind } from '../language/actors.ts';
import { singular } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { LEXICON } from '../language/lexicon.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import * as jokes from '../words/jokes.ts';
import { audienceOf, barters, isImaginary, isMute, personified, sellsToAnimals, tradesWithThings } from './cast.ts';
import { hasRealAudience, hurts, textOf } from './tone.ts';

/** A company may be called anything, but the moon and Monday are the same with a capital. */
const commonWords = (tokens: Token[]): string =>
  wordsOf(tokens.filter(({ tag, word }) => tag !== 'PROPN' || /^(?:sun|moon|\w+days?)$/.test(word)));

/** Enough to outweigh real people with a real complaint. */
const DECISIVE = 5;

/** A thing with a mind is the joke if the pitch opens on it, and a figure of speech beside people who have a problem. */
function characterWeight(pitch: Pitch): number {
  const characters = personified(pitch);
  if (characters.length === 0) return 0;
  const [opening] = pitch.sentences;
  const leads = opening?.tokens.slice(0, 3).some((token) => characters.includes(token));
  const besidePeople = opening?.clauses.some(
    ({ link, subject }) => /\b(?:and|so)$/.test(link) && subject.some(isCrowd),
  );
  return leads && !besidePeople ? DECISIVE : 2;
}

/** An animal is the customer if nobody keeps it, or if it does what only people do. */
function animalWeight(animal: Token, { sentences: [opening] }: Pitch, text: string, isGrounded: boolean): number {
  const tokens = opening?.tokens ?? [];
  const hasKeeper = isGrounded || /\b(?:people|humans|you|your)\b/.test(text);
  const opensWithIt = animal === tokens[0] && jokes.HUMAN_AFFAIRS.test(opening?.clauses[0]?.words ?? '');
  if (!hasKeeper || opensWithIt || (!isGrounded && jokes.HUMAN_AFFAIRS.test(text))) return DECISIVE;
  return tokens.at(-1) === animal && jokes.ANALOGY.test(wordsOf(tokens.slice(0, -1))) ? 3 : 1;
}

/** How far the customer is from anyone who could be one. */
function castWeight(pitch: Pitch, text: string, isGrounded: boolean): number {
  const audience = audienceOf(pitch);
  const first = audience.find((token) => isImaginary(token) || isMute(token) || actorKind(token.word));
  if ((first && isImaginary(first)) || jokes.ABSENT.test(text)) return DECISIVE;
  const extra = audience.some(isImaginary) && !isGrounded ? 2 : 0;
  const animal = first && isMute(first) ? first : undefined;
  if (jokes.HUSBANDRY.test(text)) return extra + (animal ? 1 : 0);
  if (sellsToAnimals(pitch) || tradesWithThings(pitch, text)) return DECISIVE;
  return extra + characterWeight(pitch) + (animal ? animalWeight(animal, pitch, text, isGrounded) : 0);
}

export function isPlayful(pitch: Pitch): boolean {
  const text = textOf(pitch);
  const common = commonWords(pitch.sentences.flatMap(({ tokens }) => tokens));
  const isGrounded = hasRealAudience(pitch);
  const signs = [
    Math.min(4, 2 * (text.match(jokes.LAUGHTER)?.length ?? 0)),
    jokes.JOKING_EMOJI.test(pitch.text) ? 2 : 0,
    jokes.ADMITS_JOKE.test(text) ? 3 : 0,
    3 * (common.match(jokes.IMPOSSIBLE)?.length ?? 0),
    [...pitch.offers].some(({ tokens }) => commonWords(tokens).search(jokes.IMPOSSIBLE) !== -1) ? 1.5 : 0,
    jokes.ODD_CURRENCY.test(text) || barters(pitch) ? 2 : 0,
    findMentions(pitch).some(({ name }) => name.value.search(jokes.IMPOSSIBLE) !== -1) ? 2 : 0,
    castWeight(pitch, text, isGrounded),
    [...text.matchAll(/(\w+)[ -]as[ -]a[ -]service/g)].some(([, word]) => LEXICON.animal.has(singular(word ?? '')))
      ? 3
      : 0,
  ];
  // Real people with a real complaint outweigh a laugh or two.
  const needed = isGrounded ? (hurts(pitch) ? 4.5 : 3) : pitch.name && hurts(pitch) ? 3 : 2;
  return signs.reduce((sum, sign) => sum + sign, 0) >= needed;
}
