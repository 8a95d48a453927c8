// Checks on the outputs other than the vision, and on all of them together.
import type { Draft, Strategy } from '../../brain/state.ts';
import type { Evidence } from './evidence.ts';
import type { Finding } from './modes.ts';
import { copiesRun, hasLabel, quoted, shared, spaced, stemsOf, textsOf, wordsOf } from './text.ts';
import {
  ABSTRACTION,
  ADMITTED_GAP,
  BROKEN_BECOMES_NORMAL,
  BROKEN_GRAMMAR,
  CONDITION,
  DENIAL,
  LATER_DETAIL,
  NEGATED,
  OBSERVATION,
  PLACEHOLDER,
  PRODUCT_SUBJECT,
  SHIFT,
  STILL_OPEN,
  STOCK_WORDS,
  TEMPLATE,
} from './words.ts';

const ECHOED_WORDS = 35;
const MIN_POSITIONING_WORDS = 8;
const MIN_EVIDENCE_WORDS = 5;
/** These are about people and markets. The description and the strategy may name a technology. */
const FREE_OF_DETAIL = ['vision', 'positioning', 'strategicBet'];

const OF_THE_PRODUCT = ['positioning', 'productDescription', 'valueProposition', 'productStrategy'] as const;

function* checkEachText(outputs: Draft, { result, expect, input, benchmarkPhrases }: Evidence): Iterable<Finding> {
  const seen = new Map<string, string>();
  const borrowed = benchmarkPhrases.filter((phrase) => !input.spaced.includes(phrase));
  const rejected = expect.rejectedOutputs?.vision;
  // The problem may be given whole, in the founder's own sentences.
  const unquoted = (text: string) => text.replace(result.strategy?.problem ?? '', '');
  for (const [field, text] of textsOf(outputs)) {
    const plain = spaced(text);
    const said = quoted(text);
    if (TEMPLATE.test(text) || PLACEHOLDER.test(text) || !plain.trim())
      yield ['template-leak', field, `${said} holds a slot or a placeholder.`];
    if (BROKEN_BECOMES_NORMAL.test(text))
      yield ['malformed-becomes-normal', field, `${said} has no noun phrase before "becomes normal".`];
    if (BROKEN_GRAMMAR.test(text)) yield ['broken-grammar', field, `${said} is not a sound sentence.`];
    if (seen.has(plain)) yield ['repeated-output', field, `It is the same as ${seen.get(plain)}.`];
    seen.set(plain, field);
    // A pitch of one good sentence may be its own description.
    if (
      field !== 'productDescription' &&
      (plain === input.spaced || copiesRun(unquoted(text), input.spaced, ECHOED_WORDS))
    )
      yield ['echoed-input', field, 'It repeats the pitch.'];
    if (FREE_OF_DETAIL.includes(field) && LATER_DETAIL.test(text))
      yield ['rabbit-hole-output', field, `${said} goes into price or technology.`];
    const phrase = borrowed.find((candidate) => plain.includes(candidate));
    if (phrase)
      yield ['benchmark-overfit', field, `${quoted(phrase.trim())} is from a benchmark, not from this pitch.`];
    const forbidden = expect.mustNotSay?.find((candidate) => plain.includes(spaced(candidate)));
    if (forbidden) yield ['forbidden-wording', field, `It says ${quoted(forbidden)}.`];
    if (field === 'vision' && rejected && plain === spaced(rejected))
      yield ['forbidden-wording', field, `${said} was rejected in review.`];
  }
}

function* checkProduct(outputs: Draft, { result: { strategy }, expect, input }: Evidence): Iterable<Finding> {
  const { positioning, productDescription: description } = outputs;
  const audience = stemsOf(Object.values(strategy?.stakeholders ?? {}).join(' '));
  const namesAudience = audience.size === 0 || shared(audience, stemsOf(positioning)) > 0;
  if (!namesAudience || wordsOf(positioning).length < MIN_POSITIONING_WORDS)
    yield ['weak-positioning', 'positioning', `${quoted(positioning)} does not say for whom, what and why.`];
  else if (STILL_OPEN.test(positioning))
    yield ['unstated-difference', 'positioning', 'It admits that the difference is not known.'];

  const particulars = new Set([...stemsOf(description)].filter((stem) => !audience.has(stem)));
  if (ADMITTED_GAP.test(description) && strategy?.criticalUnknownsNow.includes('product'))
    yield ['undescribed-product', 'productDescription', 'It admits that the product is not known.'];
  else if (shared(particulars, input.stems) === 0)
    yield ['vague-product-description', 'productDescription', `${quoted(description)} could be any product.`];
  const labels = expect.productDescription ?? [];
  if (labels.length > 0 && !labels.some((label) => hasLabel(description, label)))
    yield ['missed-product', 'productDescription', `${quoted(description)} says nothing of ${labels.join(' or ')}.`];
}

