import { findMentions } from '../extract/mentions.ts';
import { listed, painOf } from '../extract/pain.ts';
import type { Pitch } from '../extract/voice.ts';
import { singular } from '../language/inflect.ts';
import { MUTE_THINGS, STORY_FIGURES } from '../words/jokes.ts';
import { BROAD_ACTORS } from '../words/people.ts';
import * as tone from '../words/tone.ts';

export const textOf = ({ sentences }: Pitch): string => sentences.map(({ words }) => words).join(' . ');

export const hasRealAudience = (pitch: Pitch): boolean =>
  findMentions(pitch).some(
    ({ key, bare, isSubject, before: lead }) =>
      !(bare && BROAD_ACTORS.has(key)) &&
      !STORY_FIGURES.has(key) &&
      !MUTE_THINGS.has(key) &&
      (isSubject || /(?:for|from|helps?|to)$/.test(lead)),
  );

export const hurts = ({ sentences, offers }: Pitch): boolean =>
  sentences.some(({ clauses }) => clauses.some((clause) => !offers.has(clause) && painOf(clause.tokens) >= 2));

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
  // A company may say all that it does in one short line.
  const isConcreteOffer = pitch.offers.size > 0 && particular >= 0.6 * content.length;
  return particular - 3 * hedges < (hasAudience || pitch.name || isConcreteOffer ? 3 : 5);
}
