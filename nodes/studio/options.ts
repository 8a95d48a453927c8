import { z } from 'zod';
import { CONTEXT } from '../site/roots.ts';
import { BUDGET_CLASSES } from './workflow/workflow.ts';

/** The existing surface that a run overhauls. */
export const Target = z.object({
  /** Files served as they are, source behind a start command, or a page whose source is not at hand. */
  kind: z.enum(['static', 'app', 'url']),
  /** As the user wrote it. */
  name: z.string(),
  /** The folder that holds its source, and why that one. */
  root: z.string().nullable(),
  evidence: z.string(),
  /** The page's address, or for an app the one where it will listen. */
  url: z.string().nullable(),
  route: z.string(),
  start: z.string().nullable(),
  /** The way from the repository's root to `root`, such as "apps/web/". */
  prefix: z.string(),
});
export type Target = z.infer<typeof Target>;

/** An extension keeps the present visual system, and a redesign replaces it. */
export const Intent = z.enum(['new', 'redesign', 'extend']);
export type Intent = z.infer<typeof Intent>;

/** What a Studio run was started with, as its first event stores it. */
export const StoredOptions = z.object({
  seed: z.string(),
  budget: z.union([z.int(), z.enum(BUDGET_CLASSES)]).nullable(),
  attended: z.boolean(),
  offline: z.boolean(),
  intent: Intent.default('new'),
  intentReason: z.string().default(''),
  publish: z.boolean().default(true),
  control: z.boolean().default(false),
  /** Absolute paths. They never enter the state, and so never an input hash or a request. */
  project: z.string(),
  briefFile: z.string().nullable(),
  workflowFile: z.string(),
  prompts: z.string().nullable().default(null),
  target: Target.nullable().default(null),
});
export type StoredOptions = z.infer<typeof StoredOptions>;

/** The names under which a run keeps its copies. Prompts keep their own paths. */
export const INPUT = {
  brief: 'brief.md',
  pitch: 'pitch.txt',
  direction: 'direction.md',
  workflow: 'workflow.yaml',
  waivers: 'waivers.json',
  catalogue: 'catalogue.json',
  ...CONTEXT,
} as const;
