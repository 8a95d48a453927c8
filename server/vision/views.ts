// What there is to show of a vision, worked out from what is stored.

import { type Change, diffWords } from 'diff';
import { assess } from '../../nodes/brain/coach/coach.ts';
import { QUESTIONS, QuestionId } from '../../nodes/brain/coach/questions.ts';
import { isNone } from '../../nodes/brain/extract/sections.ts';
import { FIELDS, fieldsOf } from '../../nodes/brain/fields.ts';
import { STILL_OPEN } from '../../nodes/brain/outputs/compose.ts';
import { flawIn } from '../../nodes/brain/outputs/guard.ts';
import { OUTPUT_TITLES, shownOutputs, sourceOf, UNTITLED } from '../../nodes/brain/session/exports.ts';
import { isInputKept } from '../../nodes/brain/session/revisions.ts';
import {
  builderOf,
  currentPack,
  type Generation,
  interpret,
  type VisionSession,
  withSummary,
} from '../../nodes/brain/session/session.ts';
import { type Draft, Field } from '../../nodes/brain/state.ts';
import { SUMMARY_OPENING } from '../../nodes/brain/summary.ts';
import { redactedKinds } from '../../nodes/brain/triage/redaction.ts';
import { InputError } from '../../runtime/errors.ts';

const OUTPUTS = Object.keys(OUTPUT_TITLES) as (keyof Draft)[];

function stageOf(session: VisionSession, readyForSummary: boolean) {
  if (currentPack(session)) return 'generated';
  if (session.strategySummary) return 'summarised';
  return readyForSummary ? 'answered' : 'answering';
}

export function cardOf(session: VisionSession, assessment = assess(builderOf(session).answers)) {
  return {
    id: session.id,
    title: session.name ?? UNTITLED,
    updatedAt: session.updatedAt,
    stage: stageOf(session, assessment.readyForSummary),
    points: assessment.points,
    usable: QuestionId.options.filter((id) => assessment.byQuestion[id].usable).length,
    vision: session.selectedFinalVision?.startsWith(STILL_OPEN) ? null : session.selectedFinalVision,
    isAccepted: session.history.at(-1)?.verdict?.is === 'accepted',
    customer: builderOf(session).answers.customer ?? null,
  } as const;
}

function summaryOf(session: VisionSession) {
  if (!session.strategySummary) return null;
  // One that awaits confirmation may be an earlier release's reading, and today's is what would be written from.
  const summary = (!currentPack(session) && withSummary(session).strategySummary) || session.strategySummary;
  const { strategy, text, assumptions, openQuestions, proposals } = summary;
  const { clarifications } = builderOf(session);
  const isOpen = (id: Field) =>
    openQuestions.some(({ ingredient }) => ingredient === id) && !isNone(clarifications[id] ?? '');
  return {
    opening: SUMMARY_OPENING,
    text: text.replace(SUMMARY_OPENING, '').trim(),
    assumptions,
    /** Without one there is no vision to draft locally. */
    hasFuture: strategy.rawVisionCandidate !== null,
    fields: fieldsOf(strategy, proposals).map((field) => ({
      ...field,
      isAsked: field.state === 'proposed' || isOpen(field.id),
    })),
  };
}

/** The one question that stands between five usable answers and their summary. */
function followUpOf(session: VisionSession) {
  const reading = session.strategySummary ? null : interpret(session);
  if (!reading?.strategy || reading.summary) return null;
  const { strategy, proposals, nextQuestion } = reading;
  const field = fieldsOf(strategy, proposals).find(({ id }) => id === strategy.targetIngredient);
  return field
    ? {
        ...field,
        question: field.state === 'proposed' ? field.question : (nextQuestion ?? field.question),
        isAsked: true,
      }
    : null;
}

function resultView(session: VisionSession) {
  const { pack, answers } = builderOf(session);
  if (!pack) return null;
  const outputs = shownOutputs(session);
  const isSeen =
    pack.outputs.vision.startsWith(STILL_OPEN) ||
    session.history.some((revision) => revision.outputs.vision === pack.outputs.vision);
  const product = session.strategySummary?.strategy ?? { productName: null, productCategory: null };
  return {
    outputs,
    titles: OUTPUT_TITLES,
    source: sourceOf({ outputs, edited: outputs.vision !== pack.outputs.vision }),
    /** How an output begins to say what it lacks. */
    notStated: STILL_OPEN,
    isReworded: outputs.vision !== pack.outputs.vision,
    /** A draft of the vision that the founder has not seen, since their own wording stood in its place. */
    draft: isSeen ? null : pack.outputs.vision,
    verdict: session.history.at(-1)?.verdict ?? null,
    runId: pack.runId,
    live: pack.live,
    isCurrent: currentPack(session) !== null,
    flaw: flawIn('vision', outputs.vision, product) ?? null,
    assessment: assess(pack.answers ?? answers),
  };
}

function historyOf(session: VisionSession) {
  return {
    restoresAnswers: isInputKept(session),
    revisions: session.history.map(({ at, outputs, edited, restored, verdict, clarifications = {} }, index) => ({
      ...{ number: index + 1, at, vision: outputs.vision, restored: restored ?? null, verdict: verdict?.is ?? null },
      source: edited ? 'Your own wording' : outputs.source === 'model' ? 'Written by a model' : 'Drafted locally',
      clarifications: Field.options.flatMap((id) =>
        clarifications[id] ? { title: FIELDS[id].title, text: clarifications[id] } : [],
      ),
    })),
  };
}

export function viewOf(session: VisionSession) {
  const { answers } = builderOf(session);
  const assessment = assess(answers);
  return {
    session,
    card: cardOf(session, assessment),
    questions: QuestionId.options.map((id) => ({ id, ...QUESTIONS[id], removed: redactedKinds(answers[id] ?? '') })),
    assessment,
    summary: summaryOf(session),
    followUp: followUpOf(session),
    result: resultView(session),
    history: historyOf(session),
  };
}

function changesIn(title: string, before: string, after: string) {
  const parts: Pick<Change, 'value' | 'added' | 'removed'>[] = diffWords(before, after, { maxEditLength: 500 }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return { title, changed: before !== after, parts };
}

/** Two revisions, numbered from 1, word by word. */
export function compareRevisions({ history }: VisionSession, from: number, to: number) {
  const [before, after] = [history[from - 1], history[to - 1]];
  if (!before || !after) throw new InputError(`There is no revision ${before ? to : from}.`);
  const text = ({ outputs }: Generation, field: keyof Draft) => [outputs[field]].flat().join('\n');
  const [was, is] = [before.answers, after.answers];
  return {
    outputs: OUTPUTS.map((field) => changesIn(OUTPUT_TITLES[field], text(before, field), text(after, field))),
    answers:
      was && is ? QuestionId.options.map((id) => changesIn(QUESTIONS[id].title, was[id] ?? '', is[id] ?? '')) : [],
    clarifications: Field.options.map((id) =>
      changesIn(FIELDS[id].title, before.clarifications?.[id] ?? '', after.clarifications?.[id] ?? ''),
    ),
  };
}
