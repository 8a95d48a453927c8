import { lazy, type WordList } from '../words/list.ts';
import wordnet from './wordnet.json' with { type: 'json' };

type WordClass = keyof typeof wordnet.classes;

function wordClass(name: WordClass): WordList {
  const set = lazy(() => new Set(wordnet.classes[name].split(' ')));
  return { has: (word) => word !== undefined && set().has(word) };
}

/** Word classes derived from WordNet by scripts/build-lexicon.mjs. Entries are lower-case base forms. */
export const LEXICON = {
  verb: wordClass('verb'),
  verbAndNoun: wordClass('verbAndNoun'),
  chieflyVerb: wordClass('chieflyVerb'),
  chieflyAdjective: wordClass('chieflyAdjective'),
  person: wordClass('person'),
  organisation: wordClass('organisation'),
  sometimesActor: wordClass('sometimesActor'),
  animal: wordClass('animal'),
  imaginary: wordClass('imaginary'),
} satisfies Record<WordClass, WordList>;
