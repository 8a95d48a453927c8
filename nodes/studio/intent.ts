import { InputError } from '../../runtime/errors.ts';
import type { Intent } from './options.ts';

const SYSTEM = String.raw`(?:design[ -](?:system|tokens|language)|DESIGN\.md|tokens|style ?guide|brand guidelines|visual (?:identity|language|system|style)|look and feel|(?:existing|current|present|same) (?:look|design|style|styling|branding))`;
/** Up to four words that cannot turn the sentence around, as "but" does in "keep the copy but drop the tokens". */
const BETWEEN = String.raw`(?:(?!but\b|not\b|new\b|drop|replac|chang|ditch|from\b|of\b)[\w'’-]+,? ){0,4}`;
const NEGATION = String.raw`(?:\bnot|n['’]t|\bnever|\bno need to|\bno longer|\bwithout|\bstop)(?: (?:have|need|want) to)? `;
const KEEP = '(?:keep|preserv|retain|maintain|stay|stick|follow|honou?r|respect|match|extend|reus|use|using|within)';
const REPLACE = '(?:chang|replac|touch|alter|redesign|ignor|drop|ditch|abandon|discard|scrap)';

const says = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');
const PRESERVES = says(
  String.raw`(?<!${NEGATION})\b${KEEP}\w* ${BETWEEN}${SYSTEM}`,
  String.raw`${NEGATION}${REPLACE}\w* ${BETWEEN}${SYSTEM}`,
  `${SYSTEM} (?:(?:must|should|is to|has to) )?(?:stays?|remains?|be (?:kept|preserved)|is (?:fixed|kept))`,
);
const REPLACES = says(
  String.raw`(?<!${NEGATION}(?:an? )?)\b(?:re-?design|overhaul|rebrand|revamp|reimagine|makeover|new (?:look|visual|identity))`,
  String.raw`(?<!${NEGATION})\b${REPLACE}\w* ${BETWEEN}${SYSTEM}`,
);
const ADDS = /^\W*(?:please )?(?:add|extend)\b/im;

interface Given {
  extend?: boolean | undefined;
  redesign?: boolean | undefined;
  brief: string;
  hasTarget: boolean;
  hasDesign: boolean;
}

/** Whether a run keeps the present visual system or replaces it, and what says so. */
export function intentOf({ extend, redesign, brief, hasTarget, hasDesign }: Given) {
  const because = (intent: Intent, intentReason: string) => ({ intent, intentReason });
  if (extend && redesign) throw new InputError('Use --extend or --redesign, not both.');
  if (!hasTarget && !hasDesign) {
    if (extend) throw new InputError('There is nothing to extend: give a --target, or put a DESIGN.md in the project.');
    return because('new', 'There is no target and no DESIGN.md.');
  }
  if (extend) return because('extend', '--extend was given.');
  if (redesign) return because('redesign', '--redesign was given.');

  const words = brief.replace(/[`*_]/g, '').replace(/[^\S\n]+/g, ' ');
  const quoted = (pattern: RegExp) => pattern.exec(words)?.[0].trim();
  if (quoted(PRESERVES)) return because('extend', `The brief says "${quoted(PRESERVES)}".`);
  if (quoted(REPLACES)) return because('redesign', `The brief says "${quoted(REPLACES)}".`);
  if (hasTarget && !ADDS.test(words)) {
    return because('redesign', 'Assumption: a target is to be redesigned. --extend keeps its look.');
  }
  return because('extend', 'Assumption: what is added keeps the present look. --redesign replaces it.');
}
