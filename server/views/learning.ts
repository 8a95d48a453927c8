import type { Candidate } from '../../nodes/brain/learning/candidates.ts';
import type { Draft } from '../../nodes/brain/state.ts';
import { textsOf } from '../../nodes/lab/judge/text.ts';

/** What a person needs in order to judge a candidate: the pitch, and each output beside the founder's wording. */
export function candidateOf({ id, createdAt, status, result, feedback, review }: Candidate) {
  const edits: Partial<Record<keyof Draft, string>> = feedback.edits;
  return {
    ...{ id, createdAt, status, verdict: feedback.verdict, note: feedback.note, reviewNote: review?.note ?? null },
    name: result.summary?.suggestedName ?? result.name,
    pitch: result.input,
    outputs: textsOf(result.outputs ?? {}).map(([field, text]) => ({ field, text, edit: edits[field] ?? null })),
  };
}
