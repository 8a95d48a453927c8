/** Alternatives for a pattern, written as words with spaces between. "_" is a space within one. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', '[ -]')})`;

/** Finds any of the words, whole and in any letter case. */
export const wordTest = (words: string): RegExp => new RegExp(`\\b${anyOf(words)}\\b`, 'i');

/** What a product counts to show that it is popular. */
export const PROOF = wordTest(`
  customers users teams companies clients members businesses people subscribers downloads reviews ratings installs
  countries cities organi[sz]ations brands developers designers engineers families households homes students learners
  readers patients guests visitors passengers travell?ers creators founders professionals neighbou?rs volunteers
  schools restaurants shops stores agencies startups partners awards locations integrations projects orders donors`);

/** Before a number, these make it a limit, a choice or a name, and no boast. */
export const LIMIT = new RegExp(
  `\\b${anyOf('up_to max\\.? maximum(?:_of)? minimum(?:_of)? for per first last next seats holds sleeps serves step page showing of route room bus line platform chapter no\\.')} $`,
  'i',
);
export const BOAST = new RegExp(
  `\\b${anyOf('over more_than nearly almost join by serving saves? saved saving')} $`,
  'i',
);
export const ROUGHLY = new RegExp(`(?:\\b${anyOf('over more_than nearly almost about around roughly some')} |~)$`, 'i');

export const PRICE_TALK =
  /\b(?:USD|GBP|EUR)\b|pric|cost|\bfees?\b|\bfares?\b|amount|monthly|yearly|annual|\brate\b|\bper \w+|a (month|year)/i;
/** Beside these, a price may be a multiple of one that a source gives. */
export const SUM_TALK = /total|to pay|\bdue\b|\d ?[×x] |\bfor \d+ |year|annual|\/ ?yr/i;

