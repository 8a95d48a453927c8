import { inDigits } from './figures.ts';

const DAYS: Record<string, number> = { day: 1, week: 7, fortnight: 14, month: 30, year: 365 };
const SHARES: Record<string, number> = { half: 2, halve: 2, third: 3, quarter: 4, fifth: 5, tenth: 10 };

const inOtherUnits = (count: number, unit: string): string[] => [
  `${count} ${unit}s`,
  `${count * (DAYS[unit] ?? 1)} days`,
  ...(unit === 'year' ? [`${count * 12} months`] : []),
  ...(unit === 'day' ? [`${count * 24} hours`, `${count / 7} weeks`, `${count / 30} months`] : []),
  ...(unit === 'month' ? [`${count / 12} years`] : []),
];

/** Phrases that give a number without its digits, and what else each could have said. */
const RESTATEMENTS: [RegExp, (...groups: string[]) => string[]][] = [
  [
    /\b(\d+|an?|first)[ -](day|week|fortnight|month|year)s?\b/gi,
    (count = '', unit = '') => inOtherUnits(Number(count) || 1, unit.toLowerCase()),
  ],
  [
    /\b(?:(\d)[ -]|an? )?(half|halve|third|quarter|fifth|tenth)[sd]?\b(?![ -](?:an? )?(?:hour|day|term|past|party|floor))/gi,
    (count = '1', part = '') => [`${Math.round((Number(count) * 100) / (SHARES[part.toLowerCase()] ?? 1))}%`],
  ],
  [/\b(?:doubl(?:e[sd]|ing)|twice|double the)\b/gi, () => ['2x', '100%']],
  [/\btripl(?:e[sd]|ing)\b/gi, () => ['3x', '200%']],
  // Both ends of "£12-18" are prices.
  [/(\p{Sc})([\d.,]+) ?(?:[–-]|to|or) ?(\d[\d.,]*)/gu, (sign, _low, high) => [`${sign}${high}`]],
  [/(\d[\d.,]*) ?(?:[–-]|to) ?[\d.,]+ ?(%|\p{Sc})/gu, (low, sign) => [`${low}${sign}`]],
  [
    /\b(?:since|founded|established|est|opened|started|began)\b\D{1,30}((?:18|19|20)\d\d)\b/gi,
    (year) => [0, 1].map((less) => `${new Date().getFullYear() - Number(year) - less} years`),
  ],
];

/** A line in the other forms that a page could fairly give its numbers. */
export function restated(text: string): string[] {
  const line = inDigits(text);
  return RESTATEMENTS.flatMap(([pattern, others]) =>
    [...line.matchAll(pattern)].flatMap((match) => {
      const [start, end] = [match.index, match.index + match[0].length];
      const [before, after] = [line.slice(Math.max(0, start - 60), start), line.slice(end, end + 80)];
      return others(...match.slice(1)).map((other) => before + other + after);
    }),
  );
}
