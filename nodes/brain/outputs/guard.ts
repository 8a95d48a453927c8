// The rules that a written output must keep. Each looks for one plain fault, so that a good draft is never thrown away.
import { isActor, isFunctionWord } from '../language/lexicon.ts';
import { anywhere, phrases } from '../language/patterns.ts';
import { countWords, NEGATION, wordsOf } from '../language/text.ts';
import { Draft, type Strategy } from '../state.ts';

const MAX_VISION_WORDS = 30;

const THING = phrases('app, platform, product, tool, software, solution, marketplace, dashboard');

/** A clause that can only be about the product. "Through the night" and "paid by Friday" are outcomes. */
export const PRODUCT_CLAUSE = anywhere(
  `by using, (?:powered|enabled) by, by means of, thanks to, with the help of, (?:using|through|via|with|by) (?:our|AI),
  (?:using|through|via) (?:an?|the|this|one) (?:[\\w-]+ ){0,2}(?:${THING}|system|service)`,
);

/** Words that say how, unless they say where, when or what has stopped, as in "nobody loses money by guessing". */
const HOW = anywhere(`by (?:\\w+ly )?(?!\\w*thing|morning|evening|spring|closing|opening)\\w{2,}ing,
  (?<!\\b(?:time|hours|stops?|keeps?|starts?|is|are|enjoys?|people) )using,
  (?<!\\b(?:sleep|slip|sit|go|goe|get|fall|live|pass|move|run|come|flow|walk|work|read|look|see|wade|it|them|way|half ?way)s? )through(?! (?:the|their|every|to|and|winter|summer|school)\\b|\\W*$)`);

export const namesMechanism = (text: string): boolean =>
  PRODUCT_CLAUSE.test(text) || (HOW.test(text) && !NEGATION.test(text));

const PRODUCT_TALK =
  anywhere(`our (?:[\\w-]+ )?${THING}, (?:leading|best|number one|go-to) (?:[\\w-]+ ){0,2}(?:${THING}|provider), AI-powered,
  ^(?:it'?s |it is )?an? (?:[\\w-]+ ){0,3}${THING}(?= (?:that|for|which|to|where)|\\W*$), ^(?:we|to) (?:will |want to )?(?:be|are|become|build) (?:the|an?)`);

const POSITIONING = /^\W*for (?!once\b|the first time\b)/i;
const SMALL_STEP = anywhere('(?:slightly|marginally|somewhat|a (?:bit|little|touch)) (?:more|less|\\w+er)');
const PLACEHOLDER =
  /^\W*(?:unknown|null|n\/a|tb[dc]|unclear|not (?:yet )?(?:specified|stated|known|provided))\W*$|^still open:/i;
const TEMPLATE_LEAK = /\bundefined\b|\bNaN\b|[{}]|\[[\w ]+\]|<[\w /]+>|\bTBD\b|\b(the|an?|of) \1\b(?!-)/;

/** "X becomes normal" needs X to be a noun phrase. */
const BROKEN_BECOMES_NORMAL = /(?:^|[.,;:!?]|\b(?:can|will|is|are|no longer)\b[^.,;]{0,200})\s*\bbecomes normal\b/i;

export const leaksTemplate = (text: string): boolean => TEMPLATE_LEAK.test(text) || countWords(text) === 0;

