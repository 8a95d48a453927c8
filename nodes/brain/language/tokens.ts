import model from 'wink-eng-lite-web-model';
import winkNLP, { type PartOfSpeech } from 'wink-nlp';
import { ABBREVIATIONS, CLITICS, SHORTHAND, TAKES_IS } from '../words/grammar.ts';
import { lazy } from '../words/list.ts';
import { singular, type VerbForm, verbForm } from './inflect.ts';
import { LEXICON } from './lexicon.ts';
import { remembered } from './memory.ts';

export type Token = {
  /** As written, with shorthand spelled out. */
  text: string;
  /** Lower case, but for US, IT and May, which would become other words. */
  word: string;
  start: number;
  end: number;
  tag: PartOfSpeech;
  /** How the word would read as a verb, whatever its tag. */
  verb: VerbForm | undefined;
};

const TOKEN =
  /\[[a-z ]+ removed\]|https?:\/\/\S*[^\s.,;)]|(?:\p{L}\.){2,}|\b(?:w\/o\b|w\/|b\/c\b)|[~$£€₹]?[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:['’&-]|(?<=\d)[.,:/](?=\d)|\.(?=(?:com|io|ai|co|js|org|net|dev|app)\b))[\p{L}\p{N}\p{M}]+)*(?:%|\+(?!\w))*|\.{2,}|[-=]>|--+|\S/gu;

const nlp = lazy(() => {
  const engine = winkNLP(model, ['pos']);
  return { engine, probe: engine.readDoc('a') };
});

/** Whether the tagger's English vocabulary has the word. */
export const isEnglishWord = remembered(
  20_000,
  (word) =>
    !nlp().probe.isOOV(word) ||
    !nlp().probe.isOOV(singular(word)) ||
    LEXICON.person.has(singular(word)) ||
    verbForm(word) !== undefined,
);

function spelledOut(text: string): string[] {
  const plain = text.replaceAll('’', "'");
  const word = plain.toLowerCase();
  const isAcronym = /^[A-Z]{1,2}$/.test(text);
  if (!isAcronym && Object.hasOwn(SHORTHAND, word)) return (SHORTHAND[word] ?? '').split(' ');
  const [, host, clitic] = /^(.+?)(n't|'(?:re|ve|ll|d|m|s))$/i.exec(plain) ?? [];
  if (!host || !clitic) return [text];
  const isPossessive = clitic.toLowerCase() === "'s" && !TAKES_IS.has(host.toLowerCase());
  return [host, isPossessive ? "'s" : (CLITICS[clitic.toLowerCase()] ?? clitic)];
}

const wordOf = (text: string): string => (/^(?:US|IT|May)$/.test(text) ? text : text.toLowerCase());

const partsOf = remembered(20_000, (written) =>
  spelledOut(written).map((text) => {
    const word = wordOf(text);
    return { text, word, verb: verbForm(word) };
  }),
);

/** Splits part of a text into untagged tokens that know their place in the whole. */
export function tokenise(text: string, offset = 0): Token[] {
  const tokens: Token[] = [];
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    const [start, end] = [offset + index, offset + index + written.length];
    const isPluralPossessive =
      (written === "'" || written === '’') && /s. \p{L}/u.test(text.slice(index - 1, index + 3));
    const parts = isPluralPossessive ? [{ text: "'", word: "'s", verb: undefined }] : partsOf(written);
    for (const part of parts) {
      const isOwner = part !== parts[1] && parts[1]?.word === "'s";
      tokens.push({ text: part.text, word: part.word, start, end: isOwner ? end - 2 : end, tag: 'X', verb: part.verb });
    }
  }
  return tokens;
}

export const isWord = (token: Token): boolean => /^[~$£€₹]?[\p{L}\p{N}]/u.test(token.word);

export function splitSentences(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  tokens.forEach((token, index) => {
    const ends = /^(?:[.!?…]|\.{2,})$/.test(token.word) && !ABBREVIATIONS.has(tokens[index - 1]?.word);
    if (ends) sentences.push([]);
    else sentences.at(-1)?.push(token);
  });
  return sentences.filter((sentence) => sentence.some(isWord));
}

type Spelling = Pick<Token, 'text' | 'word'>;

/** Tags that need no tagger. */
function evidentTag({ word, text }: Spelling): PartOfSpeech | undefined {
  if (word === "'s") return 'PART';
  if (/^[~$£€₹]?\d/.test(word)) return /\d-[a-z]|^[23]d$/.test(word) ? 'ADJ' : 'NUM';
  if (word.startsWith('[') && word.length > 1) return 'SYM';
  if (!/^\p{L}/u.test(word)) return 'PUNCT';
  if (/^(?:https?:|e\.g\.|i\.e\.)/.test(word)) return 'PUNCT';
  if (/^[a-z]+$/.test(word)) return undefined;
  if (word.includes('-')) return /(?:ed|ing|ly|free|first|native|ready|driven|built)$/.test(word) ? 'ADJ' : 'NOUN';
  return /^\p{Lu}/u.test(text) ? 'PROPN' : 'NOUN';
}

/** Words that the tagger would split, or has never seen, are shown to it as a stand-in of the same kind. */
function standIn(token: Spelling): string {
  const evident = evidentTag(token);
  if (evident === 'PUNCT') return ',';
  if (evident === 'PART') return 'own';
  if (evident === 'NUM') return '5';
  if (evident === 'ADJ') return 'big';
  if (evident === undefined && isEnglishWord(token.word)) return token.word === 'i' ? 'I' : token.word;
  if (evident === undefined && /^[a-z]+ly$/.test(token.text)) return 'quickly';
  return token.word.endsWith('s') ? 'things' : 'thing';
}

const OPEN_CLASSES: readonly PartOfSpeech[] = ['NOUN', 'PROPN', 'VERB', 'X', 'INTJ'];

/** What a word's spelling alone says. */
const lookOf = remembered(20_000, (text) => {
  const spelling = { text, word: wordOf(text) };
  const capital = /^\p{Lu}/u.test(text);
  const isCoined = /^.+\p{Lu}/u.test(text) || (capital && !isEnglishWord(spelling.word.split('-')[0] ?? ''));
  return { shown: standIn(spelling), evident: evidentTag(spelling), capital, isCoined };
});

/** Gives each token of a sentence wink's part of speech. */
export function tag(tokens: Token[]): void {
  const { engine } = nlp();
  const looks = tokens.map(({ text, word }) => lookOf(word === "'s" ? word : text));
  const read = engine.readDoc(looks.map(({ shown }) => shown).join(' ')).tokens();
  const tags = read.out(engine.its.pos) as PartOfSpeech[];
  // The tagger splits a few words, such as "lets", in two.
  const pieces = tags.length === tokens.length ? undefined : read.out();
  let piece = 0;
  looks.forEach(({ shown, evident, capital, isCoined }, index) => {
    const token = tokens[index] as Token;
    token.tag = evident ?? tags[piece] ?? 'X';
    for (let left = shown.length; left > 0; piece += 1) left -= pieces?.[piece]?.length ?? left;
    if (OPEN_CLASSES.includes(token.tag) && (isCoined || (capital && index > 0))) token.tag = 'PROPN';
    else if (token.tag === 'PROPN' && !capital) token.tag = 'NOUN';
  });
}

/** The tokens as they were written, with shorthand spelled out. */
export function textOf(tokens: readonly Token[]): string {
  const joined = tokens.map((token, index) => {
    const previous = tokens[index - 1];
    const touches = previous?.end === token.start && !(isWord(previous) && isWord(token));
    const text = token.word === 'i' ? 'I' : token.text;
    return previous && !touches && token.word !== "'s" ? ` ${text}` : text;
  });
  return joined.join('').replace(/\bcan not\b/g, 'cannot');
}

/** Lower-case words with single spaces, for matching cues. */
export const wordsOf = (tokens: readonly Token[]): string => tokens.map(({ word }) => word).join(' ');

export const countWords = (text: string): number => text.match(/[\p{L}\p{N}'-]+/gu)?.length ?? 0;