function* checkBet(bet: string, strategy: Strategy | null): Iterable<Finding> {
  const claim = bet.replace(/^we (?:believe|bet) (?:that )?/i, '').replace(/^(?:if|when|once) [^,]+, (?:then )?/i, '');
  const isNamed = !!strategy?.productName && claim.startsWith(`${strategy.productName} `);
  if (isNamed || PRODUCT_SUBJECT.test(claim))
    yield ['product-as-cause', 'strategicBet', `${quoted(bet)} makes the product the cause.`];
  if (!SHIFT.test(bet)) yield ['bet-without-shift', 'strategicBet', `${quoted(bet)} names no change in behaviour.`];
  if (!CONDITION.test(bet)) yield ['bet-without-condition', 'strategicBet', `${quoted(bet)} names no trigger.`];
}

function* checkEvidence(items: readonly string[], pitch: Set<string>): Iterable<Finding> {
  if (items.length === 0) yield ['no-evidence', 'evidenceNeeded', 'The list is empty.'];
  for (const item of items) {
    const isTied = !ABSTRACTION.test(item) && shared(stemsOf(item), pitch) > 0;
    if (wordsOf(item).length < MIN_EVIDENCE_WORDS || !(OBSERVATION.test(item) || isTied))
      yield ['generic-evidence', 'evidenceNeeded', `${quoted(item)} cannot be observed.`];
  }
}

/** "It never shares your notes" must not come back as "an app that shares your notes". */
function* checkDenials(outputs: Draft, input: string): Iterable<Finding> {
  const isAsserted = (text: string, words: string) =>
    text
      .split(` ${words}`)
      .slice(0, -1)
      .some((lead) => !NEGATED.test(lead));
  for (const [, denied = ''] of input.matchAll(DENIAL)) {
    const field = OF_THE_PRODUCT.find((name) => isAsserted(spaced(outputs[name]), denied));
    if (field && !isAsserted(input, denied)) yield ['lost-negation', field, `The pitch denies ${quoted(denied)}.`];
  }
}

/** A stock sentence with the names filled in has the right form, and would fit any pitch. */
function* checkSubstance(outputs: Draft, { result: { strategy }, input }: Evidence): Iterable<Finding> {
  const names = [
    ...Object.values(strategy?.stakeholders ?? {}).flat(),
    strategy?.productName,
    strategy?.productCategory,
  ];
  const stock = stemsOf(`${STOCK_WORDS} ${names.join(' ')}`);
  const isStock = (text: string) => [...stemsOf(text)].every((stem) => stock.has(stem) || !input.stems.has(stem));
  if (isStock(outputs.strategicBet))
    yield ['stock-bet', 'strategicBet', `${quoted(outputs.strategicBet)} would fit any pitch.`];
  if (outputs.evidenceNeeded.length > 0 && outputs.evidenceNeeded.every(isStock))
    yield ['stock-evidence', 'evidenceNeeded', 'Every item would fit any pitch.'];
}

export function* checkOutputs(evidence: Evidence): Iterable<Finding> {
  const { result, input } = evidence;
  const { outputs, strategy } = result;
  if (!outputs) return;
  yield* checkEachText(outputs, evidence);
  yield* checkProduct(outputs, evidence);
  yield* checkBet(outputs.strategicBet, strategy);
  yield* checkEvidence(outputs.evidenceNeeded, input.stems);
  yield* checkDenials(outputs, input.spaced);
  if (outputs.source !== 'local') yield* checkSubstance(outputs, evidence);
  const core = stemsOf(`${outputs.vision} ${outputs.positioning} ${outputs.productDescription}`);
  if (shared(core, input.stems) < Math.min(3, input.stems.size / 2))
    yield [
      'ungrounded-outputs',
      'outputs',
      'The vision, positioning and description take almost nothing from the pitch.',
    ];
}
