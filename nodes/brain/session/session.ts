// A vision that someone is working on. These functions change nothing on disk.
import { z } from 'zod';
import { InnerPath } from '../../../runtime/files.ts';
import { assess } from '../coach/coach.ts';
import { Answers, pitchFrom, QUESTIONS, type QuestionId } from '../coach/questions.ts';
import { admit, inputHash, intake, openCase, type PitchInput } from '../intake.ts';
import { readLocally } from '../stages.ts';
import { type BrainResult, Clarifications, type Field, Outputs, Strategy, Summary } from '../state.ts';
import { fieldsStatedIn } from '../strategy-extractor.ts';

const Generation = z.object({
  at: z.iso.datetime(),
  /** The hash of the confirmed input. */
  key: z.string(),
  live: z.boolean(),
  runId: z.string(),
  /** The saved result, relative to the run. */
  file: InnerPath,
  outputs: Outputs,
  /** What it was made from. The earliest saved visions lack these. */
  answers: Answers.optional(),
  clarifications: Clarifications.optional(),
  /** The founder reworded its vision, and `draft` is how it was written. */
  edited: z.boolean().optional(),
  draft: z.string().optional(),
  /** The number of the revision that this one brought back. */
  restored: z.int().optional(),
  /** What the founder last said of this revision. */
  verdict: z.object({ is: z.enum(['accepted', 'rejected']), at: z.iso.datetime() }).optional(),
});
export type Generation = z.infer<typeof Generation>;

export const VisionSession = z.object({
  v: z.literal(1),
  id: z.string(),
  /** Rises with every save, so that a stale copy cannot overwrite a newer one. */
  revision: z.int(),
  /** Null while untitled. */
  name: z.string().nullable(),
  /** The name is the summary's, and follows it until the founder gives one. */
  isNameSuggested: z.boolean().optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  selectedFinalVision: z.string().nullable(),
  /** Null until the answers have been interpreted, and again once one of them changes. */
  strategySummary: z.object({ ...Summary.shape, strategy: Strategy }).nullable(),
  /** Generations and rewordings that changed the outputs, the oldest first. */
  history: z.array(Generation),
  /** Every run started for it, finished or not. Their journals hold its usage. */
  runIds: z.array(z.string()),
  builderState: z.object({
    guidedBuilderV1: z.object({
      // Company, portfolio and business-unit visions are all read as product visions.
      scope: z.literal('product').catch('product'),
      answers: Answers,
      clarifications: Clarifications,
      /** Typed, and not yet applied to the summary. */
      unapplied: Clarifications.optional(),
      pack: Generation.nullable(),
    }),
  }),
});
export type VisionSession = z.infer<typeof VisionSession>;

type Builder = VisionSession['builderState']['guidedBuilderV1'];

export const builderOf = (session: VisionSession): Builder => session.builderState.guidedBuilderV1;

export const withBuilder = (session: VisionSession, change: Partial<Builder>): VisionSession => ({
  ...session,
  builderState: { guidedBuilderV1: { ...builderOf(session), ...change } },
});

export function pitchOf(session: VisionSession): PitchInput {
  const { answers, clarifications } = builderOf(session);
  return { name: session.name ?? 'The vision', text: pitchFrom(answers), clarifications };
}

export function withInput(session: VisionSession, change: Partial<Builder>): VisionSession {
  const next = { ...withBuilder(session, change), strategySummary: null };
  // Refuses the change that takes the whole over the length limit, while it can still be shortened.
  if (pitchOf(next).text) intake(pitchOf(next));
  return next;
}

/** An empty text takes the entry away. */
function withEntry<Id extends string>(entries: Partial<Record<Id, string>>, id: Id, text: string, what: string) {
  const next = { ...entries };
  if (text.trim()) next[id] = admit(text, what);
  else delete next[id];
  return next;
}

/** A new answer also withdraws any clarification that corrected the old one. */
export function withAnswer(session: VisionSession, id: QuestionId, text: string): VisionSession {
  const before = builderOf(session);
  const answers = withEntry(before.answers, id, text, 'The answer');
  if (answers[id] === before.answers[id]) return session;
  const restated = [QUESTIONS[id].ingredient, ...fieldsStatedIn(pitchFrom({ [id]: answers[id] }))];
  const clarifications = { ...before.clarifications };
  for (const field of restated) delete clarifications[field];
  return withInput(session, { answers, clarifications });
}

export function withClarification(session: VisionSession, id: Field, text: string): VisionSession {
  const clarifications = withEntry(builderOf(session).clarifications, id, text, 'The clarification');
  return withInput(withUnapplied(session, id, null), { clarifications });
}

/** Keeps what is being typed for a field, which may be nothing at all. Null discards it. */
export function withUnapplied(session: VisionSession, id: Field, text: string | null): VisionSession {
  const { [id]: _before, ...unapplied } = builderOf(session).unapplied ?? {};
  if (text === null) return withBuilder(session, { unapplied });
  return withBuilder(session, { unapplied: { ...unapplied, [id]: text.trim() && admit(text, 'The clarification') } });
}

/** An empty name makes it untitled again. */
export const withName = (session: VisionSession, name: string): VisionSession => ({
  ...session,
  name: name.trim() ? admit(name, 'The name').replace(/\s+/g, ' ') : null,
  isNameSuggested: false,
});

/** The free stages up to the summary. Null until all five answers are usable. */
export function interpret(session: VisionSession): BrainResult | null {
  if (!assess(builderOf(session).answers).readyForSummary) return null;
  return readLocally(openCase(intake(pitchOf(session)), false));
}

export function withSummary(session: VisionSession): VisionSession {
  const reading = interpret(session);
  if (!reading?.summary || !reading.strategy) return { ...session, strategySummary: null };
  return {
    ...session,
    ...((session.name === null || session.isNameSuggested) && {
      name: reading.summary.suggestedName,
      isNameSuggested: true,
    }),
    strategySummary: { ...reading.summary, strategy: reading.strategy },
  };
}

export const inputKey = (session: VisionSession): string => inputHash(intake(pitchOf(session)).text);

/** The saved outputs, if they were made from the answers as they are now. */
export function currentPack(session: VisionSession): Generation | null {
  const { pack } = builderOf(session);
  return pack && pitchOf(session).text && pack.key === inputKey(session) ? pack : null;
}

/** Whether confirming would only give again what is saved. Local outputs do not stand in for a model's. */
export function hasOutputs(session: VisionSession, live: boolean): boolean {
  const saved = currentPack(session);
  return saved !== null && (saved.live || !live);
}
