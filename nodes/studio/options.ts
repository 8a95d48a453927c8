import { z } from 'zod';
import { BUDGET_CLASSES } from './workflow/workflow.ts';

/** What a Studio run was started with, as its first event stores it. */
export const StoredOptions = z.object({
  seed: z.string(),
  budget: z.union([z.int(), z.enum(BUDGET_CLASSES)]).nullable(),
  attended: z.boolean(),
  offline: z.boolean(),
  /** Absolute paths. They never enter the state, and so never an input hash or a request. */
  project: z.string(),
  briefFile: z.string().nullable(),
  workflowFile: z.string(),
});
export type StoredOptions = z.infer<typeof StoredOptions>;

/** The names under which a run keeps its copies. Prompts keep their own paths. */
export const INPUT = {
  brief: 'brief.md',
  pitch: 'pitch.txt',
  direction: 'direction.md',
  workflow: 'workflow.yaml',
  waivers: 'waivers.json',
  product: 'PRODUCT.md',
  copy: 'COPY.md',
  design: 'DESIGN.md',
} as const;
