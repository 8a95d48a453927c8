import { isAdverb, isVerb } from './kinds.ts';
import { inline } from './phrases.ts';
import type { Token } from './tokens.ts';

/** A pitch says "you" and "our"; its outputs say "they" and "its". */
const THIRD_PERSON: Record<string, string> = {
  your: 'their',
  yours: 'theirs',
  yourself: 'themselves',
  our: 'its',
  my: 'their',
};

export function inThirdPerson(tokens: readonly Token[], extra: Record<string, string> = {}): string {
  const swaps = new Map(Object.entries({ ...THIRD_PERSON, ...extra }));
  return inline(
    tokens.map((token, index) => {
      const previous = tokens[index - 1];
      const isObject =
        previous?.tag === 'ADP' ||
        (previous?.tag === 'VERB' && !/^(?:know|ensure|think|say|mean)$/.test(previous.verb?.base ?? ''));
      const isSubject = !isObject && isVerb(tokens.slice(index + 1).find((next) => !isAdverb(next)));
      const text = token.word === 'you' ? (isSubject ? 'they' : 'them') : swaps.get(token.word);
      return text ? { ...token, text } : token;
    }),
  );
}
