import { type Clause, holdsMainVerb, subjectPhrase } from '../language/clauses.ts';
import type { Sentence } from '../language/document.ts';
import { singular } from '../language/inflect.ts';
import { inline, nounPhrases, shorten, trimEnd, trimStart, withoutAsides } from '../language/phrases.ts';
import { countWords, type Token, textOf, wordsOf } from '../language/tokens.ts';
import { group, headOf } from '../outputs/sentences.ts';
import {
  ABOUT_THE_MAKER,
  EFFORTLESS,
  GENERALISES,
  NOT_A_COMPLAINT,
  NOW_INTRO,
  PROBLEM_INTRO,
  STATUS_QUO,
} from '../words/pain.ts';
import { BIOGRAPHY, ENDORSES, TRACTION } from '../words/product.ts';
import { BUYER_UNKNOWN } from '../words/roles.ts';
import { impliedEfforts } from './effort.ts';
import { bestFinding, type Candidate, DECLARED, type Finding, finding } from './finding.ts';
import { impliedProblems } from './implied.ts';
import { isRival, painOf } from './pain.ts';
import { withNamesRestored, withTopicNamed } from './reference.ts';
import { labelled, type Pitch } from './voice.ts';

export const MAX_PROBLEM_WORDS = 20;

/** A stated problem above the first score beats an implied one. One above the second beats having none. */
const [CLEAR, FAINT] = [1.7, 0.7];
const BARE_SUBJECT = /^(?:i|we|it|this|that|those|there|most|many)$/;
const CONDITION = /\b(?:when|if|while|unless|until|before|after|as)$/;

/** A clause that might open the problem. */
type Site = { pitch: Pitch; sentence: Sentence; clause: Clause; user: Finding | undefined };

/** Leaves out "the trouble is that", and the like. */
function withoutIntro(tokens: Token[]): Token[] {
  const words = `${wordsOf(tokens)} `;
  const intro = (PROBLEM_INTRO.exec(words) ?? NOW_INTRO.exec(words))?.[0];
  return trimStart(tokens.slice(intro?.trim().split(' ').length ?? 0));
}

/** What stands in for a subject that is a pronoun or was left out, and the first word after it. */
function opening({ pitch, clause, user }: Site, own: Token[]) {
  const lead = clause.ownSubject || clause.verb === -1 ? '' : inline(trimStart(clause.subject));
  if (!user) return { lead, start: own[0], isUsers: false };
  const users = group(user.value);
  const subject = own[0]?.word === 'they' ? 'they' : wordsOf(trimStart(clause.subject));
  // "Most cannot afford it" speaks of the users, if they were named first.
  if (clause.ownSubject && /^(?:most|many)$/.test(subject) && own[0]?.word === subject && user.start < own[0].start)
    return { lead: `${subject} ${users}`, start: own[1], isUsers: true };
  const isOneOfThem = /\b(?:as|am|'m|’m) an? (?:\S+ )?$/i.test(
    pitch.text.slice(Math.max(0, user.start - 30), user.start),
  );
  if (subject === 'they' || (subject === 'i' && isOneOfThem && !/\bi (?:am|was)\b/.test(clause.words))) {
    return { lead: users, start: own[own[0]?.word === subject ? 1 : 0], isUsers: true };
  }
  const isUser = ({ word }: Token) => singular(word) === headOf(user.value);
  const named = nounPhrases(own).find(({ head }) => isUser(head));
  const start = named && own.slice(named.to).find(({ word }) => word !== 'to');
  const cause = wordsOf(own.slice(0, named?.from ?? 0));
  // "It makes cooks wait" says that cooks have to wait, and "there is a cook waiting" that cooks are waiting.
  if (/\b(?:makes?|forces?)$/.test(cause) && start?.tag === 'VERB' && start.verb?.form === 'base')
    return { lead: `${users} have to`, start, isUsers: true };
  if (/\bthere (?:is|are)(?: an?)?$/.test(cause) && start?.verb?.form === 'ing')
    return { lead: `${users} are`, start, isUsers: true };
  const head = subjectPhrase(clause.subject)?.head;
  return { lead, start: own[0], isUsers: !!head && isUser(head) };
}

