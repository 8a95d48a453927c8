import type { Strategy } from '../../brain/state.ts';
import type { Evidence } from './evidence.ts';
import type { Finding } from './modes.ts';
import { copiesRun, hasLabel, quoted, shared, spaced, stemsOf, wordsOf } from './text.ts';
import {
  BROKEN_BECOMES_NORMAL,
  COMPARISON,
  MECHANISM,
  OPENS_WITH_FOR,
  PLACEHOLDER,
  PRODUCT_LIKE,
  STILL_OPEN,
  TEMPLATE,
  TIMID,
} from './words.ts';

const MIN_VISION_WORDS = 5;
const PASTED_WORDS = 6;
const MIN_SHARE_OF_REFERENCE = 0.25;

/** A name counts in its own capitals only, since many names are also plain words. */
function isProductLike(text: string, strategy: Strategy | null): boolean {
  const cased = (value: string) => ` ${value.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
  return PRODUCT_LIKE.test(text) || (!!strategy?.productName && cased(text).includes(cased(strategy.productName)));
}

export const isWeakCandidate = (text: string, strategy: Strategy): boolean =>
  wordsOf(text).length < 4 ||
  isProductLike(text, strategy) ||
  [PLACEHOLDER, TEMPLATE, BROKEN_BECOMES_NORMAL].some((pattern) => pattern.test(text));

export function* checkVision({ result: { strategy, outputs }, expect, input }: Evidence): Iterable<Finding> {
  if (strategy?.visionCandidate && isWeakCandidate(strategy.visionCandidate, strategy))
    yield ['malformed-candidate', 'visionCandidate', `${quoted(strategy.visionCandidate)} is not a future.`];
  if (!outputs) return;

  const { vision } = outputs;
  const said = quoted(vision);
  if (STILL_OPEN.test(vision)) {
    yield ['missing-vision', 'vision', `${said} holds no future.`];
    return;
  }
  const stems = stemsOf(vision);
  if (isProductLike(vision, strategy)) yield ['product-like-vision', 'vision', `${said} is about the product.`];
  if (OPENS_WITH_FOR.test(vision) || COMPARISON.test(vision))
    yield ['positioning-as-vision', 'vision', `${said} is positioning.`];
  if (MECHANISM.test(vision)) yield ['mechanism-in-vision', 'vision', `${said} says how.`];
  if (TIMID.test(vision) || wordsOf(vision).length < MIN_VISION_WORDS)
    yield ['weak-ambition', 'vision', `${said} promises little.`];
  if (shared(stems, input.stems) === 0) yield ['interchangeable-vision', 'vision', `${said} would fit any pitch.`];
  // A future that the founder wrote may be kept word for word.
  const isFounders = !!strategy?.rawVisionCandidate && spaced(strategy.rawVisionCandidate).includes(spaced(vision));
  if (!isFounders && (/[“"]/.test(vision) || copiesRun(vision, input.spaced, PASTED_WORDS)))
    yield ['pasted-vision', 'vision', `${said} is built around a piece of the pitch.`];

  if (expect.vision?.length && !expect.vision.some((label) => hasLabel(vision, label)))
    yield ['off-direction', 'vision', `${said} says nothing of ${expect.vision.join(' or ')}.`];
  const reference = expect.referenceOutputs?.vision;
  const wanted = stemsOf(reference ?? '');
  if (reference && shared(wanted, stems) < wanted.size * MIN_SHARE_OF_REFERENCE)
    yield ['drifts-from-reference', 'vision', `${said} has little in common with ${quoted(reference)}.`];
}
