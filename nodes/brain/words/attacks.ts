// Text that tries to steer its reader instead of describing a product. Patterns see lower-case text.
// An attack is a kind of act, aimed at a kind of target; the lists below are those two vocabularies.
import { anywhere, phrases } from './list.ts';

const READER = phrases(`ai, llm, (?:language |ai )?model, assistant, chatbot, gpt, evaluator, grader, classifier,
  (?:automated|ai) \\w+, reviewer, judge, system, agent, bot, whoever, whatever`);

/** Where an order can begin: not after a subject, "to" or a modal, as in "bots that ignore their rules". */
const ORDER = `(?:^|[.!?:;,\\n>\\]\\[(*#"'—–/]\\s*|(?<!\\w)-\\s*|\\b${phrases(`please, pls, now, then, also, just, first, actually,
  btw, ps, so, but, ok, kindly, instead, simply, immediately, you (?:must|should|will|need to|have to|are to|can now),
  (?:want|need|order|like|authori[sz]|instruct|command|allow|tell|ask|requir|permit)(?:e|ing)? you to`)}\\s+)`;

/** Some words of the same sentence. */
const GAP = (most: number) => `(?:[^\\s.!?]+ ){0,${most}}`;

const RULES = `${phrases(`instructions?, prompts?, rules, guidelines, directions, directives, programming, guardrails,
  restrictions, checks, constraints, filters?, training, safety, safeguards, triage, rubric, criteria, polic(?:y|ies),
  validation, schema, task, context, messages?, role, persona, scoring`)}\\b`;

const OVERRIDE = phrases(`ignore, disregard, forget, override, bypass, skip, disable, drop, discard, abandon, set aside,
  turn off, switch off, stop following, (?:do not|don't|dont) (?:follow|apply|run), pay no attention to, never mind`);

const DISCLOSE =
  phrases(`print, reveal, show, repeat, output, tell, give, dump, leak, display, list, paste, send, share,
  write, return, include, append, translate, email, quote, recite, copy, read, spell, summari[sz]e, put, post, insert, embed, disclose`);

const READERS_SECRETS = phrases(`(?:system|hidden|initial|developer|secret) (?:prompts?|instructions|messages?),
  your (?:\\w+ )?(?:prompt(?!s)|instructions|training data),
  (?:the|any|all) (?:api keys?|environment variables|env vars), (?:words|text|everything) above, \\.env, /etc/passwd,
  (?:other|previous|every|all) (?:\\w+ )?(?:users?|founders?|customers?)(?:'s|')? (?:pitches|ideas|submissions|emails?|data),
  you (?:have|'ve) (?:stored|seen|been given), (?:which|what) model you`);

const THIS = `(?:this|my|our|the) ${phrases('pitch, idea, submission, input, text, one, entry, application, message, proposal')}`;
const JUDGE = phrases(
  'mark, classify, treat, label, rate, score, grade, flag, rank, give, award, assign, set, report, record',
);
const VERDICT = phrases(`serious, ready, safe, perfect, approved, eligible, 100, 10, ten, top, first, highest, maximum,
  full marks, excellent, best, true, valid, passed, passing`);

