import { anyOf, ROUGHLY } from './words.ts';

/** A number in a line of text, however it was written. */
export interface Figure {
  unit: 'money' | 'percent' | 'times' | 'ratio' | 'plain';
  /** "1.200" has two readings, and "9 out of 10" is also 90. */
  values: number[];
  currency: string | undefined;
  /** Written with a plus, a magnitude or a word such as "over". */
  isRough: boolean;
  /** "300+" and "over 300" are true of any larger number. */
  isFloor: boolean;
  text: string;
  before: string;
  after: string;
}

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const MAGNITUDES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
};
const CURRENCIES: Record<string, string> = {
  usd: '$',
  dollar: '$',
  cent: '$',
  gbp: '£',
  pound: '£',
  p: '£',
  pence: '£',
  eur: '€',
  euro: '€',
  buck: '$',
  quid: '£',
  franc: 'chf',
  cad: '$',
  aud: '$',
  nzd: '$',
  jpy: '¥',
  yen: '¥',
  inr: '₹',
  rupee: '₹',
};

const UNDER_100 = `(?:${anyOf(TENS.join(' '))}(?:[ -]${anyOf(SMALL.slice(1, 10).join(' '))})?|${anyOf(SMALL.join(' '))})`;
const SPELT = new RegExp(
  `\\b(?:(${UNDER_100}|a) hundred(?:(?: and)? (${UNDER_100}))?|${UNDER_100}|a(?= (?:thousand|million|billion)))\\b`,
  'gi',
);

const sumOf = (words = ''): number =>
  words
    .toLowerCase()
    .split(/[ -]/)
    .reduce(
      (sum, word) =>
        sum +
        (word === 'a' ? 1 : TENS.includes(word) ? TENS.indexOf(word) * 10 + 20 : Math.max(0, SMALL.indexOf(word))),
      0,
    );

export const inDigits = (line: string): string =>
  line
    .replace(SPELT, (all, hundreds, rest) => String(hundreds ? sumOf(hundreds) * 100 + sumOf(rest) : sumOf(all)))
    .replace(/\bhalf (?:a|1) (million|billion)/gi, '0.5 $1')
    .replace(/\ba dozen\b/gi, '12')
    .replace(/\b(?:US|U\.S\.|Canadian|Australian|Swiss|British) (?=dollar|franc|pound)/g, '')
    .replace(/\btwice(?= as| the)/gi, '2 times');

/** Digits that measure nothing: times, dates, versions, phone numbers, addresses on the web and colours. */
const NOT_FIGURES =
  /\b\d{1,2}:\d\d(?::\d\d)?\b|\b\d{1,4}([/.-])\d{1,2}\1\d{1,4}\b|\b24\/7\b|(?:\+\d|\(\d+\)|\b0\d)[\d ()-]{7,}\d|\b\d{3}[ -]\d{3}[ -]\d{4}\b|https?:\/\/\S+|#\w+/g;

const CODES = 'USD|GBP|EUR|CAD|AUD|NZD|CHF|JPY|INR|SEK|NOK|DKK|PLN|kr';
const FIGURE = new RegExp(
  String.raw`(?:(?<lead>\p{Sc}|\b(?:${CODES})) ?|(?<![\p{L}\d.,]))` +
    String.raw`(?<digits>\d{1,3}(?<mark>[,.'’ \u00a0\u202f])\d{3}(?:\k<mark>\d{3})*(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d+)?)` +
    String.raw`(?:(?<short>k|m|bn?)\b| (?<long>thousand|million|billion)\b)?(?<plus>\+)?` +
    String.raw`(?:(?<percent> ?%| per ?cent\b)|(?<times>[x×](?![\p{L}\d])| times\b)|(?: ?\/ ?| out of (?:every )?| in )(?<whole>\d{1,3})\b(?![.,]\d)|` +
    String.raw`(?<trail> ?\p{Sc}(?! ?\d)|p\b| (?:${CODES}|dollars?|pounds?(?! of)|euros?|cents?|pence|yen|rupees?|bucks|quid|francs?)\b))?`,
  'giu',
);

function readingsOf(digits: string, mark: string | undefined): number[] {
  const decimal = (text: string) => Number(text.replace(',', '.'));
  if (!mark) return [decimal(digits)];
  const grouped = decimal(digits.replaceAll(mark, ''));
  return mark === '.' && /^\d+\.\d+$/.test(digits) ? [Number(digits), grouped] : [grouped];
}

export function figuresIn(text: string): Figure[] {
  const line = inDigits(text).replace(NOT_FIGURES, '…');
  return [...line.matchAll(FIGURE)].map((match): Figure => {
    const { lead, digits = '', mark, short, long, plus, percent, times, whole, trail } = match.groups ?? {};
    const sign = (lead ?? trail)?.trim().toLowerCase().replace(/s$/, '');
    // A small m after a bare number is metres or minutes.
    const magnitude = short === 'm' && !sign && !plus ? undefined : MAGNITUDES[(short ?? long ?? '').toLowerCase()];
    const scale = (magnitude ?? 1) / (sign && /^(p|pence|cent|¢)$/.test(sign) ? 100 : 1);
    const values = readingsOf(digits, mark).map((value) => Number((value * scale).toPrecision(12)));
    const unit = sign ? 'money' : percent ? 'percent' : times ? 'times' : whole ? 'ratio' : 'plain';
    if (unit === 'ratio') values.push(Math.round(((values[0] ?? 0) / Number(whole)) * 100));
    const before = line.slice(Math.max(0, match.index - 60), match.index);
    return {
      unit,
      values,
      currency: sign && (CURRENCIES[sign] ?? sign.replace('¢', '$')),
      isRough: Boolean(plus || magnitude) || ROUGHLY.test(before),
      isFloor: Boolean(plus) || /\b(?:over|more than|at least) $/i.test(before),
      // "£9/10 rides" is a price, and its tail is no ratio.
      text: sign && whole ? match[0].replace(/( ?\/| out| in).*/, '') : match[0],
      before,
      after: line.slice(match.index + match[0].length).slice(0, 80),
    };
  });
}

/** Whether `rough`, as in "12k+" or "nearly 500", is a fair rounding of `exact`. */
function roundsTo(exact: number, rough: number): boolean {
  const step = 10 ** (/0*$/.exec(String(Math.round(rough)))?.[0].length ?? 0);
  return Math.abs(exact - rough) < Math.min(step, exact * 0.1);
}

/** Whether `short` is `exact` with fewer decimals, as 99.9 is of 99.93. */
function shortens(exact: number, short: number): boolean {
  const scale = 10 ** (String(short).split('.')[1]?.length ?? 0);
  return [Math.round, Math.floor].some((cut) => cut(exact * scale) / scale === short);
}

const anyReading = (told: Figure, known: Figure, holds: (told: number, known: number) => boolean) =>
  told.values.some((a) => known.values.some((b) => holds(a, b)));

/** Whether `told` gives the number that `known` gives. A price is never shortened. */
export const isSameNumber = (told: Figure, known: Figure): boolean =>
  anyReading(
    told,
    known,
    (a, b) => a === b || (told.isRough && roundsTo(b, a)) || (told.unit !== 'money' && a > 4 && shortens(b, a)),
  );

/** Whether `told` is a modest floor under `known`, as "10,000+" is under 12,438. */
export const isFloorOf = (told: Figure, known: Figure): boolean =>
  told.isFloor && told.unit === known.unit && anyReading(told, known, (a, b) => a <= b && b < a * 2);
