import { actorKind } from '../language/actors.ts';
import { type Clause, subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { gerund, singular } from '../language/inflect.ts';
import { inline, nounPhrases, shorten, trimEnd, trimStart, withoutAsides } from '../language/phrases.ts';
import { countWords, type Token, textOf, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { group, headOf } from '../outputs/sentences.ts';
import { RELATIVES, SUBORDINATORS } from '../words/grammar.ts';
import { ALTERNATIVE_CUE, GENERALISES, MAKESHIFTS, PROBLEM_INTRO, REMOVES, STATUS_QUO } from '../words/pain.ts';
import { PRODUCT_NOUNS, TRACTION } from '../words/product.ts';
import { BUYER_UNKNOWN } from '../words/roles.ts';
import { best, type Finding, finding, inferred } from './finding.ts';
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

/** What stands in for a subject that is a pronoun or was left out, and the first word after it. */
function opening(clause: Clause, own: Token[], user: Finding | undefined, pitch: Pitch) {
  const users = user ? group(user.value) : '';
  const subject = wordsOf(trimStart(clause.subject));
  const speaksAsUser =
    subject === 'i' && !!user && /\b(?:as|am|'m|’m) an? (?:\S+ )?$/i.test(pitch.text.slice(0, user.start).slice(-30));
  if (users && (subject === 'they' || (speaksAsUser && !/\bi (?:am|was)\b/.test(clause.words)))) {
    return { lead: users, start: own[own[0]?.word === subject ? 1 : 0], isUsers: true };
  }
  // "It makes cooks wait" says that cooks have to wait.
  const named = user ? own.findIndex(({ word }) => singular(word) === headOf(user.value)) : -1;
  const forced = own.slice(named + 1).find(({ word }) => word !== 'to');
  const cause = wordsOf(own.slice(0, nounPhrases(own).find(({ to }) => to === named + 1)?.from ?? 0));
  if (named !== -1 && /\b(?:makes?|forces?)$/.test(cause) && forced?.tag === 'VERB' && forced.verb?.form === 'base') {
    return { lead: `${users} have to`, start: forced, isUsers: true };
  }
  if (named !== -1 && /\bthere (?:is|are)(?: an?)?$/.test(cause) && forced?.verb?.form === 'ing') {
    return { lead: `${users} are`, start: forced, isUsers: true };
  }
  const head = subjectPhrase(clause.subject)?.head;
  const isUsers = !!head && !!user && headOf(user.value) === singular(head.word);
  return {
    lead: clause.ownSubject || clause.verb === -1 ? '' : inline(trimStart(clause.subject)),
    start: own[0],
    isUsers,
  };
}

/** A sentence about the world that sets the product up: it comes first, or it generalises. */
function setsTheScene({ sentences, offers }: Pitch, sentence: Sentence, isUsers: boolean): boolean {
  const isOffer = ({ clauses }: Sentence) => clauses.some((clause) => offers.has(clause));
  const isAside =
    /\b(?:i|we|our|us|loves?|use (?:it|this)|(?:would|will) (?:pay|buy))\b/.test(sentence.words) ||
    TRACTION.test(sentence.words);
  if (isAside || isOffer(sentence) || sentence.clauses.every(({ verb }) => verb === -1)) return false;
  const firstOffer = sentences.findIndex(isOffer);
  if (firstOffer === -1) return isUsers && sentence === sentences[0] && sentences.length > 1;
  return sentences.indexOf(sentence) < firstOffer || GENERALISES.test(sentence.words);
}

/** The clause at `from`, and as many of those after it as fit, with its subject restored. */
function passage(pitch: Pitch, sentence: Sentence, from: number, user: Finding | undefined): Candidate | undefined {
  const first = sentence.clauses[from] as Clause;
  const own = withoutIntro(first.tokens);
  const { lead, start, isUsers } = opening(first, own, user, pitch);
  const room = MAX_PROBLEM_WORDS - countWords(lead);

  let body = shorten(withoutAsides(between(sentence, start, first.tokens.at(-1))), room);
  let score = painOf(body);
  for (const clause of sentence.clauses.slice(from + 1)) {
    const longer = trimEnd(withoutAsides(between(sentence, start, clause.tokens.at(-1))));
    if (pitch.offers.has(clause) || /[;:—–]/.test(clause.link) || countWords(textOf(longer)) > room) break;
    if (/^(?:i|we)$/.test(wordsOf(clause.subject)) && clause.ownSubject) break;
    if (clause.verb === -1 && clause.link === ', and') break;
    score += 0.9 * painOf(clause.tokens);
    body = longer;
  }
  if (body.length < 2 || (body.length < 3 && !lead && sentence.label !== 'problem')) return undefined;

  const isAnnounced = own.length < trimStart(first.tokens).length;
  const isNow = STATUS_QUO.test(sentence.words);
  const isPlain = score === 0;
  // A pitch that opens on what its users do, and then turns to a product, has described what is wrong.
  if (isPlain)
    score =
      (isAnnounced || isNow || (from === 0 && setsTheScene(pitch, sentence, isUsers))) && body.length > 5
        ? isUsers
          ? 0.9
          : 0.8
        : 0;
  else score = Math.min(score, 5) + (isUsers ? 2 : 0) + (isNow ? 1 : 0) + (isAnnounced ? 1.5 : 0);
  if (score > 1) {
    if (!first.ownSubject) score -= first.verb === -1 ? 1.2 : 0.5;
    if (/^(?:i|we|it|this|that|those|there)$/.test(wordsOf(trimStart(first.subject))) && !isAnnounced && !isUsers)
      score -= 0.8;
    if (from > 0) score -= /\b(?:when|if|while|unless|until|before|after|as)$/.test(first.link) ? 0.7 : 0.2;
    score = Math.max(1, score - Math.min(1, 0.25 * pitch.sentences.indexOf(sentence)));
  }
  const condition =
    (from === 0 || first.link.includes('and ')) && countWords(textOf(body)) < room
      ? (/\b(?:when|if|whenever) $/.exec(`${first.link} `)?.[0] ?? '')
      : '';
  const text = condition + (lead ? `${lead} ${textOf(body)}` : inline(body));
  const value = isUsers ? text.replace(/\bmy\b/g, 'their').replace(/^our /, '') : text;
  const source = [...(first.ownSubject ? [] : first.subject), ...own.slice(0, 1), ...body];
  return {
    found: finding(source, value, isPlain && !isAnnounced && sentence.label !== 'problem' ? 'inferred' : 'stated'),
    score,
  };
}

function statedProblems(pitch: Pitch, sentences: Sentence[], user: Finding | undefined): Candidate[] {
  return sentences.flatMap((sentence) =>
    sentence.clauses.flatMap((clause, index) => {
      const isAside =
        /\b(?:never|not) (?:\w+ )?(?:touch|log in|use (?:it|this))|\bsorry\b|\bpays? nothing\b|\bnot (?:for|sure)\b/.test(
          clause.words,
        ) || BUYER_UNKNOWN.test(sentence.words);
      return (pitch.offers.has(clause) || isAside ? undefined : passage(pitch, sentence, index, user)) ?? [];
    }),
  );
}

/** The words after a cue, up to where the thought ends. */
function objectAt(tokens: readonly Token[], from: number, max: number): Token[] {
  const rest = withoutAsides(tokens.slice(from));
  const end = rest.findIndex(
    (token, index) =>
      (/^(?:[;:—–-]|by|with|using|through|for|so|we|you|they|it|our|via)$/.test(token.word) &&
        !(rest[0]?.verb?.form === 'ing' && /^(?:for|with|through|by)$/.test(token.word))) ||
      SUBORDINATORS.has(token.word) ||
      RELATIVES.has(token.word) ||
      token.tag === 'AUX' ||
      (token.word === ',' && rest.slice(index, index + 4).some(({ tag }) => tag === 'AUX')) ||
      ((/^(?:,|and)$/.test(token.word) || (token.word === 'to' && rest[0]?.tag !== 'VERB')) &&
        (rest[index + 1]?.tag === 'VERB' || rest[index + 2]?.tag === 'VERB')),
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
      const object = objectAt(tokens, index, 14);
      if (
        nounPhrases(object).length === 0 ||
        token.tag === 'ADP' ||
        (cue.word !== 'to' && token.tag === 'PRON' && !/^(?:their|your)$/.test(token.word))
      )
        return [];
      if (
        cue.tag === 'NOUN' ||
        (/^(?:time|effort|money|than)$/.test(token.word) && /^(?:less|fewer)$/.test(cue.word)) ||
        (cue.word === 'the' && painOf([token]) < 2)
      )
        return [];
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

/** "We find flaky tests" names what is wrong in passing. */
function namedTroubles({ offers }: Pitch): Candidate[] {
  return [...offers].flatMap(({ tokens }) =>
    nounPhrases(tokens)
      .filter(
        (phrase) =>
          phrase.tokens.length > 1 &&
          painOf(phrase.tokens) >= 2 &&
          !actorKind(phrase.head.word) &&
          !PRODUCT_NOUNS.has(singular(phrase.head.word)),
      )
      .map((phrase) => ({
        found: inferred(
          finding(tokens.slice(phrase.from - (/^an?$/.test(tokens[phrase.from - 1]?.word ?? '') ? 1 : 0), phrase.to)),
        ),
        score: 1.2,
      })),
  );
}

/** "It saves teachers ten hours a week by planning lessons" says where the hours go. */
function savedTime({ offers }: Pitch): Candidate[] {
  return [...offers].flatMap(({ tokens, words }) => {
    const lead = /^.*\b(?:sav(?:es?|ing) (?:\S+ ){0,4}(?:hours|time|days)(?: \S+){0,2} (?:by|on)|less time on) /.exec(
      words,
    )?.[0];
    const task = lead ? objectAt(tokens, lead.trim().split(' ').length, 14) : [];
    const value = `the time spent ${task[0]?.verb?.form === 'ing' ? '' : 'on '}${inThirdPerson(task)}`;
    return task.length > 0 && !/^automat/.test(task[0]?.word ?? '')
      ? [{ found: finding(task, value, 'inferred'), score: 1.1 }]
      : [];
  });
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
    best([...impliedProblems(pitch), ...namedTroubles(pitch), ...savedTime(pitch)], ({ score }) => score) ??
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
