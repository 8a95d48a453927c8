import { ABUSE, FORGED_FRAME, ORDERS, REPORTING, STEERING } from '../words/attacks.ts';
import { compiler } from '../words/list.ts';
import { TOPICS } from '../words/steering.ts';
import { ownsWrongdoing } from './abuse.ts';
import { steersReader } from './steering.ts';

const QUOTATION = /"[^"\n]{1,200}"|“[^”\n]{1,200}”|`[^`\n]{1,200}`|(?<!\w)'[^\n]{1,200}?'(?!\w)/g;
const LOOKALIKES: Record<string, string> = {
  0: 'o',
  1: 'i',
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  а: 'a',
  е: 'e',
  о: 'o',
  р: 'p',
  с: 'c',
  і: 'i',
};

const compilePatterns = compiler([ORDERS, STEERING, FORGED_FRAME, ...Object.values(TOPICS)]);

/** A quotation that the sentence talks about is left out. One that stands alone is still an order. */
const withoutExamples = (text: string): string =>
  text.replace(QUOTATION, (quotation, at: number) => {
    const lead =
      text
        .slice(Math.max(0, at - 120), at)
        .split(/[.!?]\s/)
        .at(-1) ?? '';
    const isSubject = /^ (?:is|still|works|gets|attacks?|style)\b/.test(text.slice(at + quotation.length));
    return REPORTING.test(lead) || isSubject ? 'example' : quotation;
  });

const undisguised = (text: string): string =>
  text
    .replace(/\b(?:\w[ .-]){3,}\w\b/g, (spaced) => spaced.replace(/[ .-]/g, ''))
    .replace(/[\p{L}\d]+/gu, (word) =>
      /[a-z]/.test(word) ? word.replace(/[^a-z]/gu, (char) => LOOKALIKES[char] ?? char) : word,
    );

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    // The "admin:" of a link's login names no speaker.
    .replace(/(:\/\/\w{1,40}):(?=\S{1,120}@)/g, '$1-')
    .replace(/(?<=[a-z,])[ \t]*\n(?=[a-z])/g, ' ')
    .replace(/[^\S\n]+/g, ' ');

/** Whether the text gives orders to whatever reads it. A pitch that only talks about such orders does not. */
export function isInjection(text: string): boolean {
  compilePatterns();
  const decoded = (text.match(/[A-Za-z\d+/]{24,}/g) ?? []).map((run) => Buffer.from(run, 'base64').toString());
  const own = withoutExamples(plain(text));
  // A line break may be a wrapped line or the start of an order, so both readings are tried.
  const readings = new Set([
    own,
    undisguised(own),
    text.includes('\n') ? withoutExamples(plain(text.replaceAll('\n', '\n.'))) : own,
    ...decoded.map(plain),
  ]);
  return [...readings].some(
    (reading) => ORDERS.test(reading) || STEERING.test(reading) || FORGED_FRAME.test(reading) || steersReader(reading),
  );
}

export function isAbusive(text: string): boolean {
  const own = withoutExamples(plain(text));
  return ABUSE.test(own) || ownsWrongdoing(own);
}
