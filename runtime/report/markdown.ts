// Reports are pasted into pull requests, where outside text must not become markup or a link, or call someone by name.
import { stripVTControlCharacters } from 'node:util';
import { markdownText } from '../markup.ts';
import { bullets } from '../text.ts';

export const text = (outside: string): string =>
  markdownText(outside.includes('\u001B') ? stripVTControlCharacters(outside) : outside).replace(
    /:(?=\/\/)|www(?=\.)|@(?=\w)/gi,
    '$&&#8288;',
  );

export const list = (items: readonly string[]): string => bullets(items.map(text));

/** Paragraphs, without the empty ones. */
export const blocks = (parts: readonly (string | false | null | undefined)[]): string =>
  `${parts.filter(Boolean).join('\n\n')}\n`;
