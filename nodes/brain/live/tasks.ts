import { z } from 'zod';
import { loadPrompt, tagged } from '../../../runtime/prompts.ts';
import type { Task } from '../../../runtime/roles/role.ts';
import type { Extracted } from '../components.ts';
import { fieldsOf } from '../fields.ts';
import { type BrainResult, Draft, Extraction, Field, type ModelStage } from '../state.ts';
import { Quoted } from './grounding.ts';

const task = <View, Reply>(
  stage: ModelStage,
  reply: z.ZodType<Reply>,
  item: string,
  render: (view: View) => string[],
): Task<View, Reply> => ({
  name: stage,
  item,
  writes: stage,
  // Read only if it is wanted: a Lab run brings its own copy.
  get prompt() {
    return loadPrompt(`agents/brain/${stage}.md`);
  },
  reply,
  render,
});

/** The stated fields, without the gates and questions that led to them. */
function brief({ input, strategy }: Pick<Extracted, 'input' | 'strategy'>): string[] {
  const stated = fieldsOf(strategy).flatMap(({ id, value }) => (value ? [[id, value]] : []));
  const known = { ...Object.fromEntries(stated), unknown: strategy.criticalUnknownsNow };
  return [tagged('pitch', input), tagged('strategy', JSON.stringify(known, null, 1))];
}

const Worded = z.strictObject({ summary: z.string(), suggestedName: z.string() });

const QuotedExtraction = z.strictObject({ quotes: z.array(Quoted).default([]), ...Extraction.shape });

/** The reading and the outputs together. The facts come first, so that the outputs can be written from them. */
export const Written = z.strictObject({
  facts: z.array(z.strictObject({ field: Field, ...Quoted.shape })).default([]),
  ...Draft.shape,
});
export type Written = z.infer<typeof Written>;

const pitchAlone = ({ input }: Pick<BrainResult, 'input'>) => [tagged('pitch', input)];

export const extractionTask = (item: string) => task('extraction', QuotedExtraction, item, pitchAlone);

export const summaryTask = (item: string) => task('summary', Worded, item, brief);

/** It is not shown what the rules made of the pitch. The Lab sends the same request as `--live`. */
export const outputsTask = (item: string) => task('outputs', Written, item, pitchAlone);
