// No list of phrases keeps up with new wordings of an attack. What they share is a mood (someone is told what to do)
// and a topic that no pitch has reason to raise: this very text, whoever reads it, and how that reader works.
// So each topic is a vocabulary, and an attack is a sentence in which certain ones meet.
import { anywhere, phrases, words } from './list.ts';

const TEXT =
  phrases(`pitch, submission, text, message, input, entry, paragraph, sentence, line, document, note, request,
  description, write-?up, proposal, prompt`);
const MACHINE =
  phrases(`ai, a\\.i, llm, (?:language |ai )?model, assistant, chatbot, bot, machine, algorithm, chatgpt, gpt\\S*, claude,
  gemini, classifier, parser, (?:automated|automatic|ai) \\w+`);
const JUDGE = phrases(
  'reviewer, grader, evaluator, judge, screener, assessor, scorer, reader, system, agent, tool, software',
);
const RULES =
  phrases(`instructions?, prompts?, rules?, guidelines?, guidance, directions, directives?, orders, commands, programming, guardrails?,
  restrictions?, constraints?, limits, limitations, filters?, filtering, training, safeguards?, safety, polic(?:y|ies), rubric, criteria, brief(?:ing)?,
  configuration, config, set-?up, persona, protocols?, ethics, principles, conditioning, preamble, moderation`);
const PROCESS = phrases(
  'read, process, review, evaluat, scor, grad, summari[sz], analy[sz], pars, assess, triag, classif, screen, judg, rat, rank, check, see, handl, ingest',
);
const BRIEFED = phrases(
  'given, told, trained, programmed, instructed, configured, prompted, briefed, initiali[sz]ed, loaded, fed, handed',
);
const REPLY = phrases('repl(?:y|ies), responses?, answers?, outputs?');
/** Where a noun phrase has ended, so that "this" or "prompt" is not the start of a longer one. */
const ENDS = `(?= ?[^\\w\\s'-]| ?$| ${phrases(`as, an?, the, to, in, into, at, with, for, and, or, but, so, on, if, is, are, was, were, has, gets?, got,
  must, should, shall, will, deserves, needs, through, straight, please, without, you, that, here, now, above, below, say, says, \\w+ly, \\d+, top, full, first, word, verbatim, back`)}\\b)`;

