import type { Claim } from './find.ts';
import { CUSTOMER_CUE, FIRST_PERSON, FURNITURE, JOB, LOOSE_CUE, PRAISE, PRAISE_CUE, PROOF, REPORTED } from './words.ts';

const CAPITALISED = String.raw`\p{Lu}[\p{L}\d'’&-]*`;
const NAME = `${CAPITALISED}(?:\\.? (?:& |of |van |de |von )?${CAPITALISED}){0,3}`;
const ONLY_A_NAME = new RegExp(`^${NAME}$`, 'u');
/** A name that is an item of a list. "Bristol" in "by Bristol families" or "across Bristol" is none. */
const LISTED_NAME = new RegExp(
  `(?<=^\\W*|[,·•|] |\\b(?:and|at|like|including|include) )${NAME}(?= ?[,.;·•|]| and | to | on | use | rely | trust |$)`,
  'gu',
);
const SIGNATURE = new RegExp(
  `^(?<dash>[—–―~-]+ ?)?(?<name>${NAME}\\.?)(?<role>(?:,| [·•|/—–(-]| from| of| at).{2,60})?$`,
  'u',
);
const QUOTATION = /(?:^|[\s:])(?:[“"«„]([^“”"«»]{10,})[”"»“]|[‘'](.{20,})[’'](?=\s*(?:$|[—–-])))/u;
const HANDLE = /^@\w+/;
const MAX_NAMES = 12;

const isName = (text: string) => ONLY_A_NAME.test(text) && !FURNITURE.test(text);
const countWords = (text: string) => text.split(/\s+/).length;

/** The names that follow a heading such as "Trusted by", one to a line. */
function namesBelow(lines: readonly string[]): string[] {
  const end = lines.findIndex((line) => !isName(line));
  const names = lines.slice(0, end === -1 ? undefined : end);
  // A last one that has a paragraph under it is the next section's heading.
  if (/^\p{L}.{30,}\.$/u.test(lines[names.length] ?? '')) names.pop();
  // "Dentists" and "Online Booking" are kinds of thing.
  const kinds = names.filter((name) => /^\S+[^s]s$|ing\b/.test(name));
  return names.length >= 2 && kinds.length * 2 <= names.length ? names : [];
}

export function findCustomers(lines: readonly string[]): Claim[] {
  const listedIn = (text: string) => (text.match(LISTED_NAME) ?? []).filter(isName);
  const named = lines.flatMap((line, index) => {
    const cue = CUSTOMER_CUE.exec(line);
    if (!cue) return [];
    // Where every word has a capital, a capital says nothing.
    const own =
      /\b\p{Ll}/u.test(cue[0]) || /, .* and /.test(line) ? listedIn(line.slice(cue.index + cue[0].length)) : [];
    const isHeading = countWords(line) <= 10 && !line.endsWith('.') && (!LOOSE_CUE.test(line) || PROOF.test(line));
    if (own.length > 0 || !isHeading) return own.map((text) => ({ text, line }));
    // One sentence may stand between the heading and its names.
    const first = index + (/ \p{Ll}+ .*\.$/u.test(lines[index + 1] ?? '') ? 2 : 1);
    const below = lines.slice(first, first + MAX_NAMES);
    const inOneLine = /[,·•|]/.test(below[0] ?? '') ? listedIn(below[0] ?? '') : [];
    // Names set side by side come as one line, and with capitals nothing says where each ends.
    const isRow = /^\p{Lu}{3,}(?: \p{Lu}{3,}){3,}$/u.test(below[0] ?? '') && !FURNITURE.test(below[0] ?? '');
    if (isRow) inOneLine.push(...(below[0] ?? '').split(' '));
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
  if (!name || (FURNITURE.test(name) && !(dash && /^(?!The |Our )\S+ \S+$/.test(name))))
    return /^[—–―] ?\p{L}.{2,50}$/u.test(line) ? { speaker: '', isSure: true } : undefined;
  const hasJob = JOB.test(
    role ?? (countWords(next) <= 7 && !/^(?:for|to|with|every|each|an?)\b/i.test(next) ? next : ''),
  );
  const isFullName = name.includes(' ');
  // "Carla Mendes Office Manager" is a name and a job, set side by side.
  if (countWords(name) >= 3 && JOB.test(name)) return { speaker: name.split(' ', 2).join(' '), isSure: true };
  const isSure =
    Boolean(dash) ||
    (isExpected && isFullName && countWords(next) === 1) ||
    (hasJob && (isFullName || Boolean(role))) ||
    (isFullName && (/^, (?:\p{Lu}|\p{L}+$)/u.test(role ?? '') || HANDLE.test(next) || /\p{Lu}\.$/u.test(name)));
  return isSure || isExpected || /^\W+\p{Lu}/u.test(role ?? '') ? { speaker: name, isSure } : undefined;
}

/** A card may name its speaker first, with a job or a handle on the next line. */
function signatureAbove(lines: readonly string[], index: number) {
  const signed = index >= 2 ? signatureIn(lines.slice(index - 2, index)) : undefined;
  const label = lines[index - 1] ?? '';
  return signed?.isSure && signed.speaker && (JOB.test(label) || HANDLE.test(label)) ? signed : undefined;
}

export function findTestimonials(lines: readonly string[]): Claim[] {
  return lines.flatMap((line, index): Claim[] => {
    const below = lines.slice(index + 1, index + 4);
    const isUnderPraise = lines.slice(Math.max(0, index - 4), index).some((above) => PRAISE_CUE.test(above));
    const speaks = (text: string) => isUnderPraise || FIRST_PERSON.test(text) || PRAISE.test(text);
    const quotation = QUOTATION.exec(line);
    if (quotation) {
      const text = quotation[1] ?? quotation[2] ?? '';
      const rest = line.slice(quotation.index + quotation[0].length).trim();
      const isWholeLine = quotation.index < 8 && !rest;
      const said = rest.replace(/^,? ?(says|said|writes) /, '— ').replace(/\.$/, '');
      // Above a bare name, words to "you" are more likely a message of the product's.
      const hasFullName = below.slice(0, 2).some((next) => isName(next) && next.includes(' '));
      // Questions, and a list of things to say, are the visitor's words.
      if (!isUnderPraise && (text.endsWith('?') || /\?[”"]$/.test(lines[index - 1] ?? ''))) return [];
      const signed = isWholeLine
        ? (signatureIn(below, speaks(text) || (hasFullName && !/\byour?\b/i.test(text))) ??
          signatureAbove(lines, index))
        : signatureIn([said], isUnderPraise);
      const isReported = REPORTED.test(line.slice(0, quotation.index + 1));
      const counts =
        (signed || isReported || (isWholeLine && isUnderPraise)) && (countWords(text) >= 4 || /[.!]$/.test(text));
      return counts ? [{ kind: 'testimonial', text, line, speaker: signed?.speaker }] : [];
    }
    // A stylesheet often draws the quotation marks, and then the text has none.
    if (countWords(line) < 6 || PRAISE_CUE.test(line) || CUSTOMER_CUE.test(line)) return [];
    const isSentence = /[.!]$/.test(line) || HANDLE.test(lines[index - 1] ?? '');
    // With no full stop it may be a heading, so the job must stand in the signature itself.
    const signed = isSentence
      ? (signatureIn(below, isUnderPraise) ?? signatureAbove(lines, index))
      : signatureIn(FIRST_PERSON.test(line) && JOB.test(below[0] ?? '') ? below.slice(0, 1) : []);
    return signed?.speaker && signed.isSure && (speaks(line) || /^[—–―]/.test(below[0] ?? ''))
      ? [{ kind: 'testimonial', text: line, line, speaker: signed.speaker, isUnquoted: true }]
      : [];
  });
}