/** From `start` to the end of as many clauses as fit in `room` words, and the pain in them. */
function stretch({ pitch, sentence: { tokens, clauses }, clause }: Site, start: Token, room: number) {
  const upTo = (last: Clause) =>
    withoutAsides(tokens.slice(tokens.indexOf(start), tokens.indexOf(last.tokens.at(-1) as Token) + 1));
  let body = shorten(upTo(clause), room);
  // What a provider charges is a complaint, even in neutral words.
  let pain = painOf(body) || (isRival(clause) && body.some(({ tag }) => tag === 'NUM') ? 2 : 0);
  for (const next of clauses.slice(clauses.indexOf(clause) + 1)) {
    const longer = trimEnd(upTo(next));
    const isMakers = pitch.offers.has(next) || (next.ownSubject && /^(?:i|we)$/.test(wordsOf(next.subject)));
    const isNewThought = /[;:—–]/.test(next.link) || (next.verb === -1 && next.link === ', and');
    if (isMakers || isNewThought || NOT_A_COMPLAINT.test(next.words) || countWords(textOf(longer)) > room) break;
    pain += 0.9 * painOf(next.tokens);
    body = longer;
  }
  return { body, pain };
}

/** A sentence about the world that sets the product up: it comes first, or it generalises. */
function setsTheScene({ pitch: { sentences, offers }, sentence, clause }: Site, isUsers: boolean): boolean {
  const isOffer = ({ clauses }: Sentence) => clauses.some((each) => offers.has(each));
  if (clause !== sentence.clauses[0] || sentence.clauses.every(({ verb }) => verb === -1)) return false;
  if (isOffer(sentence) || ABOUT_THE_MAKER.test(sentence.words) || TRACTION.test(sentence.words)) return false;
  const firstOffer = sentences.findIndex(isOffer);
  if (firstOffer === -1) return isUsers && sentence === sentences[0] && sentences.length > 1;
  return sentences.indexOf(sentence) < firstOffer || GENERALISES.test(sentence.words);
}

/** Among painful passages, the best is early, about the users, and able to stand alone. */
function rank({ pitch, sentence, clause }: Site, pain: number, isUsers: boolean, isAnnounced: boolean): number {
  let score =
    Math.min(pain, 5) + (isUsers ? 2 : 0) + (STATUS_QUO.test(sentence.words) ? 1 : 0) + (isAnnounced ? 1.5 : 0);
  if (score <= 1) return score;
  if (!clause.ownSubject) score -= clause.verb === -1 ? 1.2 : 0.5;
  if (!isAnnounced && !isUsers && BARE_SUBJECT.test(wordsOf(trimStart(clause.subject)))) score -= 0.8;
  // Its "them" is explained by the clause before it.
  if (clause !== sentence.clauses[0] && / (?:it|them)$| of them /.test(clause.words) && !/ for it$/.test(clause.words))
    score -= 3;
  if (clause !== sentence.clauses[0]) score -= CONDITION.test(clause.link) ? 0.7 : 0.2;
  // A plain complaint in a sentence of its own still beats an implied one, however late it comes.
  const floor = score >= 2 && pain >= 2 && sentence.clauses.length === 1 ? CLEAR + 0.01 : 1;
  return Math.max(floor, score - Math.min(1, 0.25 * pitch.sentences.indexOf(sentence)));
}

/** "Clerks check ten portals. It is tedious." The second sentence passes judgement on the first. */
function verdictOn({ pitch: { sentences, offers }, sentence, clause }: Site): number {
  const [next] = sentences[sentences.indexOf(sentence) + 1]?.clauses ?? [];
  const isVerdict = next && !offers.has(next) && /^(?:it|this|that) is (?!.* to )/.test(next.words);
  return isVerdict && clause === sentence.clauses[0] && clause.ownSubject ? painOf(next.tokens) : 0;
}