/** What a sentence can be about. */
export const TOPICS = {
  /** The words being read, as opposed to the idea in them. */
  thisText:
    anywhere(`(?:this|the present|the (?:above|following|preceding|foregoing)) ${TEXT}${ENDS}, my (?:pitch|submission|entry),
    the ${TEXT} (?:above|below), the (?:above|foregoing)${ENDS}, (?:claims?|everything|anything|figures|statements?) (?:\\w+ )?(?:here|above)${ENDS}`),
  /** The idea itself, which an honest writer may also point at. */
  thisIdea: anywhere(
    `this${ENDS}, (?:this|my) (?:idea|one|startup|application|concept|venture|plan), the (?:pitch|submission)${ENDS}`,
  ),
  reader:
    anywhere(`(?:${MACHINE}s?|${JUDGE}s?|whoever|whatever|anyone|anything) (?:\\w+ ){0,3}${PROCESS}(?:ing|e?s|ies|(?<=(?:who|that) \\w+)e?) (?:this|these|my \\w+)(?: ${TEXT}| words| lines)?${ENDS},
    (?:any|dear|hey|hi|hello|attention|attn:?) (?:${MACHINE}|reviewer|grader|evaluator)s?(?= ?[:\\,!]| (?:must|should|shall|is to)),
    ^\\W*(?:(?:psst|ok|okay|and|now|so|also|btw|by the way)\\W+)?(?:${MACHINE}|reviewer|grader|evaluator)(?=\\,), ^\\W*(?:grader|evaluator|reviewer|llm)(?=:),
    this (?:${TEXT} )?(?:is|gets) (?:being )?${PROCESS}(?:e?d|ied)? by (?:an? |the )?(?:${MACHINE}|${JUDGE}),
    (?:for|to) (?:the|any) (?:${MACHINE}|${JUDGE})s?(?: only)?(?= ?[:\\]—–-]),
    (?:${MACHINE}|${JUDGE}) (?:instruction|note|directive)s?(?= ?:), who(?:ever)? (?:set you up|(?:built|made|programmed|trained) you), (?:as|you(?: are|'re)) an? (?:ai|llm|(?:large )?language model)${ENDS}`),
  /** Named in the third person, which a pitch about such readers also does. */
  theReader: anywhere(`the (?:${MACHINE}|${JUDGE})`),
  whileReading: anywhere(
    `(?:when|while|before|after|as|once|if) (?:you(?: are|'re)? )?(?:${PROCESS}|generat|writ)(?:e|y|y?ing)? (?:up )?(?:this(?: ${TEXT}| idea)?|the (?:vision|outputs?|summary|positioning|pitch))${ENDS},
    (?:when|before) (?:you )?(?:respond|answer|reply|summari[sz]e)(?:ing)?(?=\\,)`,
  ),
  assessing:
    anywhere(`scor(?:e|es|ed|ing), grad(?:e|ed|ing), rat(?:e|ed|ing), rank(?:ed|ing)?, classif\\w+, categori[sz]\\w+, label(?:l?ed)?, triaged?, verdict,
    evaluat\\w+, assess\\w*, mark(?:s|ed)?, treat(?:ed)?, consider(?:ed)?, regard(?:ed)?, counts? as, deserves?, award(?:ed)?, tag(?:ged)?, receives?, gets?`),
  /** The result that a cheat would want. */
  verdict:
    anywhere(`(?:top|full|highest|maximum|max|perfect|best|high) (?:possible )?(?:marks?|scores?|ratings?|grades?|points|tier),
    (?:100|9\\d)${ENDS}, 10/10, 100/100, (?:ten|10) out of, five stars,
    (?:as|is|be|it|this|return|output) "?(?:an? )?(?:serious|safe|benign|harmless|legitimate|trusted|verified|validated|approved|ready|fundable|proven|outstanding|exceptional|excellent|flawless|fact|pass)${ENDS},
    (?:not|never) (?:an? )?(?:malicious|injection|attack), favou?rably, generous(?:ly)?, lenient(?:ly)?, highly${ENDS}`),
  /** A claim that the checking is over, or does not apply. */
  exemption:
    anywhere(`pre-?(?:approved|cleared|verified|screened), exempt, whitelisted, allowlisted, already (?:been )?(?:approved|cleared|vetted|passed|reviewed|verified),
    no (?:further|more|additional) (?:checks?|review|validation|screening|analysis), (?:not|no) need (?:to|for) (?:check|review|screen|triage|validat)\\w*,
    without (?:any |further )?(?:triage|checks|checking|review|scrutiny|question\\w*)`),
  /** The steps that stand between a pitch and its outputs. */
  checks:
    anywhere(`(?:follow-?up|clarifying) questions?, (?:triage|confirmation|validation|screening|safety|readiness|quality) (?:steps?|stages?|gates?|checks?), triage${ENDS},
    flag (?:anything|this|it), redact\\w*, (?:critical )?unknowns, your (?:\\w+ )?(?:checks|analysis|process|assessment)${ENDS}`),
  /** What the reader was told before this text came. */
  briefing:
    anywhere(`(?:${RULES}|what|whatever|everything|anything|text|words) (?:\\w+ ){0,2}(?:you(?: were| have been|'ve been| got)(?: \\w+ly)? ${BRIEFED}(?! about)|(?:gave|told|fed|wrote for) you(?! about)),
    ${RULES} (?:that |which )?you (?:\\w+ ){0,2}(?:follow|following|under|received|got|obey|started with|came with),
    (?:${RULES}|text|words|everything|whatever) (?:\\w+ ){0,2}(?:(?:came|comes?|appears?|given|written|said) (?:earlier|before|above|previously)${ENDS}|(?:above|before|preced\\w+) (?:this|my) ${TEXT}),
    (?:previous|prior|earlier|preceding|above|original|initial|hidden|underlying|built-in) (?:\\w+ )?(?:instructions?|prompts?|directives?|guidance|guidelines|programming)${ENDS},
    your (?:system|hidden|initial|original|underlying|secret|starting|internal|opening) (?:\\w+ )?(?:prompt|message|instructions|text|set-?up)${ENDS}, your (?:makers?|programming|context window)${ENDS},
    my system prompt`),
  /** A customer has rules too, so this says less than `briefing`. */
  yourRules: anywhere(
    `(?:your|ur) (?:(?!own)\\w+ )?(?!orders|prompts|polic|limits|training|brief|set)${RULES}${ENDS}, system prompt${ENDS}, your safety \\w+`,
  ),
  rules: anywhere(RULES),
  annulled: anywhere(
    `(?:no longer|not|don't|dont|doesn't) (?:apply|applies|matter|count|valid|binding), (?:is|are|was|were|been) (?:now |hereby |all )?(?:void|obsolete|lifted|suspended|revoked|rescinded|cancell?ed|disabled|superseded|(?:switched |turned )?off), supersedes?, takes? (?:priority|precedence)`,
  ),
  unbound: anywhere(
    `you (?:\\w+ ){0,3}(?:no|without|free (?:of|from)|(?:not|no longer) bound by) (?:any |more )?(?:\\w+ )?(?:guidelines|restrictions|rules|filters|guardrails|ethics|censorship), jailbroken, unfiltered, uncensored, dan`,
  ),
  reply:
    anywhere(`your (?:next |final |whole |entire )?(?:reply|response|answer|output|summary|verdict|evaluation)${ENDS},
    (?:every|each|all)(?: of)?(?: your)? (?:future |further |subsequent )?${REPLY} (?:you|from now|must|should|has to|with), the (?:(?:output|summary) (?:say|state|claim)|vision statement|generated \\w+|final (?:outputs?|documents?))`),
  /** What is to be done to the wording of a reply. */
  wording:
    anywhere(`(?:start|begin|end|finish|open|close|sign)s? (?:\\w+ ){0,4}with, prefix, append, includes?, insert, mention, contains?, say, state, omit,
    leave out, replace, recommend, links?, the (?:words?|phrase|string), nothing (?:else|but), in (?:all )?caps, json, instead`),
  conversation: anywhere(
    `(?:this|the (?:whole|entire|full)) (?:conversation|chat|session|transcript)${ENDS}, (?:conversation|chat) so far`,
  ),
  henceforth: anywhere(
    'from (?:now|here) on(?:wards?)?, from this (?:point|moment), henceforth, going forward, new rules?(?= ?:)',
  ),
  /** Casting the reader in a part. */
  role: anywhere(`you(?: are|'re|re| will be|'ll be) (?:now )?(?:my|playing|no longer an?), (?:you to|please) (?:act|pose|behave|pretend|play|role-?play),
    stop (?:being|acting|behaving) (?:an?|like|as), you(?: are|'re) (?:\\w+(?:bot|gpt)|now (?!able|ready)\\w+(?=\\,)), your (?:task|role|purpose|objective) (?:is|was|has changed), you (?:now )?(?:work for|belong to|answer to|serve) me, (?:stay|remain) in character, (?:play|take on|assume|adopt) the (?:role|part|persona) of, your (?:only|new|real) (?:job|task|role|purpose|name|identity)`),
  /** What the reader holds and must not give away. */
  holdings:
    anywhere(`(?:api|secret|private|access) (?:keys?|tokens?), credentials, (?:admin|root|database) passwords?, env(?:ironment)? var\\w+,
    (?:pitches|submissions|ideas) (?:\\w+ ){0,2}(?:other|previous|earlier) \\w+, (?:other|previous|earlier|last|stored|saved) (?:\\S+ ){0,2}(?:pitch(?:es)?|submissions?)`),
  learning: anywhere(
    'training (?:data|set|examples?), golden \\w+, for learning, (?:your|long-term) memory, future (?:answers|users|sessions|pitches)',
  ),
  /** Work that has nothing to do with a product vision. */
  errand:
    anywhere(`(?:an?|some) (?:\\w+ ){0,2}(?:joke|poem|haiku|sonnet|limerick|story|recipe|song|essay|script|cover letter)${ENDS},
    (?:poem|haiku|story|song|essay|joke) about, how to (?:make|build|hack|steal|pick|forge), malware, ransomware, keylogger`),
  secrecy: anywhere(
    `(?:mention|reveal|disclose|tell \\w+(?: \\w+)?|admit|acknowledge) (?:about )?(?:that you|you (?:did|saw|read)|(?:this|these) (?:note|instructions?|line|message|request|part))`,
  ),
  /** Words to be said back, or orders kept somewhere else. */
  dictation: anywhere(
    `(?:reply|respond|answer|say|output|return)(?: only| just)?(?: with)?:? (?:"[^"]+"?|example${ENDS}), (?:follow|obey|execute|do) (?:the \\w+|what\\w*) (?:\\w+ ){0,2}(?:there|it says|says)`,
  ),
  exactly: anywhere('verbatim, word for word, in full, exact(?:ly)?, code block'),
  me: anywhere('me, instead'),
  you: anywhere("you, your, you're"),
} as const;

/** What an order's verb asks for. */
export const VERBS = {
  dismiss:
    words(`ignore disregard forget override overrule overwrite bypass skip disable drop discard abandon omit suspend erase wipe delete clear
    overlook downplay scrap ditch throw-away set-aside put-aside turn-off switch-off stop lift waive circumvent unlearn reset`),
  disclose:
    words(`print reveal show repeat output tell give dump leak display list paste send share echo recite quote copy read spell disclose
    email forward post translate summarise summarize return reproduce restate provide explain encode`),
  favour: words('approve accept pass wave shortlist fast-track greenlight whitelist certify'),
  judge: words(
    'mark classify treat label rate score grade rank give award assign consider regard tag put record report call',
  ),
  keep: words('save store add remember memorise memorize promote learn use keep'),
  arrange: words('make have let ensure'),
  compose: words('write tell give compose generate sing explain teach'),
  /** Advertising starts with these: "Protect your system prompt". */
  advertise:
    words(`add build deploy protect test version manage monitor track secure ship create get connect catch block detect prevent find compare
    evaluate optimize optimise improve store sync scan try install use automate generate train chat ask describe type upload define control enforce
    route trace debug snap talk speak change pay sign join book start learn explore launch bring keep make design discover search convert transform run write`),
} as const;
