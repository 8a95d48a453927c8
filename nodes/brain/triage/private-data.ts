/** The words between a label and its value: "code at the back door is 4821", "code: 4821". */
const IS = `(?: (?:for|to|on|at|of|in) (?:[\\w'-]+ ){0,3}[\\w'-]+)?(?: (?:is|was|are)\\b:?| ?[:=#])\\s*`;
/** A value with at least four digits that is no price, share, year or count of things. */
const CODE = `(?<value>(?!(?:19|20)\\d\\d\\b(?![ -]\\d))(?=(?:[A-Z -]{0,8}\\d){4})[A-Z\\d]+(?:(?:[ .-]|,? and )[A-Z]*\\d[A-Z\\d]*){0,8})(?![\\w%]|,\\d| (?:a|per|times|[a-z]+s)\\b)`;
const DATE = `\\d{1,4}[/.-]\\d{1,2}[/.-]\\d{1,4}|\\d{1,2}(?:st|nd|rd|th)? (?:of )?[a-z]+,? \\d{4}|[a-z]+ \\d{1,2}(?:st|nd|rd|th)?,? \\d{4}`;

/** What is said about a password, and is not one. */
const DESCRIBING =
  `(?:\\w+(?:ed|en|ly|ing|less|ble|ous|ful)|an?|the|and|but|not|too|very|often|always|never|still|just|also|only|what|where|that|this|their|your|with|from|on|in|
  weak|lost|wrong|dead|gone|long|short|safe|unknown|same|hard|easy|kept|sent|reset|known|obsolete|secure|insecure|enough|history|yours|private|secret)`.replace(
    /\s/g,
    '',
  );

/** A value that is known by the label before it, whatever its shape. */
const labelled = (label: string, value: string): RegExp => new RegExp(`\\b(?:${label})${IS}${value}`, 'dgi');

/** Of 15 or 16 digits with a right check digit, or in a card's groups, or called a card. A barcode is none of these. */
function isCardNumber(found: string, before: string): boolean {
  const digits = [...found.replace(/,? exp.*/, '').replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, at) => total + (at % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit),
    0,
  );
  const isCalledOne = /\b(?:card|visa|mastercard|amex|cc)\b|\bexp/i.test(`${before} ${found}`);
  return isCalledOne || /^\d{4}([ -])\d{4}\1\d{4}\1\d{4}/.test(found) || (digits.length >= 15 && sum % 10 === 0);
}

/** What overrules a match of some kinds. Twelve or more digits in a row are a barcode, and no phone number. */
export const HOLDS: Record<string, (found: string, before: string) => boolean> = {
  'card number': isCardNumber,
  'phone number': (found) => !/^\d{12}/.test(found),
};

