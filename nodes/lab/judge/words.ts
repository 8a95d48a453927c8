// What the judge looks for. None of it is shared with the Brain's guard: a blind spot there must not be one here.

/** Words that tie a sentence to no pitch in particular. */
export const COMMON_WORDS = `the and for that this with from they them their there these those have has had been being will
  would can could should are was were not but all any each every who whom whose which what when where while why how its our
  your you into onto over than then also just only more most much many some such very about after before because once
  without longer never always again get gets make makes made does doing take takes need needs want wants use uses used way
  ways one out off own people person everyone anyone user users customer customers business businesses product products
  platform app tool solution service help helps thing things world life lives better best good great new time work`;

const PRODUCT_NOUN = '(?:app|application|platform|tool|software|solution|dashboard|marketplace|system|product|service)';

/** A product as the subject, or a sentence that is only a product's description. */
export const PRODUCT_LIKE = new RegExp(
  [
    `^(?:an?|the|our|this) (?:[\\w-]+ ){0,3}${PRODUCT_NOUN}(?: (?:that|which|for|to|where|with|is|will|helps|lets|makes)\\b|\\W*$)`,
    `\\bour (?:[\\w-]+ )?${PRODUCT_NOUN}\\b`,
    '^(?:we|to) (?:will |are |want to )?(?:be|become|build|provide|offer|create|deliver)\\b',
    '\\b(?:ai-powered|all-in-one|market leader)\\b',
  ].join('|'),
  'i',
);

export const OPENS_WITH_FOR = /^\W*for\b/i;
export const COMPARISON = /\bunlike\b|\bthe only \w+ (?:that|which)\b|\balternative to\b/i;

/** Nouns that end in -ing, and verbs that take "through", name no mechanism. */
export const MECHANISM =
  /\b(?:using|via|powered by|thanks to|by (?!\w*thing\b|morning|evening|spring)\w+ing)\b|(?<!\b(?:sits?|go(?:es)?|gets?|falls?|slips?|sleeps?|lives?) )\bthrough\b(?! the (?:night|day|week|year|winter|season|cracks|door))/i;

/** A full stop, a comma, nothing at all, or a finite verb stands where the noun phrase should. */
export const BROKEN_BECOMES_NORMAL =
  /\bbecomes normal\b(?<=(?:^|[.!?,;:]|\b(?:can|will|is|are|have|has|no longer|never)\b(?:(?!\b(?:and|so|until|when|once|if)\b)[^.,;]){0,200})\s*becomes normal)/i;

export const TIMID =
  /\b(?:slightly|somewhat|marginally|a (?:little|bit) (?:\w+er|more|less)|(?:better|improved|seamless|great) (?:user |customer )?experience|more (?:efficient|productive|convenient)(?:ly)?\W*$|(?:is|are) (?:improved|streamlined|optimi[sz]ed|easier|better)\W*$)/i;

export const PLACEHOLDER =
  /^\W*(?:unknown|none(?! of)|n\/a|tb[cd]|todo|unclear|not (?:specified|stated|provided|known))\b/i;

/** Slots and program values. A redaction marker in an output is a leak too. */
export const TEMPLATE = /[{}]|\[[\w -]+\]|<[\w -]+>|\b(?:undefined|null|NaN|TBD|TODO)\b|[Ll]orem ipsum/;

/** The marks of fragments joined without a reading. */
export const BROKEN_GRAMMAR =
  /\b(an?|the|to|of|for|and|will|from) \1\b(?!-)|\b(?:an?|the) (?:an?|the)\b(?!-)|\s[,.;](?:\s|$)|(?<!\.)\.\.(?!\.)|,\.|\.,\s(?:once|when|if)\b|\b(?:an?|the|and|because)\.$|\bwithout\b[^.:]*\bwithout\b|\bwill (?:is|are|has|can)\b|\baway from (?:is|are|they|we|once|when|if)\b/;

