import type { Claim } from './find.ts';
import { CUSTOMER_CUE, FIRST_PERSON, FURNITURE, JOB, PRAISE_CUE } from './words.ts';

const CAPITALISED = String.raw`\p{Lu}[\p{L}\d'’&-]*`;
const NAME = `${CAPITALISED}(?:\\.? (?:& |of |van |de |von )?${CAPITALISED}){0,3}`;
const ONLY_A_NAME = new RegExp(`^${NAME}$`, 'u');
/** A name that is an item of a list. "Bristol" in "by Bristol families" or "across Bristol" is none. */
const LISTED_NAME = new RegExp(
  `(?<=^\\W*|[,·•|] |\\b(?:and|at|like|including|include) )${NAME}(?= ?[,.;·•|]| and | to | use | rely | trust |$)`,
  'gu',
);
const SIGNATURE = new RegExp(
  `^(?<dash>[—–―~-]+ ?)?(?<name>${NAME}\\.?)(?<role>(?:,| [·•|/—–(-]| from| of| at).{2,60})?$`,
  'u',
);
const QUOTATION = /(?:^|[\s:])(?:[“"«„]([^“”"«»]{10,})[”"»“]|[‘'](.{20,})[’'](?=\s*(?:$|[—–-])))/u;
const MAX_NAMES = 12;

const isName = (text: string) => ONLY_A_NAME.test(text) && !FURNITURE.test(text);
const countWords = (text: string) => text.split(/\s+/).length;

/** The names that follow a heading such as "Trusted by", one to a line. */
function namesBelow(lines: readonly string[]): string[] {
  const end = lines.findIndex((line) => !isName(line));
  const names = lines.slice(0, end === -1 ? undefined : end);
  // A last one that has a paragraph under it is the next section's heading.
  if (/^\p{L}.{30,}\.$/u.test(lines[names.length] ?? '')) names.pop();
  return names.length >= 2 ? names : [];
}

export function findCustomers(lines: readonly string[]): Claim[] {
  const listedIn = (text: string) => (text.match(LISTED_NAME) ?? []).filter(isName);
  const named = lines.flatMap((line, index) => {
    const cue = CUSTOMER_CUE.exec(line);
    if (!cue) return [];
    // Where every word has a capital, a capital says nothing.
    const own =
      /\b\p{Ll}/u.test(cue[0]) || /, .* and /.test(line) ? listedIn(line.slice(cue.index + cue[0].length)) : [];
    if (own.length > 0 || countWords(line) > 10 || line.endsWith('.')) return own.map((text) => ({ text, line }));
    const below = lines.slice(index + 1, index + 1 + MAX_NAMES);
    const inOneLine = /[,·•|]/.test(below[0] ?? '') ? listedIn(below[0] ?? '') : [];
    return (inOneLine.length >= 3 ? inOneLine : namesBelow(below)).map((text) => ({ text, line }));
  });
  const logos = lines.some((line) => CUSTOMER_CUE.test(line))
    ? lines.flatMap((line) =>
        / logo$/i.test(line) && isName(line.slice(0, -5)) ? { text: line.slice(0, -5), line } : [],
      )
    : [];
  return [...named, ...logos].map((claim) => ({ kind: 'customer', ...claim }));
}

/** Who signs, and whether the line is unmistakably a signature. An avatar's initials may come first. */
function signatureIn(
  following: readonly string[],
  isExpected = false,
): { speaker: string; isSure: boolean } | undefined {
  const [line = '', next = ''] = following.filter((text) => /\p{L}/u.test(text) && !/^\p{Lu}{1,2}$/u.test(text));
  const { dash, name = '', role } = SIGNATURE.exec(line)?.groups ?? {};
  if (!name || FURNITURE.test(name))
    return /^[—–―] ?\p{L}.{2,50}$/u.test(line) ? { speaker: '', isSure: true } : undefined;
  const hasJob = JOB.test(role ?? (countWords(next) <= 7 ? next : ''));
  const isSure = Boolean(dash) || (hasJob && (name.includes(' ') || Boolean(role)));
  return isSure || isExpected || role || name.includes(' ') ? { speaker: name, isSure } : undefined;
}

export function findTestimonials(lines: readonly string[]): Claim[] {
  return lines.flatMap((line, index): Claim[] => {
    const below = lines.slice(index + 1, index + 4);
    const isUnderPraise = lines.slice(Math.max(0, index - 4), index).some((above) => PRAISE_CUE.test(above));
    const quotation = QUOTATION.exec(line);
    if (quotation) {
      const text = quotation[1] ?? quotation[2] ?? '';
      const rest = line.slice(quotation.index + quotation[0].length).trim();
      const isWholeLine = quotation.index < 8 && !rest;
      const said = rest.replace(/^,? ?(says|said|writes) /, '— ').replace(/\.$/, '');
      const signed = signatureIn(
        isWholeLine ? below : [said],
        isWholeLine && FIRST_PERSON.test(text) && !text.endsWith('?'),
      );
      const counts = (signed || (isWholeLine && isUnderPraise)) && (countWords(text) >= 4 || /[.!]$/.test(text));
      return counts ? [{ kind: 'testimonial', text, line, speaker: signed?.speaker }] : [];
    }
    // A stylesheet often draws the quotation marks, and then the text has none.
    const signed = countWords(line) >= 6 && /[.!]$/.test(line) ? signatureIn(below) : undefined;
    const speaks = isUnderPraise || FIRST_PERSON.test(line) || /^[—–―]/.test(below[0] ?? '');
    return signed?.speaker && (signed.isSure || (isUnderPraise && /\p{Lu}\.$/u.test(signed.speaker))) && speaks
      ? [{ kind: 'testimonial', text: line, line, speaker: signed.speaker, isUnquoted: true }]
      : [];
  });
}
