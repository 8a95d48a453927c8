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

/** How an output did on one assertion. A set of assertions has `checks` of its own. */
export const Check = z.object({
  type: z.string(),
  pass: z.boolean(),
  score: z.number(),
  reason: z.string(),
  weight: z.number(),
  metric: z.string().optional(),
  get checks() {
    return z.array(Check).optional();
  },
});
export type Check = z.infer<typeof Check>;

/** One variant's go at one row of a suite. The cost and the latency are those of the call that first gave the reply. */
export const Cell = z.object({
  prompt: z.string(),
  finish: z.string().optional(),
  usd: z.number().nullable(),
  latencyMs: z.number().nullable(),
  checks: z.array(Check),
});
export type Cell = z.infer<typeof Cell>;

export const Variant = z.object({ name: z.string(), prompt: z.string(), provider: z.string() });
export type Variant = z.infer<typeof Variant>;

/** What came of one case, before it is judged: a `result` from the Brain, or an `output` from a target. */
export const Answer = z.object({
  result: BrainResult.nullable(),
  output: z.unknown().optional(),
  /** Why there is no answer. A judge's own failure is not here, so that a rescore can mend it. */
  answerError: CaseError.nullable(),
  calls: z.array(Trace.shape.calls.element.extend({ stage: z.string() })),
  modelJudge: Opinion.nullable(),
  cell: Cell.optional(),
  /** The run that gave it, where a case has one of its own. */
  runId: z.string().optional(),
});
export type Answer = z.infer<typeof Answer>;

export const NO_ANSWER: Answer = { result: null, answerError: null, calls: [], modelJudge: null };

export const CaseRecord = z.object({
  ...Fixture.shape,
  repeat: z.int(),
  variant: z.string().optional(),
  fixtureHash: z.string(),
  ...Verdict.shape,
  ...Answer.shape,
});
export type CaseRecord = z.infer<typeof CaseRecord>;

/** A case's name in a list that may hold its repeats and variants. */
export const caseName = ({
  id,
  repeat = 1,
  variant,
}: {
  id: string;
  repeat?: number;
  variant?: string | undefined;
}): string => `${id}${repeat > 1 ? ` #${repeat}` : ''}${variant ? ` · ${variant}` : ''}`;

const Named = z.record(z.string(), z.string());

/** Everything that can make two runs differ, apart from the fixtures themselves. */
export const Setup = z.object({
  mode: z.enum(['free', 'live', 'batch', 'target', 'suite', 'role', 'calibration']),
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
  /** Each case is put to each of these. */
  variants: z.array(Variant).optional(),
  /** Whether it took every case in its fixtures. */
  whole: z.boolean().optional(),
  /** What the user should know of the fixtures, such as a file that was not read. */
  notes: z.array(z.string()).optional(),
  /** Which part of a suite this is, if it is a part. `suite` is a hash of the whole. */
  shard: z.object({ index: z.int().min(1), of: z.int().min(1).max(MAX_SHARDS), suite: z.string() }).optional(),
});
export type Setup = z.infer<typeof Setup>;

export const isBrain = ({ mode }: Pick<Setup, 'mode'>): boolean => ['free', 'live', 'batch'].includes(mode);

const tally = {
  calls: z.int(),
  cached: z.int(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  usd: z.number().nullable(),
  estimated: z.boolean().optional(),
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
    CaseRecord.pick({ id: true, variant: true, fixtureHash: true, status: true, scores: true }).extend({
      failures: z.array(z.object({ mode: z.string() })),
      error: CaseError.pick({ outage: true }).nullable().default(null),
    }),
  ),
});
export type Baseline = z.infer<typeof Baseline>;
