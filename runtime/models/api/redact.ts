const HIDDEN = '[key]';
/** A shorter key is a placeholder such as "ollama", which may well be a word of an honest reply. */
const REAL_KEY_LENGTH = 20;
/** This many characters in common with the key are no accident. */
const RUN = 8;
const WORD = /[\w*…-]+(?:\.{3}[\w-]*)?/g;
const MASK = /\*{2,}|\.{3}|…/;

/** Hides the whole key and changes nothing else, so it is safe on what a model wrote. */
export const hideWholeKey = (text: string, key: string | undefined): string =>
  key && key.length >= REAL_KEY_LENGTH ? text.replaceAll(key, HIDDEN) : text;

/** Hides a key and the pieces of it that servers echo: "sk-ab***wxyz", "sk-abcdefgh", "ending in wxyz". */
function hiderOf(key: string): (text: string) => string {
  const runs = Array.from({ length: key.length - RUN + 1 }, (_, start) => key.slice(start, start + RUN));
  const isEnd = (piece: string) => piece.length >= 4 && (key.startsWith(piece) || key.endsWith(piece));
  const betrays = (word: string) =>
    word === key ||
    (word.length >= RUN && runs.some((run) => word.includes(run))) ||
    (MASK.test(word) ? word.split(MASK).some(isEnd) : key.length >= REAL_KEY_LENGTH && isEnd(word));
  return (text) =>
    (key.length >= RUN ? text.replaceAll(key, HIDDEN) : text).replace(WORD, (word) => (betrays(word) ? HIDDEN : word));
}

export const hideKey = (text: string, key: string | undefined): string => (key ? hiderOf(key)(text) : text);

/** A JSON value with the key hidden in every string. */
export function hideKeyIn(json: unknown, key: string | undefined): unknown {
  if (!key) return json;
  const hide = hiderOf(key);
  return JSON.parse(JSON.stringify(json), (_, value) => (typeof value === 'string' ? hide(value) : value));
}
