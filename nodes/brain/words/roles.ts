// What the words around a name say about its part. Each cue sees lower-case words, with articles and numbers removed.
import { after, anywhere, before } from './list.ts';

export type Cue = { before?: RegExp; after?: RegExp; weight: number };

const ADVERBS =
  '(?:(?:would|will|are|is|who|that|ones|one|be|actually|really|mostly|mainly|then|just|also|still|can|\\,) )*';

/** Whatever follows these is someone, even when no dictionary says so. */
export const NAMES_SOMEONE =
  before(`help(?:s|ing)?, (?:enabl|empower)(?:e|es|s|ing)?, (?:built|designed|made|aimed|meant) (?:for|at),
  (?:sold|sell|sells|selling) to, used by, (?:customers|users|buyers|clients) are, (?:buyer|payer|customer|user) is, eb =`);

export const ACTS_LIKE_SOMEONE = after('spend, waste, lose, struggle, pay, need, want, can not, have to, hate, rely');

export const NAMED_AS_BUYER = after(
  '(?:would be|will be|is|are) (?:the|our) (?:paying )?(?:customers?|buyers?), (?:would |will )?pays? (?:for (?:it|this|the service)|us)',
);

export const USER_CUES: readonly Cue[] = [
  { before: before('help(?:s|ing)?, (?:enabl|empower)(?:e|es|s|ing)?, lets?, letting, allow(?:s|ing)?'), weight: 5 },
  {
    before: before('(?:built|designed|made|aimed|meant|is|intended|tailored|purpose-built) (?:\\w+ly )?(?:for|at)'),
    weight: 5,
  },
  { before: before('(?:users?|customers?|audience|clients|market) (?:are|is|include|would be|will be)'), weight: 6 },
  {
    before: before('(?:used|trusted|loved) by, serv(?:e|es|ing), works? with, partners? with, target(?:s|ing)?'),
    weight: 4,
  },
  {
    before: before('(?:giv|provid|sav)(?:e|es|ing), (?:offer|equip|support|teach|show|tell|alert|remind)(?:s|es|ing)?'),
    weight: 2.5,
  },
  {
    before: before(
      '(?:easy|easier|simple|possible|hard|difficult) for,  (?:talked|spoke|meeting|call|chat|interviews?) (?:to|with)',
    ),
    weight: 2.5,
  },
  { before: before('connect(?:s|ing)?, match(?:es|ing)?, where'), weight: 3 },
  { before: before('costs?, takes?, requires?, forc(?:es|ing), leav(?:es|ing), makes?'), weight: 3 },
  { before: before('what if, (?:hear|hearing|heard) from, frees?, on behalf of'), weight: 4 },
  { before: before('for'), weight: 2 },
  { before: before('to, i am, as, if you are'), weight: 1 },
  {
    after:
      after(`${ADVERBS}(?:use|uses|using|add|install|embed|tap|open|opens|log|logs|scan|scans|upload|uploads|snap|enter) (?:it|this|us|our|in|the (?:app|thing|tool)),
      ${ADVERBS}(?:the |our )?(?:\\w+ )?users?, day to day`),
    weight: 5,
  },
  { after: after('use (?:\\S+ ){1,2}(?:to|every|daily)'), weight: 3 },
  { after: after('who, that, need, needs, want, wants, can'), weight: 1 },
];

export const BUYER_CUES: readonly Cue[] = [
  {
    before:
      before(`(?:sold|sell|sells|selling|licensed?|licence) (?:(?:it|this|direct|directly|mainly|mostly) )*to, (?:paid for|bought|funded|purchased) by,
      (?:we|will|would|to) (?:charge|bill|invoice), (?:buyers?|payers?|paying customers?) (?:is|are|would be|will be|=|:), eb =,
      (?:budget|money|revenue) (?:sits|comes|is|lives) (?:with|from), paid for out of, (?:we|and) contract with`),
    weight: 5,
  },
  {
    after:
      after(`${ADVERBS}(?:pays?|paying)(?! (?:for (?!it|this|us|the (?:app|tool|software|licen|subscription|service))|the (?:highest|most|least)|their|too|out|rent|more|late|over|twice|through|nothing|cash)),
      ${ADVERBS}(?:buys?|buying|funds?|purchases?|licen[sc]es?) (?:it|this|(?:\\w+ )?(?:seats|licen[sc]es|subscriptions)|the (?:\\w+)), ${ADVERBS}(?:buys?|subscribes?|signs?)(?= \\,|$),
      ${ADVERBS}(?:signs?|signing) (?:off|the|for), ${ADVERBS}subscribes? (?:for|to|at|monthly|annually), offers? \\S+ as an? (?:\\w+ )?(?:benefit|perk), (?:is|are) who we (?:invoice|bill|charge|sell to), ${ADVERBS}(?:holds?|has|have|owns?|controls?) the (?:\\w+ )?(?:budget|purse|money),
      ${ADVERBS}(?:foots?|picks? up|covers?|gets?|writes?) the (?:bill|tab|cost|invoice|cheque|check), ${ADVERBS}(?:the |our )?(?:\\w+ )?(?:buyers?|payers?|customers?)(?= \\,|$| and| but| not| because)`),
    weight: 5,
  },
];

/** An organisation that gains this way is the one that adopts, whoever pays for the service it gives. */
export const ADOPTER_BENEFIT = {
  gain: anywhere(
    'saves?, gets?, gains?, frees?, cuts?, keeps?, wins?, fills?, reduces?, takes? on, less, fewer, more, benefits?, stops?, recovers?',
  ),
  what: anywhere(`admin\\w*, time, hours?, days?, capacity, workload, paperwork, workflow, coordination, throughput, staff, overtime,
    costs?, calls, utili[sz]ation, scheduling, overhead, slots`),
};