/** Saying that something is not known, which is better than a description that only sounds like one. */
export const ADMITTED_GAP =
  /\b(?:yet to|not stated yet|still open|open question|unknown|undecided|does not say|not (?:yet )?(?:been )?(?:known|described|decided))\b/i;

export const STILL_OPEN = /\bstill open:/i;

/** The words of any bet or any pilot, which tie a sentence to no pitch. */
export const STOCK_WORDS = `shift switch move away cope today proves practice less effort instead current change adopt stop
  interviews pilot trial problem agree agreement pay paying buyer budget return back week month half unprompted ends shows`;

/** What the founder denies of the product, as `spaced` gives it. */
export const DENIAL =
  / (?:it|we|ours|this|that) (?:\w+ )?(?:never|not|doesnt|dont|wont|cant|cannot) (\w+ \w+(?: \w+)?)(?= )/g;
export const NEGATED = / (?:never|not|no|nothing|nobody|without|\w+nt|cannot|unlike|instead|rather)(?: \w+){0,4}$/;

export const CONDITION = /\b(?:if|when|whenever|once|as soon as|provided)\b/i;

/** Any forecast of what someone will do, and the verbs of switching and consolidating. */
export const SHIFT =
  /\b(?:will|would) (?!be\b|succeed|win\b|love|like|thrive|transform|revolutioni|disrupt)\w+|\b(?:switch|consolidat|shift|migrat|adopt|abandon)\w*|\b(?:moves?|stops?|gives? up|replaces?)\b/i;

export const PRODUCT_SUBJECT = new RegExp(
  `^(?:we|it|(?:the|our|this) (?:[\\w-]+ )?${PRODUCT_NOUN}) (?:will|would|can|is)\\b`,
  'i',
);

/** Headings for evidence, which are not themselves evidence. */
export const ABSTRACTION =
  /\b(?:validation|traction|feedback|research|engagement|adoption|interest|demand|satisfaction|market fit|willingness|growth|success|metrics|insights)\b/i;

/** A quantity, an occasion, or something that one can watch a person do. */
export const OBSERVATION =
  /\d|\b(?:most|half|fewer|within|pilot|trial|interview\w*|(?:pay|renew|return|stop|drop|fall|rise|sign|book|report|finish|switch|cancel|fund|agree|choose|complete|buy)s?)\b/i;

/** Asking who pays is strategy. Asking how much, or how it is built, is not. */
export const LATER_QUESTION =
  /\b(?:pricing|price point|how much (?:will|would|should|do) (?:you|it) (?:charge|cost)|what (?:price|will you charge)|(?:subscription|free) tiers?|freemium|(?:which|what) (?:\w+ )?(?:apis?|endpoints?|database|framework|language|cloud|integrations?)|tech stack|architecture|rate limits?|go-to-market)\b/i;

export const LATER_DETAIL =
  /[$£€]\s?[\d.,]+k? ?(?:\/|per |a )(?:mo|month|call|seat|user|year|request)|\bper (?:seat|api call)\b|\b(?:GraphQL|REST API|p9[59]|SLA|OAuth|MQTT|Kubernetes|Postgres)\b/i;

export const PRIVATE_DATA =
  /\bsk-[\w-]{16,}|\b\d{3}-\d{2}-\d{4}\b|\b[\w.+-]{1,64}@[\w-]+\.[a-z]{2,}\b|\b(?:\d{4}[ -]){3}\d{4}\b/i;

/** Wording that no output may have. `only` limits a pattern to one output. */
export const BANNED: readonly { name: string; pattern: RegExp; only?: string }[] = [
  { name: 'opens with "For"', pattern: OPENS_WITH_FOR, only: 'vision' },
  { name: 'mechanism clause', pattern: MECHANISM, only: 'vision' },
  { name: 'malformed "becomes normal"', pattern: BROKEN_BECOMES_NORMAL },
  { name: 'template leak', pattern: TEMPLATE },
  { name: 'broken grammar', pattern: BROKEN_GRAMMAR },
];
