// What a run of kind `lab` stores at its start, and works from ever after.
import { z } from 'zod';
import type { Run } from '../../runtime/journal/run.ts';
import { Fixture } from './fixtures/schema.ts';
import { Answer, Baseline, Setup } from './record.ts';

const Settings = z.object({
  v: z.literal(1),
  setup: Setup,
  /** Absolute, to look for changes on a resume from any folder. */
  sources: z.array(z.string()),
  targetPath: z.string().nullable(),
  concurrency: z.int(),
  cache: z.boolean(),
  wait: z.boolean(),
  batchIds: z.array(z.string()),
  /** For a run that joins shards: its children on an engine, or else reports that it stored. */
  merges: z.object({ count: z.int(), engine: z.literal('temporal').nullable() }).optional(),
});

const Suite = z.object({
  v: z.literal(1),
  fixtures: z.array(Fixture),
  benchmarkPhrases: z.array(z.string()),
  prompts: z.record(z.string(), z.string()),
  baseline: Baseline.nullable(),
  /** For a rescore: the stored answer to each trial. */
  answers: z.array(Answer).nullable(),
});

export type Plan = Omit<z.infer<typeof Settings> & z.infer<typeof Suite>, 'v'>;

const SUITE = 'suite.json';

export function runSpec({ fixtures, benchmarkPhrases, prompts, baseline, answers, ...settings }: Plan) {
  const suite = { v: 1, fixtures, benchmarkPhrases, prompts, baseline, answers };
  // A target may call a model with a client of its own, of which the journal knows nothing.
  const unmetered = !!settings.setup.target && !answers;
  return { kind: 'lab', options: { v: 1, ...settings, unmetered }, inputs: { [SUITE]: JSON.stringify(suite) } };
}

export const readPlan = (run: Run): Plan => ({
  ...Settings.parse(run.options),
  ...Suite.parse(JSON.parse(run.input(SUITE) ?? 'null')),
});

/** One go at one fixture. The repeats of a fixture are next to each other. */
export interface Trial {
  fixture: Fixture;
  repeat: number;
}

export function trialAt({ fixtures, setup }: Plan, index: number): Trial {
  const fixture = fixtures[Math.floor(index / setup.repeat)];
  if (!fixture) throw new RangeError(`The run has no case number ${index + 1}.`);
  return { fixture, repeat: (index % setup.repeat) + 1 };
}

export const trialsOf = (plan: Plan): Trial[] =>
  Array.from({ length: plan.fixtures.length * plan.setup.repeat }, (_, index) => trialAt(plan, index));
