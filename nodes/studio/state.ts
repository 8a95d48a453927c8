import { z } from 'zod';
import { Finding, MeasuredViewport } from '../../browser/types.ts';
import { InputError } from '../../runtime/errors.ts';
import { Contract, Critique, Direction, Fitness, Plan, Review, Scores } from './roles/replies.ts';
import { Decision, Facts } from './workflow/decision-table.ts';

/** One complete mechanical snapshot of a tree. Paths are relative to the run. */
export const Scan = z.object({
  id: z.string(),
  method: z.enum(['browser', 'source']),
  findings: z.array(Finding),
  captures: z.array(
    z.object({
      viewport: MeasuredViewport,
      rendered: z.boolean(),
      truncated: z.boolean(),
      tiles: z.array(z.string()),
      zones: z.array(z.object({ id: z.string(), label: z.string(), path: z.string() })),
    }),
  ),
  pageText: z.string().nullable(),
});
export type Scan = z.infer<typeof Scan>;

export const DesignFlag = z.object({
  instruction: z.string(),
  status: z.enum(['built', 'adapted', 'not-built', 'unexplained']),
  reason: z.string(),
});
export type DesignFlag = z.infer<typeof DesignFlag>;

/** Two pages, side by side in both orders. `better` is null when the orders disagree. */
export const Comparison = z.object({
  better: z.enum(['first', 'second']).nullable(),
  /** In the first, page A is the first page. In the second, it is the second. */
  reasons: z.array(z.string()),
});
export type Comparison = z.infer<typeof Comparison>;

/** Each step of the loop fills in its own part. */
const Iteration = z
  .object({
    origin: z.enum(['first', 'refine', 'pivot', 'rebuild']),
    /** The iteration in which this one's direction was selected. */
    lineage: z.int(),
    slot: z.int().nullable(),
    candidates: z.array(Direction),
    fitness: Fitness.shape.directions,
    selected: z.object({
      method: z.enum(['pinned', 'attended', 'seeded']),
      slot: z.int(),
      name: z.string(),
      text: z.string(),
    }),
    contract: Contract,
    build: z.object({ treeHash: z.string(), flags: z.array(DesignFlag) }),
    scan: Scan,
    change: z.object({
      since: z.int(),
      share: z.number(),
      verdict: z.enum(['changed', 'changed-nothing', 'looks-the-same']),
    }),
    evaluation: z.discriminatedUnion('complete', [
      z.object({
        complete: z.literal(true),
        raw: Scores,
        capped: Scores,
        critique: Critique,
        failsVisitor: z.boolean().optional(),
      }),
      z.object({ complete: z.literal(false), reason: z.string() }),
    ]),
    /** This build first, and second the best before it. */
    compared: Comparison.extend({ against: z.int() }),
    decided: Decision.extend({ facts: Facts }),
  })
  .partial();
export type Iteration = z.infer<typeof Iteration>;

const Iterations = z.record(z.string(), Iteration);

export const FinalStatus = z.enum(['quality-floor-met', 'best-available', 'complete-with-open-items', 'halted']);

export const Changes = z.object({
  /** Null when the final tree is the original. */
  patch: z.string().nullable(),
  prefix: z.string(),
  files: z.array(z.object({ path: z.string(), status: z.enum(['added', 'changed', 'deleted']) })),
});
export type Changes = z.infer<typeof Changes>;

export const StudioState = z.object({
  current: z.int().default(1),
  hasBrowser: z.boolean().optional(),
  /** An overhaul's starting point. A URL has no tree, and without a browser there is no scan. */
  baseline: z.object({ treeHash: z.string().nullable(), scan: Scan.nullable() }).optional(),
  /** The path of a DESIGN.md measured on the baseline, for an extension of a site that has none. */
  measuredSystem: z.string().optional(),
  /** The path of DESIGN.md as a source-blind role may read it. */
  designLanguage: z.string().optional(),
  asked: z.object({ question: z.string(), answer: z.string() }).optional(),
  planned: Plan.optional(),
  budget: z.object({ name: z.string(), builds: z.int(), pivots: z.int() }).optional(),
  selection: z.object({ iteration: z.int(), tier: z.int() }).optional(),
  reviewed: Review.extend({ byModel: z.boolean() }).optional(),
  corrected: z.object({ treeHash: z.string() }).optional(),
  confirmed: z.object({ wins: z.boolean(), reasons: z.array(z.string()), scan: Scan }).optional(),
  acceptance: z
    .object({
      accepted: z.boolean(),
      finalStatus: FinalStatus,
      reason: z.string(),
      tree: z.object({ path: z.string(), hash: z.string() }).nullable(),
      openItems: z.array(z.string()),
    })
    .optional(),
  changes: Changes.optional(),
  codified: z.array(z.string()).optional(),
  /** The final tree first, and second the page from one plain prompt. */
  control: Comparison.extend({ scan: Scan }).optional(),
  iterations: Iterations.default(() => ({})),
});
export type State = z.infer<typeof StudioState>;

/** A receipt then holds only the part of an iteration that its step added. */
export const REDUCERS = { iterations: 'merge' } as const;

export type Update = Partial<State>;

export const iterationOf = (state: State, n = state.current): Iteration => state.iterations[n] ?? {};

export const patch = (state: State, part: Iteration): Update => ({ iterations: { [state.current]: part } });

/** A value that an earlier step supplies, unless the workflow's routes skipped that step. */
export function from<T>(step: string, value: T | undefined): T {
  if (value === undefined) throw new InputError(`The workflow's routes skip "${step}", whose result is needed here.`);
  return value;
}