/** A name that is also a plain word may open a sentence as that word. */
function mentions(text: string, name: string | null): boolean {
  const spaced = (value: string) => ` ${value.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
  return !!name && spaced(text).includes(spaced(name));
}

/** Why a future cannot be the vision, whoever wrote it. */
export function flawInVision(text: string, productName: string | null): string | undefined {
  if (PLACEHOLDER.test(text) || leaksTemplate(text)) return 'is a placeholder';
  if (POSITIONING.test(text)) return 'opens with "For"';
  if (mentions(text, productName) || PRODUCT_TALK.test(text)) return 'is about the product';
  if (PRODUCT_CLAUSE.test(text)) return 'names a mechanism';
  if (SMALL_STEP.test(text)) return 'promises only a small step';
  return BROKEN_BECOMES_NORMAL.test(text) ? 'has a broken "becomes normal"' : undefined;
}

type Product = Pick<Strategy, 'productName' | 'productCategory'>;

/** Whether the product is the subject. "Software companies will…" is about people. */
function opensWithProduct(text: string, { productName, productCategory }: Product): boolean {
  const opening = text
    .toLowerCase()
    .replace(/^(?:(?:if|when|once) [^,]+, (?:then )?)?(?:we (?:believe|bet) (?:that )?)?(?:the |our |this |an? )?/, '');
  const category = isActor(productCategory?.split(' ').at(-1) ?? '') ? null : productCategory;
  const subject = [productName, category, 'we', 'product', 'app', 'platform', 'tool', 'software'].find(
    (name) => name && opening.startsWith(`${name.toLowerCase()} `),
  );
  return !!subject && /^(?:will|would|can|is|makes|wins|changes|transforms) /.test(opening.slice(subject.length + 1));
}

const TRIGGER = anywhere('if, when, whenever, once, as soon as, provided, after');
const SHIFT =
  anywhere(`(?:will|would) (?!be (?:an? |the )?(?:success|huge|big|great|popular)|(?:succeed|win|love|like|transform|revolutioni[sz]e|disrupt)\\b)\\w+,
  switch\\w*, consolidat\\w+, shift\\w*, adopt\\w*, abandon\\w*, moves?, migrat\\w+, replac\\w+, gives? up, stops?`);

const ABSTRACTION =
  anywhere(`strong, positive, more, further, clear, early, high, good, market, users?, customers?, product, product-market, validation, research,
  feedback, traction, demand, interest, adoption, engagement, satisfaction, fit, willingness, pay, growth, metrics`);

/** "Market validation", with at most a word on whose it is. */
const isAbstract = (text: string): boolean =>
  wordsOf(text.replace(/ (?:from|among) (?:[\w-]+ )?[\w-]+\W*$/, '')).every(
    (word) => isFunctionWord(word) || ABSTRACTION.test(word),
  );

/** The first rule that a text breaks as this output, if any. */
export function flawIn(field: keyof Draft, text: string, product: Product): string | undefined {
  if (leaksTemplate(text)) return 'leaks a template or placeholder';
  if (field === 'evidenceNeeded' && isAbstract(text)) return 'cannot be observed';
  if (countWords(text) < 3) return 'is too short to say anything';
  if (field === 'vision') {
    if (countWords(text) > MAX_VISION_WORDS) return `is over ${MAX_VISION_WORDS} words`;
    if (/\bwithout\b.*\bwithout\b/i.test(text)) return 'repeats "without"';
    return flawInVision(text, product.productName) ?? (namesMechanism(text) ? 'names a mechanism' : undefined);
  }
  if (field !== 'strategicBet') return undefined;
  if (!TRIGGER.test(text)) return 'names no condition';
  if (opensWithProduct(text, product)) return 'makes the product the cause';
  return SHIFT.test(text) ? undefined : 'names no change in behaviour or market';
}

export type Flaw = { field: keyof Draft; flaw: string };

/** Every broken rule in a draft, by field. */
export function flawsIn(draft: Draft, product: Product): Flaw[] {
  const seen = new Set<string>();
  return Draft.keyof().options.flatMap((field) => {
    const flaws = [draft[field]].flat().map((text) => {
      const isRepeat = seen.has(text.toLowerCase());
      seen.add(text.toLowerCase());
      return flawIn(field, text, product) ?? (isRepeat ? 'repeats another output' : undefined);
    });
    const flaw = flaws.length === 0 ? 'is empty' : flaws.find(Boolean);
    return flaw ? [{ field, flaw }] : [];
  });
}
