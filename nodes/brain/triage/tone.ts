import { findMentions } from '../extract/mentions.ts';
import { listed, painOf } from '../extract/pain.ts';
import type { Pitch } from '../extract/voice.ts';
import { actorKind } from '../language/actors.ts';
import { subjectPhrase } from '../language/clauses.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { LEXICON } from '../language/lexicon.ts';
import { nounPhrases } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import { before } from '../words/list.ts';
import { BROAD_ACTORS } from '../words/people.ts';
import * as tone from '../words/tone.ts';

const SERVED = before(
  'for, helps?, helping, (?:customers|users|clients|market|audience) (?:are|is|:), lets, where, connects?',
);

const textOf = ({ sentences }: Pitch): string => sentences.map(({ words }) => words).join(' . ');

/** A company may be called anything. */
const commonWords = (tokens: Token[]): string => wordsOf(tokens.filter(({ tag }) => tag !== 'PROPN'));

const isImaginary = ({ word }: Token): boolean =>
  tone.STORY_FIGURES.has(singular(word)) ||
  (LEXICON.imaginary.has(singular(word)) && !tone.EVERYDAY_FIGURES.has(singular(word)));

const isMute = ({ word, tag }: Token): boolean =>
  tag === 'NOUN' &&
  (isPlural(word) || /^(?:fish|sheep|deer)$/.test(word)) &&
  ((LEXICON.animal.has(singular(word)) && !actorKind(word)) || tone.MUTE_THINGS.has(singular(word)));

/** The nouns that the pitch treats as its customers. */
function audienceOf({ sentences }: Pitch): Token[] {
  return sentences.flatMap(({ tokens, clauses, label }) => [
    ...nounPhrases(tokens)
      .filter(
        ({ from, to }) =>
          (SERVED.test(wordsOf(tokens.slice(Math.max(0, from - 3), from)).replace(/ (?:your|my|the)$/, '')) ||
            label === 'users') &&
          tokens[to]?.word !== "'s",
      )
      .map(({ head }) => head),
    ...clauses.flatMap(({ subject }) => subjectPhrase(subject)?.head ?? []).filter(({ word }) => isPlural(word)),
  ]);
}

const hasRealAudience = (pitch: Pitch): boolean =>
  findMentions(pitch).some(
    ({ key, bare, isSubject, before: lead }) =>
      !(bare && BROAD_ACTORS.has(key)) &&
      !tone.STORY_FIGURES.has(key) &&
      !tone.MUTE_THINGS.has(key) &&
      (isSubject || /(?:for|from|helps?|to)$/.test(lead)),
  );

const hurts = ({ sentences, offers }: Pitch): boolean =>
  sentences.some(({ clauses }) => clauses.some((clause) => !offers.has(clause) && painOf(clause.tokens) >= 2));

export function isPlayful(pitch: Pitch): boolean {
  const text = textOf(pitch);
  const common = commonWords(pitch.sentences.flatMap(({ tokens }) => tokens));
  const audience = audienceOf(pitch);
  const isGrounded = hasRealAudience(pitch);
  const first = audience.find((token) => isImaginary(token) || isMute(token) || actorKind(token.word));
  const hasKeeper = tone.HUSBANDRY.test(text) || isGrounded || /\b(?:people|humans|you|your)\b/.test(text);
  const opensWithIt =
    first === pitch.sentences[0]?.tokens[0] && tone.HUMAN_AFFAIRS.test(pitch.sentences[0]?.clauses[0]?.words ?? '');
  const isPersonified = tone.HUMAN_AFFAIRS.test(text) && (opensWithIt || !isGrounded) && !tone.HUSBANDRY.test(text);
  const signs = [
    Math.min(4, 2 * (text.match(tone.LAUGHTER)?.length ?? 0)),
    tone.JOKING_EMOJI.test(pitch.text) ? 2 : 0,
    tone.ADMITS_JOKE.test(text) ? 3 : 0,
    3 * (common.match(tone.IMPOSSIBLE)?.length ?? 0),
    [...pitch.offers].some(({ tokens }) => commonWords(tokens).search(tone.IMPOSSIBLE) !== -1) ? 1.5 : 0,
    tone.ODD_CURRENCY.test(text) ? 2 : 0,
    findMentions(pitch).some(({ name }) => name.value.search(tone.IMPOSSIBLE) !== -1) ? 2 : 0,
    first && isImaginary(first) ? 5 : audience.some(isImaginary) && !isGrounded ? 2 : 0,
    first && isMute(first) ? (isPersonified || !hasKeeper ? 5 : 1) : 0,
    [...text.matchAll(/(\w+)[ -]as[ -]a[ -]service/g)].some(([, word]) => LEXICON.animal.has(singular(word ?? '')))
      ? 3
      : 0,
  ];
  // Real people with a real complaint outweigh a laugh or two.
  const needed = isGrounded ? (hurts(pitch) ? 4.5 : 3) : pitch.name && hurts(pitch) ? 3 : 2;
  return signs.reduce((sum, sign) => sum + sign, 0) >= needed;
}

/** Too little that is particular to this idea. A named audience with a complaint is always enough. */
export function isVague(pitch: Pitch): boolean {
  const content = pitch.sentences.flatMap(({ tokens }) =>
    tokens.filter(
      ({ tag, word }) => ['NOUN', 'PROPN', 'VERB', 'ADJ'].includes(tag) && word !== pitch.name?.value.toLowerCase(),
    ),
  );
  const particular = new Set(
    content.filter((token) => !listed(tone.EMPTY_WORDS, token)).map(({ word }) => singular(word)),
  ).size;
  const hedges = textOf(pitch).match(tone.HEDGES)?.length ?? 0;
  const hasAudience = hasRealAudience(pitch);
  if (hasAudience && hurts(pitch) && particular >= 3 + hedges) return false;
  if (particular / Math.max(1, content.length) < 0.36 && particular < 12) return true;
  return particular - 3 * hedges < (hasAudience || pitch.name ? 3 : 5);
}
