import { type WordList, words } from '../words/list.ts';
import wordnet from './wordnet.json' with { type: 'json' };

/** Word classes derived from WordNet by scripts/build-lexicon.mjs. Entries are lower-case base forms. */
export const LEXICON = Object.fromEntries(
  Object.entries(wordnet.classes).map(([name, list]) => [name, words(list)]),
) as Record<keyof typeof wordnet.classes, WordList>;
