// The coach is rules only. Nothing here can reach a model, so coaching is always free.
import { listed } from '../extract/pain.ts';
import { readPitch } from '../extract/voice.ts';
import { admit } from '../intake.ts';
import { singular } from '../language/inflect.ts';
import { describeProduct, groups, isAction, itDoes, sentence, usersOf } from '../outputs/sentences.ts';
import type { Extraction } from '../state.ts';
import { extractLocally } from '../strategy-extractor.ts';
import { triage } from '../triage/triage.ts';
import { sharpen } from '../vision-shaper.ts';
import { EMPTY_WORDS } from '../words/tone.ts';
import { CHECKS } from './checks.ts';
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

/** An answer that only repeats another does not do its own job. */
const REPEAT_QUALITY = 3;

const comparable = (text = ''): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

function assessOne(id: QuestionId, answers: Answers, all: Extraction): Assessment {
  const { prompt, points } = QUESTIONS[id];
  const graded = (quality: number, usable: boolean, feedback: string, followUp: string | null): Assessment => ({
    quality,
    points: Math.round((points * quality) / 10),
    usable,
    feedback,
    followUp,
  });
  const text = answers[id]?.trim();
  if (!text) return graded(0, false, 'Not answered yet.', prompt);
  const verdict = triage(text);
  if (!verdict.english || verdict.inputQuality === 'malicious' || verdict.inputQuality === 'nonsense')
    return graded(0, false, verdict.reason, prompt);
  const twin = QuestionId.options
    .slice(0, QuestionId.options.indexOf(id))
    .find((other) => comparable(answers[other]) === comparable(text));
  if (twin) return graded(REPEAT_QUALITY, false, `It repeats your ${QUESTIONS[twin].title} answer.`, prompt);

  const tokens = readPitch(text).sentences.flatMap((each) => each.tokens);
  const content = tokens.filter(
    (token) => ['NOUN', 'PROPN', 'VERB', 'ADJ'].includes(token.tag) && !listed(EMPTY_WORDS, token),
  );
  const evidence = {
    text,
    tokens,
    particular: new Set(content.map(({ word }) => singular(word))).size,
    all,
    users: usersOf(all),
  };
  const [essential] = CHECKS[id];
  if (essential && !essential.passes(evidence))
    return graded(1, false, 'It does not answer this question yet.', essential.ask(evidence.users));
  const met = CHECKS[id].filter((check) => check.passes(evidence));
  const missed = CHECKS[id].find((check) => !met.includes(check));
  return graded(
    met.reduce((sum, { worth }) => sum + worth, 0),
    true,
    met
      .slice(-2)
      .map(({ strength }) => strength)
      .join(' '),
    missed?.ask(evidence.users) ?? null,
  );
}

/** Assesses each answer in the light of the other four. */
export function assess(answers: Answers) {
  const all = extractLocally(pitchFrom(answers)).extraction;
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

/** A reply of a few words becomes a sentence that says which question it answers. */
const REPLY_FRAMES: readonly (readonly [RegExp, (reply: string) => string])[] = [
  [/^Who pays/, (reply) => `The buyer is ${reply}`],
  [/rely on today/, (reply) => `Today they rely on ${reply}`],
  [/^What does it cost/, (reply) => `It costs them ${reply}`],
  [/^Different from/, (reply) => `It is an alternative to ${reply}`],
  [/^What kind of product/, (reply) => `It is ${reply}`],
];

/** A preview of the answer with a reply to the coach's follow-up worked in. The answer itself is not changed. */
export function weave(answers: Answers, id: QuestionId, reply: string): string {
  const addition = admit(reply, 'The reply');
  const { followUp, usable } = assess(answers).byQuestion[id];
  const isPhrase = readPitch(addition).sentences.every(({ clauses }) => clauses.every(({ verb }) => verb === -1));
  const frame = isPhrase ? REPLY_FRAMES.find(([question]) => question.test(followUp ?? ''))?.[1] : undefined;
  const said = sentence(
    frame ? frame(addition.replace(/^(?:The|An?) /, (article) => article.toLowerCase())) : addition,
  );
  // These questions ask for a better answer, not for more of the same one.
  const replaces = !usable || /^(?:Which|Leaving the product out|What is the outcome alone)/.test(followUp ?? '');
  return replaces ? said : `${sentence(answers[id] ?? '')} ${said}`;
}

const REPHRASINGS: Record<QuestionId, (all: Extraction) => string | null> = {
  customer: ({ stakeholders: { users, economicBuyers } }) =>
    users.length === 0
      ? null
      : `It is for ${groups(users)}${economicBuyers.length > 0 ? `. The buyers are ${groups(economicBuyers)}` : ''}`,
  problem: ({ problem }) => problem,
  future: ({ rawVisionCandidate }) => rawVisionCandidate && sharpen(rawVisionCandidate),
  difference: ({ differentiator, currentAlternative }) =>
    differentiator && isAction(differentiator)
      ? `${currentAlternative ? `Unlike ${currentAlternative}, it` : 'It'} ${itDoes(differentiator)}`
      : null,
  product: (all) => ((all.productCategory ?? all.capability) ? describeProduct(all) : null),
};

/** A preview of the answer, said more plainly from the founder's own words. Null when that would be no better. */
export function rephrase(answers: Answers, id: QuestionId): string | null {
  const plainer = answers[id] && REPHRASINGS[id](extractLocally(pitchFrom(answers)).extraction);
  if (!plainer || comparable(plainer) === comparable(answers[id])) return null;
  const qualityOf = (candidate: Answers) => assess(candidate).byQuestion[id].quality;
  return qualityOf({ ...answers, [id]: sentence(plainer) }) >= qualityOf(answers) ? sentence(plainer) : null;
}
