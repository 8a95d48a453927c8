import { stripVTControlCharacters } from 'node:util';
import { isExposed, PERSON_NAME } from './names.ts';
import { HOLDS, PRIVATE_DATA } from './private-data.ts';

const MARKER = /\[([a-z ]+) removed\]/g;
/** These say nothing about whose they are. */
const IMPERSONAL = ['key', 'password'];

/** The number after these belongs to a product, and to no person. */
const PRODUCT_CODE =
  /\b(?:bar ?codes?|ean|upc|isbn|gtin|sku|(?:product|part|item|batch|lot|serial) (?:code|number|no))\b[^.\n\d]{0,25}(?:1[03]\W{1,3})?$/i;

const marker = (kind: string) => `[${kind} removed]`;

function remove(text: string, kind: string, pattern: RegExp): string {
  // Nearly every text has no match, and `matchAll` copies its pattern before it looks.
  if (text.search(pattern) === -1) return text;
  let kept = '';
  let from = 0;
  for (const match of text.matchAll(pattern)) {
    const [start, end] = match.indices?.groups?.value ?? [match.index, match.index + match[0].length];
    const isProductCode =
      /^[\d -]+$/.test(text.slice(start, end)) && PRODUCT_CODE.test(text.slice(Math.max(0, start - 50), start));
    if (isProductCode || HOLDS[kind]?.(match[0], text.slice(Math.max(0, start - 40), start)) === false) continue;
    kept += text.slice(from, start) + marker(kind);
    from = end;
  }
  return kept + text.slice(from);
}

/** The kinds of thing that `redact` has taken out of a text. */
export const redactedKinds = (text: string): string[] => [
  ...new Set(
    [...text.matchAll(MARKER)]
      .map(([, kind = '']) => kind)
      .filter((kind) => kind === 'name' || Object.hasOwn(PRIVATE_DATA, kind)),
  ),
];

/** In a sentence that held personal data, any name is taken for its owner's. */
function withoutNames(sentence: string): string {
  const heldData = redactedKinds(sentence).some((kind) => !IMPERSONAL.includes(kind));
  return sentence.replace(PERSON_NAME, (name, at: number) =>
    heldData || isExposed(name, sentence.slice(0, at), sentence.slice(at + name.length)) ? marker('name') : name,
  );
}

/** Replaces secrets and personal data with markers, and drops characters that cannot be seen. */
export function redact(text: string): string {
  const visible = stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|(?!\u200d\p{Emoji_Presentation})\p{Cf}/gu, '');
  let cleaned = visible;
  for (const [kind, patterns] of Object.entries(PRIVATE_DATA))
    for (const pattern of patterns) cleaned = remove(cleaned, kind, pattern);
  return cleaned
    .split(/(?<=[.!?]\s)(?<!\b(?:Mrs?|Ms|Dr|\p{Lu})\.\s)/u)
    .map(withoutNames)
    .join('');
}
