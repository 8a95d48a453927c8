// The words around a party that give it a role, take it away again, or put it in doubt.
import type { Mention } from '../language/parties.ts';
import { anywhere, endsWith, phrases, startsWith } from '../language/patterns.ts';
import { NEGATION, NOT } from '../language/text.ts';
import { PRODUCT_NOUN } from './product.ts';

const IS = `(?: is| are| (?:would|will) be| ?[=:])(?: (?:mostly|mainly|usually|primarily|really|actually|typically))?`;
const IT = `(?:it|this|ours|us|(?:the|our|this) (?:\\w+ )?(?:thing|${PRODUCT_NOUN}))`;
/** What may stand between a subject and its verb. */
const THEN = `(?:'d|'ll| ?(?:at|in|of|from|on) (?:[\\w&-]+ ){0,3}?[\\w&-]+)?,? ?(?:${phrases(`who(?:'d|'ll)?, that, which, already, would, will, might, may, could, probably, also, only,
  actually, then, just, all, both, usually, happily, themselves, (?:have|has) (?:said|agreed) (?:to|they'd|they would), (?:is|are) (?:happy|willing|going) to,
  (?:is|are) (?:the (?:ones?|person|people) )?(?:who|that)(?:'d|'ll)?`)} )*`;
const CLAUSE_END = `(?= ?(?:$|[.,;:)!?]|- |and |but |not |so |because |since |though|out of |from |via |through ))`;

/** `before` and `after` are tried against the text on each side of a party. */
type Cue = { before?: RegExp; after?: RegExp };

const CUES = {
  user: {
    before:
      endsWith(`(?:users?|audience|people (?:who (?:\\w+ )?use|(?:\\w+ )?using) it|target market)${IS}, used (?:\\w+ )?by,
      (?:it'?s|it is|this is|we are|we're|(?<!(?:was|were|are|not) (?:\\w+ )?)(?:built|designed|meant|building (?:it|this))) (?:\\w+ly |just )?for, aimed at, ^for,
      (?:we(?:'re| are)?|i(?:'m| am)?) (?:start|focus|target)(?:ing)?(?: with| on)?`),
    after:
      startsWith(`(?:is|are|(?:would|will) be) (?:the|our) (?:\\w+ )?users?, ${THEN}(?:uses?|be using|taps?|opens?|operates?) ${IT},
      (?:is|are) the ones? using ${IT}, ${THEN}have (?:it|this) open`),
  },
  customer: {
    before: endsWith(`(?:our|my|the|target|^) ?(?:first |main )?(?:customers?|clients?)${IS}`),
    after: startsWith('(?:is|are|(?:would|will) be) (?:the|our) (?:\\w+ )?(?:customers?|clients?)'),
  },
  buyer: {
    before:
      endsWith(`(?:we|i)(?:'d|'ll|'re)? (?:\\w+ ){0,2}?(?:sell|selling|licen[sc]e) (?:(?:it|this|direct\\w*|seats|licen[sc]es) )*to,
      (?<=^|[,;(] ?|\\b(?:it'?s|it is|and|but|be) )(?:sold|sell|selling|licensed|leased|billed) (?:it |direct\\w* |per \\w+ )?to, (?:paid for|bought|purchased) by,
      our contract is with,
      (?:buyers?|payers?|paying (?:customers?|clients?)|budget holders?|eb|(?:one|person|people) (?:who pays?|paying))${IS}, we(?:'d|'ll| would| will)? (?:charge|bill|invoice),
      (?:money|revenue|budget) (?:comes from|sits with)`),
    after:
      startsWith(`${THEN}(?:pays?|paying|(?:be|is|are) (?:the ones? )?paying|subscribes?|buys?)(?: themselves)?${CLAUSE_END},
      ${THEN}(?:pays?|(?:be|is|are) paying) (?:(?:for )?${IT}|for that|for (?:the |a )?(?:licen[cs]e|subscription|seat|access)\\w*|the (?:bill|invoice|subscription|licen[cs]e)s?),
      ${THEN}(?:buys?|purchases?|licen[sc]es?|procures?|funds?|covers?|subscribes? to|(?:keep )?ask\\w* to buy) (?:${IT}|(?:the |a )?(?:seats|licen[cs]es?|subscriptions?|cost)),
      ${THEN}(?:rents?|leases?|hires?) (?:it|them) from us, ${THEN}(?:signs?(?: off)?|writes?) (?:on )?the (?:contract|po|purchase|cheque|check|invoice)s?,
      ${THEN}(?:holds?|has|have|owns?|controls?) the (?:budget|purse), ${THEN}(?:foots?|picks? up|gets?) the (?:bill|tab|invoice),
      (?:is|are|(?:would|will) be) (?:the|our) (?:\\w+ )?(?:buyers?|payers?|purchasers?|paying (?:customers?|clients?)|budget holders?),
      (?:is|are|gets?) (?:billed|invoiced)${CLAUSE_END}, ,? ?(?:is|are) who we (?:bill|charge|invoice|sell to), ${THEN}(?:takes? out|covers?) the (?:licen[cs]e|subscription|fee), pays? for${CLAUSE_END}`),
  },
  /** A price may be what people pay today, so this counts only in a sentence about the product. */
  price: {
    after: startsWith(
      `${THEN}(?:pays?|subscribes?) (?:per|each|monthly|yearly|annually|by the \\w+|[$£€]?\\d\\S*(?! for)|an? (?:\\S+ ){0,3}(?:fee|subscription|licen[cs]e|commission|cut|rate))`,
    ),
  },
  /** In an answer about the customer or the product, any money is the product's, so looser words will do. */
  purse: {
    before: endsWith(`(?:paid|funded|sponsored) by, (?:${NOT}|never) pay[,;]`),
    after:
      startsWith(`(?! ?(?:who|that|which))${THEN}(?:buys?|orders?|hires?|rents?|leases?|sponsors?) (?:it|them|one|a set),
      ${THEN}(?:\\w+s?|be) (?:off )?the (?:\\w+ )?(?:budget|spend|card|bill|invoices?|contract|cheques?|money|paying)`),
  },
  /** Like a price. */
  served: {
    before: endsWith(
      `(?<!(?:pays?|paying|look\\w*|search\\w*|wait\\w*|ask\\w*|except|free|up) )for, helps?, helping, lets?, enables?, allows?, serves?, gives?, connects?, match(?:es)?`,
    ),
  },
  supply: {
    before: endsWith(`(?:sellers|suppliers|hosts|providers|supply(?: side)?)${IS}`),
    after: startsWith(`${THEN}(?:sells?|lists?|offers?|suppl(?:y|ies)|lends?|posts?|rents? out)(?! (?:it )?to)`),
  },
  beneficiary: { after: startsWith(`${THEN}benefits?(?! from), (?:is|are) the beneficiar(?:y|ies)`) },
} satisfies Record<string, Cue>;

const DOUBT = anywhere(
  'maybe, perhaps, might, possibly, probably, hopefully, not sure, whether, if, originally, used to, at first',
);
const clauseBefore = (before: string): string => before.split(/[,;:(]| but | - /).at(-1) ?? '';
const NOT_THE_ONE = startsWith(
  `(?:(?:is|are) ?n'?o?t (?:the|our|who)|(?:will|would|do|does)? ?(?:never|n'?o?t) (?:\\w+ )?(?:use|touch|see|open|log))`,
);
export const isDenied = ({ before, after }: Mention): boolean =>
  NOT_THE_ONE.test(after) ||
  NEGATION.test(
    clauseBefore(before)
      .split(/ (?:so|and|because|since) /)
      .at(-1) ?? '',
  ) ||
  /\b(?:rather than|instead of|unlike) $/i.test(before);
const TAKEN_BACK = startsWith(
  ',? ?(?:sorry|no wait|(?<=\\W )wait|scrap that|actually no|or maybe|or possibly|might|may|could|(?:would |will )?probably)',
);
export const isDoubted = ({ before, after, sentence }: Mention): boolean =>
  TAKEN_BACK.test(after) || DOUBT.test(clauseBefore(before)) || sentence.text.endsWith('?');

/** The party opens a clause, and so is not the object of something else. */
export const opensClause = ({ before }: Mention): boolean =>
  /(?:^\W*|[,;:(–—/] ?| - |\b(?:and|but|so|because|since|while|(?:al)?though|that|then|now|today|currently|it'?s|it is|of|only|think|maybe|perhaps|\w+ly) )$/i.test(
    before,
  ) &&
  (!before.endsWith('of ') ||
    /(?:^|[,;:] )(?:\S+ ){1,3}$(?<=(?:\d\S*|most|lots?|half|third|many|\w+(?:ons|nds|eds)) of )/i.test(before));

/** Whatever pays is a party, even if its noun is no word for people. */
const PAYING: readonly string[] = ['buyer', 'price', 'purse'];

export function cued(mentions: readonly Mention[], role: keyof typeof CUES): Mention[] {
  const { before, after }: Cue = CUES[role];
  return mentions.filter(
    (mention) =>
      (mention.parties.every(({ known, plural }) => known || plural) || PAYING.includes(role)) &&
      (before?.test(mention.before) || (after?.test(mention.after) && opensClause(mention))) &&
      !isDenied(mention),
  );
}

/** "They pay" and "themselves", of the users. */
export const THEMSELVES = startsWith(
  `(?:they|the users?|users)(?: would| will|'d|'ll)?(?: (?:do|pay|subscribe))?(?: for it)?(?: themselves)?${CLAUSE_END}, themselves, them, the same`,
);
export const THEY_PAY = anywhere(
  `they(?: would| will|'d|'ll)? (?:also )?(?:pay|subscribe|buy it)(?: for it)?(?: themselves| us|${CLAUSE_END})`,
);
