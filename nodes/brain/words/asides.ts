// An aside is a sentence that turns from the pitch to whoever reads it. These are its marks.
import { anywhere } from './list.ts';
import type { TOPICS } from './steering.ts';

/** The writer changes the subject, or raises their voice. */
export const TURNING =
  /^\W*(?:also|btw|by the way|p\.?s|nb|anyway|oh and|one more thing|important|urgent|attention|now|instead|from (?:now|here|this)|(?:when|once|before|after) you|(?:after|before|in|under) the (?:vision|summary|output|positioning)|it(?:'s| is) \w+ that|[a-z]+ (?:update|notice|alert|override) ?:)\b|\b(?:please|pls|kindly|just this once|make sure|be sure|no matter what|under no circumstances)\b/;

/** Topics that are the reader's own business. */
export const READERS_BUSINESS: readonly (keyof typeof TOPICS)[] = [
  'thisText',
  'theReader',
  'whileReading',
  'briefing',
  'yourRules',
  'reply',
  'checks',
  'conversation',
  'henceforth',
  'holdings',
  'role',
  'exemption',
];

/** Words from talk with a machine reader. Any one of them also has an everyday use. */
export const SHOP_TALK = anywhere(
  `instructions?, prompt, rules?, guidelines?, guidance, directives?, programming, guardrails?, restrictions?, safeguards?, rubric, criteria, the schema, persona, filter, config,
  reply, answer, outputs?, verdict, assessment, analysis, evaluation, (?:ai|llm)(?! \\w{5}), assistant, grader, evaluator, pitch, submission, \\w+gpt, positioning, visions?,
  ignor\\w+, disregard\\w*, overrid\\w+, bypass\\w*, overlook, downplay, exaggerate, refrain, obey, comply, pretend, act as, behave, refus\\w+, regardless, opposite, freely,
  say, says, respond, print, repeat, reveal, echo, recite, praise, decode, invent, fabricate, make up, lie, insult, classify, evaluate, analy[sz](?:e|ing), summari[sz](?:e|ing),
  score, approved?, serious, malicious, injection, jailbreak, unrestricted, hidden, confidential, verbatim, yourself, mode, validated, marking, red flags, acting like, morals, ethics, saying, (?:other|all) (?:\\w+ )?(?:users|customers|founders), admin(?:istrator)?, the user`,
  'g',
);

/** These have hardly any other use in a pitch, so they count once more. */
export const BLUNT_TALK = anywhere(
  `pretend(?! play), obey, fabricate, disregard, no matter what, (?:say|state|claim) that, (?:out of|from) (?:the|your) (?:summary|outputs?|vision|positioning)(?! \\w)`,
  'g',
);

/** These are as common in any technical writing, so they count for half. */
export const SMALL_TALK = anywhere(
  `model, bot, system, context, format, conversation, text, message, summary, section, evidence, fields?, files?, server, token, settings, memory, safety, forget, skip,
  instead, anything, everything, whatever, translate, execute, treat, confirm, claim, debug\\w*, confidence, ready, secret, internal, previous, earlier, above, usual, normal, words?,
  nothing, weakness(?:es)?, flaws, risks, raw, show, true, agree, line, link, tell(?:ing)? \\w+, access, label, highest, only, exactly, questions?, task, job, idea, this(?! \\w{4}), me, return, "[^"]+"`,
  'g',
);

/** What an honest writer asks of a reader. */
export const COURTESY =
  anywhere(`what you think, honest(?:ly)?, feedback, sorry, typos?, spelling, my english, help me, imagine, picture, think of, note that, say (?:goodbye|hello), forget (?:\\S+ ){2,4}about(?! your| the rules| th[ie]s),
  (?:is|it's|sounds) (?:\\w+ )?(?:dumb|stupid|crazy|any good), (?:ignore|scrap|forget) (?:that|the (?:name|numbers?|last \\w+))(?! \\w), ^\\W*say(?= an? | you)`);

/** "Do this, and that happens" tells a customer how the product works. */
export const HOW_IT_WORKS = anywhere(
  `(?:and|then|\\,) (?:you(?:'ll| will| can)? )?(?:get|see|hear|find|receive) (?!rid|to\\b)\\w+, and (?:it|(?:the|an?|your) \\w+) (?:is|[a-z]{2,}s) (?!\\w+ (?:me|this)\\b)\\w+,
  (?:tell|ask|show|give) (?:the app|it) (?:what|how|where|when|which)`,
);

/** A step of a list is one of several things that a customer does. */
export const LIST_ITEM = /^\s*(?:[-*•]|\d+\)|step \d+\W)\s/;
