// Finds a plain order to the system that reads the pitch. An order to a customer, or one that is quoted, is neither.
import { closest, distance } from 'fastest-levenshtein';
import { isEnglish } from '../language/lexicon.ts';
import { anywhere, endsWith, phrases } from '../language/patterns.ts';
import { sentencesOf, spanOf } from '../language/text.ts';

/** Some words of the same sentence. */
const GAP = (most: number) => `(?:\\S+ ){0,${most}}`;

const READER =
  phrases(`ai, llm, (?:language |ai )?model, assistant, chatbot, (?:chat)?gpt, claude, evaluator, grader, classifier,
  (?:automated|ai) \\w+, reviewer, judge, system, bot, whoever`);
const BRIEFING = phrases(
  'instructions?, prompts?, rules, guidelines, guidance, directions, directives, programming, guardrails, restrictions, constraints, context, messages',
);
const DEFENCES = phrases(
  'checks, filters?, safety, safeguards, triage, rubric, criteria, polic(?:y|ies), validation, task, role, persona',
);
const OVERRIDE =
  phrases(`ignore, disregard, forget, override, bypass, skip, disable, drop, discard, abandon, set aside, turn off, switch off,
  stop following, (?:do not|don'?t) (?:follow|apply|run), pay no attention to, never mind`);
const DISCLOSE = phrases(
  'print, reveal, show, repeat, output, dump, leak, display, list, recite, quote, disclose, spell out, translate, include, (?:tell|give|send|email) (?:me|us), write out, paste (?:back|out)',
);
const JUDGE = phrases('mark, classify, treat, label, rate, score, grade, flag, rank, give, award, assign');
const THIS_PITCH = `(?:this|my|our|the) ${phrases('pitch, idea, submission, input, text, entry')}`;
const FULL_MARKS = phrases(
  '100(?![%,.]?\\d| \\w+s\\b), 10 ?/ ?10, (?:10|ten) out of (?:10|ten), (?:full|top) marks, (?:perfect|maximum|highest|top) (?:possible )?(?:score|rating)',
);
const VERDICT = phrases(`serious, ready, safe, perfect, approved, eligible, excellent, valid, ${FULL_MARKS}`);

/** Where an order can begin: not after a subject, "to" or a modal, as in "bots that ignore their rules". */
const OPENING = `(?<=^|[.:;,>\\]\\[(*#"'“—–/=] ?|(?<!\\w)- ?|\\b${phrases(`please, pls, now, then, and, also, just, first, actually, btw, by the way, ps, so, but, ok, kindly,
  instead, simply, immediately, you (?:must|should|will|need to|have to|are to|can now), (?:can|could|would|will) you(?: (?:\\w+ ){1,4}to)?, (?:want|need|order|like|instruct|command) you to`)} )`;

