import { z } from 'zod';
import { Draft } from '../state.ts';

/** The outputs that are one text each. */
export const EditableField = Draft.keyof().exclude(['evidenceNeeded']);
export type EditableField = z.infer<typeof EditableField>;

export const Feedback = z.object({
  verdict: z.enum(['accept', 'edit', 'reject']),
  edits: z.partialRecord(EditableField, z.string()),
  note: z.string().nullable(),
});
export type Feedback = z.infer<typeof Feedback>;