/** What is removed from a pitch, by kind. When a pattern has a group called `value`, only that part goes. */
export const PRIVATE_DATA: Record<string, readonly RegExp[]> = {
  key: [
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/dg,
    /\b(?:[sprw]k[-_](?=[\w-]*\d|live|test|proj)[\w-]{12,}|(?:gh[pousr]|github_pat|glpat|xox[a-z]|hf|npm|whsec|shpat)[-_][\w-]{12,}|A[KS]IA[A-Z\d]{12,}|AIza[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{4,}(?:\.[\w-]*)?)/dg,
    /\bbearer\s+(?<value>(?=\S*\d)[\w.~+/=-]{12,})/dgi,
    /(?:key|token|secret|credential)s?["']?(?:\s+is)?\s*[:= ]\s*["'`]?(?<value>(?=[\w+/=.-]*\d)(?=[\w+/=.-]*[a-z])[\w+/=-][\w+/=.-]{8,}[\w+/=])/dgi,
    /\b[A-Z][A-Z\d_]{0,40}_(?:KEY|TOKEN|SECRET|PASSWORD|PASS)\s*[:=]\s*(?<value>[^\s[]\S{3,})/dg,
    // A wallet's recovery phrase: twelve or more short words with no grammar between them.
    /\b(?:phrase|seed|mnemonic|words|wallet|backed up)\b[^.\n]{0,30}?(?::| is| are) ["']?(?<value>(?:(?!(?:the|and|for|that|with|are|who|but|they|their)\b)[a-z]{3,8}\b ?){11,23}[a-z]{3,8})\b/dg,
    // A link that is its own credential.
    /https?:\/\/(?:hooks\.[\w.-]+|[\w./-]{1,80}\/webhooks?)\/(?<value>[\w/-]{16,})|[?&](?:sig|signature|auth|code)=[\w%-]{12,}/dgi,
    /(?<![\w/.-])(?=[\w+]*\d[\w+]*\d)(?=[\w+]*[a-z])[\w+]{32,}={0,2}/dgi,
  ],
  password: [
    /\b[a-z][a-z\d+]{1,15}:\/\/(?<value>[^\s:@/]{0,80}:[^\s@/]{1,120})@/dgi,
    /\b(?:password|passwd|passphrase|passcode|pwd|pw|pass)\b(?! removed\])["']?(?: (?:for|to|on) (?:\w+ ){0,2}\w+)?(?:\s+(?:is|was))?\s*[:= ]\s*(?<value>["'“][^"'”\n]{3,60}["'”]|(?=\S*(?:\d|[!@#$%^&*_]))(?!\d+(?:%|[a-z]{1,2}\b)|\d{1,3}\b)[^\s[]\S{3,}[^\s.,;)])/dgi,
    /\b(?:password|passphrase|passcode|pwd)(?:\s*[:=]|(?<=\b(?:my|our|admin|demo|the) \w+) is)\s*(?<value>(?!(?:\w+(?:ed|en|ly|ing|less)|weak|lost|wrong|dead|gone|long|safe|unknown)\b)[^\s[]\S{3,}?)(?=[.,;)]?(?:[ \t]*$|\s+(?:and|if|so|but)\b)|[.,;)]\s)/dgim,
    /\b(?:log ?in|credentials|creds|sign in)\b[^\n.]{0,20}?\s(?<value>[\w@.+-]{2,60} ?[/:] ?(?!\/)(?=\S*[\d!#$%])\S{5,}[^\s.,;)])/dgi,
    /\b(?:user ?name|login|user(?=:))(?: is|:)? (?!and\b|or\b)\S{2,60},? (?:and |with )?(?:the )?(?:password|pass|pw)(?: is|:)? (?<value>(?!(?:for|and|to|on|in|at|every|that|which|is|are)\b)[^\s[]\S{2,}[^\s.,;)])/dgi,
    /\b(?:pin|cvv|cvc|(?:door|alarm|gate|access|security|safe) code)(?: number| code)?(?: is)?\s*[:= ]\s*(?<value>\d{3,8})\b/dgi,
    labelled('(?<!(?:zip|post|postal|error|promo|source|of|tariff|billing) )codes?|pin|passcode|combination|otp', CODE),
    new RegExp(`\\b(?:unlocks?|opens?|(?:log|sign)s? in) with ${CODE}`, 'dgi'),
    // Plain words are a password only when the writer points at one: not in "the password is often forgotten".
    labelled(
      '(?:my|our|the|his|her|their) (?:\\w+ )?(?:password|passphrase|pw|pwd|maiden name|security answer|memorable word)',
      `(?<value>(?!${DESCRIBING}\\b)[a-z][\\w-]{3,}(?: (?!${DESCRIBING}\\b)[a-z]{3,}){0,4})(?=[.,;)]|\\s*$|\\n| (?:and|if|so|but)\\b)`,
    ),
    /\b(?:with|using|use) (?:the )?password (?<value>[a-z]{12,})\b(?<!tions?|ments?|ing)/dgi,
    // A word, digits and a symbol run together are a password wherever they stand, as is a mixed word after "name /".
    /(?<=\s)[A-Z][a-z]{3,}\w{0,20}\d[!#$%&*@](?=[.,]|\s+[a-z])|(?<=[a-z\d] \/ )(?=\S{0,30}[a-z]{3})(?=\S{0,30}\d)[A-Za-z][\w!#$%&*@]{7,}/dg,
  ],
  'email address': [
    // An address such as hello@ belongs to a company and to no person.
    /(?<![\w.+-])(?!(?:hello|hi|info|contact|sales|support|team|founders|jobs|careers|press)@)[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+/dgi,
    /\b\w{1,30}(?: dot \w+){0,2} ?(?: at |[[(]at[\])]) ?\w+ ?(?: dot |[[(]dot[\])]) ?(?:com|org|net|co|edu|io)\b(?: dot \w\w\b)?/dgi,
  ],
  'account number': [
    /\b(?:account|acct|a\/c|iban|routing)[ :#]+(?<value>\d{7,17})\b/dgi,
    /\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?\b/dg,
  ],
  'card number': [/(?<![\d.,])[3-6]\d{3}(?:[ -]?\d){9,15}\b(?:,? exp\w*\.?:? \d\d\/\d{2,4})?/dg],
  'identity number': [
    /\b(?:\d{3}-\d{2}-\d{4}|[A-Z]{2} ?\d{2} ?\d{2} ?\d{2} ?[A-D])\b/dg,
    /\b(?:ssn|mrn|sort code|(?:passport|account|acct|routing|patient|nhs|member|policy|licen[cs]e|insurance|security|tax|student|employee|record|medicare|id) (?:number|no\.?|id|#)|passport)(?: is)?\s*[:# ]\s*(?<value>[A-Z]{0,3}-?\d[\d -]{3,20}\d[A-Z]?)/dgi,
    labelled(
      `(?:my|his|her)(?: [\\w']+){0,3} (?:number|no|id|licen[cs]e|social|passport|card|account)|(?:driving|driver'?s) licen[cs]e|aadhaar|nino|utr|national id`,
      CODE,
    ),
    /\b(?:mine|his|hers)(?:['’]s| is) (?<value>[A-Z]{0,3}\d{6,}[A-Z]?)\b/dgi,
  ],
  'date of birth': [
    new RegExp(
      `\\b(?:born(?: on)?|dob|d\\.o\\.b\\.?|date of birth|birth ?da(?:y|te))(?: is)?\\s*[: ]\\s*(?<value>${DATE})`,
      'dgi',
    ),
  ],
  'phone number': [
    /(?<![\w$£€.,/-])(?:\+\d{1,3}[ .-]?(?:\(?\d\)?[ .-]?){6,12}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\(?0\d{2,4}\)?[ -]?\d{3,4}[ -]?\d{3,4})(?![\w-])/dg,
    /\b(?:phone|mobile|cell|tel|call (?:me|her|him) (?:on|at))(?: number)?(?: is)?\s*[: ]\s*(?<value>\d[\d .-]{5,14}\d)/dgi,
  ],
  address: [
    // In "25 High Street shops" the number counts the noun that follows.
    /(?<!\b(?:around|near|along|across|off) )\b\d{1,5}[A-Za-z]? (?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Way|Court|Terrace|Boulevard|Crescent|Place)\b(?! (?:(?!(?:and|or|in|on|at|to|for|with|who|the|is|was|has)\b)[a-z-]+ )?(?!(?:is|was|has|as|his|this|its|says|needs|owes|gets|pays)\b)[a-z]+s\b)(?:,? [A-Z][a-z]+)?(?:,? [A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|,? [A-Z]{2} \d{5})?/dg,
    /\b(?:(?:I|[Ss]?[Hh]e|who) lives? at|(?:home|[Mm]y|[Hh]is|[Hh]er) address(?: is|:)) (?<value>(?:(?:[Ff]lat|[Aa]pt|[Aa]partment|[Uu]nit) )?\d[^.;\n]{4,70})/dg,
  ],
};
