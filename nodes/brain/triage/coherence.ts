import type { Document } from '../language/document.ts';
import { singular } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { isEnglishWord, type Token } from '../language/tokens.ts';
import * as grammar from '../words/grammar.ts';
import { FILLER_TEXT, FOREIGN_WORDS, LIVING_VERBS, OF_TRADE, PARTICIPANTS } from '../words/tone.ts';
import { isThing } from './cast.ts';

const share = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);

const wordsIn = ({ sentences }: Document): Token[] =>
  sentences.flatMap(({ tokens }) => tokens.filter(({ word }) => /^\p{L}/u.test(word)));

const isKnown = ({ word }: Token): boolean => word.split('-').some(isEnglishWord);

export function isForeign(document: Document): boolean {
  const letters = document.text.match(/\p{L}/gu)?.length ?? 0;
  const latin = document.text.match(/\p{Script=Latin}/gu)?.length ?? 0;
  if (letters >= 6 && latin < letters / 2) return true;
  const words = wordsIn(document);
  if (FILLER_TEXT.test(document.text.toLowerCase().slice(0, 40))) return false;
  const foreign = share(words, ({ word }) => FOREIGN_WORDS.has(word));
  const accented = share(words, ({ word }) => /[^\p{ASCII}’]/u.test(word));
  return (
    words.length >= 3 &&
    foreign + accented >= 0.12 &&
    share(words, (token) => isKnown(token) && !FOREIGN_WORDS.has(token.word)) < 0.55
  );
}

/** Pairs of words that English never puts side by side. */
function clashes({ word, text }: Token, next: Token | undefined): boolean {
  const isArticle = /^(?:[Tt]he|an?)$/.test(text);
  if (!next) return isArticle || grammar.CANNOT_END.has(word);
  if (isArticle) return grammar.ARTICLES.has(next.word) || grammar.CANNOT_FOLLOW_ARTICLE.has(next.word);
  if (word === next.word) return grammar.NEVER_DOUBLED.has(word);
  return grammar.NEEDS_OBJECT.has(word) && grammar.CANNOT_FOLLOW_PREPOSITION.has(next.word);
}

/** Word classes that are seldom neighbours. A few are normal; one pair in four is a salad. */
const ODD_NEIGHBOURS =
  /^(?:(?:ADP|DET) (?:ADV|SCONJ|CCONJ|AUX)|SCONJ (?:ADP|SCONJ|CCONJ|PUNCT)|(?:ADV|ADJ|PROPN|NUM) DET|ADJ (?:ADV|VERB|PRON)|ADV (?:NOUN|PROPN)|(?:NOUN|PROPN) (?:ADJ|DET)|DET (?:ADP|VERB|DET|PRON))$/;

/** Good grammar in which only things act, on other things, and nobody speaks or is spoken of. */
function isSurreal({ sentences }: Document): boolean {
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  if (sentences.length > 2 || tokens.some(({ word }) => PARTICIPANTS.has(word) || /\d/.test(word))) return false;
  if (tokens.some((token) => isCrowd(token) || OF_TRADE.has(singular(token.word)))) return false;
  const things = tokens.filter(isThing);
  return things.length >= 2 && tokens.some((token) => LIVING_VERBS.has(token.verb?.base) && token.verb?.form !== 'ing');
}

export function isNonsense(document: Document): boolean {
  const words = wordsIn(document);
  if (
    words.length === 0 ||
    FILLER_TEXT.test(
      words
        .slice(0, 12)
        .map(({ word }) => word)
        .join(' ')
        .slice(0, 40),
    )
  )
    return true;
  if (share(words, (token) => isKnown(token) && token.word.length > 1) < (words.length < 4 ? 0.3 : 0.45)) return true;
  if (words.length >= 5 && !words.some(({ tag }) => ['NOUN', 'PROPN', 'VERB', 'ADJ', 'PRON'].includes(tag)))
    return true;
  if (words.length >= 4 && new Set(words.map(({ word }) => word)).size <= Math.min(8, words.length * 0.45)) return true;
  const faults = document.sentences.flatMap(({ tokens }) =>
    tokens.filter((token, index) => clashes(token, tokens[index + 1])),
  );
  if (faults.length >= 2 && faults.length / words.length > 0.07) return true;
  const pairs = document.sentences.flatMap(({ tokens }) =>
    tokens.slice(1).map((token, index) => `${tokens[index]?.tag} ${token.tag}`),
  );
  const odd = pairs.filter((pair) => ODD_NEIGHBOURS.test(pair)).length;
  if (odd >= 3 && odd / pairs.length >= 0.25) return true;
  if (isSurreal(document)) return true;
  // A long run of words with no small word to bind them is a heap, not a phrase.
  const binds = ({ tag }: Token) => ['DET', 'ADP', 'AUX', 'PRON', 'PART', 'CCONJ', 'PUNCT'].includes(tag);
  return (
    words.length >= 8 && document.sentences.length === 1 && share(document.sentences[0]?.tokens ?? [], binds) < 0.08
  );
}
