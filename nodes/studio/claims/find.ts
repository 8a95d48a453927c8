import { type Figure, figuresIn } from './figures.ts';
import { findCustomers, findTestimonials } from './people.ts';
import {
  ACCOLADES,
  ASKS_AMOUNT,
  BOAST,
  CALENDAR,
  CERTIFICATE,
  CODE_LINE,
  COMPARATIVE,
  CONTROL,
  CROWD,
  DENIAL,
  DURATION,
  LIMIT,
  MEASURE,
  METRIC,
  OWN_PRICES,
  PER_PERIOD,
  PROMISE,
  PROOF,
  RATING,
  SAMPLE,
  SAMPLE_HEADING,
  SELLS,
} from './words.ts';

/** Something that a page asserts, and that only its owner can know. */
export interface Claim {
  kind: 'price' | 'statistic' | 'promise' | 'customer' | 'testimonial';
  /** The figure, name or quotation itself, and the line around it. */
  text: string;
  line: string;
  figure?: Figure;
  /** Who is quoted. */
  speaker?: string;
  /** No quotation marks: it is a testimonial only if a stranger signs it. */
  isUnquoted?: boolean;
  /** The page calls it an example, in this line or just above. */
  isSample?: boolean;
}

const SAMPLE_LINES = 20;
const MAX_LABEL_WORDS = 10;

const hasWords = (line = '') => /\p{L}{3}/u.test(line);
const isBareFigure = (line = '') =>
  /\d/.test(line) &&
  line.length <= 16 &&
  !hasWords(line.replace(/[mb]illion|\b(?:min|sec|hr|hour|day|ton|tonne)s?$/, ''));

/** A page's lines, with signs joined to their digits. Page text repeats each inline piece, such as "$12" of "$12.50". */
export function linesOf(text: string): string[] {
  let earlier = '';
  return (
    text
      .replace(/^(\p{Sc})\n(?=\d)/gmu, '$1')
      // A quotation of a few paragraphs is one.
      .replace(/^“[^“”\n]+(?:\n“?[^“”\n]+){1,2}”$/gm, (whole) => whole.replace(/\n“?/g, ' '))
      .replace(/(?<=\d)\n(?=([%+€]|[.,]\d\d)$)/gm, '')
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => {
        const at = earlier.indexOf(line);
        if (!line || (at >= 0 && !/\d/.test(earlier.charAt(at + line.length) + earlier.charAt(at - 1)))) return false;
        earlier += `\n${line}`;
        return true;
      })
  );
}