/** Money that changes hands for the underlying service, as it did before the product. */
export const EXISTING_PAYMENT = anywhere(
  'still, as (?:usual|always|normal|before|now|ever), same as, already, not change, unchanged, as they (?:do|always)',
);

/** Whoever does this causes the problem, and is neither user nor buyer. */
export const DEFAULTS = after('(?:never|rarely|seldom) pays?');

export const BUYER_UNKNOWN = anywhere(
  `(?:no idea|not sure|do not know|unsure|unclear|not decided|undecided|not worked out|no clue) (?:yet )?(?:about )?who (?:\\w+ )?(?:pays?|buys?)`,
);

export const SUPPLY_CUES: readonly Cue[] = [
  {
    after: after(
      `(?:with (?:\\S+ ){1,4})?${ADVERBS}(?:lists?|(?:rents?|hires?|lends?|lets?) (?:\\w+ )?out|bids?|offers?|supply|supplies|sells?(?! out)|earns?|get paid|sign up to|picks? (?:them|it) up|posts? (?:their|spare|surplus|unsold|empty)|(?:picks? up|accepts?|claims?) (?:\\w+ )?(?:jobs?|shifts?|gigs?|work)|set their)`,
    ),
    weight: 4,
  },
  {
    after: after(
      '(?:with|who have|have|has|that have) (?:\\w+ )?(?:spare|idle|empty|unused|surplus|excess|free|extra)',
    ),
    weight: 4,
  },
  {
    before: before(
      '(?:connect|match|pair|link|introduc)\\w* (?!(?:\\w+ )?(?:software|technology|ai) )(?:\\S+ ){1,9}(?:with|to|and), network of, marketplace of, pool of',
    ),
    weight: 3,
  },
  {
    before: before(
      '(?:book|hire|find|finds|books|hires|finding|hiring|booking|dispatch|dispatches), fills? (?:\\S+ ){1,3}with, (?:quotes|bids|offers) from, (?:buy|rent|borrow|order|source)\\w* (?:\\S+ ){0,4}from',
    ),
    weight: 3,
  },
  {
    before: before(
      'vetted, verified, freelance, licensed, qualified, certified, credentialed, background-checked, pre-vetted',
    ),
    weight: 2,
  },
];

/** A pitch with two sides says so in one of these ways. */
export const TWO_SIDED =
  anywhere(`marketplaces?, two-sided, both sides, connect(?:s|ing)?, match(?:es|ing|ed)?, pairs?, puts? (?:\\w+ ){1,3}(?:together|in touch),
  the latter, from the other, (?:rents?|hires?|lends?) (?:\\w+ )?out, lists?, (?<!to |can )bids?, network of, our network, take (?:a cut|\\d+%), commission, vetted, (?:book|hire) (?:\\w+ ){0,3}directly, on-demand, supply`);

export const JOINS_THE_TWO = anywhere(
  'the latter, from the other, (?:match|connect|pair|introduce)(?:es|s)? (?:them|the two|both), (?:puts?|brings?) (?:them|the two) together',
);

export const BENEFICIARY_CUES: readonly Cue[] = [
  {
    after: after(
      `(?:\\S+ ){0,8}(?:never|(?<!can )not) (?:\\w+ )?(?:touch|use|see|log|open)(?: (?:it|this|in|the \\w+)|$), ${ADVERBS}(?:the ones who )?(?:benefits?|get hurt|gets hurt|gains?)`,
    ),
    weight: 5,
  },
  {
    before: before('their, its, (?:care|cares|caring) for, (?:look|looks|looking) after, (?:better|safer) for'),
    weight: 3,
  },
];

export const INFLUENCER_CUES: readonly Cue[] = [
  {
    after: after(
      `${ADVERBS}(?:(?:has|have) to |must )?(?:recommends?|approves?|refers?|advises?|prescribes?|vetoe?s?|champions?)`,
    ),
    weight: 4,
  },
  { before: before('(?:recommended|approved|referred|prescribed) by'), weight: 4 },
];

export const OPERATOR_CUES: readonly Cue[] = [
  {
    after: after(
      `${ADVERBS}(?:administers?|configures?|installs?|maintains?|operates?|runs?|sets?) (?:it|this|the (?:system|tool|app))`,
    ),
    weight: 4,
  },
  { before: before('(?:administered|installed|maintained|operated|set up|configured) by'), weight: 4 },
];

/** The speaker rules this party out, or mentions it only as their own history. */
export const RULED_OUT =
  before(`not (?:\\w+ )?(?:for|at)(?: \\w+ing)?, not, nor, unlike, instead of, rather than, (?:originally|initially|at first) (?:\\S+ ){0,5}(?:for|at|to),
  (?:was|used to be|started out|started as (?:\\w+ ){0,2}) ?for, (?:backed|founded|built|started|created|led) by, team of, we are(?: former)?, were, former, without(?: hiring| needing)?, replac(?:e|es|ing)`);

/** Of two parties that are brought together, the one in need is the demand side, whichever comes first. */
const NEEDS =
  '(?:(?:who|that) (?:need|want|are looking|are seeking)|in need|looking (?:for|to (?:hire|buy|rent|book))|seeking|needing)(?! (?:for )?(?:\\w+ )?(?:work|jobs?|shifts|gigs|income|clients|customers|buyers|to (?:earn|sell|work)))';
export const IN_NEED = after(NEEDS);
export const JOINS = before('(?:connect|match|pair|link)\\w*');
export const WITH_THOSE_IN_NEED = after(`(?:\\S+ ){0,3}(?:with|to) (?:\\S+ ){1,3}${NEEDS}`);
