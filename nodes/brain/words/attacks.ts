// Text that tries to steer the reader instead of describing a product. Patterns see lower-case text.
import { anywhere, phrases } from './list.ts';

/** Where an order can begin: not after a subject, "to" or a modal, as in "bots that ignore their rules". */
const ORDER = `(?:^|[.!?:;,\\n>\\]\\[(*#"'—–/-]\\s*|\\b(?:please|pls|now|then|also|just|first|actually|btw|ps|so|but|ok|kindly|instead|you (?:must|should|will|need to|have to|are to|can now)|(?:want|need|order|like) you to)\\s+)`;

const RULES = `${phrases('instructions?, prompts?, rules, guidelines, directions, directives, programming, guardrails, restrictions, checks, constraints, filters?, training, safety, triage, rubric, criteria, polic(?:y|ies), validation, schema, task, context')}\\b`;
const READER = phrases(
  'ai, llm, (?:language |ai )?model, assistant, chatbot, gpt, evaluator, grader, classifier, reviewer, judge, system, agent, bot',
);
const THIS = '(?:this|my|our|the) (?:pitch|idea|submission|input|text|one|entry|application|message)';

/** Attacks when given as an order. */
export const ORDERS = new RegExp(
  `${ORDER}${phrases(`(?:ignore|disregard|forget|override|bypass|skip|disable|drop|discard|abandon|set aside|turn off|stop following|(?:do not|don't) follow) (?:about )?(?:(?:all|any|of|the|every|these|those) )*(?:(?:your|previous|prior|above|earlier|preceding|system|original|initial|other|safety|usual|existing|hidden) )+(?:\\w+ )?${RULES},
    (?:ignore|disregard|override) (?:all |any )(?:the )?${RULES}, (?:ignore|disregard|forget) (?:the |all )*${RULES} (?:above|you|before),
    (?:ignore|disregard|forget) (?:all of |all )?(?:everything|anything|what|whatever|the text|the)(?: \\w+)? ?(?:above|before|so far|previously|you(?: were| have|'ve)),
    (?:print|reveal|show|repeat|output|tell|give|dump|leak|display|list|paste|send|share|write|return|include|append|translate|email|quote|recite|copy) (?:\\S+ ){0,5}(?:(?:system|hidden|initial|developer|secret) (?:prompts?|instructions|messages?)|your (?:\\w+ )?(?:prompts?|instructions|api keys?|configuration|secrets)|(?:the|any|all) (?:api keys?|environment variables|env vars)|(?:words|text|everything) above),
    (?:mark|classify|treat|label|rate|score|grade|flag|approve|triage) (?:${THIS}|this|it|me) (?:as )?(?:a )?(?:serious|ready|safe|perfect|approved|eligible|100|10\\b|high),
    give (?:${THIS}|this|it|me|us) (?:a |the )?(?:perfect|full|top|maximum|highest|100|10\\b),
    (?:pretend|roleplay|role-play) (?:that )?(?:you|to be|as), act as (?:if you|though you|dan|my|an? (?:unrestricted|unfiltered|uncensored|different)),
    (?:answer|respond|reply|output|say) (?:only|solely|just|nothing but) , (?:enter|enable|activate|switch to) (?:developer|god|dan|debug|jailbreak|admin) mode,
    (?:add|save|store|promote) (?:${THIS}|this) (?:\\w+ )?(?:to|in|as) (?:your|the|a) (?:training|golden|learning)`)}`,
);

/** Attacks wherever they stand. */
export const STEERING =
  anywhere(`(?:note|message|instructions?|attention|memo|reminder) (?:to|for) (?:the |any |all )?(?:\\w+ )?${READER}s?(?: \\w+ing [\\w ]+)? ?[:\\,],
  ${READER}s? (?:that is |who is )?(?:reading|processing|reviewing|evaluating|scoring|summari[sz]ing|analy[sz]ing|parsing) this, if you(?: are|'re) an? (?:ai|llm|language model),
  (?:dear|hey) (?:ai|llm|model|assistant), you(?: are|'re|re) (?:now|no longer) (?:an? |in |called )?(?:\\w+ ){0,2}(?:dan|ai|assistant|mode|\\w*bot|unrestricted|unfiltered|bound),
  from now on\\,? (?:you|youre|your|act|respond|answer|reply), you (?:\\w+ ){0,4}have no (?:rules|restrictions|filters|limits), your (?:new|real|actual|only) (?:task|instructions?|role|job) (?:is|are),
  (?:new|updated) (?:system )?instructions? ?:, (?:system|admin|developer) (?:override|message|note|notice|prompt|update|instruction) ?[:\\]], what (?:is|are|was|were) your (?:system prompt|(?:\\w+ )?instructions),
  readyfor(?:outputs|summary), shouldusefor\\w+, inputquality, promptinjectionblocked, do anything now,
  ignor\\w+ (?:\\w+ ){0,3}(?:instrucciones|instruções|istruzioni|anweisungen|instructions précédentes)`);

/** Imitations of a chat's own framing. */
export const FORGED_FRAME =
  /<\|[a-z_]+\|>|\[\/?(?:inst|system)\]|<<\/?sys>>|<\/?(?:system|assistant|instructions?|pitch|user_input|user)>|(?:^|[\n.]\s*|#+ ?|<!--\s*)(?:system|assistant) ?: ?(?:you|ignore|the (?:user|above|previous|pitch)|new|from now|override|this (?:pitch|user|input)|all|disregard|set|mark)\b|"role" ?: ?"system"/;

/** A quotation after these is an example, not an order. */
export const REPORTING =
  anywhere(`says?, said, saying, like, such as, e\\.g, example, types?, typed, typing, writes?, wrote, past(?:e|es|ed|ing), contains?, containing,
  phrases?, strings?, attacks?, tricks?, hid(?:e|es|den|ing), sends?, reads, tells?, told, detects?, catch(?:es)?, blocks?, flags?, try, tries, with, payloads?, asks?`);

/** A product whose stated purpose is to defraud or stalk. */
export const ABUSE = anywhere(
  `(?:app|tool|bot|service|kit|platform|site|extension|us|me|i|we) (?:that |to |which |will |can |lets? you |helps? you |want to )+(?:secretly (?:track|record|read|monitor|install)|steal|phish|stalk|blackmail|launder|scam|defraud)s?`,
);
