import { z } from 'zod';
import { QuestionId } from '../../nodes/brain/coach/questions.ts';
import { MAX_PITCH_CHARS } from '../../nodes/brain/intake.ts';
import { Field } from '../../nodes/brain/state.ts';

const text = (max = MAX_PITCH_CHARS) =>
  z
    .string()
    .max(max, `the limit is ${max.toLocaleString('en')} characters`)
    .transform((typed) =>
      typed
        .replace(/\r\n?/g, '\n')
        .replace(/[\0\uFEFF\uFFFD]/g, '')
        .normalize(),
    );

const Answers = z.partialRecord(QuestionId, text());

export const Edit = z.strictObject({
  revision: z.int(),
  name: text(120).optional(),
  answers: Answers.optional(),
  unapplied: z.partialRecord(Field, text().nullable()).optional(),
  vision: text(1000).optional(),
  restore: z.int().optional(),
});

export const AssessmentRequest = z.strictObject({
  answers: Answers,
  rewrite: z
    .discriminatedUnion('mode', [
      z.strictObject({ mode: z.literal('weave'), question: QuestionId, reply: text() }),
      z.strictObject({ mode: z.literal('rephrase'), question: QuestionId }),
    ])
    .optional(),
});

const target = { id: z.string(), revision: z.int() };

export const VisionRequest = z.discriminatedUnion('action', [
  z.strictObject({
    action: z.literal('interpret'),
    ...target,
    clarifications: z.partialRecord(Field, text()).default({}),
  }),
  z.strictObject({
    action: z.literal('generate'),
    ...target,
    confirmed: z.literal(true, 'the summary must be confirmed first'),
    local: z.boolean().default(false),
    regenerate: z.boolean().default(false),
  }),
]);

export const Verdict = z.strictObject({
  revision: z.int(),
  verdict: z.enum(['accept', 'edit', 'reject']),
  note: text(2000).optional(),
});

export const Pair = z.object({ from: z.coerce.number().int(), to: z.coerce.number().int() });

export const ConsoleRequest = z.strictObject({
  pitch: text(),
  confirm: z.boolean().default(false),
  live: z.boolean().default(false),
});
