import { MORE_ORGANISATIONS, MORE_PEOPLE, NOT_ACTORS } from '../words/people.ts';
import { singular } from './inflect.ts';
import { LEXICON } from './lexicon.ts';
import { remembered } from './memory.ts';
import { isEnglishWord } from './tokens.ts';

export type ActorKind = 'person' | 'organisation';

/** Endings that make a noun for a person, which cover new and misspelt words. */
const PERSON_ENDING = /^[a-z]{3,}(?:[eo]rs|(?<![^aeiou]l)ists|ians|ees|men|women|people|preneurs)$/;

/** Whether a lower-case noun names someone who could use or buy a product. */
export const actorKind = remembered(20_000, kindOf);

function kindOf(word: string): ActorKind | undefined {
  const lemma = singular(word);
  if (NOT_ACTORS.has(lemma)) return undefined;
  if (MORE_ORGANISATIONS.has(lemma)) return 'organisation';
  if (MORE_PEOPLE.has(lemma) || LEXICON.person.has(lemma)) return 'person';
  if (LEXICON.organisation.has(lemma)) return 'organisation';
  if (word.includes('-') && !LEXICON.chieflyAdjective.has(word.slice(word.lastIndexOf('-') + 1)))
    return kindOf(word.slice(word.lastIndexOf('-') + 1));
  return PERSON_ENDING.test(word) && !isEnglishWord(word) ? 'person' : undefined;
}

/** Whether it might, given a sentence that treats it so. */
export const mayBeActor = (word: string): boolean =>
  !NOT_ACTORS.has(singular(word)) &&
  ((LEXICON.sometimesActor.has(singular(word)) && /(?:[eo]r|ist|[ae]nt|ian|al|ive)s$/.test(word)) ||
    !isEnglishWord(word));
