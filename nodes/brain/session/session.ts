// A vision that someone is working on. These functions change nothing on disk.
import { z } from 'zod';
import { sha256 } from '../../../runtime/hash.ts';
import { assess } from '../coach/coach.ts';
import { Answers, pitchFrom, QUESTIONS, type QuestionId } from '../coach/questions.ts';
import { admit, intake, openCase, type PitchInput } from '../intake.ts';
import { extraction, followUp, guardrails, summary } from '../stages.ts';
import { type BrainResult, Clarifications, type Ingredient, Outputs, Strategy, Summary } from '../state.ts';

const Generation = z.object({
  at: z.iso.datetime(),
  /** The hash of the confirmed input. */
  key: z.string(),
  live: z.boolean(),
  runId: z.string(),
  /** The saved result, relative to the run. */
  file: z.string(),
  outputs: Outputs,
});
export type Generation = z.infer<typeof Generation>;

export const VisionSession = z.object({
  v: z.literal(1),
  id: z.string(),
  /** Rises with every save, so that a stale copy cannot overwrite a newer one. */
  revision: z.int(),
  /** Null while untitled. */
  name: z.string().nullable(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
  selectedFinalVision: z.string().nullable(),
  /** Null until the answers have been interpreted, and again once one of them changes. */
  strategySummary: z.object({ ...Summary.shape, strategy: Strategy }).nullable(),
  /** Generations that changed the outputs, the oldest first. */
  history: z.array(Generation),
  /** Every run started for it, finished or not. Their journals hold its usage. */
  runIds: z.array(z.string()),
  builderState: z.object({
    guidedBuilderV1: z.object({
      // Company, portfolio and business-unit visions are all read as product visions.
      scope: z.literal('product').catch('product'),
      answers: Answers,
      clarifications: Clarifications,
      pack: Generation.nullable(),
    }),
  }),
});
export type VisionSession = z.infer<typeof VisionSession>;

type Builder = VisionSession['builderState']['guidedBuilderV1'];

export const builderOf = (session: VisionSession): Builder => session.builderState.guidedBuilderV1;

const withBuilder = (session: VisionSession, change: Partial<Builder>): VisionSession => ({
  ...session,
  builderState: { guidedBuilderV1: { ...builderOf(session), ...change } },
});

export function pitchOf(session: VisionSession): PitchInput {
  const { answers, clarifications } = builderOf(session);
  return { name: session.name ?? 'The vision', text: pitchFrom(answers), clarifications };
}

function withInput(session: VisionSession, change: Partial<Builder>): VisionSession {
  const next = { ...withBuilder(session, change), strategySummary: null };
  // Refuses the change that takes the whole over the length limit, while it can still be shortened.
  intake(pitchOf(next));
  return next;
}

/** A new answer also withdraws any clarification that corrected the old one. */
export function withAnswer(session: VisionSession, id: QuestionId, text: string): VisionSession {
  const { answers, clarifications } = builderOf(session);
  const { [QUESTIONS[id].ingredient]: _withdrawn, ...kept } = clarifications;
  return withInput(session, { answers: { ...answers, [id]: admit(text, 'The answer') }, clarifications: kept });
}

export const withClarification = (session: VisionSession, id: Ingredient, text: string): VisionSession =>
  withInput(session, {
    clarifications: { ...builderOf(session).clarifications, [id]: admit(text, 'The clarification') },
  });

export const withName = (session: VisionSession, name: string): VisionSession => ({
  ...session,
  name: admit(name, 'The name').replace(/\s+/g, ' '),
});

export const withOwnVision = (session: VisionSession, vision: string): VisionSession => ({
  ...session,
  selectedFinalVision: admit(vision, 'The vision'),
});

/** The free stages up to the summary. Null until all five answers are usable. */
export function interpret(session: VisionSession): BrainResult | null {
  if (!assess(builderOf(session).answers).readyForSummary) return null;
  return summary(followUp(guardrails(extraction(openCase(intake(pitchOf(session)), false)))));
}

export function withSummary(session: VisionSession): VisionSession {
  const reading = interpret(session);
  if (!reading?.summary || !reading.strategy) return { ...session, strategySummary: null };
  return {
    ...session,
    name: session.name ?? reading.summary.suggestedName,
    strategySummary: { ...reading.summary, strategy: reading.strategy },
  };
}

export const inputKey = (session: VisionSession): string => sha256(intake(pitchOf(session)).text);

/** The saved outputs, if they were made from the answers as they are now. */
export function currentPack(session: VisionSession): Generation | null {
  const { pack } = builderOf(session);
  return pack && pack.key === inputKey(session) ? pack : null;
}

export function withGeneration(session: VisionSession, pack: Generation): VisionSession {
  const isRevision = JSON.stringify(session.history.at(-1)?.outputs) !== JSON.stringify(pack.outputs);
  return {
    ...withBuilder(session, { pack }),
    selectedFinalVision: pack.outputs.vision,
    history: isRevision ? [...session.history, pack] : session.history,
  };
}