const firstWords = (text: string, count: number) =>
  (text.split(/[.,;:!?(]/)[0] ?? '').trim().split(/\s+/).slice(0, count).join(' ');

function isBoast({ values: [value = 0], text, before, after, isRough }: Figure, standsAlone: boolean): boolean {
  if (/^\s?ms\b/.test(after) || (standsAlone && !/^0\d/.test(text) && METRIC.test(after))) return true;
  if (value <= 5 && RATING.test(before.slice(-20) + after.slice(0, 20)))
    return /[.,]/.test(text) || /rated $/i.test(before);
  if (DURATION.test(after)) {
    return (
      /\b(sav(e|es|ed|ing)( \w+){0,3}|in (under|less than)) $/i.test(before) ||
      /^\W*\w+ (of |in )?(\w+ )?(experience|business|saved)/i.test(after)
    );
  }
  const isYear = /^(1[6-9]|20)\d\d$/.test(text) && !BOAST.test(before);
  if (/\b(trusted|used|loved|chosen) by $/i.test(before)) return !isYear;
  // Nothing is counted to two decimals.
  if (isYear || /^0\d|\.\d\d$/.test(text) || value < 10 || LIMIT.test(before) || MEASURE.test(after)) return false;
  if (!(isRough ? /^ \S/ : /^ \p{L}/u).test(after)) return false;
  const label = firstWords(after, 3);
  // "12 questions patients ask" counts questions.
  const counted = /\b(?:\p{L}{2,}[^s\W]s|people)\b/iu.exec(label)?.[0];
  if (!counted) return false;
  if (PROOF.test(counted)) return true;
  const isLarge = isRough || /\d[,. ]\d{3}/.test(text) || BOAST.test(before) || standsAlone;
  const isDone = /s \w+(ed|old|ilt|ade|ent)\b/i.test(label);
  return value >= 50 ? isLarge || isDone : isLarge && isDone;
}

function kindOf(figure: Figure, line: string, standsAlone: boolean): Claim['kind'] | undefined {
  const { unit, values, text, before, after } = figure;
  const [value = 0] = values;
  if (value === 0) return undefined;
  switch (unit) {
    case 'money':
      return 'price';
    case 'percent': {
      // "100% cotton" and "100% free" are ways of speaking.
      const isIdiom = value === 100 && !/^\s*(of|uptime|satisf|success|accura|pass)/i.test(after);
      return isIdiom || !hasWords(line) || CONTROL.test(`${before.slice(-16)} ${firstWords(after, 1)}`)
        ? undefined
        : 'statistic';
    }
    case 'times':
      return COMPARATIVE.test(after) || (standsAlone && value > 4) ? 'statistic' : undefined;
    case 'ratio': {
      const isRating = /^\d[.,]\d.*\b(5|10)$/.test(text) || RATING.test(line);
      const isShare =
        /out of|in/.test(text) &&
        !LIMIT.test(before) &&
        /^ (of |people|\w+ (\w+ )?\w+)/.test(after) &&
        /^ (of|people|(\w+ )?\w+s)\b/.test(after);
      return isRating || isShare ? 'statistic' : undefined;
    }
    case 'plain':
      // A price's sign is often set apart from it, and a page's text gives a repeated line only once.
      if (PER_PERIOD.test(after) && /(?:^|\b(?:at|from|just|only) )$/i.test(before)) return 'price';
      if (DURATION.test(after) && PROMISE.test(`${before.slice(-20)} ${firstWords(after, 5)}`)) return 'promise';
      return isBoast(figure, standsAlone) ? 'statistic' : undefined;
  }
}

/** Each line, with the label of a figure that is set on a line of its own: the one below it, or else the one above. */
export const labelled = (lines: readonly string[]): string[] =>
  lines.map((line, index) => {
    const [above = '', below = ''] = [lines[index - 1], lines[index + 1]];
    // A run of bare figures is a scale or a column, and nothing beside it labels any of them.
    if (!isBareFigure(line) || isBareFigure(above) || isBareFigure(below)) return line;
    const label = [below, above].find((text) => (hasWords(text) || PER_PERIOD.test(text)) && text.length <= 80);
    return label ? `${line} ${label}` : line;
  });

/** Lines whose figures are not the page's own: code, the choices of a form, and the days of a calendar. */
function asidesIn(lines: readonly string[]): boolean[] {
  const hasCalendar = lines.some((line) => CALENDAR.test(line));
  let isChoice = false;
  return lines.map((line) => {
    const isAmount = /^(?:under|over|up to|less than|more than)?\W*\p{Sc}?\d[^\p{L}]*(?:k\b\P{L}*){0,2}$/iu.test(line);
    isChoice = ASKS_AMOUNT.test(line) || (isChoice && (isAmount || /^(?:select|choose|please)\b/i.test(line)));
    return isChoice || CODE_LINE.test(line) || (hasCalendar && /^(?:[12]?\d|3[01])$/.test(line));
  });
}

/** The lines of each demonstration: from its heading, through labels and figures, until the page speaks or sells again. */
function demonstrationsIn(lines: readonly string[], withLabels: readonly string[]): boolean[] {
  let left = 0;
  return withLabels.map((line, index) => {
    if (SELLS.test(line) || OWN_PRICES.test(lines[index] ?? '') || line.split(' ').length > MAX_LABEL_WORDS) left = 0;
    else if (SAMPLE_HEADING.test(line)) left = SAMPLE_LINES;
    return left-- > 0;
  });
}

/** Certificates, prizes and crowds. */
function wordedClaimsIn(line: string): Pick<Claim, 'kind' | 'text'>[] {
  const certificates = [...line.matchAll(CERTIFICATE)].filter(({ index }) => !DENIAL.test(line.slice(0, index)));
  const honours = [...certificates, ...ACCOLADES.map(({ said }) => said.exec(line))];
  return [
    ...honours.flatMap((match) => (match ? { kind: 'promise' as const, text: match[0] } : [])),
    ...(line.match(CROWD) ?? []).map((text) => ({ kind: 'statistic' as const, text })),
  ];
}

/** The claims in a page's text, each once. */
export function findClaims(text: string): Claim[] {
  const lines = linesOf(text);
  const asides = asidesIn(lines);
  const withLabels = labelled(lines);
  const demonstrations = demonstrationsIn(lines, withLabels);
  const figures = withLabels.flatMap((line, index) => {
    if (asides[index]) return [];
    const isSample = lines.slice(Math.max(0, index - 1), index + 1).some((near) => SAMPLE.test(near));
    const isOnSample = demonstrations[index] === true;
    return [
      ...figuresIn(line).flatMap((figure, place): Claim[] => {
        const kind = kindOf(figure, line, place === 0 && line !== lines[index]);
        return kind
          ? [{ kind, text: figure.text.trim(), line, figure, isSample: isSample || (isOnSample && kind === 'price') }]
          : [];
      }),
      ...wordedClaimsIn(line).map((claim) => ({ ...claim, line, isSample })),
    ];
  });
  const all = [...figures, ...findCustomers(lines), ...findTestimonials(lines)];
  const keyOf = ({ kind, text, isSample }: Claim) => `${kind} ${text.toLowerCase()} ${isSample}`;
  return [...new Map(all.toReversed().map((claim) => [keyOf(claim), claim])).values()].reverse();
}
