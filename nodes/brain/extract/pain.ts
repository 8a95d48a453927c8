import { type Clause, subjectPhrase } from '../language/clauses.ts';
import { singular, verbForm } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { remembered } from '../language/memory.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import type { WordList } from '../words/list.ts';
import { LETS_DOWN, PAIN, PAIN_PHRASES, STRAIN } from '../words/pain.ts';
import { INCUMBENT } from '../words/people.ts';

export const listed = (list: WordList, token: Pick<Token, 'word' | 'verb'>): boolean =>
  list.has(token.word) || list.has(token.verb?.base) || list.has(singular(token.word));

const painOfWord = remembered(20_000, (word) => {
  const token = { word, verb: verbForm(word) };
  return listed(PAIN, token) ? 2 : listed(STRAIN, token) ? 0.8 : 0;
});

/** How strongly the words report that something is wrong. One clear sign gives 2. */
export function painOf(tokens: readonly Token[]): number {
  const fromWords = tokens.reduce((sum, token) => {
    if (token.tag === 'PROPN' && token !== tokens[0]) return sum;
    return sum + painOfWord(token.word);
  }, 0);
  return Math.min(6, fromWords + 2 * (wordsOf(tokens).match(PAIN_PHRASES)?.length ?? 0));
}

export const hurts = (tokens: readonly Token[]): boolean => painOf(tokens) >= 2;

/** Whether the subject is what people turn to today: "agencies charge a markup", "legacy tools crash". */
export function isRival({ subject, tokens, verb }: Clause): boolean {
  const head = subjectPhrase(subject)?.head;
  if (!head || verb === -1) return false;
  return INCUMBENT.test(`${wordsOf(subject)} `) || (isCrowd(head) && LETS_DOWN.test(wordsOf(tokens.slice(verb))));
}
