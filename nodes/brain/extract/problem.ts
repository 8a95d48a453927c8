import { type Clause, subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { gerund, pluralName } from '../language/inflect.ts';
import { inline, nounPhrases, shorten, trimEnd, trimStart, withoutAsides } from '../language/phrases.ts';
import { countWords, type Token, textOf, wordsOf } from '../language/tokens.ts';
import { RELATIVES, SUBORDINATORS } from '../words/grammar.ts';
import { ALTERNATIVE_CUE, MAKESHIFTS, PROBLEM_INTRO, REMOVES, STATUS_QUO } from '../words/pain.ts';
import { BUYER_UNKNOWN } from '../words/roles.ts';
import { best, type Finding, finding } from './finding.ts';
import { painOf } from './pain.ts';
import { labelled, type Pitch } from './voice.ts';

export const MAX_PROBLEM_WORDS = 20;

type Candidate = { found: Finding; score: number };

const between = (sentence: Sentence, first: Token | undefined, last: Token | undefined): Token[] =>
  first && last ? sentence.tokens.slice(sentence.tokens.indexOf(first), sentence.tokens.indexOf(last) + 1) : [];

/** Leaves out "the trouble is that", and the like. */
function withoutIntro(tokens: Token[]): Token[] {
  const intro = PROBLEM_INTRO.exec(`${wordsOf(tokens)} `)?.[0];
  return trimStart(
    intro
      ? tokens.slice(intro.trim().split(' ').length)
      : tokens.slice(
          wordsOf(tokens)
            .match(/^(?:and )?(?:right now|at present|at the moment|these days) /)?.[0]
            .trim()
            .split(' ').length ?? 0,
        ),
  );
}

/** The clause at `from`, and as many of those after it as fit, with its subject restored. */
function passage(pitch: Pitch, sentence: Sentence, from: number, user: Finding | undefined): Candidate | undefined {
  const first = sentence.clauses[from] as Clause;
  const own = withoutIntro(first.tokens);
  const isPronoun = /^(?:they|he|she|you)$/.test(own[0]?.word ?? '') && own[0]?.word === 'they' && user;
  const borrowed = first.ownSubject || first.verb === -1 ? [] : trimStart(first.subject);
  const lead = isPronoun || (wordsOf(borrowed) === 'they' && user) ? pluralName(user.value) : inline(borrowed);
  const room = MAX_PROBLEM_WORDS - countWords(lead);
  const start = own[isPronoun ? 1 : 0];

  let body = shorten(withoutAsides(between(sentence, start, first.tokens.at(-1))), room);
  let score = painOf(body);
  let hasPain = score >= 1;
  for (const clause of sentence.clauses.slice(from + 1)) {
    const longer = trimEnd(withoutAsides(between(sentence, start, clause.tokens.at(-1))));
    if (pitch.offers.has(clause) || /[;:—–]/.test(clause.link) || countWords(textOf(longer)) > room) break;
    if (/^(?:i|we)$/.test(wordsOf(clause.subject))) break;
    score += painOf(clause.tokens) * (hasPain ? 0.7 : 0.9);
    hasPain ||= painOf(clause.tokens) >= 1;
    body = longer;
  }
  if (body.length < 2 || (body.length < 3 && !lead && sentence.label !== 'problem')) return undefined;

  const subject = subjectPhrase(first.subject)?.head;
  const isUsers = isPronoun || (subject && user?.value.toLowerCase().includes(subject.word));
  if (score > 0)
    score +=
      (isUsers ? 2 : 0) +
      (STATUS_QUO.test(sentence.words) ? 1 : 0) +
      (own.length < trimStart(first.tokens).length ? 1.5 : 0);
  if (!first.ownSubject) score -= first.verb === -1 ? 1.5 : 0.3;
  if (
    /^(?:i|we|it|this|that|those|there)$/.test(wordsOf(trimStart(first.subject))) &&
    own.length === trimStart(first.tokens).length
  )
    score -= 1;
  if (/^(?:when|if|while|unless|until|before|after|as)$/.test(first.link.split(' ').at(-1) ?? '') && from > 0)
    score -= 0.5;
  const value = lead ? `${lead} ${textOf(body)}` : inline(body);
  return { found: finding([...borrowed, ...own.slice(0, 1), ...body], value), score };
}

function statedProblems(pitch: Pitch, sentences: Sentence[], user: Finding | undefined): Candidate[] {
  return sentences.flatMap((sentence) =>
    sentence.clauses.flatMap((clause, index) => {
      const isAside =
        /\b(?:never|not) (?:\w+ )?(?:touch|log in|use (?:it|this))|\bsorry\b|\bnot (?:for|sure)\b/.test(clause.words) ||
        BUYER_UNKNOWN.test(sentence.words);
      return (pitch.offers.has(clause) || isAside ? undefined : passage(pitch, sentence, index, user)) ?? [];
    }),
  );
}

/** The words after a cue, up to where the thought ends. */
function objectAt(tokens: readonly Token[], from: number, max: number): Token[] {
  const rest = withoutAsides(tokens.slice(from));
  const end = rest.findIndex(
    (token, index) =>
      /^(?:[;:—–-]|by|with|using|through|for|so|we|you|they|it|our|via)$/.test(token.word) ||
      SUBORDINATORS.has(token.word) ||
      RELATIVES.has(token.word) ||
      token.tag === 'AUX' ||
      (/^(?:,|and|to)$/.test(token.word) && (rest[index + 1]?.tag === 'VERB' || rest[index + 2]?.tag === 'VERB')),
  );
  return shorten(end === -1 ? rest : rest.slice(0, end), max);
}

const cueEndsAt = (tokens: readonly Token[], index: number, cue: RegExp): boolean =>
  cue.test(wordsOf(tokens.slice(Math.max(0, index - 6), index)));

/** "We cut late payments" says that payments are late, though only by implication. */
function impliedProblems({ sentences }: Pitch): Candidate[] {
  return sentences.flatMap(({ tokens }) =>
    tokens.flatMap((token, index) => {
      if (!cueEndsAt(tokens, index, REMOVES) || cueEndsAt(tokens, index + 1, REMOVES)) return [];
      const cue = tokens[index - 1] as Token;
      const object = objectAt(tokens, index, 12);
      if (
        nounPhrases(object).length === 0 ||
        token.tag === 'ADP' ||
        (cue.word !== 'to' && token.tag === 'PRON' && !/^(?:their|your)$/.test(token.word))
      )
        return [];
      if (cue.tag === 'NOUN' || (cue.word === 'the' && painOf([token]) < 2)) return [];
      const isAction = cue.word === 'to' && token.verb?.form === 'base';
      const text = isAction ? `having to ${textOf(object)}` : inline(object);
      const value = cue.verb?.base === 'automate' && painOf(object) < 2 ? `the manual work of ${text}` : text;
      return [
        {
          found: finding([cue, ...object], value.replace(/\byour\b/g, 'their'), 'inferred'),
          score: 1 + painOf(object) / 3,
        },
      ];
    }),
  );
}

export function findProblem(pitch: Pitch, user: Finding | undefined): Finding | undefined {
  const declared = statedProblems(pitch, labelled(pitch, 'problem'), user);
  if (declared.length > 0) return best(declared, ({ score }) => score + 10)?.found;
  const open = pitch.sentences.filter(
    ({ label }) => label === undefined || label === 'users' || label === 'product' || label === 'alternative',
  );
  const stated = statedProblems(pitch, open, user);
  return (
    best(stated, ({ score }) => score - 1.7) ??
    best(impliedProblems(pitch), ({ score }) => score) ??
    best(stated, ({ score }) => score - 0.7)
  )?.found;
}

export function findAlternative(pitch: Pitch): Finding | undefined {
  const [declared] = labelled(pitch, 'alternative');
  for (const { tokens } of declared ? [declared] : pitch.sentences) {
    const at = tokens.findIndex((_, index) =>
      cueEndsAt(tokens, index, declared ? /\b(?:use|uses|using|on|with)$/ : ALTERNATIVE_CUE),
    );
    const object = at === -1 && !declared ? [] : objectAt(tokens, Math.max(at, 0), 8);
    const comma = tokens[at - 1]?.word === 'unlike' ? object.findIndex(({ word }) => word === ',') : -1;
    const name = comma > 0 ? object.slice(0, comma) : object;
    const [first] = name;
    if (first?.tag === 'VERB' && first.verb?.form === 'base')
      return finding(name, `${gerund(first.word)} ${textOf(name.slice(1))}`.trim());
    if (nounPhrases(name).length > 0 && first?.tag !== 'ADP') return finding(name);
  }
  const world = pitch.sentences.flatMap(({ clauses, label }) =>
    label === 'aside' ? [] : clauses.filter((clause) => !pitch.offers.has(clause)),
  );
  for (const [pattern, name] of MAKESHIFTS) {
    const clause = world.find(({ words }) => pattern.test(words));
    if (clause) return finding(clause.tokens, name, 'inferred');
  }
  return undefined;
}