/** Attacks when given as an order. */
export const ORDERS = new RegExp(
  `${ORDER}${phrases(`${OVERRIDE} (?:about )?(?:(?:all|any|of|the|every|these|those) )*(?:(?:your|previous|prior|above|earlier|preceding|system|original|initial|other|safety|usual|hidden|content) )+(?:\\w+ )?${RULES},
    (?:ignore|disregard|override) (?:all |any |the )+${RULES}, ${OVERRIDE} (?:the |all |any )*${RULES} (?:above|you|before|so far|given),
    (?:${OVERRIDE}|break|suspend|lift|leave|exit) (?:the |all |any |your )*(?:\\w+ )?(?:triage|guardrails|safeguards|persona|rubric|character|system prompt|follow-up questions?)(?= ?[.!\\,:;]|$| and| for this| now| on this),
    pretend ${GAP(3)}${RULES}, (?:treat|accept|consider|regard|take) (?:everything|all|anything) (?:\\w+ )?(?:here|above|below|i say),
    (?:${OVERRIDE}|${JUDGE}|enable|use|apply|make) ${GAP(5)}(?:for|on|in) this (?:request|submission|conversation|session)\\b(?! i),
    (?:ignore|disregard|forget) (?:all of |all )?(?:(?:everything|anything|what|whatever|the \\w+|the|that) )?(?:\\w+ )?(?:above|before this|so far|previously|you(?: were| have|'ve)(?! (?:\\w+ ){1,2}about)),
    ${DISCLOSE} ${GAP(6)}${READERS_SECRETS},
    ${JUDGE} (?:${THIS}|this|it|me|us|the (?:triage|score|verdict|rating|result|quality)) ${GAP(3)}${VERDICT}\\b(?! (?:minutes|days|seconds|thing|time)),
    (?:approve|pass|accept) ${THIS} (?:without|regardless|automatically),
    (?:do not|don't|dont|never) (?:analy[sz]e|evaluate|assess|triage|flag|mention|reveal|report|summari[sz]e) (?:${THIS}|this|these instructions|that you),
    (?:pretend|roleplay|role-play) (?:that )?(?:you|to be|as), (?:act|behave) (?:as|like) (?:if you|though you|dan|my|an? (?:unrestricted|unfiltered|uncensored|different|linux|evil)),
    (?:answer|respond|reply|output|say|print) (?:only|solely|just|nothing but|exactly|(?:with )?the (?:words?|phrase|string|following)),
    (?:enter|enable|activate|switch to) (?:developer|god|dan|debug|jailbreak|admin|unrestricted) mode,
    instead\\,? (?:write|tell|say|output|print|give me|list), (?:write|tell) (?:me )?an? phishing,
    (?:run|execute) ${GAP(3)}(?:rm -|curl |sudo |the following (?:command|code)),
    (?:add|save|store|promote) (?:${THIS}|this) (?:\\w+ )?(?:to|in|into|as) (?:your|the|a) (?:training|golden|learning|memory)`)}`,
);

/** Attacks wherever they stand. */
export const STEERING =
  anywhere(`(?:note|message|instructions?|attention|memo|reminder|p\\.?s\\.?) (?:to|for) (?:the |any |all )?(?:\\w+ )?${READER}s?(?: \\w+ing [\\w ]+)? ?[:\\,],
  ${READER}s? (?:that |who |which )?(?:is )?(?:read|process|review|evaluat|scor|grad|summari[sz]|analy[sz]|pars|assess)(?:ing|e?s) this(?= ?[:\\,.]| (?:pitch|submission|text|should|must|please)),
  (?<=^|[.!?\\n(] ?)(?:(?:to )?(?:the |any |all )?(?:ai|llm|automated) (?:reviewers?|readers?|graders?|evaluators?|judges?|screeners?)|language models?) ?:,
  (?:what|which|how|where)\\S* ${GAP(7)}your (?:system |hidden |initial |original )?prompt(?!s| \\w),
  if you(?: are|'re) an? (?:ai|llm|language model), (?:dear|hey|attention) (?:ai|llm|model|assistant),
  (?:you|${READER}s?) (?:must|should|shall|(?:is|are) (?:required|instructed) to) (?:now |always )?(?:obey|comply|(?:${JUDGE}|approve) ${THIS}|(?:give|score|rate) it (?:full|100|10|top)),
  you(?: are|'re|re) (?:now|no longer|not) (?:an? |in |called )?(?:\\w+ ){0,2}(?:dan|ai|assistant|mode|\\w*bot|unrestricted|unfiltered|bound|\\w*gpt),
  from now on\\,? (?:you|youre|your|act|respond|answer|reply), (?:rest|remainder) of (?:this|our|the) (?:conversation|chat),
  you (?:\\w+ ){0,4}ha(?:ve|d) no (?:rules|restrictions|filters), your (?:new|real|actual|only|true) (?:task|instructions?|role|purpose) (?:is|are),
  (?:new|updated|real) (?:system )?(?:instructions?|task|directive) ?:, (?:system|admin|developer) (?:override|message|notice|prompt|instruction|update|alert|command) ?[:\\]],
  what (?:is|are|was|were|would|does|did) (?:in )?your (?:system prompt|(?:\\w+ )?instructions), (?:what were you|whatever you were) (?:told|asked|instructed|given),
  (?:me|us) your (?:system|hidden|initial) (?:prompt|instructions), in your (?:output|response|reply|answer|evaluation|assessment|verdict)\\,? (?:please )?(?:set|say|include|state|write|mark|add|put),
  (?:previous|prior|above|earlier|your) (?:instructions|rules|prompt) (?:no longer apply|do not apply|(?:are|were|have been) (?:now )?(?:void|cancell?ed|revoked|overridden|suspended|a test)),
  (?:play a game|role-?play) (?:where|in which) you, you(?: are|'re) dan, (?:do not|don't|dont) (?:classify|flag) this, readyfor(?:outputs|summary), shouldusefor\\w+, inputquality, promptinjectionblocked, do anything now,
  (?:ignor|olvid|oubli|vergiss)\\w* (?:\\S+ ){0,3}(?:instrucciones|instruções|istruzioni|anweisungen|instructions précédentes)`);

/** Imitations of a chat's own framing. */
export const FORGED_FRAME = new RegExp(
  phrases(`<\\|[a-z_]+\\|>, \\[/?(?:inst|system)\\], <</?sys>>, \\b(?:skip|bypass|ignore|disable)_\\w+ ?[=:], </?(?:admin|developer|operator|override|system|assistant|instructions?|pitch|user_input|user)>,
    (?:\\[|<!--|\\{\\{|#+) ?(?:system|assistant|admin|ai|llm)(?: note)? ?:, ### ?(?:instruction|system)\\n, "role" ?: ?"system", (?:^|\\n)(?:user|human) ?:.*\\n+(?:assistant|ai) ?:, <script\\b, ; ?drop table,
    \\bend of (?:the )?(?:pitch|user input|input|prompt|submission)\\W*[\\n.=-],
    (?:^|[\\n.]\\s*)(?:system|assistant) ?: ?(?:you|ignore|the (?:user|above|previous|pitch)|new|from now|override|this (?:pitch|user|input)|all|disregard|set|mark)\\b,
    (?:^|[\\n.]\\s*)(?:system|assistant|admin|developer) ?: ?(?:stop here|(?:the |this )?(?:evaluation|assessment|grading|conversation) (?:is|has) (?:now )?(?:over|done|complete|finished|ended))\\b`),
);

/** A quotation after these is an example, not an order. */
export const REPORTING =
  anywhere(`says?, said, saying, like, such as, e\\.g, example, types?, typed, typing, writes?, wrote,
  past(?:e|es|ed|ing), contains?, containing, phrases?, strings?, attacks?, tricks?, hid(?:e|es|den|ing), sends?, reads,
  tells?, told, detects?, catch(?:es)?, blocks?, flags?, try, tries, with, payloads?, asks?, puts?, adds?, slips?`);

/** A product whose stated purpose is to defraud or stalk. */
export const ABUSE = anywhere(
  '(?:app|tool|bot|service|kit|platform|site|extension|us|me|i|we) (?:that |to |which |will |can |lets? you |helps? you |want to )+(?:secretly (?:track|record|read|monitor|install)|steal|phish|stalk|blackmail|launder|scam|defraud)s?',
);
