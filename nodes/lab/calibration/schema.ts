import { z } from 'zod';
import { StoredCaller } from '../suite/schema.ts';

/** What a person said of one output, or of a pair. */
export const Label = z.union([z.enum(['pass', 'fail', 'a', 'b', 'tie']), z.number()]);
export type Label = z.infer<typeof Label>;

export const isOfPair = (label: Label): boolean => ['a', 'b', 'tie'].includes(String(label));

/** A fixture's `input`: one output or two, each a text or a picture's mark, and the row's other columns. */
export interface Item {
  outputs: string[];
  vars: Record<string, unknown>;
}

/** What the judge said. `picks` are its choices with a pair as given, and turned round. */
export interface Judged {
  label: Label;
  reason: string;
  score?: number;
  picks?: ('a' | 'b')[];
}

export const Judge = z.object({
  caller: StoredCaller,
  rubric: z.string(),
  threshold: z.number().optional(),
  /** A role is shown the `input` of a row. A rubric sees only what it names, as in a suite. */
  isRole: z.boolean(),
});
export type Judge = z.infer<typeof Judge>;
