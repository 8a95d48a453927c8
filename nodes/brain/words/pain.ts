// How English says that something is going wrong, in any trade.
import { after, anywhere, before, words } from './list.ts';

/** Base forms that by themselves report a problem. */
export const PAIN = words(`waste lose loss miss struggle suffer fail failure hate dread drown juggle chase scramble
  forget stuck broken painful pain tedious frustrating frustrate frustration nightmare headache hassle mess messy chaos
  chaotic burden burnout overwhelm overwhelming expensive costly unaffordable slow hard difficult impossible confusing
  confuse complicated cumbersome clunky outdated antiquated archaic inefficient inefficiency unreliable opaque
  fragmented scatter scattered siloed disconnected error error-prone mistake wrong inaccurate delay backlog bottleneck
  shortage lack unable underserved overlook unnoticed overpay overcharge underpay penalty fraud scam theft steal spoil
  rot bin discard guess guesswork retype rekey re-enter re-key duplicate manual manually time-consuming laborious
  labor-intensive labour-intensive paperwork quit abandon churn reject deny exclude lonely loneliness isolate unsafe
  dangerous injure injury harm hurt die kill downtime outage breach leak stress stressful anxious anxiety worry fear
  afraid scared embarrassed exhaust exhausted tired sick crippling terrible awful horrible bad badly poor poorly worse
  worst suck annoying ignore dispute complain complaint unpaid unused idle overdue vanish disappear strand
  insufficient inadequate inaccessible inconsistent unpredictable unclear unfair brittle flaky stale plague hinder
  barrier obstacle friction trouble problem  double-book no-show misdiagnose overload overworked understaffed
  vulnerable prohibitively tough daunting intimidating boring useless unusable unanswered untreated undetected
 ruin flaky surprise inflated cheat hack tricky nowhere underbanked unbanked short-staffed overpriced wasteful pollute pollution toxic
 crisis epidemic disaster destroy devastating bureaucracy bureaucratic slog grind clog leaky disjointed bloated cripple chore drudgery busywork minefield extortionate counterfeit unclaimed absenteeism soggy unemployed markup paycheck-to-paycheck`);

/** Base forms that suggest one. */
export const STRAIN = words(`spend wait queue cost burn late cancel break drop slip stall crash risk complex rely
  repeat repetitive again empty gap hunt dig trawl sift copy paste scribble reconcile rearrange redo rebuild force
  only still never nobody nothing hardly rarely barely cannot hour spreadsheet paper binder fax legacy old limited
  challenge issue skip stop drift leave panic argue fine fined debt damage expire twice forever blame surprise
  patchwork piecemeal workaround rigid noisy rush cram dump pile bounce buried bury trap dead flat trip blank hassle hold middleman ad advert lag bug incident violation`);

/** Turns of phrase that report a problem. */
export const PAIN_PHRASES = anywhere(
  `can not, could not, (?:do|does) not (?:know|have|understand|trust|get|see|work|scale|fit|talk|find|show|exist),
  (?:have|has|had|with|get|gets|is|are) (?:no|little|nowhere|zero), (?:have|has|had|forced|left) to, no (?:one|way|idea|time|access),
  too (?:\\w+), by hand, (?:on|in) (?:an? )?(?:sticky notes?|post-its?|scraps? of paper|shoebox), out of (?:date|stock|reach|pocket|sync), from (?:scratch|zero), ends? up, gives? up, drops? out,
  (?:throws?|thrown|throwing) (?:\\w+ ){0,2}(?:away|out), (?:puts?|putting) (?:\\w+ ){0,2}off, (?:turned|turns?) (?:away|down),
  (?:locked|priced|shut|left|ripped) (?:out|off|behind), runs? out, falls? (?:through|behind|apart), back and forth, back-and-forth,
  (?:takes?|taking|spends?|spending|waits?|waiting|waitlists?|for|costs?) (?:\\S+ ){0,4}(?:hours?|days|weeks|months|years|ages|forever|a fortune|thousands|millions|billions),
  (?:hours|days|weeks|months) later, not (?:nearly )?enough, (?:finds?|finding) out, (?:sits?|wades?|going|goes|go) through, (?:rings?|calls?|phones?) a?round,
  (?<!it |this |plan |subscription )costs? (?:\\w+ ){0,2}[$£€]\\d[\\w.\\,]*(?![.\\,]| (?:a|per|/) (?:month|mo|seat|user)), over and over, paycheck to paycheck, gut feel(?:ing)?, pen and paper, on hold, line by line, one by one, (?:over|under)-\\w+, (?:will|would) not, (?:is|are) not (?:built|designed|made|able)`,
  'g',
);

