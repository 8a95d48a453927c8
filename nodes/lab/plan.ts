// What a run of kind `lab` stores at its start, and works from ever after.
import { z } from 'zod';
import type { RunRecord } from '../../runtime/workflow/record.ts';
import { SHARD_SIZE } from '../brain/waves.ts';
import { Judge } from './calibration/schema.ts';
import { Fixture } from './fixtures/schema.ts';
import { Answer, Baseline, isBrain, Setup } from './record.ts';
import { Replay } from './replay/schema.ts';
import { Suite } from './suite/schema.ts';

const Settings = z.object({
  v: z.literal(1),
  setup: Setup,
  /** Absolute, to look for changes on a resume from any folder. */
  sources: z.array(z.string()),
  targetPath: z.string().nullable(),
  concurrency: z.int(),
  cache: z.boolean(),
  /** Whether a suite or a target may pay for calls, and in batches. The Brain goes by its mode. */
  live: z.boolean().optional(),
  batch: z.boolean().optional(),
  /** The variables that chose a server when the run began. */
  urlVariables: z.array(z.string()).optional(),
  wait: z.boolean(),
  batchIds: z.array(z.string()),
  /** How many runs of their own its cases need. */
  children: z.int().optional(),
  /** For a run that joins shards: its children on an engine, or else reports that it stored. */
  merges: z.object({ count: z.int(), engine: z.literal('temporal').nullable() }).optional(),
});

const Stored = z.object({
  v: z.literal(1),
  fixtures: z.array(Fixture),
  benchmarkPhrases: z.array(z.string()),
  prompts: z.record(z.string(), z.string()),
  baseline: Baseline.nullable(),
  /** For a rescore: the stored answer to each trial. */
  answers: z.array(Answer).nullable(),
  suite: Suite.optional(),
  judge: Judge.optional(),
  /** By the id of its fixture. */
  replays: z.record(z.string(), Replay).optional(),
  pictures: z.record(z.string(), z.string()).optional(),
});

export type Plan = Omit<z.infer<typeof Settings> & z.infer<typeof Stored>, 'v'>;

const SUITE = 'suite.json';

export function runSpec({
  fixtures,
  benchmarkPhrases,
  prompts,
  baseline,
  answers,
  suite,
  judge,
  replays,
  pictures,
  ...settings
}: Plan) {
  const stored = { v: 1, fixtures, benchmarkPhrases, prompts, baseline, answers, suite, judge, replays, pictures };
  // A target may call a model with a client of its own, and a child in its own run, of which the journal knows nothing.
  const unmetered = (!!settings.setup.target && !answers) || !!settings.children;
  return { kind: 'lab', options: { v: 1, ...settings, unmetered }, inputs: { [SUITE]: JSON.stringify(stored) } };
}

export const readPlan = (run: RunRecord): Plan => ({
  ...Settings.parse(run.options),
  ...Stored.parse(JSON.parse(run.input(SUITE) ?? 'null')),
});

/** One go at one fixture. Its repeats are next to each other, and within each repeat its variants. */
export interface Trial {
  fixture: Fixture;
  repeat: number;
  /** An index into the setup's variants, and 0 where it has none. */
  variant: number;
}

export const widthOf = ({ variants }: Setup): number => variants?.length ?? 1;

export function trialAt({ fixtures, setup }: Plan, index: number): Trial {
  const row = Math.floor(index / widthOf(setup));
  const fixture = fixtures[Math.floor(row / setup.repeat)];
  if (!fixture) throw new RangeError(`The run has no case number ${index + 1}.`);
  return { fixture, repeat: (row % setup.repeat) + 1, variant: index % widthOf(setup) };
}

export const sizeOf = ({ fixtures, setup }: Plan): number => fixtures.length * setup.repeat * widthOf(setup);

export const trialsOf = (plan: Plan): Trial[] =>
  Array.from({ length: sizeOf(plan) }, (_, index) => trialAt(plan, index));

/** A crash costs a target the shard that it was on, so its shards are small. */
const TARGET_SHARD_SIZE = 50;
/** A suite's calls are journalled one by one, so its shards are as large as memory likes. */
const SUITE_SHARD_ROWS = 500;

export function shardSizeOf(plan: Plan): number {
  const { setup, answers, concurrency } = plan;
  if (answers) return SHARD_SIZE;
  if (plan.batch || setup.mode === 'batch') return sizeOf(plan);
  if (setup.target) return Math.max(TARGET_SHARD_SIZE, concurrency * 4);
  return isBrain(setup) ? SHARD_SIZE : SUITE_SHARD_ROWS * widthOf(setup);
}
