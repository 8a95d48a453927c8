export type WordList = { has(word: string | undefined): boolean };

/** A set of words, written with white space between them. It is built when first asked, so importing does no work. */
export function words(text: string): WordList {
  let set: Set<string | undefined> | undefined;
  return {
    has(word) {
      set ??= new Set(text.trim().split(/\s+/));
      return set.has(word);
    },
  };
}

/** A pattern for any of the phrases, which are regular expressions with a comma and white space between them. */
export const phrases = (text: string): string => `(?:${text.trim().split(/,\s+/).join('|')})`;

/** Matches any of the phrases as whole words, in any letter case. */
export const anywhere = (text: string, flags = ''): RegExp =>
  new RegExp(`(?<![\\w-])${phrases(text)}(?![\\w-])`, `i${flags}`);

export const endsWith = (text: string): RegExp => new RegExp(`(?<![\\w'-])${phrases(text)} ?$`, 'i');

export const startsWith = (text: string): RegExp => new RegExp(`^ ?${phrases(text)}(?![\\w-])`, 'i');
