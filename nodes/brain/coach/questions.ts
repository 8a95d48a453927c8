import { z } from 'zod';
import { underHeadings } from '../intake.ts';
import type { Clarifications, Ingredient } from '../state.ts';

export const QuestionId = z.enum(['customer', 'problem', 'future', 'difference', 'product']);
export type QuestionId = z.infer<typeof QuestionId>;

export const Answers = z.partialRecord(QuestionId, z.string());
export type Answers = z.infer<typeof Answers>;

/** `points` is a question's share of the 100. */
export const QUESTIONS: Record<QuestionId, { title: string; prompt: string; points: number; ingredient: Ingredient }> =
  {
    customer: { title: 'Customer', prompt: 'Who is this for?', points: 20, ingredient: 'user' },
    problem: { title: 'Problem', prompt: 'What goes wrong for them today?', points: 25, ingredient: 'problem' },
    future: {
      title: 'Future',
      prompt: 'If this works, what is true for them that is not true now?',
      points: 25,
      ingredient: 'future',
    },
    difference: {
      title: 'Difference',
      prompt: 'What sets it apart from what they do now?',
      points: 15,
      ingredient: 'difference',
    },
    product: {
      title: 'Product',
      prompt: 'What is the product, and what does it do?',
      points: 15,
      ingredient: 'product',
    },
  };

/** The five answers as one pitch, so that the guided path and `brain run` share every stage. */
export const pitchFrom = (answers: Answers): string =>
  underHeadings(
    Object.fromEntries(QuestionId.options.map((id) => [QUESTIONS[id].ingredient, answers[id]])) as Clarifications,
  );