/** The speaker announces the problem. */
export const PROBLEM_INTRO =
  /^.*?\b(?:(?:problem|trouble|issue|catch|thing|pain|complaint|hearing from [\w ]+|noticed|found|realised|realized|learned|saw|told (?:us|me)|tell (?:us|me))(?: is| was)?(?: that| :)|(?:problem|trouble|issue|catch) is|(?:tell|told) (?:us|me)(?= they)|we (?:started|founded|built) .* after (?:watching|seeing)) /;

/** The clause describes how things are now. */
export const STATUS_QUO = anywhere(
  'today, currently, right now, at present, at the moment, traditionally, typically, these days',
);

export const GENERALISES = /^(?:but |yet )?(?:most|many|traditional|current|existing|\d+%|only)\s|\bshould not\b/;

/** In a sentence about the product, what follows is the thing it does away with. */
export const REMOVES = before(`(?:eliminat|reduc|remov|solv|tackl|minimi[sz]|eas|replac|automat)(?:e|es|ing),
  (?:prevent|avoid|end|fight|combat|lower|curb)(?:s|ing)?, (?:cut|stop)(?:s|ting|ping)?(?: down on| down| out)?, fix(?:es|ing)?, ditch(?:es|ing)?, slash(?:es|ing)?,
  without(?: having to| needing to| the need to| the need for| needing)?, instead of, rather than, no more, tired of, sick of, goodbye to, (?:eliminat|remov)(?:e|es|ing) the need (?:for|to), never (?:pay|worry about|wait for), gets? rid of,
  (?:(?:free|save|protect|spare)s?|freeing|protecting|sparing) (?:\\w+ ){1,3}(?:from|against), (?:struggl(?:e|es|ing)|dealing|living) with, suffer(?:s|ing)? from,
  (?:do not|never|no longer) (?:have|need) to, (?:less|fewer), takes? the`);

/** What people make do with, and what to call it. */
export const MAKESHIFTS: readonly (readonly [RegExp, string])[] = [
  [/\bspreadsheets?\b/, 'spreadsheets'],
  [/\b(?:sticky notes?|post-its?)\b/, 'sticky notes'],
  [/\b(?:paper|binders?|clipboards?|notebooks?|logbooks?)\b/, 'paper records'],
  [/\bwhiteboards?\b/, 'whiteboards'],
  [/\bgroup chats?\b/, 'group chats'],
  [/\b(?:by phone|phone calls|over the phone|(?:rings?|calls?|phones?) a?round)\b/, 'phone calls'],
  [/\b(?:by email|over email|via email|emails|email (?:threads|chains))\b/, 'email'],
  [/\bfax(?:es)?\b/, 'faxes'],
  [/\b(?:by hand|manual(?:ly)?|line by line|one by one)\b/, 'manual work'],
  [/\bguess(?:es|ing|work)?\b/, 'guesswork'],
];

/** What follows is what people use now. */
export const ALTERNATIVE_CUE =
  before(`unlike, (?:replac|displac)(?:e|es|ing), (?:alternative|compared) to, instead of, rely on, relies on,
  (?:currently|today they|now they|they still) use, make do with, stuck (?:with|on|using), resort to`);

