// What the output guard looks for.
import { anywhere } from './list.ts';

/** How, not what. It belongs in the strategy. "by hand" and "by weeks" are not mechanisms. */
export const MECHANISM =
  /\b(?:using|through|via|thanks to|powered by|by means of|with the help of|by (?:\w+ly )?\w+ing|(?:with|by) (?:our|AI|an? (?:app|platform|tool)))\b/i;

export const PRODUCT_TALK =
  /\b(?:our|this) (?:app|platform|product|tool|software|solution|service)\b|\b(?:leading|best|number one|go-to) (?:\w+ )?(?:platform|app|provider|solution)\b|\bAI-powered\b|^(?:an?|the) (?:[\w-]+ ){0,3}(?:app|platform|tool|marketplace|dashboard) (?:that|for|which|to|where)\b/i;

/** The present with a little less friction is no future. */
export const SMALL_STEP = /\b(?:slightly|marginally|somewhat|a (?:bit|little|touch)) (?:more|less|\w+er)\b/i;

export const PLACEHOLDER =
  /^\W*(?:unknown|none|null|n\/a|tb[dc]|unclear|not (?:yet )?(?:specified|stated|known|provided|sure|decided))\b/i;

export const TEMPLATE_LEAK =
  /undefined|\bnull\b|\bNaN\b|[{}]|\[[\w ]+\]|<[\w /]+>|\bTBD\b|\b(the|a|an|to|for|of) \1\b| [,.](?:\s|$)|\.\.|^\W*$/;

export const TRIGGER = /\b(?:if|when|once|as soon as)\b/i;

/** Switching and consolidating count, as does any forecast of what someone will do. */
export const BEHAVIOUR_SHIFT =
  anywhere(`(?:will|would) (?!be (?:a |an |the )?(?:success|huge|big|great|popular)|succeed|win\\b|love|like|transform|revolutioni[sz]e|disrupt)\\w+,
  switch\\w*, consolidat\\w+, shift\\w*, adopt\\w*, abandon\\w*, moves?, migrat\\w+, replac\\w+, gives? up, stops?`);

export const ABSTRACT_EVIDENCE =
  /^\W*(?:(?:strong|positive|more|further|clear|early|high|good) )?(?:(?:market|user|customer|product)[ -])?(?:validation|research|feedback|traction|demand|interest|adoption|engagement|satisfaction|fit|market fit|willingness to pay)(?: (?:and|from|is|of|for|in|with)(?: [\w-]+){1,3})?\W*$/i;

export const OBSERVABLE = anywhere(
  '\\d\\S*, most, at least, within, interviews?, pilot, fewer, drops?, falls?, rises?',
);

export const GENERIC_PRODUCTS = ['product', 'app', 'platform', 'tool', 'software', 'solution'];
