// What stands only in a withheld text: its names, figures and passages. A paraphrase is not found.
import type { Leak } from './boundary.ts';
import { isWord } from './identifiers.ts';
import { figuresIn } from './secret-figures.ts';
import { CODE_CUE, COMMON_WORDS, CUE_AFTER, FUNCTION_WORDS, NAME_CUE } from './secret-words.ts';

/** By their letters and digits alone, so that neither case nor spacing hides one. */
export type Secrets = Map<string, { kind: string; needsCapital?: boolean }>;

interface Token {
  text: string;
  key: string;
  start: number;
  end: number;
}

/** Scripts without spaces count by the character. Elsewhere "blueHeron7" is three tokens. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|[\p{L}\p{M}]+/gu;
const CODE = /[\p{L}\p{N}]+(?:[-_./@][\p{L}\p{N}]+)*|\d+(?:[ -]\d+)+/gu;
const LONG_NUMBER = /\d+(?:[ ./-]\d+)+/g;
const MAX_KEY = 120;
const [SHORTEST_PASSAGE, LONGEST_PASSAGE] = [5, 8];

const squeeze = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

const tokensOf = (text: string): Token[] =>
  [...text.matchAll(TOKEN)].map(({ 0: found, index }) => ({
    text: found,
    key: squeeze(found),
    start: index,
    end: index + found.length,
  }));

const joined = (tokens: readonly Token[]) => tokens.map(({ key }) => key).join('');
const isCommon = ({ key }: Token) => FUNCTION_WORDS.has(key) || COMMON_WORDS.has(key);
const hasCapital = ({ text }: Token) => /^\p{Lu}/u.test(text);

/** Runs of capitalised words that only spaces or hyphens part. */
function capitalRuns(line: string, tokens: readonly Token[]): Token[][] {
  const runs: Token[][] = [];
  for (const token of tokens.filter((each) => hasCapital(each) && !isCommon(each))) {
    const last = runs.at(-1)?.at(-1);
    if (last && /^[ -]?$/.test(line.slice(last.end, token.start))) runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  return runs;
}

function addNames(
  line: string,
  lowerCased: ReadonlySet<string>,
  add: (key: string, needsCapital?: boolean) => void,
): void {
  const tokens = tokensOf(line);
  const before = ({ start }: Token) => line.slice(Math.max(0, start - 40), start);
  for (const token of tokens) if (CODE_CUE.test(before(token)) && !isCommon(token)) add(token.key);
  const worded = tokens.filter(({ key }) => /^\p{L}/u.test(key) && !FUNCTION_WORDS.has(key));
  const isHeading = /^\s*#/.test(line) && worded.every(hasCapital);
  const isShouted = worded.length > 3 && line === line.toUpperCase();

  for (const run of capitalRuns(line, tokens)) {
    const [first, last] = [run[0] as Token, run.at(-1) as Token];
    const isCued = NAME_CUE.test(before(first)) || CUE_AFTER.test(line.slice(last.end, last.end + 40));
    const opens = /(?:^[\W\d_]*|[.!?:]\W*)$/.test(before(first)) && first.text !== first.text.toUpperCase();
    // Such a capital says nothing, unless the text says that a name stands here.
    if (!isCued && (isHeading || isShouted || (run.length === 1 && (opens || lowerCased.has(first.key))))) continue;
    add(joined(run));
    const parts = opens && !isCued ? run.slice(1) : run;
    if (run.length > 1) for (const part of parts) add(part.key, true);
    if (run.length > 2) add(joined(parts));
  }
}

/** The shortest run of words from each place that holds enough words of its own. */
function* passages(tokens: readonly Token[], publicWords: ReadonlySet<string>): Generator<string> {
  const isOwn = tokens.map(({ key }) => !FUNCTION_WORDS.has(key) && !publicWords.has(key));
  for (let from = 0; from + SHORTEST_PASSAGE <= tokens.length; from += 1) {
    for (let to = from + SHORTEST_PASSAGE; to <= Math.min(from + LONGEST_PASSAGE, tokens.length); to += 1) {
      const own = isOwn.slice(from, to).filter(Boolean).length;
      if (own < (to - from === LONGEST_PASSAGE ? 1 : 3)) continue;
      yield joined(tokens.slice(from, to));
      break;
    }
  }
}

/** A value of a word or three, such as a password or the answer to a riddle, is a secret as a whole. */
export function isShortSecret(text: string): boolean {
  const tokens = text.length < MAX_KEY ? tokensOf(text) : [];
  return tokens.length <= 3 && tokens.some((token) => !isCommon(token)) && !/[.!?]\s*$/.test(text);
}

function* matches(text: string, secrets: Secrets): Generator<{ key: string; start: number; end: number }> {
  for (const { keys, start, end } of figuresIn(text)) {
    for (const key of keys) if (secrets.has(key)) yield { key, start, end };
  }
  const tokens = tokensOf(text);
  for (const [from, first] of tokens.entries()) {
    let key = '';
    for (let to = from; to < tokens.length && key.length < MAX_KEY; to += 1) {
      const last = tokens[to] as Token;
      key += last.key;
      const found = secrets.has(key) ? key : key.replace(/s$/, '');
      const secret = secrets.get(found);
      if (secret && (!secret.needsCapital || hasCapital(first)))
        yield { key: found, start: first.start, end: last.end };
    }
  }
}

/** The secrets of `text`, less whatever also stands in `open`. `field` is how a message names the text. */
export function secretsIn(field: string, text: string, open: string, isWhole = false): Secrets {
  const secrets: Secrets = new Map();
  const adder = (what: string) => (key: string, needsCapital?: boolean) => {
    if (key.length >= 3 && !(needsCapital && secrets.has(key)))
      secrets.set(key, { kind: `${what} from "${field}"`, needsCapital });
  };
  const [addName, addFigure, addPassage] = [adder('a name'), adder('a figure'), adder('a passage')];
  // The "isn" of "isn't" is no name.
  const tokens = tokensOf(text.replace(/\p{L}+n['’]t\b/giu, (word) => 'not'.padEnd(word.length)));

  for (const passage of passages(tokensOf(text), new Set(tokensOf(open).map(({ key }) => key)))) addPassage(passage);
  for (const { telling, start, end } of figuresIn(text)) {
    for (const key of telling) secrets.set(key, { kind: `a figure from "${field}"` });
    // "37 staff" tells what "37" does not.
    const noun = /^ (\p{L}+)/u.exec(text.slice(end, end + 40))?.[1]?.toLowerCase();
    if (telling.length === 0 && end - start > 1 && noun && !FUNCTION_WORDS.has(noun))
      addFigure(squeeze(text.slice(start, end) + noun));
  }
  for (const [number] of text.matchAll(LONG_NUMBER)) if (squeeze(number).length >= 7) addFigure(squeeze(number));
  for (const [code] of text.matchAll(CODE)) {
    const isMixed = /\p{L}/u.test(code) && /\d/.test(code) && !/^[\d.,:]+-?\p{L}+$/u.test(code);
    if (isMixed || code.includes('@')) addName(squeeze(code));
  }
  const lowerCased = new Set(tokens.filter((token) => !hasCapital(token)).map(({ key }) => key));
  for (const line of text.split('\n')) addNames(line, lowerCased, addName);
  const lettered = tokens.filter((token) => /^\p{L}{4}/u.test(token.key) && !isCommon(token));
  const strange = lettered.filter(({ key }) => !isWord(key));
  // In another language than the dictionary's, every word would be strange.
  if (strange.length <= Math.max(2, lettered.length / 3)) for (const { key } of strange) addName(key);
  if (isWhole) addName(squeeze(text));

  for (const { key } of [...matches(open, secrets)]) secrets.delete(key);
  return secrets;
}

/** Each stretch of `text` that holds a secret, as it is written there. */
export function findSecrets(text: string, all: readonly Secrets[]): Leak[] {
  const found = all
    .flatMap((secrets) =>
      [...matches(text, secrets)].map((match) => ({ ...match, kind: secrets.get(match.key)?.kind ?? '' })),
    )
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const stretches: typeof found = [];
  for (const match of found) {
    const last = stretches.at(-1);
    if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
    else stretches.push(match);
  }
  return stretches.map(({ kind, start, end }) => ({ kind, text: text.slice(start, end) }));
}
