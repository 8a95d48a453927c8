// The rules that every output must keep, whoever wrote it.
import { actorKind } from '../language/actors.ts';
import { tensedVerb } from '../language/clauses.ts';
import { parsePhrase } from '../language/document.ts';
import { verbForm } from '../language/inflect.ts';
import { countWords } from '../language/tokens.ts';
import type { Draft, Strategy } from '../state.ts';
import { MODALS } from '../words/grammar.ts';
import {
  ABSTRACT_EVIDENCE,
  BEHAVIOUR_SHIFT,
  GENERIC_PRODUCTS,
  MECHANISM,
  OBSERVABLE,
  PLACEHOLDER,
  PRODUCT_TALK,
  SMALL_STEP,
  TEMPLATE_LEAK,
  TRIGGER,
} from '../words/outputs.ts';

export const MAX_VISION_WORDS = 30;

type Product = Pick<Strategy, 'productName' | 'productCategory'>;
type Rule = readonly [flaw: string, isBroken: (text: string, product: Product) => boolean];

const mentions = (text: string, phrase: string | null): boolean =>
  !!phrase &&
  ` ${text.replace(/[^\p{L}\p{N}]+/gu, ' ')} `.includes(` ${phrase.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `);

/** Whether the product is the subject. "Software companies will…" is about people. */
function opensWithProduct(text: string, { productName, productCategory }: Product): boolean {
  const opening = text
    .replace(/^IT /, '_ ')
    .toLowerCase()
    .replace(/^(?:we believe (?:that )?)?(?:the |our |this |an? )?/, '');
  if (/^(?:we|it(?! is no longer)) /.test(opening)) return true;
  const category = actorKind(productCategory?.split(' ').at(-1) ?? '') ? null : productCategory;
  const subject = [productName, category, ...GENERIC_PRODUCTS].find(
    (name) => name && opening.startsWith(`${name.toLowerCase()} `),
  );
  const [next = ''] = subject ? opening.slice(subject.length + 1).split(' ') : [];
  return MODALS.has(next) || (verbForm(next)?.form === 's' && !actorKind(next));
}

/** "X becomes normal" needs X to be a noun phrase. */
function breaksBecomesNormal(text: string): boolean {
  const subject = /^(.*?)\s*\bbecomes? (?:the )?norm(?:al)?\b/i.exec(text)?.[1];
  return (
    subject !== undefined && (subject === '' || /[.,;:!?]$/.test(subject) || tensedVerb(parsePhrase(subject)) !== -1)
  );
}

const EVERY_OUTPUT: readonly Rule[] = [
  ['is too short to say anything', (text) => countWords(text) < 4],
  ['leaks a template or placeholder', (text) => TEMPLATE_LEAK.test(text)],
  ['has a broken "becomes normal"', breaksBecomesNormal],
  ['repeats "without"', (text) => (text.match(/\bwithout\b/gi)?.length ?? 0) > 1],
];

const VISION: readonly Rule[] = [
  ['opens with "For"', (text) => /^\W*for\b/i.test(text)],
  ['names a mechanism', (text) => MECHANISM.test(text)],
  [`is over ${MAX_VISION_WORDS} words`, (text) => countWords(text) > MAX_VISION_WORDS],
  ['promises only a small step', (text) => SMALL_STEP.test(text)],
  ['is a placeholder', (text) => PLACEHOLDER.test(text)],
  [
    'is about the product',
    (text, product) =>
      mentions(text, product.productName) || opensWithProduct(text, product) || PRODUCT_TALK.test(text),
  ],
  [
    'is not a sentence',
    (text) => !/\w (?:no longer|never|always|can|becomes? normal)\b/.test(text) && tensedVerb(parsePhrase(text)) < 1,
  ],
];

const RULES: Record<keyof Draft, readonly Rule[]> = {
  vision: VISION,
  positioning: [],
  productDescription: [],
  strategicBet: [
    ['names no condition', (text) => !TRIGGER.test(text)],
    ['names no change in behaviour or market', (text) => !BEHAVIOUR_SHIFT.test(text.toLowerCase())],
    [
      'makes the product the cause',
      (text, product) => opensWithProduct(text.replace(/^(?:if|when|once) [^,]+, (?:then )?/i, ''), product),
    ],
  ],
  evidenceNeeded: [
    [
      'cannot be observed',
      (text) =>
        ABSTRACT_EVIDENCE.test(text) || (!OBSERVABLE.test(text.toLowerCase()) && tensedVerb(parsePhrase(text)) === -1),
    ],
  ],
  productStrategy: [],
  valueProposition: [],
};

/** The first rule that a text breaks as this output, if any. */
export const flawIn = (field: keyof Draft, text: string, product: Product): string | undefined =>
  [...EVERY_OUTPUT, ...RULES[field]].find(([, isBroken]) => isBroken(text, product))?.[0];

/** Every broken rule in a draft, by field. */
export function flawsIn(draft: Draft, product: Product): { field: keyof Draft; flaw: string }[] {
  const seen = new Set<string>();
  return (Object.keys(RULES) as (keyof Draft)[]).flatMap((field) => {
    const texts = [draft[field]].flat();
    const flaws = texts.map((text) => {
      const isRepeat = seen.has(text.toLowerCase());
      seen.add(text.toLowerCase());
      return flawIn(field, text, product) ?? (isRepeat ? 'repeats another output' : undefined);
    });
    const flaw = texts.length === 0 ? 'is empty' : flaws.find(Boolean);
    return flaw ? [{ field, flaw }] : [];
  });
}
