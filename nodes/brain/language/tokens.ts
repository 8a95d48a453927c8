import model from 'wink-eng-lite-web-model';
import winkNLP, { type PartOfSpeech } from 'wink-nlp';
import { ABBREVIATIONS, CLITICS, SHORTHAND, TAKES_IS } from '../words/grammar.ts';
import { lazy } from '../words/list.ts';
import { singular, type VerbForm, verbForm } from './inflect.ts';

export type Token = {
  /** As written, with shorthand spelled out. */
  text: string;
  /** Lower case, but for US and IT, which would become pronouns. */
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
export const isEnglishWord = (word: string): boolean =>
  !nlp().probe.isOOV(word) || !nlp().probe.isOOV(singular(word)) || verbForm(word) !== undefined;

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

/** Splits part of a text into untagged tokens that know their place in the whole. */
export function tokenise(text: string, offset = 0): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(TOKEN)) {
    const start = offset + match.index;
    const isPluralPossessive =
      /^['’]$/.test(match[0]) && /s['’] \p{L}/u.test(text.slice(match.index - 1, match.index + 3));
    for (const part of isPluralPossessive ? ["'"] : spelledOut(match[0])) {
      const word = isPluralPossessive ? "'s" : /^(?:US|IT)$/.test(part) ? part : part.toLowerCase();
      tokens.push({ text: part, word, start, end: start + match[0].length, tag: 'X', verb: verbForm(word) });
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

/** Tags that need no tagger. */
function evidentTag({ word, text }: Token): PartOfSpeech | undefined {
  if (word === "'s") return 'PART';
  if (/^[~$£€₹]?\d/.test(word)) return /\d-[a-z]/.test(word) ? 'ADJ' : 'NUM';
  if (word.startsWith('[') && word.length > 1) return 'SYM';
  if (!/^\p{L}/u.test(word)) return 'PUNCT';
  if (/^(?:https?:|e\.g\.|i\.e\.)/.test(word)) return 'PUNCT';
  if (/^[a-z]+$/.test(word)) return undefined;
  if (word.includes('-')) return /(?:ed|ing|ly|free|first|native|ready|driven|built)$/.test(word) ? 'ADJ' : 'NOUN';
  return /^\p{Lu}/u.test(text) ? 'PROPN' : 'NOUN';
}

/** Words that the tagger would split, or has never seen, are shown to it as a stand-in of the same kind. */
function standIn(token: Token): string {
  const evident = evidentTag(token);
  if (evident === 'PUNCT') return ',';
  if (evident === 'PART') return 'own';
  if (evident === 'NUM') return '5';
  if (evident === 'ADJ') return 'big';
  if (evident === undefined && isEnglishWord(token.word)) return token.word === 'i' ? 'I' : token.word;
  if (evident === undefined && /^[a-z]+ly$/.test(token.text)) return 'quickly';
  return token.word.endsWith('s') ? 'things' : 'thing';
}

/** Gives each token of a sentence wink's part of speech. */
export function tag(tokens: Token[]): void {
  const { engine } = nlp();
  const shown = tokens.map(standIn);
  const read = engine.readDoc(shown.join(' ')).tokens();
  const [pieces, tags] = [read.out(), read.out(engine.its.pos) as PartOfSpeech[]];
  let piece = 0;
  tokens.forEach((token, index) => {
    token.tag = evidentTag(token) ?? tags[piece] ?? 'X';
    for (let left = shown[index]?.length ?? 0; left > 0 && piece < pieces.length; piece += 1) {
      left -= pieces[piece]?.length ?? 1;
    }
    const isOpenClass = ['NOUN', 'PROPN', 'ADJ', 'VERB', 'X', 'INTJ'].includes(token.tag);
    const capital = /^\p{Lu}/u.test(token.text);
    const looksLikeName = /^.+\p{Lu}/u.test(token.text) || (capital && (index > 0 || !isEnglishWord(token.word)));
    if (isOpenClass && looksLikeName && token.tag !== 'ADJ') token.tag = 'PROPN';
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
