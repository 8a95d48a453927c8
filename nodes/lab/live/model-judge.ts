// A model's opinion of a result. It stands beside the deterministic verdict and never changes it.
import { z } from 'zod';
import { FaultError } from '../../../runtime/errors.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import type { Role } from '../../../runtime/roles/role.ts';
import { type BrainResult, Draft } from '../../brain/state.ts';
import type { Expect } from '../fixtures/schema.ts';
import type { Opinion } from '../record.ts';

const Points = z.number().min(0).max(100);

/** The reasoning comes first, so that the verdict can follow from it. */
export const JudgeReply = z.strictObject({
  reasoning: z.string(),
  scores: z.strictObject({
    visionQuality: Points,
    outputSeparation: Points,
    strategicBetQuality: Points,
    evidenceSpecificity: Points,
    extractionAccuracy: Points,
  }),
  verdict: z.enum(['pass', 'fail']),
});

/** It sees neither the labels nor the other judge's verdict, or their agreement would mean nothing. */
export const judgeRole = (): Role<'pitch' | 'evaluation'> => ({
  name: 'model-judge',
  tier: 'small',
  backend: 'openai',
  reads: ['pitch', 'evaluation'],
  writes: ['opinion'],
  tools: [],
});

function evaluationOf(result: BrainResult, expect: Expect | undefined) {
  const stopped = result.adjustments.findLast(({ field, before }) => field === 'recommendedNextQuestion' && before);
  return {
    stakeholders: result.strategy?.stakeholders,
    problem: result.strategy?.problem,
    chronology: {
      preConfirmationFollowUp: stopped?.component === 'readiness' ? stopped.before : null,
      summaryShown: result.summary?.text,
      summaryConfirmed: result.confirmed,
      readyForOutputs: result.readyForOutputs,
      stoppedQuestionAfterConfirmation: result.nextQuestion ?? '',
    },
    outputs: Draft.strip().parse(result.outputs),
    reference: expect?.referenceOutputs,
  };
}

/** Null for a result without outputs, which the deterministic judge covers in full. */
export async function askOpinion(
  context: StepContext,
  id: string,
  result: BrainResult | null,
  expect: Expect | undefined,
): Promise<Opinion | null> {
  if (!result?.outputs || result.error) return null;
  const state = { pitch: result.input, evaluation: evaluationOf(result, expect) };
  try {
    return await askRole(context, judgeRole(), state, {
      name: 'judge',
      item: id,
      writes: 'opinion',
      prompt: context.calls?.prompts?.judge ?? '',
      reply: JudgeReply,
      render: (view) => [tagged('pitch', view.pitch), tagged('evaluation', JSON.stringify(view.evaluation, null, 1))],
    });
  } catch (error) {
    if (!(error instanceof FaultError) || context.run.signal.aborted) throw error;
    return { verdict: 'error', scores: {}, reasoning: error.message };
  }
}
