// The larger steps of the guided path, for a front end that takes each in one request.

import { assess } from '../../nodes/brain/coach/coach.ts';
import { type Answers, pitchFrom, QUESTIONS, QuestionId } from '../../nodes/brain/coach/questions.ts';
import { rephrase, weave } from '../../nodes/brain/coach/rewrites.ts';
import { admit } from '../../nodes/brain/intake.ts';
import { type Submission, submitFeedback } from '../../nodes/brain/learning/candidates.ts';
import type { Feedback } from '../../nodes/brain/learning/feedback.ts';
import { latestPack, resultOf, shownOutputs } from '../../nodes/brain/session/exports.ts';
import { withOwnVision, withRestored } from '../../nodes/brain/session/revisions.ts';
import {
  builderOf,
  interpret,
  type VisionSession,
  withAnswer,
  withClarification,
  withName,
  withSummary,
  withUnapplied,
} from '../../nodes/brain/session/session.ts';
import { type Clarifications, Field } from '../../nodes/brain/state.ts';
import { InputError } from '../../runtime/errors.ts';

interface Edit {
  name?: string | undefined;
  answers?: Answers | undefined;
  unapplied?: Partial<Record<Field, string | null>> | undefined;
  vision?: string | undefined;
  restore?: number | undefined;
}

export function withEdit(session: VisionSession, edit: Edit): VisionSession {
  const { name, answers = {}, unapplied = {}, vision, restore } = edit;
  let next = restore === undefined ? session : withRestored(session, restore);
  if (name !== undefined) next = withName(next, name);
  for (const id of QuestionId.options) if (answers[id] !== undefined) next = withAnswer(next, id, answers[id]);
  for (const id of Field.options) if (unapplied[id] !== undefined) next = withUnapplied(next, id, unapplied[id]);
  return vision === undefined ? next : withOwnVision(next, vision);
}

type Rewrite = { mode: 'weave'; question: QuestionId; reply: string } | { mode: 'rephrase'; question: QuestionId };

/** Assesses answers as they would be stored, and gives the preview of a rewrite if one is asked for. */
export function coaching(typed: Answers, rewrite?: Rewrite) {
  const answers: Answers = {};
  for (const id of QuestionId.options) if (typed[id]?.trim()) answers[id] = admit(typed[id], 'The answer');
  if (pitchFrom(answers)) admit(pitchFrom(answers), 'The set of answers');
  const preview =
    rewrite &&
    (rewrite.mode === 'weave' ? weave(answers, rewrite.question, rewrite.reply) : rephrase(answers, rewrite.question));
  return { ...assess(answers), preview: preview ?? null };
}

/** Applies the clarifications and makes the summary again, or says what stands in its way. */
export function withInterpretation(session: VisionSession, clarifications: Clarifications): VisionSession {
  let next = session;
  for (const id of Field.options)
    if (clarifications[id] !== undefined) next = withClarification(next, id, clarifications[id]);
  next = withSummary(next);
  if (next.strategySummary) return next;
  const reading = interpret(next);
  // A reply to the follow-up is kept, though another question may come after it.
  if (reading?.strategy && Object.keys(clarifications).length > 0) return next;
  if (reading) throw new InputError(`This cannot be summarised yet. ${reading.triage.reason} ${reading.nextQuestion}`);
  const { byQuestion } = assess(builderOf(next).answers);
  const open = QuestionId.options.filter((id) => !byQuestion[id].usable).map((id) => QUESTIONS[id].title);
  throw new InputError(`A summary needs five usable answers. Still open: ${open.join(', ')}.`);
}

/** Offers a verdict on the vision, as it now reads, to the learning loop. */
export function judgeVision(
  out: string,
  session: VisionSession,
  verdict: Feedback['verdict'],
  note?: string,
): Submission {
  const { runId, outputs } = latestPack(session);
  const { vision } = shownOutputs(session);
  // To accept one's own wording is to stand by an edit. It says nothing good of the draft.
  const isEdit = verdict !== 'reject' && vision !== outputs.vision;
  if (verdict === 'edit' && !isEdit) return { eligible: false, reason: 'The wording is the same as the draft.' };
  const feedback = isEdit ? { verdict: 'edit' as const, edits: { vision } } : { verdict, edits: {} };
  return submitFeedback(out, resultOf(out, session), { ...feedback, note: note ?? null }, runId);
}
