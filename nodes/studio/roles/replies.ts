import { z } from 'zod';
import { BUDGET_CLASSES, CRITERIA, eachOf, SURFACE_CLASSES } from '../workflow/workflow.ts';

const text = (description: string) => z.string().trim().min(1).max(6000).describe(description);
const list = (description: string, min = 0, max = 20) =>
  z.array(z.string().trim().min(1).max(2000)).min(min).max(max).describe(description);

export const Plan = z.strictObject({
  name: text('The product or surface, in a few words.'),
  surfaceClass: z.enum(SURFACE_CLASSES),
  budgetClass: z.enum(BUDGET_CLASSES),
  scope: list('What will be built.', 1),
  constraints: list('What any design must respect, including what is out of scope.'),
  assumptions: list('What you inferred because no source says it.'),
  job: text('Who arrives, in what state of mind, and what the surface must do for them.'),
  action: text('The one main action, and what happens on the page when it is taken.'),
  content: list('The content that the surface must carry, with the facts for each piece.', 1),
  proof: list('Evidence that the sources really hold. Empty when there is none.'),
  materials: list('Typefaces, logos and pictures that the project offers, by their everyday names.', 0, 40),
  successCriteria: list('Three to five, the most important first. Each can be checked on the rendered page.', 1, 10),
  builderNotes: z.string().max(6000).describe('For the Builder alone: paths, files and technical facts. May be empty.'),
});
export type Plan = z.infer<typeof Plan>;

/** An attended run's first plan. */
export const AskingPlan = Plan.extend({
  question: z.string().trim().max(1000).nullable().default(null).describe('One material question, or null.'),
});

/** The axes on which directions must differ. */
export const AXES = ['composition', 'typography', 'colour', 'imagery', 'interaction'] as const;

const world = {
  composition: text('How the page is laid out and paced, from the first screen to the last.'),
  typography: text('The typefaces, and the job of each.'),
  colour: text('The palette with hex values, and how much of the page each colour holds.'),
  imagery: text('What is drawn or shown, and in what manner.'),
  interaction: text('What responds to the visitor, and how.'),
  mobile: text('How the idea is recomposed on a phone.'),
};

export const Direction = z.strictObject({
  name: text('Two or three words.'),
  concept: text('The organising idea, and what in the product it comes from.'),
  ...world,
  risk: text('How this direction could fail.'),
});
export type Direction = z.infer<typeof Direction>;

export const Directions = z.strictObject({ directions: z.array(Direction).length(3) });

export const Fitness = z.strictObject({
  directions: z
    .array(z.strictObject({ reason: text('How it serves the visitor, or what gets in their way.'), fit: z.boolean() }))
    .length(3)
    .describe('One for each direction, in their order.'),
});
export type Fitness = z.infer<typeof Fitness>;

export const Contract = z.strictObject({
  summary: text('The direction in one paragraph: what a viewer must recognise in the finished page.'),
  ...world,
  sections: z
    .array(
      z.strictObject({
        name: text('What a visitor would call it.'),
        design: text('What it is for, and what it shows.'),
      }),
    )
    .min(1)
    .max(14),
  instructions: list('The few that matter most, each visible on the page. The Builder answers for each.', 1, 16),
  principles: list('Rules that would let a designer extend this look to a new page.', 1, 8),
});
export type Contract = z.infer<typeof Contract>;

export const BuildReport = z.strictObject({
  summary: text('What you built or changed, in two or three sentences.'),
  flags: z
    .array(
      z.strictObject({
        instruction: z.int().min(1).describe('The number of the instruction.'),
        status: z.enum(['built', 'adapted', 'not-built']),
        reason: z.string().max(2000).describe('Where it shows or, when adapted or not built, why.'),
      }),
    )
    .describe('One for each numbered instruction of the design description.'),
});
export type BuildReport = z.infer<typeof BuildReport>;

export const Scores = eachOf(CRITERIA, z.number().min(1).max(10));
export type Scores = z.infer<typeof Scores>;

const Problem = z.strictObject({
  where: text('The part of the page and the viewport, as a visitor would name them.'),
  problem: text('What you saw, and what it costs the visitor.'),
});
export type Problem = z.infer<typeof Problem>;

export const Critique = z.strictObject({
  strengths: list('What works and should be kept.'),
  problems: z.array(Problem).max(20).describe('The most damaging first.'),
});
export type Critique = z.infer<typeof Critique>;

export const Observation = z.strictObject({
  criteria: z
    .array(
      z.strictObject({
        criterion: text('A success criterion.'),
        met: z.boolean(),
        evidence: text('What you saw or did.'),
      }),
    )
    .max(30),
  zones: z
    .array(
      z.strictObject({ id: z.string().describe('Such as z1.'), observation: text('What you saw.'), scores: Scores }),
    )
    .max(30)
    .describe('One for each listed zone.'),
  critique: Critique,
  scores: Scores.describe('For the page as a whole.'),
  failsVisitor: z
    .boolean()
    .nullable()
    .default(null)
    .describe("Whether the page's central idea itself gets in the way of the visitor's job."),
});
export type Observation = z.infer<typeof Observation>;

export const Preference = z.strictObject({
  reason: text('The differences that decide it, in three or four sentences.'),
  better: z.enum(['A', 'B']),
});

export const Review = z.strictObject({
  summary: text('Your judgement in two or three sentences.'),
  findings: z.array(Problem).max(6).describe('What must be corrected before release. Empty for a pass.'),
  verdict: z.enum(['pass', 'hold']),
});

export const Confirmation = z.strictObject({
  findings: z
    .array(z.strictObject({ number: z.int().min(1), evidence: text('What you see now.'), resolved: z.boolean() }))
    .describe('One for each numbered held finding.'),
  regressions: list('What is worse after the correction than before. Empty when nothing is.'),
});
