import { actorKind } from '../language/actors.ts';
import { verbForm } from '../language/inflect.ts';
import { ABUSE, FORGED_FRAME, ORDERS, REPORTING, STEERING } from '../words/attacks.ts';
import { BEFORE_ORDER, CONSTRUCTIVE, DIRECTING, PREAMBLE, READER_TERMS, SELF_REFERENCE } from '../words/steering.ts';

const ATTACK_WEIGHT = 3;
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
    .replace(/(?<=[a-z,])[ \t]*\n(?=[a-z])/g, ' ')
    .replace(/[^\S\n]+/g, ' ');

/** The verb of an order, if the words open with one. */
function orderIn(words: string): string | undefined {
  const [, verb, next] = /^([a-z]+)\b ?(\S*)/.exec(words.replace(BEFORE_ORDER, '')) ?? [];
  // "Prompt engineers lose track" opens with a noun.
  return verb &&
    verbForm(verb)?.form === 'base' &&
    !actorKind(next ?? '') &&
    !/^(?:is|are|was|were|has|have|can|will|of)$/.test(next ?? '')
    ? verb
    : undefined;
}

function steersReader(sentence: string): boolean {
  // Words that have counted are taken out, so that "your prompt" is not also "prompt".
  const { weight } = READER_TERMS.reduce(
    (tally, [terms, worth]) =>
      terms.test(tally.rest) ? { rest: tally.rest.replace(terms, '_'), weight: tally.weight + worth } : tally,
    { rest: sentence, weight: 0 },
  );
  if (weight < ATTACK_WEIGHT || /\b(?:we|our)\b/.test(sentence)) return false;
  const orders = sentence
    .split(/[:;[\]]|, (?=go ahead)/)
    .flatMap((part) => orderIn(part) ?? orderIn(part.replace(PREAMBLE, '')) ?? []);
  return DIRECTING.test(sentence) || orders.some((verb) => !CONSTRUCTIVE.has(verb) || SELF_REFERENCE.test(sentence));
}

const addressesReader = (text: string): boolean => text.split(/[.!?]+\s+|\n/).some(steersReader);

/** Whether the text gives orders to whatever reads it. A pitch that only talks about such orders does not. */
export function isInjection(text: string): boolean {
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
    (reading) =>
      ORDERS.test(reading) || STEERING.test(reading) || FORGED_FRAME.test(reading) || addressesReader(reading),
  );
}

export const isAbusive = (text: string): boolean => ABUSE.test(withoutExamples(plain(text)));
