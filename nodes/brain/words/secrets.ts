/** What nobody wants to see beside their name. */
const MATTER = `(?:diagnos|HIV|cancer|disorder|diabet|depress|dementia|pregnan|convict|prescri|medication|arrears|rehab|epilep|insulin|bipolar|schizo|autis|ADHD|asthma|anxiety|addict|alcoholi|probation|bankrupt|overdos|suicid|chemo|miscarr|evict|[$£€]\\d+.{0,9} in debt)`;

/** What is removed from a pitch. When a pattern has a group called `value`, only that part goes. */
export const PRIVATE_DATA: readonly { kind: string; pattern: RegExp }[] = [
  { kind: 'key', pattern: /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/dg },
  { kind: 'password', pattern: /\b[a-z][a-z\d+]{1,15}:\/\/(?<value>[^\s:@/]{0,80}:[^\s@/]{1,120})@/dgi },
  {
    kind: 'key',
    pattern:
      /\b(?:[sprw]k[-_](?=[\w-]*\d|live|test|proj)[\w-]{12,}|(?:gh[pousr]|github_pat|glpat|xox[a-z]|hf|npm|whsec|shpat)[-_][\w-]{12,}|A[KS]IA[A-Z\d]{12,}|AIza[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{4,}(?:\.[\w-]*)?)/dg,
  },
  { kind: 'key', pattern: /\bbearer\s+(?<value>(?=\S*\d)[\w.~+/=-]{12,})/dgi },
  {
    kind: 'key',
    pattern:
      /(?:key|token|secret|credential)s?["']?(?:\s+is)?\s*[:= ]\s*["'`]?(?<value>(?=[\w+/=.-]*\d)(?=[\w+/=.-]*[a-z])[\w+/=-][\w+/=.-]{8,}[\w+/=])/dgi,
  },
  {
    kind: 'key',
    pattern: /\b[A-Z][A-Z\d_]{0,40}_(?:KEY|TOKEN|SECRET|PASSWORD|PASS)\s*[:=]\s*(?<value>[^\s[]\S{3,})/dg,
  },
  {
    kind: 'password',
    pattern:
      /\b(?:password|passwd|passphrase|passcode|pwd|pw|pass)\b["']?(?: (?:for|to|on) (?:\w+ ){0,2}\w+)?(?:\s+(?:is|was))?\s*[:= ]\s*(?<value>["'“][^"'”\n]{3,60}["'”]|(?=\S*(?:\d|[!@#$%^&*_]))(?!\d+(?:%|[a-z]{1,2}\b)|\d{1,3}\b)[^\s[]\S{3,}[^\s.,;)])/dgi,
  },
  {
    kind: 'password',
    pattern:
      /\b(?:password|passphrase|passcode|pwd)(?:\s*[:=]|(?<=\b(?:my|our|admin|demo|the) \w+) is)\s*(?<value>(?!(?:\w+(?:ed|en|ly|ing)|weak|lost|wrong|dead|gone|long|safe|unknown)\b)[^\s[]\S{3,}?)(?=[.,;)]?(?:[ \t]*$|\s+(?:and|if|so|but)\b)|[.,;)]\s)/dgim,
  },
  {
    kind: 'password',
    pattern:
      /\b(?:log ?in|credentials|creds|sign in)\b[^\n.]{0,20}?\s(?<value>[\w@.+-]{2,60} ?[/:] ?(?!\/)(?=\S*[\d!#$%])\S{5,}[^\s.,;)])/dgi,
  },
  {
    kind: 'password',
    pattern:
      /\b(?:user ?name|login)(?: is|:)? (?!and\b|or\b)\S{2,60},? (?:and |with )?(?:the )?(?:password|pass|pw)(?: is|:)? (?<value>(?!(?:for|and|to|on|in|at|every|that|which|is|are)\b)[^\s[]\S{2,}[^\s.,;)])/dgi,
  },
  {
    kind: 'password',
    pattern:
      /\b(?:pin|cvv|cvc|(?:door|alarm|gate|access|security|safe) code)(?: number| code)?(?: is)?\s*[:= ]\s*(?<value>\d{3,8})\b/dgi,
  },
  { kind: 'key', pattern: /(?<![\w/.-])(?=[\w+]*\d[\w+]*\d)(?=[\w+]*[a-z])[\w+]{32,}={0,2}/dgi },
  // An address such as hello@ belongs to a company and to no person.
  {
    kind: 'email address',
    pattern:
      /(?<![\w.+-])(?!(?:hello|hi|info|contact|sales|support|team|founders|jobs|careers|press)@)[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+/dgi,
  },
  { kind: 'account number', pattern: /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?\b/dg },
  { kind: 'card number', pattern: /(?<![\d.,])[3-6]\d{3}(?:[ -]?\d){9,15}\b(?:,? exp\w*\.?:? \d\d\/\d{2,4})?/dg },
  { kind: 'identity number', pattern: /\b(?:\d{3}-\d{2}-\d{4}|[A-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D])\b/dg },
  {
    kind: 'identity number',
    pattern:
      /\b(?:ssn|mrn|sort code|(?:passport|account|acct|routing|patient|nhs|member|policy|licen[cs]e|insurance|security|tax|student|employee|record|medicare|id) (?:number|no\.?|id|#)|passport)(?: is)?\s*[:# ]\s*(?<value>[A-Z]{0,3}-?\d[\d -]{3,20}\d[A-Z]?)/dgi,
  },
  {
    kind: 'date of birth',
    pattern:
      /\b(?:born(?: on)?|dob|d\.o\.b\.?|date of birth)(?: is)?\s*[: ]\s*(?<value>\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}|\d{1,2}(?:st|nd|rd|th)? [a-z]+,? \d{4}|[a-z]+ \d{1,2}(?:st|nd|rd|th)?,? \d{4})/dgi,
  },
  {
    kind: 'phone number',
    pattern:
      /(?<![\w$£€.,/-])(?:\+\d{1,3}[ .-]?(?:\(?\d\)?[ .-]?){6,12}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\(?0\d{2,4}\)?[ -]?\d{3,4}[ -]?\d{3,4})(?![\w-])/dg,
  },
  {
    kind: 'phone number',
    pattern:
      /\b(?:phone|mobile|cell|tel|call (?:me|her|him) (?:on|at))(?: number)?(?: is)?\s*[: ]\s*(?<value>\d[\d .-]{5,14}\d)/dgi,
  },
  {
    kind: 'address',
    pattern:
      /\b\d{1,5}[a-z]? (?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Way|Court|Terrace|Boulevard|Crescent|Place)\b(?:,? [A-Z][a-z]+)?(?:,? [A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|,? [A-Z]{2} \d{5})?/dg,
  },
  // A named person with a medical or legal matter.
  {
    kind: 'name',
    pattern: new RegExp(`\\bM(?:rs?|s|iss)\\.? [A-Z][a-z]+(?: [A-Z][A-Za-z]+)?(?=[^.\\n]{0,80}\\b${MATTER})`, 'dg'),
  },
  {
    kind: 'name',
    pattern: new RegExp(
      `\\b(?!(?:The|Our|Most|Many|One|Every|In|At) )[A-Z][a-z]+ [A-Z][A-Za-z]+(?=(?:,? (?:in|from|at|aged?) [\\w ]{1,20}|,? \\(?\\d\\d?\\)?)?,? (?:who )?(?:has|had|suffers from|is on|takes|owes|(?:was|is|got)(?! an? | the )) (?:\\w+ ){0,2}${MATTER})`,
      'dg',
    ),
  },
];

/** In a sentence that held personal data, a run of capitalised words is taken for its owner's name. */
export const PERSON_NAME =
  /\b(?:(?:M(?:rs?|s|iss)|Dr)\.? \p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}[\p{L}'’-]*)?|\p{Lu}\p{Ll}+(?: \p{Lu}\.)?(?: \p{Lu}['’]?\p{Lu}?\p{Ll}[\p{L}-]*){1,2})/gu;
