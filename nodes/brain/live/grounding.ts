// Holds a model's reading to the pitch. A value stands only if its quotation is there; the rules' reading has no say.
import { z } from 'zod';
import { adjust, type Extracted } from '../components.ts';
import { isNoAnswer } from '../extract/sections.ts';
import { MAX_NAMES } from '../extract/stakeholders.ts';
import { isFunctionWord } from '../language/lexicon.ts';
import { MAX_NAME_WORDS } from '../language/parties.ts';
import { countWords, wordsOf } from '../language/text.ts';
import { Fact, ROLES, type Stakeholders } from '../state.ts';

/** The quotation comes first, so that the value can follow from it. */
export const Quoted = z.strictObject({ quote: z.string(), value: z.string(), basis: Fact.shape.basis });
export type Quoted = z.infer<typeof Quoted>;

const TEXT_FIELDS = [
  'productName',
  'productCategory',
  'capability',
  'productDescriptionCandidate',
  'problem',
  'currentAlternative',
  'differentiator',
  'rawVisionCandidate',
  'strategicBet',
] as const;

const WORD = /[\p{L}\p{N}]+/gu;

/** Where the words of a quotation stand, in order and unbroken. Letter case, spacing and punctuation may differ. */
export function locate(quote: string, input: string): { start: number; end: number } | undefined {
  const tokens = [...input.matchAll(WORD)];
  const spaced = ` ${tokens.map(([word]) => word.toLowerCase()).join(' ')} `;
  const wanted = quote.toLowerCase().match(WORD) ?? [];
  const at = wanted.length > 0 ? spaced.indexOf(` ${wanted.join(' ')} `) : -1;
  const from = spaced.slice(0, at).split(' ').length - 1;
  const [first, last] = [tokens[from], tokens[from + wanted.length - 1]];
  return at !== -1 && first && last ? { start: first.index, end: last.index + last[0].length } : undefined;
}

/** Three letters join a singular with its plural, and a word with most slips in typing it. */
const stemsOf = (text: string): string[] =>
  wordsOf(text.replaceAll('-', ' '))
    .filter((word) => !isFunctionWord(word))
    .map((word) => word.slice(0, 3));

/** Takes out each value that the pitch does not bear out. A value that is itself in the pitch needs no other quotation. */
export function ground(item: Extracted, quotes: readonly Quoted[]): Extracted {
  const { input } = item;
  const facts: Fact[] = [];
  const holds = (field: string) => (value: string) => {
    const cited = quotes.filter((each) => each.value === value);
    const [fact] = [...cited, { quote: value, value, basis: cited[0]?.basis ?? 'stated' } as const].flatMap(
      ({ quote, basis }) => {
        const span = isNoAnswer(value) ? undefined : locate(quote, input);
        return span ? [{ field, value, basis, ...span }] : [];
      },
    );
    if (fact) facts.push(fact);
    return !!fact;
  };
  const said = new Set(stemsOf(input));
  const isName = (name: string) => countWords(name) <= MAX_NAME_WORDS && stemsOf(name).some((stem) => said.has(stem));
  const named = Object.fromEntries(
    ROLES.map((role) => [
      role,
      item.strategy.stakeholders[role]
        .filter(isName)
        .slice(0, MAX_NAMES)
        .filter(holds(`stakeholders.${role}`)),
    ]),
  ) as Stakeholders;

  const reason = 'No quotation from the pitch supports it.';
  let next = adjust(
    item,
    'stakeholders',
    named,
    `A role holds at most ${MAX_NAMES} short names, each quoted from the pitch.`,
  );
  for (const field of TEXT_FIELDS) {
    const value = next.strategy[field];
    if (value !== null && !holds(field)(value)) next = adjust(next, field, null, reason);
  }
  return { ...adjust(next, 'evidence', next.strategy.evidence.filter(holds('evidence')), reason), facts };
}
