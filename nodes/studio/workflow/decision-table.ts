import { z } from 'zod';
import { DECISIONS } from './routes.ts';

const flag = z.boolean().optional();

/** The named predicates. A row holds when all that it names do. */
const Conditions = z.strictObject({
  evaluated: flag,
  earlierEvaluated: flag,
  primaryOpen: flag,
  floorsMet: flag,
  buildsRemain: flag,
  pivotRemains: flag,
  pinned: flag,
  failsVisitor: flag,
  refineHelped: flag,
  originalityAtMost: z.number().optional(),
  originalityStalled: z.strictObject({ under: z.number(), movedAtMost: z.number(), builds: z.int().min(2) }).optional(),
});

const DecisionName = z.enum(DECISIONS);

export const DecisionTable = z
  .array(z.strictObject({ id: z.string(), when: Conditions, decide: z.string().toUpperCase().pipe(DecisionName) }))
  .refine((rows) => rows.some(({ when }) => Object.keys(when).length === 0), {
    error: 'one row must have no conditions ("when: {}"), so that some row always decides',
  });

export const Facts = z.object({
  evaluated: z.boolean(),
  earlierEvaluated: z.boolean(),
  primaryOpen: z.boolean(),
  floorsMet: z.boolean(),
  buildsRemain: z.boolean(),
  pivotRemains: z.boolean(),
  pinned: z.boolean(),
  /** Each is absent where nobody has said, and then meets no condition. */
  failsVisitor: flag,
  refineHelped: flag,
  /** Of each evaluated build of the current direction, oldest first. */
  originality: z.array(z.number()),
});
export type Facts = z.infer<typeof Facts>;

/** `row` counts from 1. It is null when a rule outside the table decided. */
export const Decision = z.object({ decision: DecisionName, row: z.int().nullable(), rule: z.string() });
export type Decision = z.infer<typeof Decision>;

/** Scores are decimals, whose differences are not exact in binary. */
const EPSILON = 1e-9;

function holds({ originalityAtMost, originalityStalled, ...flags }: z.infer<typeof Conditions>, facts: Facts): boolean {
  if (originalityAtMost !== undefined && !((facts.originality.at(-1) ?? Infinity) <= originalityAtMost)) return false;
  if (originalityStalled) {
    const { under, movedAtMost, builds } = originalityStalled;
    const recent = facts.originality.slice(-builds);
    const highest = Math.max(...recent);
    if (recent.length < builds || highest >= under || highest - Math.min(...recent) > movedAtMost + EPSILON)
      return false;
  }
  return Object.entries(flags).every(([name, wanted]) => facts[name as keyof typeof flags] === wanted);
}

/** However the rows are ordered, none can spend a build or a pivot that the run does not have. */
function isAffordable(decision: Decision['decision'], facts: Facts): boolean {
  if (decision === 'PIVOT') return facts.buildsRemain && facts.pivotRemains && !facts.pinned;
  return decision !== 'REFINE' || facts.buildsRemain;
}

export function applyTable(table: z.infer<typeof DecisionTable>, facts: Facts): Decision {
  const row = table.find(({ when, decide }) => holds(when, facts) && isAffordable(decide, facts));
  if (!row) return { decision: 'SHIP', row: null, rule: 'budget-exhausted' };
  return { decision: row.decide, row: table.indexOf(row) + 1, rule: row.id };
}
