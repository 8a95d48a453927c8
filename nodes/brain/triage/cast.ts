// Most jokes in the shape of a pitch give themselves away by their customer, who could never be one.
import type { Pitch } from '../extract/voice.ts';
import { actorKind, mayBeActor } from '../language/actors.ts';
import { subjectPhrase } from '../language/clauses.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { LEXICON } from '../language/lexicon.ts';
import { nounPhrases } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import * as jokes from '../words/jokes.ts';

export const isImaginary = ({ word }: Token): boolean =>
  jokes.STORY_FIGURES.has(singular(word)) ||
  (LEXICON.imaginary.has(singular(word)) && !jokes.EVERYDAY_FIGURES.has(singular(word)));

const isAnimal = ({ word }: Token): boolean => LEXICON.animal.has(singular(word)) && !actorKind(word);

export const isMute = (token: Token): boolean =>
  token.tag === 'NOUN' &&
  (isPlural(token.word) || /(?:fish|sheep|deer)$/.test(token.word)) &&
  (isAnimal(token) || jokes.MUTE_THINGS.has(singular(token.word)));

/** "Shops" and "kitchens" stand for the people in them, so a thing here is one that never does. */
export const isThing = ({ word, tag }: Token): boolean =>
  tag === 'NOUN' &&
  LEXICON.thing.has(singular(word)) &&
  !actorKind(word) &&
  !mayBeActor(word) &&
  !LEXICON.sometimesActor.has(singular(word)) &&
  !jokes.STANDS_FOR_PEOPLE.has(singular(word));

/** The nouns that the pitch treats as its customers. */
export function audienceOf({ sentences }: Pitch): Token[] {
  return sentences.flatMap(({ tokens, clauses, label }) => [
    ...nounPhrases(tokens)
      .filter(
        ({ from, to }) =>
          (jokes.SERVED.test(wordsOf(tokens.slice(Math.max(0, from - 3), from)).replace(/ (?:your|my|the)$/, '')) ||
            label === 'users') &&
          tokens[to]?.word !== "'s",
      )
      .map(({ head }) => head),
    // A company may be called Phoenix, but it is not "the Phoenix", and has no troubles of its own.
    ...clauses.flatMap(({ subject, words }) => {
      const head = subjectPhrase(subject)?.head;
      const isCharacter = /^(?:the|an?|every|my) /.test(words) || jokes.TROUBLED.test(words);
      return head && (isPlural(head.word) || (isCharacter && isImaginary(head))) ? [head] : [];
    }),
  ]);
}

/** Things and animals that are said to think, feel or hold office. */
export const personified = ({ sentences }: Pitch): Token[] =>
  sentences.flatMap(({ tokens }) =>
    tokens.filter((token, index) => {
      if (!isThing(token) && !(token.tag === 'NOUN' && isAnimal(token))) return false;
      // In "owners of boats want…", the wanting is the owners'.
      if (tokens.slice(0, index).some(({ word }) => actorKind(word) || /^(?:i|you)$/.test(word))) return false;
      const rest = wordsOf(tokens.slice(index + 1, index + 8));
      if (tokens.slice(Math.max(0, index - 2), index).some(({ word }) => jokes.MOODY.has(word))) return true;
      return jokes.OFFICE.test(rest) || jokes.INNER_LIFE.test(rest.replace(jokes.LINKING, ''));
    }),
  );

/** Whether animals are named outright as the users or customers. */
export const sellsToAnimals = ({ sentences }: Pitch): boolean =>
  sentences.some(({ tokens }) =>
    tokens.some(
      (token, index) =>
        (isMute(token) || (isThing(token) && isPlural(token.word) && tokens[index + 1]?.word === 'who')) &&
        !actorKind(tokens[index + 1]?.word ?? '') &&
        jokes.NAMED_CUSTOMER.test(wordsOf(tokens.slice(Math.max(0, index - 4), index))),
    ),
  );

/** Whether the pitch opens with things or animals, names nobody else, and then does business with "them". */
export function tradesWithThings({ sentences }: Pitch, text: string): boolean {
  const head = subjectPhrase(sentences[0]?.clauses[0]?.subject ?? [])?.head;
  if (!head || !isPlural(head.word) || !(isThing(head) || isAnimal(head))) return false;
  return jokes.GIVEN_TO_THEM.test(text) && !sentences.some(({ tokens }) => tokens.some(isCrowd));
}

/** Whether a price is set in food or livestock. */
export const barters = ({ sentences }: Pitch): boolean =>
  sentences.some(({ tokens }) =>
    tokens.some(
      (token, index) =>
        (isAnimal(token) || LEXICON.produce.has(singular(token.word))) &&
        jokes.PAID_IN.test(wordsOf(tokens.slice(Math.max(0, index - 4), index))),
    ),
  );