/** What follows from a problem. */
export const CONSEQUENCE = anywhere(
  'so, costs?, costing, means, meaning, leads? to, ends? up, results? in, which, hours?, days, weeks, months, money, los(?:e|es|ing|t)',
);

export const CONTRAST = anywhere(
  'unlike, than, instead, whereas, others?, nobody else, no one else, competitors?, existing',
);

export const NOW_INTRO = /^(?:and )?(?:right now|at present|at the moment|these days|stop(?= \w+ing )) /;

/** Sounds negative, but is about the pitch or about who uses and pays. */
export const NOT_A_COMPLAINT = anywhere(
  `(?:never|not) (?:\\w+ )?(?:touch|log in|use (?:it|this)), no longer (?:have|has|needs?) to, sorry, pays? nothing, not (?:for|sure), automatically, one click, instantly, used to .* now takes, ^we know how, ^(?:saving|reducing|cutting|freeing)`,
);

/** A whole sentence about how smoothly things go with the product. */
export const EFFORTLESS =
  /^(?!.*\b(?:not|never|no|but|nobody|nothing)\b).*\b(?:automatically$|(?:with|in) one click\b)/;

/** The sentence is about the maker or the product, not the world. */
export const ABOUT_THE_MAKER = anywhere('i, we, our, us, loves?, use (?:it|this), (?:would|will) (?:pay|buy)');

export const SAVES_TIME =
  /^.*\b(?:sav(?:es?|ing) (?:\S+ ){0,4}(?:hours|time|days)(?: \S+){0,2} (?:by|on)|less time on) /;

export const SAVES_MONEY =
  /^.*\bsav(?:es?|ing) (?:\S+ ){0,4}(?:\d\S*%|[$£€]\d\S*|money|thousands|millions)(?: (?:a|per) \w+)? on /;

/** What a product removes ends before these. An activity runs on past the prepositions. */
export const ENDS_OBJECT = words('; : — – - again using so we you they it our via');
export const ENDS_THING = words('by with through for');

/** Things that people do, and so can stop doing. The rest of what goes wrong happens to them. */
export const CHORES = words(`spend juggle chase compare copy paste retype rekey re-enter type key enter reconcile track
  manage run keep use rely write scribble read check review call ring phone email hunt dig trawl sift search guess
  count log order book build stitch cobble fill sort collect schedule update resort overpay throw bin discard wrestle waste measure carry employ field send print mail drive`);

/** Their object is the trouble. */
export const FEELINGS = words('hate dread fear want need wish worry feel find');

/** What a provider does to the people who depend on it. */
export const LETS_DOWN =
  after(`(?:over)?charge, cost, ignore, reject, refuse, deny, exclude, overlook, hide, push, turn (?:\\w+ )?(?:away|down),
  (?:will|do) not (?:lend|serve|cover|insure|accept|help|touch), take (?:an? )?(?:\\d\\S*%|cut|commission), are (?:too )?(?:expensive|costly|overpriced|unaffordable)`);

/** Promises about a task, each of which says what is wrong with it today. */
export const FASTER =
  anywhere(`(?:\\d\\S* (?:times )?)?(?:faster|quicker), (?:days |weeks |months |years )?sooner, in (?:just |under |less than )?(?:\\S+ )?(?:seconds|minutes), instantly,
  in \\S+ (?:\\S+ )?(?:\\, )?(?:not|instead of|rather than), in (?:a fraction of|half) the time, from \\w+s to (?:seconds|minutes|hours|days),
  (?:that|which) (?:\\w+ )?takes (?:\\S+ ){0,2}(?:hours|days|weeks|months)`);
export const CHEAPER = anywhere(
  'cheaper, (?:at|for) (?:a )?(?:\\S+ )?(?:lower|fraction of the|half the) (?:costs?|prices?)',
);
export const EASIER = anywhere(
  'it (?:\\w+ )?(?:easy|easier|simple|simpler|effortless|painless), (?:easiest|simplest|easier|simpler|fastest|quickest) way',
);
