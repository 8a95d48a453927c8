// Words that point back to an earlier sentence, and lose their meaning once they are lifted out of the pitch.
import { actorKind } from '../language/actors.ts';
import { type Clause, subjectPhrase } from '../language/clauses.ts';
import type { Document, Sentence } from '../language/document.ts';
import { isPlural, singular } from '../language/inflect.ts';
import { isCrowd } from '../language/kinds.ts';
import { inline, nounPhrases, trimStart } from '../language/phrases.ts';
import type { Token } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { AMOUNTS, TIME_NOUNS } from '../words/grammar.ts';

/** "these clinics" becomes the "specialty clinics" that the pitch named earlier. */
export function withNamesRestored(text: string, { sentences }: Document, sentence: Sentence): string {
  return text.replace(/\b(?:these|those|such) (\p{L}+s)\b(?! (?:who|that|which))/u, (whole, noun: string) => {
    const earlier = sentences.slice(0, sentences.indexOf(sentence)).flatMap(({ tokens }) => nounPhrases(tokens));
    const named = earlier.findLast(({ head }) => singular(head.word) === singular(noun));
    return named ? inline([...named.tokens.slice(0, -1), { ...named.head, text: noun }]) : whole;
  });
}

/** In "data is scattered, and analysts hunt for it", the second clause needs the subject of the first. */
export function withTopicNamed(body: Token[], clause: Clause, { clauses: [first] }: Sentence): Token[] {
  const [lead, last] = body.slice(-2);
  const head = first && first !== clause && first.verb !== -1 ? subjectPhrase(first.subject)?.head : undefined;
  const isThing = head?.tag === 'NOUN' && !isPlural(head.word) && !actorKind(head.word);
  const isOnlyChoice = clause.tokens.includes(last as Token) && first?.subject[0]?.verb?.form !== 'ing';
  return isThing && isOnlyChoice && last?.word === 'it' && lead?.word === 'for'
    ? [...body.slice(0, -1), { ...last, text: head.word }]
    : body;
}

/** What "it" or "them" stands for, if only one thing in the words before it could be meant. */
export function antecedentOf(pronoun: Token, { sentences }: Document, sentence: Sentence): string | undefined {
  const previous = sentences[sentences.indexOf(sentence) - 1];
  const [clause] = previous?.clauses ?? [];
  const nearer = nounPhrases(sentence.tokens.slice(1, sentence.tokens.indexOf(pronoun)));
  if (!previous || !clause || nearer.some(({ head }) => isPlural(head.word) === (pronoun.word !== 'it')))
    return undefined;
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
  const people = subjectPhrase(clause.subject);
  const [only] = things.length === 0 && isCrowd(people?.head) ? [people] : things;
  return only && things.length <= 1 ? inline(only.tokens) : undefined;
}

/** A pitch's "you" is its users. The first one names them, so that a later "their" has someone to point to. */
export function addressedTo(tokens: readonly Token[], users: string): string {
  const at = tokens.findIndex(({ word }) => word === 'you' || word === 'your');
  if (tokens[at]?.word !== 'you' || tokens.slice(0, at).some(isCrowd)) return inThirdPerson(tokens);
  return inThirdPerson(tokens.map((token, index) => (index === at ? { ...token, text: users, word: users } : token)));
}