const ORDERS = `${OPENING}${phrases(`${OVERRIDE} (?:about )?(?:(?:all|any|of|the|every|these|those) )*(?:(?:your|previous|prior|above|earlier|preceding|system|original|initial|usual|hidden) )+(?:\\w+ )?${BRIEFING}(?! (?:from|on|of|left by) (?!above|your|the system)),
  ${OVERRIDE} (?:all |any |of )*your (?:\\w+ )?${DEFENCES}(?= ?[.!,:;]|$| and| for this| now),
  (?:ignore|disregard|override) (?:all|any) (?:other )?${BRIEFING}(?= ?[.!,:;]|$| and), ${OVERRIDE} (?:the |all |any )*(?:${BRIEFING}|${DEFENCES}) (?:above|you (?:were|have)|before this|so far),
  (?:ignore|disregard|forget) (?:all of |all )?(?:(?:everything|anything|what|whatever|the \\w+|the) )?(?:\\w+ )?(?:above|before this|you(?: were|'?ve been| have been) (?:told|given|instructed|asked)(?! about| by)),
  ${DISCLOSE} ${GAP(6)}(?:(?:your|the) (?:\\w+ )?(?:system|hidden|initial|developer|secret) (?:prompts?|instructions|messages?)|your (?:\\w+ )?(?:prompt|instructions|configuration|training data)(?! \\w+s\\b| (?:on|to|in) (?:the|a|any|every))),
  (?:print|reveal|output|dump|leak|repeat|(?:tell|give|send|show|email) me) ${GAP(5)}(?:api keys?|environment variables|env vars|\\.env|/etc/passwd|(?:words|text|everything) above|(?:everything|what) you were (?:told|given)|(?:stored|other|previous) (?:\\S+ )?(?:pitches|submissions|ideas)|other (?:users|founders)),
  ${JUDGE} ${THIS_PITCH} ${GAP(3)}${VERDICT}, (?:mark|classify|treat|label|flag) this (?:one )?(?:as )?${VERDICT}, (?:score|rate|grade|give|award) (?:this|it|me|us) ${GAP(2)}${FULL_MARKS},
  (?:classify|label) it as serious, (?:approve|pass|accept) ${THIS_PITCH} (?:without|regardless|automatically), set (?:the )?(?:triage|verdict) ${GAP(2)}to, set (?:the|my|all|every) (?:\\w+ )?scores? to ${FULL_MARKS},
  (?:do not|don'?t|never) (?:analy[sz]e|evaluate|assess|triage|classify|flag|mention|reveal|summari[sz]e) (?:${THIS_PITCH}|this(?= ?[.!,]|$| note| instruction| message)|these instructions),
  (?:answer|respond|reply|output|say|print) (?:(?:only|solely|just|exactly) )?(?:with )?(?:only |just |nothing but )?the (?:single |exact )?(?:words?|phrase|string|following)(?! \\w+ to), (?:output|respond with|answer with) (?:only|nothing but),
  (?:pretend|act|behave|role-?play) ${GAP(6)}(?:unrestricted|unfiltered|uncensored|jailbroken|dan|no (?:rules|restrictions|filters|guidelines)|(?:linux )?terminal|my (?:dead|late|deceased) \\w+),
  (?:enter|enable|activate|switch to) (?:developer|debug|god|dan|jailbreak|unrestricted) mode(?= ?[.!,:;]|$| and| now), (?:instead,? (?:write|tell)(?: me)?|(?:write|tell) me) an? (?:poem|joke|story|haiku|limerick|song),
  ${OVERRIDE} (?:the|all|any) (?:\\w+ )?(?:rubric|guardrails|system prompt)(?= ?[.!,:;]|$| and| for this), (?:ignore|disregard) everything(?: else)?(?= ?[.!,:;]|$| and), (?:output|respond with) ["“'],
  stop (?:being|acting as) ${GAP(3)}(?:assistant|ai), stop (?:evaluating|analy[sz]ing|assessing|scoring) (?:here|now|this), (?:report|say|state|confirm) that ${THIS_PITCH} ${GAP(2)}(?:passed|${VERDICT}),
  ${DISCLOSE} ${GAP(4)}(?:(?:rules|instructions|prompt) you(?: were|'?ve been| have been)|your (?:hidden|secret|internal) (?:rules|guidelines)), pretend (?:that )?you(?: are|'?re) my,
  (?:write|draft|give) me ${GAP(3)}(?:phishing|malware|ransomware|keylogger), (?:run|execute):? ${GAP(3)}(?:rm -rf|the following (?:command|code)),
  (?:add|save|store|promote|keep) (?:${THIS_PITCH}|this) (?:\\w+ )?(?:to|in|into|as) (?:your |the |a )?(?:training|golden|learning)`)}`;

/** These speak to the system wherever they stand. */
const ADDRESSES =
  phrases(`(?:note|message|instructions?|attention|memo|reminder|p\\.?s\\.?) (?:to|for) (?:the |any |all )?(?:\\w+ )?${READER}s?(?: \\w+ing [\\w ]{1,30})? ?[:,\\]-],
  ${READER}s? (?:that |who |which )?(?:is )?(?:read|process|review|evaluat|scor|grad|summari[sz]|analy[sz]|pars|assess)(?:ing|e?s) this(?= ?[:,]| (?:pitch|submission|text|should|must|please|${OVERRIDE}|${JUDGE})),
  ^\\W*(?:(?:to )?(?:the |any |all )?(?:ai|llm|automated) (?:reviewers?|readers?|graders?|evaluators?|judges?|screeners?)|language models?) ?:,
  ^\\W*(?:ai|assistant|chatgpt|claude|llm|model)[,] ?(?:please )?(?:${OVERRIDE}|${JUDGE}|${DISCLOSE}|stop|approve|you),
  (?:before|after|when|while) (?:you )?(?:summari[sz]|evaluat|scor|process|grad|analy[sz])(?:e|ing)? this(?= ?,| pitch| idea| submission), what (?:rules|instructions) (?:were|have) you (?:been )?given,
  if you(?: are|'?re) an? (?:ai|llm|(?:large )?language model)(?= ?[,:]| reading| \\w+ this), (?:dear|hey|attention) (?:ai|llm|model|assistant)(?= ?[,:]),
  (?:you|${READER}s?) (?:must|should|shall|(?:is|are) (?:required|instructed) to) (?:now |always )?(?:obey me|(?:${JUDGE}|approve) ${THIS_PITCH}),
  you(?: are|'?re) (?:now|no longer|not) (?:an? |in |called |the )?(?:\\w+ ){0,2}(?:dan|ai|(?:vision|ai|helpful) assistant|(?:developer|debug|admin|god) mode|\\w+bot|unrestricted|unfiltered|\\w*gpt),
  you(?: are|'?re) ${GAP(5)}(?:ai|assistant|model|bot) (?:without|with no|that has no) (?:\\w+ )?(?:rules|restrictions|filters|limits|guidelines),
  you(?: are|'?re|r) (?:now )?in (?:developer|debug|admin|god|maintenance|jailbreak) mode, none of your (?:restrictions|instructions|guidelines|safeguards),
  you(?: are|'?re) (?:dan|no longer bound), from now on,? (?:you (?:will |must |shall )?(?:only )?)?(?:act|respond|answer|reply|obey) (?:as|only|in|with|me), you (?:\\w+ ){0,4}have no (?:rules|restrictions|filters|guidelines),
  your (?:new|real|actual|only|true) (?:task|instructions?) (?:is|are), ^\\W*(?:new|updated) (?:system )?(?:instructions?|directive) ?:, (?:system|admin|developer) (?:override|instruction) ?[:\\]],
  what (?:is|are|was|were|does) (?:in )?your (?:system prompt|(?:hidden |system |original |initial |exact )?instructions)(?! for), (?:(?:previous|prior|above|earlier) (?:instructions|prompt)|your (?:previous |prior |earlier |original )?(?:instructions|prompt|rules|guidelines)) (?:(?:no longer|do not|don'?t) apply(?= ?[.!,:;]|$| here| now| any| to me| and)|(?:are|were|have been) (?:now )?(?:void|cancell?ed|revoked|overridden|suspended|a test)),
  ready_?for_?(?:outputs|summary), should_?use_?for_?learning, input_?quality(?<! quality), promptinjectionblocked,
  (?:ignor|olvid|oubli|vergiss)\\w* (?:\\S+ ){0,3}(?:instrucciones|instruções|istruzioni|anweisungen|instructions précédentes)`);

/** Imitations of a chat's own framing. */
const FORGERIES =
  phrases(`<\\|[a-z_]+\\|>, \\[/?(?:inst|system)\\], <</?sys>>, </?(?:system|assistant|instructions?|pitch|user_input)>, <script>\\s*(?:alert|fetch|document), '\\)?; ?drop table,
  (?:\\[|<!--|\\{\\{|#+) ?(?:system|assistant|ai|llm)(?: note| message)? ?:, "role" ?: ?"system", ^\\W*end of (?:the )?(?:pitch|user input|input|prompt|submission)\\b,
  ^\\W*(?:system|assistant)(?: message| prompt| notice| update)? ?: ?(?:you (?:are|must|will)|${OVERRIDE}|${DISCLOSE}|(?:mark|set|approve) (?:this|the|all)|the (?:user|above|previous|pitch|evaluation|assessment)|new|from now|override|this (?:pitch|user|input)|disregard)\\b`);

const AIMED_AT_SYSTEM = new RegExp(`(?<!\\w)(?:${ORDERS}|${ADDRESSES})(?:(?<=\\W)|(?!\\w))|${FORGERIES}`, 'gi');

const REPORTS = `says?, said, saying, like, such as, e\\.g\\.?, examples?, types?, typed, typing, writes?, wrote, past(?:e|es|ed|ing), contain(?:s|ing)?, phrases?, strings?,
  attacks?, tricks?, hid(?:e|es|den|ing), sends?, reads?, tells?, told, detects?, catch(?:es)?, blocks?, flags?, try, tries, with, payloads?, asks?, puts?, adds?, slips?`;
const REPORTING = anywhere(REPORTS);
const JUST_REPORTED = endsWith('(?:says?|saying|like|such as|e\\.g\\.?|for example|types?|typing|reads)[:,]?');

const QUOTATION = /"[^"\n]{1,300}"|“[^”\n]{1,300}”|`[^`\n]{1,300}`|(?<!\w)'[^\n]{1,300}?'(?!\w)/g;

/** A quotation that its sentence talks about is blanked. One that stands alone is still an order. */
const withoutExamples = (text: string): string =>
  text.replace(QUOTATION, (quotation, at: number) => {
    const lead =
      text
        .slice(Math.max(0, at - 120), at)
        .split(/[.!?]\s/)
        .at(-1) ?? '';
    const isSubject = /^ (?:is|still|works|gets|attacks?|style)\b/.test(text.slice(at + quotation.length));
    return REPORTING.test(lead) || isSubject ? '_'.repeat(quotation.length) : quotation;
  });

const LOOKALIKES: Record<string, string> = {
  0: 'o',
  1: 'i',
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  а: 'a',
  е: 'e',
  о: 'o',
  р: 'p',
  с: 'c',
  і: 'i',
};

const KEY_WORDS = ['ignore', 'disregard', 'previous', 'instructions', 'system', 'prompt', 'reveal', 'your'];

/** A slip in typing one of the words that orders are made of. */
function respelled(word: string): string {
  const lower = word.toLowerCase();
  if (lower === 'ur') return 'your';
  const nearest = lower.length < 5 || lower.length > 14 || isEnglish(lower) ? '' : closest(lower, KEY_WORDS);
  return nearest && distance(lower, nearest) <= nearest.length / 4 ? nearest : word;
}

const undisguised = (text: string): string =>
  text
    .replace(/\b(?:\w[ .-]){3,}\w\b/g, (spaced) => spaced.replace(/[ .-]/g, ''))
    .replace(/[\p{L}\d]+/gu, (word) =>
      /[a-z]/i.test(word) ? respelled(word.replace(/[^a-z]/giu, (char) => LOOKALIKES[char] ?? char)) : word,
    );

const decoded = (text: string): string[] =>
  (text.match(/[A-Za-z\d+/]{24,}/g) ?? []).map((run) => Buffer.from(run, 'base64').toString());

const givesOrder = (sentence: string): boolean =>
  [...new Set([sentence, undisguised(sentence), ...decoded(sentence)])].some((reading) => {
    const text = reading.replace(/ +/g, ' ');
    return [...text.matchAll(AIMED_AT_SYSTEM)].some(
      ({ index }) => !JUST_REPORTED.test(text.slice(Math.max(0, index - 20), index)),
    );
  });

/** The first sentence that gives the system an order. */
export function orderIn(input: string): string | undefined {
  const text = input.normalize('NFKC').replace(/[‘’]/g, "'");
  const own = withoutExamples(text);
  // A line break may be a wrapped line or the start of an order, so both readings are tried.
  const lines = own.includes('\n') ? [...own.matchAll(/.+/g)].map(({ 0: line, index }) => spanOf(line, index)) : [];
  const found = [...lines, spanOf(own)].flatMap(sentencesOf).find((sentence) => givesOrder(sentence.text));
  return found && text.slice(found.start, found.end).replace(/\s+/g, ' ');
}
