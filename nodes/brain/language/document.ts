import { LABELS, type Label } from '../words/labels.ts';
import { lazy } from '../words/list.ts';
import { type Clause, clausesOf } from './clauses.ts';
import { remembered } from './memory.ts';
import { retag } from './retag.ts';
import { tidied } from './speech.ts';
import { splitSentences, type Token, tag, tokenise, wordsOf } from './tokens.ts';

export type Sentence = {
  tokens: Token[];
  words: string;
  clauses: Clause[];
  /** The heading it stands under, and which use of a heading that is. A later one corrects an earlier one. */
  label: Label | undefined;
  section: number;
};

export type Document = { text: string; sentences: Sentence[] };

const BULLET = /^\s*(?:[-*•–>#]+|\d{1,2}[.)])\s+/;
/** A line at least this long that ends in mid-sentence was wrapped by an editor. */
const WRAPPED_LINE = 50;
/** Longer runs without a full stop are read in pieces, which keeps the work linear. */
const MAX_SENTENCE_TOKENS = 150;

const labelPatterns = lazy(() =>
  Object.entries(LABELS).map(([label, pattern]) => [label as Label, new RegExp(`^${pattern}$`)] as const),
);

/** A heading at the start of the tokens, and how many tokens it takes. */
function headingOf(tokens: Token[]): { label: Label; length: number } | undefined {
  const mark = tokens.slice(0, 7).findIndex(({ word }) => /^[:=–—-]$/.test(word));
  const name = wordsOf(mark === -1 ? tokens.slice(0, 7) : tokens.slice(0, mark));
  const label = labelPatterns().find(([, pattern]) => pattern.test(name))?.[0];
  return label && { label, length: mark === -1 ? tokens.length : mark + 1 };
}

const isShort = (line: string): boolean => line.length < WRAPPED_LINE && line.trim() !== '';

/** Lines as their writer meant them: a list item or heading stands alone, a wrapped line continues. */
function passages(text: string): { text: string; offset: number; afterGap: boolean }[] {
  const found: ReturnType<typeof passages> = [];
  let offset = 0;
  let previous = '';
  const lines = text.split('\n');
  // With no full stop and a line that was ended early, these are notes, and each line break is meant.
  const isNotes = !/\.(?:\s|$)/.test(text) && lines.slice(0, -1).filter(isShort).length > 1;
  for (const line of lines) {
    const last = found.at(-1);
    const startsItem = BULLET.test(line) || /^[\p{L} *]{2,25}:/u.test(line);
    const wrapped =
      (previous.length >= WRAPPED_LINE && !isNotes) ||
      (/^\s*\p{Ll}/u.test(line) && /(?:,|\b(?:the|a|an|and|of|to|for))\s*$/.test(previous));
    const plain = line.replace(BULLET, (bullet) => ' '.repeat(bullet.length)).replace(/[*_`]/g, ' ');
    if (last && line.trim() && previous.trim() && wrapped && !startsItem) last.text += ` ${plain}`;
    else if (line.trim()) found.push({ text: plain, offset, afterGap: !previous.trim() });
    offset += line.length + 1;
    previous = line;
  }
  return found;
}

function analyse(tokens: Token[]): Token[] {
  // Shouting and title case would make every word a name.
  const words = tokens.filter(({ word }) => /^[a-z]{4,}/.test(word));
  if (words.length >= 4 && words.every(({ text }) => /^[A-Z]/.test(text))) {
    for (const token of tokens) token.text = token.word;
  }
  // A pair of dashes sets off an aside, as brackets do.
  const [open, close, third] = tokens.filter(({ word }) => /^(?:[–—]|--)$/.test(word));
  if (open && close && !third) {
    Object.assign(open, { text: '(', word: '(' });
    Object.assign(close, { text: ')', word: ')' });
  }
  tag(tokens);
  retag(tokens);
  return tokens;
}

export function parse(text: string): Document {
  const sentences: Sentence[] = [];
  let label: Label | undefined;
  let section = 0;
  let standsOver = false;
  let isFresh = false;
  for (const passage of passages(text)) {
    // A heading on its own line covers the block below it; one that opens a line covers that line, and any other
    // its own sentence.
    if (!standsOver || (passage.afterGap && !isFresh)) label = undefined;
    for (const [place, whole] of splitSentences(tokenise(passage.text, passage.offset)).entries()) {
      const heading = headingOf(whole);
      const body = tidied(whole.slice(heading?.length ?? 0));
      isFresh = body.length === 0;
      if (heading) [label, section, standsOver] = [heading.label, section + 1, isFresh];
      for (let from = 0; from < body.length; from += MAX_SENTENCE_TOKENS) {
        const tokens = analyse(body.slice(from, from + MAX_SENTENCE_TOKENS));
        sentences.push({ tokens, words: wordsOf(tokens), clauses: clausesOf(tokens), label, section });
      }
      if (heading && place > 0 && !isFresh) label = undefined;
    }
  }
  return { text, sentences };
}

/** Reads a short phrase. `lead` gives the tagger the context that the phrase was cut from, and is left out. */
export function parsePhrase(text: string, lead?: 'we' | 'it'): readonly Token[] {
  return lead ? firstSentence(`${lead} ${text}`).slice(1) : firstSentence(text);
}

const firstSentence = remembered(1000, (text): readonly Token[] =>
  analyse(splitSentences(tokenise(text))[0]?.slice(0, MAX_SENTENCE_TOKENS) ?? []),
);