/** A percentage that reports the state of a control. */
export const CONTROL = wordTest(
  'zoom opacity volume brightness progress completed? done loading loaded tip scale width chance humidity battery hydration abv vat',
);
export const RATING = /★|\b(?:rated|ratings?|stars?|reviews|trustpilot|on google|app store)\b/i;
export const COMPARATIVE = /^\s*(?:more|less|as |the |fewer|\w+er\b|roi\b|return|growth|increase|improvement)/i;
export const MEASURE = /^\s*(?:px|[mck]?m|[mk]?g|ml|l|ft|in|lbs?|oz|sq|words|characters|steps|[kmgt]b|pm|am)\b/i;
export const DURATION = /^[ -]*(second|minute|min|hour|hr|day|night|week|month|year)s?\b/i;
export const PROMISE = wordTest('trial free_for guarantee[ds]? warranty returns refunds? money_back');
export const CERTIFICATE = /\b(?:SOC ?2|ISO ?(?:27001|9001|14001)|HIPAA|PCI[ -]DSS|FedRAMP|B Corp)\b/g;
/** Honours that need no number: how a page says each, and what in a source would back it. */
export const ACCOLADES = [
  {
    said: /\baward[ -]winning\b|\b(?:winner of|won) (?:\S+ ){1,6}(?:award|prize)s?\b/i,
    backed: / (?:awards?|awarded|prizes?|winners?|won|medals?|gold|silver|bronze) /,
  },
  {
    said: /(?:\bthe|['’]s) (?:#|no\. ?)1\b|\b(?:voted|rated|ranked) (?:#|no\. ?|number )(?:1|one)\b/i,
    backed: / (?:(?:the|voted|rated|ranked|no|number|s) (?:1|one)|ranked first) /,
  },
];
export const DENIAL = /\b(?:not|no|isn['’]t|aren['’]t|without|working (?:on|towards?))\b(?: \S+){0,2} $/i;
/** A crowd with no figure, and the least count that would back it. */
export const MULTITUDES: Record<string, number> = { hundreds: 200, thousands: 2000, millions: 2e6 };
export const CROWD = /(?<=\b(?:(?:trusted|used|loved|chosen) by|join(?: the)?) )(?:hundreds|thousands|millions)\b/gi;
/** Under a figure that stands alone, these make it a measured result. */
export const METRIC = wordTest(`average avg median typical score nps uptime latency saved response_time retention`);
export const SAVING = /\bsav(?:e|es|ing|ings)\b|\boff\b|discount|cheaper/i;
export const PER_PERIOD = /^ ?(?:\/ ?|per )(?:(?:user|seat) ?(?:\/ ?|per |a ))?(?:mo|month|yr|year)\b(?! ?\w)/i;
/** A form's question, whose choices are the visitor's money and no price. */
export const ASKS_AMOUNT =
  /^(?:(?:what['’]?s?|is|your|a|an|choose|select|enter|project|monthly|annual|donation|gift|other|estimated) )*(?:budget|amount)(?: range)?\W*$/i;
export const CODE_LINE = /^\$ \w| --?[a-z][\w-]* .* --?[a-z]|[{};]$|=>|\w\(.*\);|^\W*"\w+": /;
export const CALENDAR =
  /^(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?: \d{4})?$/i;
/** Titles and legal forms, which a page may add to a name or leave off. */
export const COURTESY = /^(?:Dr|Mr|Mrs|Ms|Prof|The)\b\.? |,? (?:Ltd|Limited|Inc|LLC|GmbH|plc|Co|Corp)\b\.?$/gi;

/** A page's own word that its figures are not real. */
export const SAMPLE =
  /\b(?:sample|example|demo|illustrative|fictional|fictitious|made-up|mock|placeholder|dummy|simulated|test)\b(?: \w+)? (?:data|figures?|numbers?|prices?|values?|records?|orders?|invoices?|accounts?|workspace|mode|only|entries|content)\b|\bfor illustration\b|\bfor example\b|\be\.g\.|^\W*(?:an? )?(?:sample|example)\b|\((?:sample|example|demo)\)|\b(?:is|are) (?:an? |only )?(?:samples?|examples?|illustrative|fictional|made up)\b/i;

export const OWN_PRICES = /\b(?:prices|pricing|plans?|packages?|savings?|saves?)\b|^(?:from|only|just) \p{Sc}/iu;

/** The heading of a demonstration. */
export const SAMPLE_HEADING = /^(?:an? )?(?:sample|example):? \p{L}/iu;

/** Wording that sells, on whatever surface it stands. */
export const SELLS =
  /\b(trusted|loved|join|faster|guarantee|upgrade|plan|rated|happy|satisf\w+|worldwide)\b|(\/ ?|\bper |\ba )(mo|month|year|yr|seat|user)\b/i;

/** What leads into the names of customers. */
export const CUSTOMER_CUE = new RegExp(
  `\\b(?:${anyOf('trusted used loved chosen backed relied_on recommended')} by|(?:as seen|as featured|^featured) (?:in|on)|^powering|^teams at|in good company|^proud (?:suppliers?|partners?) (?:to|of)|^join(?= \\p{Lu}.*, .* and )|` +
    `\\w+s (?:that|who) (?:already )?(?:run on|rely on|trust|use|build (?:on|with)|cho+se) \\w+$|` +
    `${anyOf('customers clients companies brands teams')} ${anyOf('include including like such_as')}|` +
    `^(?:some of )?our (?:customers|clients|partners)$|we(?:['’]ve| have)? work(?:ed)? with)`,
  'iu',
);
/** Flowers are loved by bees, so after these a list names customers only if the line speaks of some. */
export const LOOSE_CUE = /\b(?:used|loved) by \w/i;
/** What leads into a customer's words within a sentence. */
export const REPORTED =
  /\b(?:customer|client|member|user|guest|reviewer|parent|student)\b.{0,20}\b(?:put it|said|says|told us|wrote)\W*$/i;
export const PRAISE_CUE =
  /^(?:[★⭐]\ufe0f? ?){4,}$|^(?:5|five) stars$|^loved by|wall of love|(?:take our word|their (?:own )?words)|testimonials?|what .{1,30} (?:say|are saying)|kind words|customer (?:stories|reviews)/i;

/** Capitalised, and still nobody's name: headings, links and buttons. */
export const FURNITURE = wordTest(`
  home about contact pricing prices? plans? features? faqs? blog news how why what who where get start started sign log
  join book try learn read see view more us our your you privacy terms careers services? products? testimonials? reviews?
  menu help support questions? overview benefits now today free ready subscribe shop buy next back stories step
  thousands hundreds millions everyone docs changelog enterprise solutions resources company work team case studies
  (?:mon|tues|wednes|thurs|fri|satur|sun)day`);

export const JOB = wordTest(`
  ceo cto coo cfo cmo vp founder owner director manager head lead president engineer designer developer chef teacher
  customer client member user parent mum mom dad student resident regular subscriber since buyer officer partner principal
  coordinator consultant nurse gp patient guest freelancer photographer`);
/** How a pleased customer talks. */
export const PRAISE = wordTest(`
  best easiest love[ds]? brilliant amazing fantastic excellent wonderful superb incredible outstanding recommend(?:ed)?
  game_changer life_?saver paid_for_itself never_going_back just_works finally wow no_more worth_every transformed changed`);
export const FIRST_PERSON = /\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us)\b/;

/** How a brief says that something is to go, and what it calls each kind of claim. */
export const RETIRES =
  /(?<!(?:not|n['’]t|never|without) )\b(?:remov|drop|delet|cut\b|omit|retir|hide|replac|leave out|take (?:out|off|down)|get rid|no longer|outdated|out of date|wrong|instead of|chang\w+ .*\bto\b|is now|are now|rises? to|goes (?:up|down))/i;
export const KIND_NAMES = {
  price: wordTest('prices pricing fares fees'),
  statistic: wordTest('stats statistics metrics figures'),
  customer: wordTest('logos customer_names client_list'),
  testimonial: wordTest('testimonials? quotes reviews'),
  promise: wordTest('guarantee trial warranty'),
};
