// The problem as something that its users could stop doing, or stop putting up with.

import { painOf } from '../extract/pain.ts';
import { actorKind } from '../language/actors.ts';
import { type Clause, clausesOf, subjectPhrase } from '../language/clauses.ts';
import { parsePhrase } from '../language/document.ts';
import { gerund } from '../language/inflect.ts';
import { isAdverb, isAuxiliary, isNoun } from '../language/kinds.ts';
import { shorten } from '../language/phrases.ts';
import { type Token, textOf, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { BE, LOOSE_PRONOUNS } from '../words/grammar.ts';
import { CHORES, FEELINGS } from '../words/pain.ts';
import type { Complaint } from './complaint.ts';

const MAX_WORDS = 14;

/** `text` is a noun phrase or an -ing phrase. A habit is done; anything else is suffered. */
export type Burden = { text: string; isHabit: boolean };

/** Up to the first comment on it: ", delaying care". A list keeps its commas. */
function gist(tokens: readonly Token[]): Token[] {
  const comment = tokens.findIndex(
    ({ word }, index) => word === ',' && !isNoun(tokens[index + 1]) && tokens[index + 1]?.tag !== 'ADJ',
  );
  return shorten(comment === -1 ? tokens : tokens.slice(0, comment), MAX_WORDS);
}

const standsAlone = (tokens: readonly Token[]): boolean =>
  tokens.length > 1 &&
  !tokens.some((token, at) => LOOSE_PRONOUNS.has(token.word) || (token.word === 'and' && isAuxiliary(tokens[at + 1])));

/** "chase invoices" gives "chasing invoices", and "cannot sleep" gives "being unable to sleep". */
function fromPredicate({ tokens, verb: at }: Clause): Burden | undefined {
  const predicate = gist(tokens.slice(at));
  const [verb, next] = predicate;
  if (at === -1 || !verb || !next || !standsAlone(predicate)) return undefined;
  const from = (index: number) => inThirdPerson(predicate.slice(index));
  const suffered = (text: string) => (predicate.length > 2 ? { text, isHabit: false } : undefined);
  const words = wordsOf(predicate);
  const lead = tokens.slice(0, at).filter(isAdverb);
  if (lead.some(({ word }) => /^(?:never|rarely|seldom|only|not|barely|hardly)$/.test(word))) return undefined;
  if (/^(?:can not|struggle to|fail to) /.test(words))
    return suffered(`${verb.word === 'can' ? 'being unable' : `${gerund(verb.word)}`} to ${from(2)}`);
  if (/^have to /.test(words)) return suffered(`having ${from(1)}`);
  if (/^do not /.test(words) && predicate[2]?.verb) return suffered(`not ${gerund(predicate[2].word)} ${from(3)}`);
  const endured = /^(?:are )?(?:struggl|deal|cop)\w+ with /.exec(words)?.[0];
  if (endured) return suffered(from(endured.trim().split(' ').length));
  if (next.verb?.form === 'ing' && (BE.has(verb.word) || verb.word === 'keep' || FEELINGS.has(verb.word)))
    return { text: from(1), isHabit: CHORES.has(next.verb.base) };
  if (verb.word === 'are') return next.word === 'not' ? undefined : suffered(`being ${from(1)}`);
  if (/^have no/.test(words)) return suffered(`having ${from(1)}`);
  if (isAuxiliary(verb) || verb.verb?.form !== 'base' || FEELINGS.has(verb.word)) return undefined;
  const manner = lead.some(({ word }) => word === 'manually') ? 'manually ' : '';
  return {
    text: `${manner}${gerund(verb.word)} ${from(1)}`,
    isHabit: !!manner || (CHORES.has(verb.word) && next.word !== 'out'),
  };
}

/** "agencies charge a markup" gives "agencies that charge a markup". */
export function asNounPhrase({ subject, tokens, verb: at, link }: Clause): string | undefined {
  const phrase = subjectPhrase(subject);
  const predicate = gist(tokens.slice(at));
  const [verb] = predicate;
  const isPlainSubject =
    !!phrase && phrase.to === subject.length && subject.slice(0, phrase.from).every(({ word }) => word === 'most');
  if (link || !isPlainSubject || !verb || verb.verb?.form === 'past' || !standsAlone(predicate)) return undefined;
  // "falls are the main cause" defines them, and does not pick some out.
  if (isAuxiliary(verb) && (verb.word.startsWith('ha') || ['DET', 'NUM'].includes(predicate[1]?.tag ?? '')))
    return undefined;
  if (phrase.tokens.some((token) => token.verb?.form === 'ing' && token === phrase.head)) return undefined;
  if (painOf(predicate) === 0 && !predicate.some(({ tag }) => tag === 'NUM')) return undefined;
  const relative = actorKind(phrase.head.word) === 'person' ? 'who' : 'that';
  const between = tokens.slice(subject.length, at).filter(({ word }) => !/^(?:currently|today|now)$/.test(word));
  return `${inThirdPerson(phrase.tokens)} ${relative} ${textOf([...between, ...predicate])}`;
}

export function burdenOf({ shape, text, nuisance }: Complaint): Burden | undefined {
  if (shape === 'thing') {
    const [first] = parsePhrase(text);
    return { text, isHabit: first?.verb?.form === 'ing' && CHORES.has(first.verb.base) };
  }
  if (shape !== 'theirs') return nuisance ? { text: nuisance, isHabit: false } : undefined;
  const clauses = clausesOf(parsePhrase(`they ${text}`));
  // "know" is not whole without the "if…" after it.
  const isWhole = ({ tokens }: Clause, index: number) =>
    isNoun(tokens.at(-1)) || !/^(?:if|when|that|who|which|where)$/.test(clauses[index + 1]?.link ?? '');
  // Past a clause with a subject of its own, the verbs are someone else's.
  const other = clauses.findIndex(({ ownSubject }, index) => index > 0 && ownSubject);
  const own = clauses
    .slice(0, other === -1 ? undefined : other)
    .filter(
      (clause, index) =>
        isWhole(clause, index) && (index === 0 || (!clause.ownSubject && /^(?:,|, and|and|or)$/.test(clause.link))),
    );
  const painful = own.filter(({ tokens }) => painOf(tokens) >= 2);
  // With no word of complaint in it, only a chore is plainly something to give up.
  const isTelling = (burden: Burden | undefined, { tokens }: Clause) => burden?.isHabit || painOf(tokens) > 0;
  return (painful.length > 0 ? painful : own.length === 1 ? own : [])
    .map((clause) => [fromPredicate(clause), clause] as const)
    .find(([burden, clause]) => burden && isTelling(burden, clause))?.[0];
}