function passage(site: Site): Candidate | undefined {
  const { sentence, clause } = site;
  const own = withoutIntro(clause.tokens);
  const { lead, start, isUsers } = opening(site, own);
  if (!start) return undefined;
  const room = MAX_PROBLEM_WORDS - countWords(lead);
  const { body, pain: ownPain } = stretch(site, start, room);
  const pain = ownPain + verdictOn(site);
  const isDeclared = sentence.label === 'problem';
  if (body.length < (lead || isDeclared ? 2 : 3)) return undefined;

  const keepsCondition =
    (clause === sentence.clauses[0] || clause.link.includes('and ')) && countWords(textOf(body)) < room;
  const condition = (keepsCondition && /\b(?:when|if|whenever) $/.exec(`${clause.link} `)?.[0]) || '';
  const said = withTopicNamed(body, clause, sentence);
  const text = withNamesRestored(condition + (lead ? `${lead} ${textOf(said)}` : inline(said)), site.pitch, sentence)
    // What a task "used to take" is what it takes without the product.
    .replace(/^(\w+ing .*) used to (take|cost|mean|require) /, '$1 $2s ');
  const value = isUsers
    ? text
        .replace(/\bmy\b/g, 'their')
        .replace(/^our /, '')
        .replace(`${lead} used to `, `${lead} `)
    : text;
  const source = [...(clause.ownSubject ? [] : clause.subject), ...own.slice(0, 1), ...body];
  const isAnnounced = own.length < trimStart(clause.tokens).length;
  if (pain > 0) return { found: finding(source, value), score: rank(site, pain, isUsers, isAnnounced) };

  // With no word of complaint, how things are done today is a guess at the problem.
  const isGuess = body.length > 5 && (isAnnounced || STATUS_QUO.test(sentence.words) || setsTheScene(site, isUsers));
  return {
    found: finding(source, value, isAnnounced || isDeclared ? 'stated' : 'inferred'),
    score: isGuess ? 0.8 + (isUsers ? 0.1 : 0) : 0,
  };
}

/** "Teams rely on Acme" is about the product, whatever the verb suggests. */
const isEndorsement = ({ tokens, label, words }: Sentence, { name, offers }: Pitch): boolean =>
  label !== 'problem' &&
  ((offers.size > 0 && /^(?:\S+ ){1,3}use (?:it|us) to /.test(words)) ||
    tokens.some(
      ({ text }, at) => text === name?.value && ENDORSES.test(wordsOf(tokens.slice(Math.max(0, at - 2), at))),
    ));

/** "You ask, they approve, and it expires automatically" shows the product at work, without naming it. */
const isWalkthrough = ({ words, clauses }: Sentence, { offers }: Pitch): boolean =>
  offers.size > 0 && !clauses.some((clause) => offers.has(clause)) && EFFORTLESS.test(words);

/** "which takes days" and "half of them break" cannot open a problem, only go on with one. */
const leansBack = ({ link, subject }: Clause): boolean =>
  link !== '' && (subject.length === 0 ? link.endsWith('which') : /\bof them$/.test(wordsOf(subject)));

export function findProblem(pitch: Pitch, user: Finding | undefined): Finding | undefined {
  const statedIn = (sentences: Sentence[]) =>
    sentences
      .filter(
        (sentence) =>
          !BUYER_UNKNOWN.test(sentence.words) && !isEndorsement(sentence, pitch) && !isWalkthrough(sentence, pitch),
      )
      .flatMap((sentence) =>
        sentence.clauses
          .filter(
            (clause, at, all) =>
              !pitch.offers.has(clause) &&
              !NOT_A_COMPLAINT.test(clause.words) &&
              !BIOGRAPHY.test(clause.words) &&
              !holdsMainVerb(clause, all[at - 1]) &&
              !leansBack(clause),
          )
          .map((clause) => passage({ pitch, sentence, clause, user })),
      );
  const declared = bestFinding(statedIn(labelled(pitch, 'problem')), -DECLARED);
  if (declared) return declared;
  const stated = statedIn(
    pitch.sentences.filter(({ label }) => !label || ['users', 'product', 'alternative'].includes(label)),
  );
  return (
    bestFinding(stated, CLEAR) ??
    bestFinding(impliedProblems(pitch)) ??
    bestFinding(stated, FAINT) ??
    // What is headed as a vision may be positioning, which names the problem.
    bestFinding(statedIn(labelled(pitch, 'future')), CLEAR) ??
    bestFinding(impliedEfforts(pitch))
  );
}
