// Words that point back to an earlier sentence, and lose their meaning once they are lifted out of the pitch.
import { actorKind } from '../language/actors.ts';
import { subjectPhrase } from '../language/clauses.ts';
import type { Document, Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { inline, nounPhrases, trimStart } from '../language/phrases.ts';
import type { Token } from '../language/tokens.ts';
import { AMOUNTS, TIME_NOUNS } from '../words/grammar.ts';

/** "these clinics" becomes the "specialty clinics" that the pitch named earlier. */
export function withNamesRestored(text: string, { sentences }: Document, sentence: Sentence): string {
  return text.replace(/\b(?:these|those|such) (\p{L}+s)\b(?! (?:who|that|which))/u, (whole, noun: string) => {
    const earlier = sentences.slice(0, sentences.indexOf(sentence)).flatMap(({ tokens }) => nounPhrases(tokens));
    const named = earlier.findLast(({ head }) => singular(head.word) === singular(noun));
    return named ? inline([...named.tokens.slice(0, -1), { ...named.head, text: noun }]) : whole;
  });
}

/** What "it" or "them" stands for, if only one thing in the words before it could be meant. */
export function antecedentOf(pronoun: Token, { sentences }: Document, sentence: Sentence): string | undefined {
  const previous = sentences[sentences.indexOf(sentence) - 1];
  const [clause] = previous?.clauses ?? [];
  if (!previous || !clause) return undefined;
  if (pronoun.word === 'it') {
    const subject = trimStart(clause.subject);
    const head = subjectPhrase(subject)?.head;
    const isThing = head?.tag === 'NOUN' && !isPlural(head.word) && !actorKind(head.word) && !TIME_NOUNS.has(head.word);
    const isTopic =
      subject[0]?.verb?.form === 'ing' || (isThing && subject.length === subjectPhrase(subject)?.tokens.length);
    return isTopic && subject.length <= 5 ? inline(subject) : undefined;
  }
  const things = nounPhrases(previous.tokens).filter(
    ({ head, to }) =>
      isPlural(head.word) &&
      previous.tokens[to]?.word !== 'of' &&
      !actorKind(head.word) &&
      !AMOUNTS.has(head.word) &&
      !TIME_NOUNS.has(singular(head.word)),
  );
  return things.length === 1 && things[0] ? inline(things[0].tokens) : undefined;
}
