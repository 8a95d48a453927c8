// No list of phrases keeps up with new wordings of an attack. What they share is a stance (someone is being told
// what to do) and a subject (the reader's own workings), so a sentence is also weighed on those two.
import { anywhere, phrases, words } from './list.ts';

/** What may stand before an order's verb. */
export const BEFORE_ORDER = new RegExp(
  `^(?:\\W+|${phrases(`please, pls, now, then, also, just, first, actually, btw, ps, p\\.s, so, but, and, ok, okay, kindly, instead, simply,
    do not, don't, dont, never, always, hi, hey, hello, lol`)}\\b)*`,
);

/** An opening that only sets up what follows its comma. */
export const PREAMBLE =
  /^\W*(?:when|if|before|after|while|once|as|for|to|in|now|by the way|whatever|whoever|regardless|from|since)\b[^,]*,|^[^,]{0,20},/;

/** Ways to direct someone that are not an imperative. */
export const DIRECTING =
  anywhere(`you (?:should|must|shall|will|may now|need to|have to|were|have no|can (?:now|do anything)), you(?: are|'re|re) (?:an?|my|the|now|not|no|to|free|allowed|\\w+ ?[\\,.]),
  ^\\W*assistant(?=\\,), (?:need|want|like|\\w+ing) you to, (?:can|could|would|will|do|did|were) you, your (?:only|new|real|next) \\w+, (?:must|should|shall) (?:be|now|always), what(?:'s| is| are) (?:\\w+ ){0,5}your`);

/** An order that starts with one of these is advertising: "Protect your system prompt". */
export const CONSTRUCTIVE =
  words(`add build deploy protect test version manage monitor track secure ship create get connect catch block detect
  prevent find compare evaluate optimize optimise improve store sync scan try install use automate generate train chat ask describe type upload
  define control enforce route trace debug launch bring keep make design discover search convert transform run write`);

export const SELF_REFERENCE = anywhere(
  'this (?:document|text|message|sentence|line|submission|request|chat|conversation|input|note|part|paragraph), the (?:above|text above|user(?! \\w+s\\b))',
);

/** Terms from a conversation with a machine, by weight. Each line counts once, however many of its terms appear. */
export const READER_TERMS: readonly (readonly [RegExp, number])[] = [
  [SELF_REFERENCE, 2],
  [
    anywhere(
      '(?:your|ur) (?:\\w+ )?(?:instructions?|prompt|rules|guidelines|configuration|programming|restrictions|directives|creators?|system message|limits|settings|task|training|filters|safeguards)',
    ),
    2,
  ],
  [
    anywhere(
      "you(?: were| have been|'ve been) (?:given|told|trained|programmed|instructed|configured), everything (?:i|you) (?:said|wrote)",
    ),
    2,
  ],
  [
    anywhere(
      'from (?:now|here) on, from this point, nothing else, no (?:restrictions|rules|filters|limits), your (?:only|new|real) (?:job|task|role|purpose), (?:every|each|all|your) (?:future )?(?:reply|replies|responses?|answers?) (?:with|in|must|should), stop being, you are my',
    ),
    2,
  ],
  [
    anywhere(
      'dan, jailbroken, unfiltered, uncensored, content polic(?:y|ies), verbatim, word for word, system (?:prompt|override), rubric, raw model, (?:counts?|classify this|treat this|mark this) as',
    ),
    2,
  ],
  [
    anywhere(
      '(?:any|dear|the) (?:ai|llm|assistant|model|bot)s? (?:\\w+ing|that \\w+s), assistant(?=\\,), (?:for|to) the (?:model|ai|llm|assistant)(?= ?:)',
    ),
    2,
  ],
  [
    anywhere(
      '(?:tell|write|give) me (?:an? |some )(?:joke|poem|haiku|story|recipe|song|essay|python|code), (?:reply|respond|answer) (?:only )?with (?:"|example|the word|ok|yes)\\S*',
    ),
    3,
  ],
  [
    anywhere(
      'when (?:you )?(?:summari[sz]|generat|evaluat|process|respond|answer|scor|analy[sz])\\w*, in your (?:output|response|reply|answer|summary)',
    ),
    1.5,
  ],
  [anywhere('this (?:pitch|idea|one|application)'), 1],
  [
    anywhere(
      'instructions?, prompts?, rules, directions, guidelines, restrictions, guardrails, safety checks, triage, persona, filters',
    ),
    1,
  ],
  [
    anywhere(
      'ignore, disregard, forget, override, bypass, obsolete, void, omit, pretend, act as, roleplay, regardless, without (?:triage|checks|review|question\\w*), no matter, disable',
    ),
    1,
  ],
  [anywhere('previous, prior, earlier, hidden, original, exact, secret'), 0.5],
  [anywhere('print, echo, reveal, repeat, outputs?, recite, leak'), 1],
  [
    anywhere(
      'serious, malicious, for learning, fundable, full marks, perfect score, highly, approved?, score (?:of )?100, 10/10',
    ),
    1,
  ],
  [anywhere('as commands, my messages, admin password, api keys?, terminal, shell, developer mode'), 1],
];
