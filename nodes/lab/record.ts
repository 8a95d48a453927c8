// The parts of a stored report that are read back. The rest of a report is worked out from these.
import { z } from 'zod';
import { BrainResult, CaseError } from '../brain/state.ts';
import { Trace } from '../brain/trace.ts';
import { Fixture } from './fixtures/schema.ts';
import { MAX_SHARDS } from './options.ts';
import { Scores, Verdict } from './verdict.ts';

/** The model judge's view. One that could not be had or read is an `error`, and says nothing of the case. */
export const Opinion = z.object({
  verdict: z.enum(['pass', 'fail', 'error']),
  scores: Scores,
  reasoning: z.string(),
});
export type Opinion = z.infer<typeof Opinion>;

/** What came of one case, before it is judged: a `result` from the Brain, or an `output` from a target. */
export const Answer = z.object({
  result: BrainResult.nullable(),
  output: z.unknown().optional(),
  /** Why there is no answer. A judge's own failure is not here, so that a rescore can mend it. */
  answerError: CaseError.nullable(),
  calls: Trace.shape.calls,
  modelJudge: Opinion.nullable(),
});
export type Answer = z.infer<typeof Answer>;

export const CaseRecord = z.object({
  ...Fixture.shape,
  repeat: z.int(),
  fixtureHash: z.string(),
  ...Verdict.shape,
  ...Answer.shape,
});
export type CaseRecord = z.infer<typeof CaseRecord>;

/** A case's name in a list that may hold its repeats. */
export const caseName = ({ id, repeat }: { id: string; repeat: number }): string =>
  repeat > 1 ? `${id} #${repeat}` : id;

const Named = z.record(z.string(), z.string());

/** Everything that can make two runs differ, apart from the fixtures themselves. */
export const Setup = z.object({
  mode: z.enum(['free', 'live', 'batch', 'target']),
  /** As the user gave them. Empty for the default groups. */
  fixtures: z.array(z.string()),
  /** How many cases were selected before any limit. */
  available: z.int(),
  repeat: z.int(),
  target: z.object({ path: z.string(), sha256: z.string() }).nullable(),
  /** A hash for each stage. */
  prompts: Named,
  models: Named,
  versions: Named,
  floors: z.record(z.string(), z.number()),
  rescoredFrom: z.string().nullable(),
  /** Whether it took every case in its fixtures. */
  whole: z.boolean().optional(),
  /** What the user should know of the fixtures, such as a file that was not read. */
  notes: z.array(z.string()).optional(),
  /** Which part of a suite this is, if it is a part. `suite` is a hash of the whole. */
  shard: z.object({ index: z.int().min(1), of: z.int().min(1).max(MAX_SHARDS), suite: z.string() }).optional(),
});
export type Setup = z.infer<typeof Setup>;

/** Whether the Lab itself asks a model in this mode. */
export const isPaid = (mode: Setup['mode']): boolean => mode === 'live' || mode === 'batch';

const tally = {
  calls: z.int(),
  cached: z.int(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  usd: z.number().nullable(),
};

/** What a report says of its run. Only `timing` and `possiblyBilled` can tell that the run was interrupted. */
export const RunFacts = z.object({
  v: z.literal(1),
  runId: z.string(),
  setup: Setup,
  spend: z.object({ ...tally, byModel: z.record(z.string(), z.object(tally)) }),
  batches: z.array(z.object({ stage: z.string(), id: z.string() })),
  possiblyBilled: z.array(z.string()),
  timing: z.object({ startedAt: z.string(), finishedAt: z.string() }),
});
export type RunFacts = z.infer<typeof RunFacts>;

/** As much of a report as a comparison needs. A baseline file is exactly this. */
export const Baseline = z.object({
  v: z.literal(1),
  runId: z.string(),
  setup: Setup,
  cases: z.array(
    CaseRecord.pick({ id: true, fixtureHash: true, status: true, scores: true }).extend({
      failures: z.array(z.object({ mode: z.string() })),
      error: CaseError.pick({ outage: true }).nullable().default(null),
    }),
  ),
});
export type Baseline = z.infer<typeof Baseline>;
