// A promise that something will be faster, easier or cheaper says that today it is slow, hard or dear.
import type { Sentence } from '../language/document.ts';
import { isAdverb, isNoun } from '../language/kinds.ts';
import { nounPhrases, trimEnd } from '../language/phrases.ts';
import { type Token, wordsOf } from '../language/tokens.ts';
import { inThirdPerson } from '../language/viewpoint.ts';
import { LOOSE_PRONOUNS } from '../words/grammar.ts';
import { CHEAPER, EASIER, FASTER } from '../words/pain.ts';
import { SERVING_VERBS } from '../words/people.ts';
import { MAKING_VERBS, VAGUE_VERBS } from '../words/product.ts';
import { type Candidate, finding } from './finding.ts';
import type { Pitch } from './voice.ts';

const MAX_TASK_WORDS = 9;
/** Below any trouble that the pitch names. */
const SCORE = 0.6;

const startsTask = ({ tag, word, verb }: Token): boolean =>
  (tag === 'VERB' || word === 'do') &&
  (verb?.form === 'base' || verb?.form === 's') &&
  !/^(?:use|make|take|provide|offer)$/.test(verb.base) &&
  ![SERVING_VERBS, VAGUE_VERBS].some((list) => list.has(verb.base)) &&
  !(verb.form === 's' && MAKING_VERBS.has(verb.base));

/** A verb and its object, from the verb at `at`. */
function taskAt(tokens: readonly Token[], at: number): Token[] {
  const rest = tokens.slice(at, at + MAX_TASK_WORDS);
  // "plan, book and track trips" is one task.
  const verbs = /^(?:\S+ , )*\S+ (?:, )?and \S+/.exec(wordsOf(rest))?.[0].split(' ').length ?? 1;
  const object = nounPhrases(rest).find(({ to }) => to > verbs && !/^(?:of|'s)$/.test(rest[to]?.word ?? ''));
  const task = trimEnd(rest.slice(0, object?.to ?? 0));
  const isWhole = task.every(
    (token, index) =>
      index < verbs || (!LOOSE_PRONOUNS.has(token.word) && !isAdverb(token) && !['PUNCT', 'VERB'].includes(token.tag)),
  );
  return at !== -1 && isWhole && !FASTER.test(wordsOf(task)) && !task.some(({ word }) => word === 'our') ? task : [];
}

function costly(what: 'time' | 'effort' | 'money', task: Token[]): Candidate | undefined {
  const [verb, ...object] = task;
  const value = `the ${what} it takes to ${verb?.verb?.base} ${inThirdPerson(object)}`.replace(' ,', ',');
  return object.length > 0 ? { found: finding(task, value, 'inferred'), score: SCORE } : undefined;
}

/** "makes dental care affordable" */
function madeCheap(tokens: readonly Token[]): Candidate | undefined {
  const from = tokens.findIndex(({ verb }) => verb?.base === 'make') + 1;
  const thing = trimEnd(
    tokens.slice(
      from,
      Math.max(
        0,
        tokens.findIndex(({ word }) => word === 'affordable'),
      ),
    ),
  );
  const isThing = from > 0 && thing.length > 0 && thing.every((token) => isNoun(token) || token.tag === 'ADJ');
  return isThing
    ? { found: finding(thing, `the cost of ${inThirdPerson(thing)}`, 'inferred'), score: SCORE }
    : undefined;
}

function effortIn({ tokens, words }: Sentence): Candidate | undefined {
  const cueAt = (cue: RegExp) => {
    const match = cue.exec(words);
    return match ? words.slice(0, match.index).split(' ').length - 1 : -1;
  };
  const before = (at: number) => {
    const lead = tokens.slice(0, Math.max(0, at));
    return taskAt(lead, lead.findLastIndex(startsTask));
  };
  const easy = cueAt(EASIER);
  const eased = tokens.findIndex(
    (token, index) => index > easy && tokens[index - 1]?.word === 'to' && startsTask(token),
  );
  return (
    costly('time', before(cueAt(FASTER))) ??
    costly('money', before(cueAt(CHEAPER))) ??
    (easy === -1
      ? undefined
      : costly(/ (?:fastest|quickest) way /.test(words) ? 'time' : 'effort', taskAt(tokens, eased))) ??
    madeCheap(tokens)
  );
}

export const impliedEfforts = ({ sentences, offers }: Pitch): (Candidate | undefined)[] =>
  sentences.filter(({ clauses }) => clauses.some((clause) => offers.has(clause))).map(effortIn);
