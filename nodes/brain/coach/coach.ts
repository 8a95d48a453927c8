// The coach is rules only. Nothing here can reach a model, so coaching is always free.
import { isNoAnswer, isNone } from '../extract/sections.ts';
import { sentencesOf, spanOf } from '../language/text.ts';
import { usersOf } from '../outputs/phrases.ts';
import type { Extraction } from '../state.ts';
import { extractLocally } from '../strategy-extractor.ts';
import { isForeign, isGibberish, particularsOf } from '../triage/tone.ts';
import { blockOf } from '../triage/triage.ts';
import { ANSWERED, CHECKS, type Check } from './checks.ts';
import { type Answers, pitchFrom, QUESTIONS, QuestionId } from './questions.ts';

export type Assessment = {
  /** From 0 to 10. */
  quality: number;
  /** What that quality earns of the question's share of the 100. */
  points: number;
  usable: boolean;
  feedback: string;
  followUp: string | null;
};

const comparable = (text = ''): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

export const saysNothing = (text: string): boolean =>
  sentencesOf(spanOf(text)).every((sentence) => isNoAnswer(sentence.text));

/** Why an answer cannot be used at all. A thin or clumsy one can. */
function whyUnusable(id: QuestionId, answers: Answers): string | undefined {
  const text = answers[id]?.trim();
  if (!text) return 'Not answered yet.';
  if (saysNothing(text) || isNone(text)) return 'That leaves the question open.';
  if (isForeign(text)) return 'It does not seem to be in English, the only language that is read.';
  if (isGibberish(text)) return 'It does not read as words.';
  const twin = QuestionId.options
    .slice(0, QuestionId.options.indexOf(id))
    .find((other) => comparable(answers[other]) === comparable(text));
  return twin ? `It repeats your ${QUESTIONS[twin].title} answer.` : blockOf(text)?.reason;
}

/** A usable answer's checks. One whose question has had its reply is not asked again, though it earns nothing. */
function checksOn(id: QuestionId, answers: Answers, all: Extraction): { met: Check[]; next: Check | undefined } {
  const text = answers[id]?.trim() ?? '';
  const evidence = { text, particular: particularsOf(text).size, all };
  const met = CHECKS[id].filter((check) => check.passes(evidence));
  return { met, next: CHECKS[id].find((check) => !met.includes(check) && !text.includes(`${check.label}:`)) };
}

function assessOne(id: QuestionId, answers: Answers, all: Extraction): Assessment {
  const { prompt, points } = QUESTIONS[id];
  const fault = whyUnusable(id, answers);
  if (fault) return { quality: 0, points: 0, usable: false, feedback: fault, followUp: prompt };
  const { met, next } = checksOn(id, answers, all);
  const quality = met.reduce((sum, { worth }) => sum + worth, ANSWERED);
  return {
    quality,
    points: Math.round((points * quality) / 10),
    usable: true,
    feedback:
      met
        .slice(-2)
        .map(({ strength }) => strength)
        .join(' ') || 'It is a start.',
    followUp: next?.ask(usersOf(all)) ?? null,
  };
}

const readingOf = (answers: Answers): Extraction => extractLocally(pitchFrom(answers)).extraction;

/** The check that the coach's follow-up is about. Null when the answer cannot be used, and so the question stands. */
export const openCheck = (answers: Answers, id: QuestionId): Check | undefined | null =>
  whyUnusable(id, answers) ? null : checksOn(id, answers, readingOf(answers)).next;

/** Assesses each answer in the light of the other four. */
export function assess(answers: Answers) {
  const all = readingOf(answers);
  const byQuestion = Object.fromEntries(QuestionId.options.map((id) => [id, assessOne(id, answers, all)])) as Record<
    QuestionId,
    Assessment
  >;
  const lost = (id: QuestionId) => QUESTIONS[id].points - byQuestion[id].points;
  const [biggestGap = null] = QuestionId.options.filter((id) => lost(id) > 0).sort((a, b) => lost(b) - lost(a));
  return {
    byQuestion,
    points: QuestionId.options.reduce((sum, id) => sum + byQuestion[id].points, 0),
    biggestGap,
    readyForSummary: QuestionId.options.every((id) => byQuestion[id].usable),
  };
}
