/** Computes a value when it is first needed, so that importing a module does no work. */
export function lazy<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/**
 * Makes a function that compiles large patterns, once. V8 would first compile each for its interpreter, which takes
 * several times longer than the machine code that soon replaces it, but skips that step for a text this long.
 */
export const compiler = (patterns: readonly RegExp[]): (() => void) =>
  lazy(() => patterns.map((pattern) => 'x '.repeat(500).search(pattern)));

export type WordList = { has(word: string | undefined): boolean };

/** A set of words, written with white space between them. */
export function words(text: string): WordList {
  let set: Set<string | undefined> | undefined;
  return {
    has(word) {
      set ??= new Set(text.trim().split(/\s+/));
      return set.has(word);
    },
  };
}

/** A pattern for any of the comma-separated phrases, each a regular expression that must match whole words. */
export const phrases = (text: string): string =>
  `(?:${text
    .trim()
    .split(/\s*,\s+/)
    .join('|')})`;

/** Matches any of the phrases anywhere in lower-case text. */
export const anywhere = (text: string, flags = ''): RegExp =>
  new RegExp(`(?<![\\w-])${phrases(text)}(?![\\w-])`, flags);

/** Matches when the text ends with one of the phrases: a cue for what comes next. */
export const before = (text: string): RegExp => new RegExp(`(?:^| )${phrases(text)}$`);

/** Matches when the text starts with one of the phrases: a cue about what came before. */
export const after = (text: string): RegExp => new RegExp(`^${phrases(text)}(?: |$)`);
