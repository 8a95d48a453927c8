import { stripVTControlCharacters } from 'node:util';

/** HTML that is safe to insert as it is. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Insert = Html | string | number | false | null | undefined | readonly Insert[];

function toMarkup(value: Insert): string {
  if (value instanceof Html) return value.markup;
  if (Array.isArray(value)) return value.map(toMarkup).join('');
  if (value === false || value === null || value === undefined) return '';
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every inserted value is text, unless it came from another such template. */
export const html = (strings: TemplateStringsArray, ...values: Insert[]): Html =>
  new Html(strings.map((literal, index) => literal + toMarkup(values[index])).join(''));

/** Outside text as one inert line of Markdown. */
export const markdownText = (text: string): string =>
  text
    // A lone space is left as it is, so that most texts need no copy.
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|&~]|^[#+=-]/g, '\\$&');

/** Outside text without the control characters that could move a cursor or retitle a window. */
export const plain = (text: string): string => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
