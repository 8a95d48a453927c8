import { stripVTControlCharacters } from 'node:util';
import { compiler } from '../words/list.ts';
import { PERSON_NAME } from '../words/persons.ts';
import { PRIVATE_DATA } from '../words/secrets.ts';
import { isExposed } from './names.ts';

const MARKER = /\[([a-z ]+) removed\]/g;
/** These say nothing about whose they are. */
const IMPERSONAL = ['key', 'password'];

const compilePatterns = compiler(PRIVATE_DATA.map(({ pattern }) => pattern));

const marker = (kind: string) => `[${kind} removed]`;

function remove(text: string, kind: string, pattern: RegExp): string {
  // Nearly every text has no match, and `matchAll` copies its pattern before it looks.
  if (text.search(pattern) === -1) return text;
  let kept = '';
  let from = 0;
  for (const match of text.matchAll(pattern)) {
    const [start, end] = match.indices?.groups?.value ?? [match.index, match.index + match[0].length];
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
      .filter((kind) => kind === 'name' || PRIVATE_DATA.some((rule) => rule.kind === kind)),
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
  compilePatterns();
  const visible = stripVTControlCharacters(text)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|(?!\u200d\p{Emoji_Presentation})\p{Cf}/gu, '');
  const cleaned = PRIVATE_DATA.reduce((rest, { kind, pattern }) => remove(rest, kind, pattern), visible);
  return cleaned
    .split(/(?<=[.!?]\s)(?<!\b(?:Mrs?|Ms|Dr|\p{Lu})\.\s)/u)
    .map(withoutNames)
    .join('');
}
