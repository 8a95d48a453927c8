// The specifics that condensing tends to lose. The comparison is by words, so it also warns of some paraphrases.
import pluralize from 'pluralize';
import { clip } from '../../runtime/text.ts';

export interface Dropped {
  kind: 'example' | 'number' | 'constraint';
  text: string;
  /** In the source. */
  line: number;
}

const FENCE = /^[ \t]*(```|~~~).*\n([\s\S]*?)^[ \t]*\1/gm;
const LITERAL = /`([^`\n]+)`|"([^"\n]+)"|“([^”\n]+)”/g;
/** What follows one of these, to the end of the sentence, is a run of examples. */
const EXAMPLES = /\b(?:such as|for example|for instance|e\.g\.|including)[,:]? +(.+?)(?=[.;)](?:\s|$)|$)/gim;
const LIST_ITEM = /^[ \t]*(?:[-*+]|\d+[.)]) +(.+(?:\n[ \t]+(?![-*+] |\d+[.)] )\S.*)*)/gm;
const TABLE_ROW = /^[ \t]*\|(.*\w.*)\|[ \t]*$(?!\n[ \t]*\|[ :|-]+$)/gm;
/** The numbers of headings and list items only put them in order. */
const ORDINAL = /^[ \t]*(?:#+ +\d+(?:\.\d+)*[.)]?|\d+[.)]) /gm;

/** "One" is left out, since it is mostly a pronoun. */
const NUMBER_WORDS = 'two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMBER = new RegExp(`(?<![\\p{L}\\d#.])\\d+(?:,\\d{3})*(?:\\.\\d+)?|\\b(?:${NUMBER_WORDS.join('|')})\\b`, 'giu');

const FILLER = new Set(
  `a an the and or but of to in on at by for with from as is are be it its this that these those each every all any
  must should can may will you your they their so when if has have always make sure use other`.split(/\s+/),
);

/** The share of a constraint's words that one passage of the draft must hold for it to count as kept. */
const KEPT_SHARE = 0.6;

const wordsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map((word) => pluralize.singular(word).replace(/(?<=.{3})(ing|ed|ly|e)$/, ''));

const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();

const blank = (part: string): string => part.replace(/[^\n]/g, ' ');

function numberOf(written: string): number {
  const named = NUMBER_WORDS.indexOf(written.toLowerCase());
  return named === -1 ? Number(written.replaceAll(',', '')) : named + 2;
}

/** The examples, numbers and listed constraints of `source` that `draft` lacks, in the source's order. */
export function droppedFrom(source: string, draft: string): Dropped[] {
  const prose = source.replace(FENCE, blank);
  const flat = squeezed(draft);
  const passages = draft.split(/\n\s*\n|\n(?=\s*(?:[-*+|]|\d+[.)]) )/).map((passage) => new Set(wordsOf(passage)));
  const numbers = new Set(draft.replace(ORDINAL, '').match(NUMBER)?.map(numberOf));
  const isQuoted = (text: string) => flat.includes(squeezed(text).replace(/[.,]$/, ''));
  const isSaid = (text: string) => {
    const words = [...new Set(wordsOf(text))];
    return passages.some((passage) => words.filter((word) => passage.has(word)).length >= words.length * KEPT_SHARE);
  };

  const found = new Map<string, Dropped>();
  const note = (kind: Dropped['kind'], text: string, index: number) => {
    const line = source.slice(0, index).split('\n').length;
    const shown = clip(text.replace(/\s+/g, ' ').trim(), 100);
    if (!found.has(kind + shown)) found.set(kind + shown, { kind, text: shown, line });
  };
  for (const { 2: code = '', index } of source.matchAll(FENCE)) {
    if (!isQuoted(code)) note('example', code, index);
  }
  for (const match of prose.matchAll(LITERAL)) {
    const text = match[1] ?? match[2] ?? match[3] ?? '';
    if (!isQuoted(text)) note('example', text, match.index);
  }
  for (const { 1: run = '', index } of prose.replace(LITERAL, blank).matchAll(EXAMPLES)) {
    for (const text of run.split(/,|\b(?:and|or)\b/)) if (!isSaid(text)) note('example', text, index);
  }
  for (const { 0: text, index } of prose.replace(ORDINAL, blank).matchAll(NUMBER)) {
    if (!numbers.has(numberOf(text))) note('number', text, index);
  }
  for (const { 1: text = '', index } of [...prose.matchAll(LIST_ITEM), ...prose.matchAll(TABLE_ROW)]) {
    if (!isSaid(text)) note('constraint', text, index);
  }
  return [...found.values()].sort((a, b) => a.line - b.line);
}
