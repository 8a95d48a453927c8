import { type Figure, figuresIn } from './figures.ts';
import { findCustomers, findTestimonials } from './people.ts';
import {
  BOAST,
  CERTIFICATE,
  COMPARATIVE,
  CONTROL,
  DURATION,
  LIMIT,
  MEASURE,
  PROMISE,
  PROOF,
  RATING,
  SAMPLE,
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

const hasWords = (line = '') => /\p{L}{3}/u.test(line);
const isBareFigure = (line = '') => /\d/.test(line) && line.length <= 16 && !hasWords(line.replace(/[mb]illion/, ''));

/** A page's lines, with signs joined to their digits. Page text repeats each inline piece, such as "$12" of "$12.50". */
export function linesOf(text: string): string[] {
  let earlier = '';
  return text
    .replace(/^(\p{Sc})\n(?=\d)/gmu, '$1')
    .replace(/(?<=\d)\n(?=([%+€]|[.,]\d\d)$)/gm, '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => {
      const at = earlier.indexOf(line);
      if (!line || (at >= 0 && !/\d/.test(earlier.charAt(at + line.length) + earlier.charAt(at - 1)))) return false;
      earlier += `\n${line}`;
      return true;
    });
}

const firstWords = (text: string, count: number) =>
  (text.split(/[.,;:!?(]/)[0] ?? '').trim().split(/\s+/).slice(0, count).join(' ');

function isBoast({ values: [value = 0], text, before, after, isRough }: Figure, standsAlone: boolean): boolean {
  if (/^\s?ms\b/.test(after)) return true;
  if (value <= 5 && RATING.test(before.slice(-20) + after.slice(0, 20)))
    return /[.,]/.test(text) || /rated $/i.test(before);
  if (DURATION.test(after)) {
    return (
      /\b(sav(e|es|ed|ing)( \w+){0,3}|in (under|less than)) $/i.test(before) ||
      /^\W*\w+ (of |in )?(experience|business|saved)/i.test(after)
    );
  }
  const isYear = /^(1[6-9]|20)\d\d$/.test(text) && !BOAST.test(before);
  if (/\b(trusted|used|loved|chosen) by $/i.test(before)) return !isYear;
  if (isYear || /^0\d/.test(text) || value < 10 || LIMIT.test(before) || MEASURE.test(after)) return false;
  if (!(isRough ? /^ \S/ : /^ \p{L}/u).test(after)) return false;
  const label = firstWords(after, 3);
  if (PROOF.test(label)) return true;
  const isCounted = /\b\p{L}{2,}[^s\W]s\b/iu.test(label);
  const isLarge = isRough || /\d[,. ]\d{3}/.test(text) || BOAST.test(before) || standsAlone;
  return isCounted && (/s \w+(ed|old|ilt|ade|ent)\b/i.test(label) || (isLarge && value >= 50));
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
      if (DURATION.test(after) && PROMISE.test(`${before.slice(-20)} ${firstWords(after, 5)}`)) return 'promise';
      return isBoast(figure, standsAlone) ? 'statistic' : undefined;
  }
}

/** Each line, with the label that follows a figure which is set on a line of its own. */
export const labelled = (lines: readonly string[]): string[] =>
  lines.map((line, index) => {
    const next = lines[index + 1] ?? '';
    // A run of bare figures is a scale or a column, and what follows it labels none of them.
    const takesLabel = isBareFigure(line) && !isBareFigure(lines[index - 1]) && hasWords(next) && next.length <= 80;
    return takesLabel ? `${line} ${next}` : line;
  });

/** The claims in a page's text, each once. */
export function findClaims(text: string): Claim[] {
  const lines = linesOf(text);
  const figures = labelled(lines).flatMap((line, index) => {
    const isSample = lines.slice(Math.max(0, index - 1), index + 1).some((near) => SAMPLE.test(near));
    return [
      ...figuresIn(line).flatMap((figure, place): Claim[] => {
        const kind = kindOf(figure, line, place === 0 && line !== lines[index]);
        return kind ? [{ kind, text: figure.text.trim(), line, figure, isSample }] : [];
      }),
      ...(line.match(CERTIFICATE) ?? []).map((name): Claim => ({ kind: 'promise', text: name, line, isSample })),
    ];
  });
  const all = [...figures, ...findCustomers(lines), ...findTestimonials(lines)];
  const keyOf = ({ kind, text, isSample }: Claim) => `${kind} ${text.toLowerCase()} ${isSample}`;
  return [...new Map(all.toReversed().map((claim) => [keyOf(claim), claim])).values()].reverse();
}
