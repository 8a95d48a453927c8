import { z } from 'zod';
import { Viewport } from '../../../browser/types.ts';
import { Tier } from '../../../runtime/config.ts';
import { parseYaml } from '../../../runtime/yaml.ts';
import { breaches, FIELDS, type Field, ROLE_NAMES, SPECIALIST_NAMES } from './boundary-table.ts';
import { DecisionTable } from './decision-table.ts';
import { Route, routeProblems } from './routes.ts';

export const CRITERIA = ['designQuality', 'originality', 'craft', 'functionality'] as const;
export const SURFACE_CLASSES = ['persuade', 'operate', 'read', 'experience'] as const;
export const BUDGET_CLASSES = ['quick', 'standard', 'ambitious'] as const;

/** An object with exactly these keys, each of one schema. */
export const eachOf = <K extends string, S extends z.ZodType>(keys: readonly K[], schema: S) =>
  z.strictObject(Object.fromEntries(keys.map((key) => [key, schema])) as Record<K, S>);

const builds = z.int().min(1).max(100);
const pivots = z.int().min(0);
const share = z.number().min(0).max(1);
const score = z.number().min(1).max(10);

const Grant = z.strictObject({
  prompt: z.string(),
  tier: Tier,
  maxTurns: z.int().min(1).max(200),
  reads: z.array(z.enum(Object.keys(FIELDS) as Field[])),
  writes: z.array(z.string()),
  tools: z.array(z.string()),
});

/** `maxUses` counts answers in one attempt at a build. */
const Specialist = Grant.extend({
  tier: Tier.default('standard'),
  maxTurns: Grant.shape.maxTurns.default(1),
  maxUses: z.int().min(1).max(50),
});

const Workflow = z
  .strictObject({
    version: z.literal(1),
    start: z.string(),
    steps: z.record(z.string(), Route),
    roles: eachOf(ROLE_NAMES, Grant),
    specialists: eachOf(SPECIALIST_NAMES, Specialist.optional())
      .nullish()
      .transform((given): Partial<NonNullable<typeof given>> => given ?? {}),
    viewports: z
      .array(Viewport)
      .min(1)
      .max(4)
      .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, { error: 'names must differ' }),
    criteria: eachOf(CRITERIA, z.strictObject({ weight: z.number().positive(), floor: score })),
    primaryFindingCap: score,
    budgets: eachOf(BUDGET_CLASSES, z.strictObject({ builds, pivots })).extend({
      explicit: z.strictObject({ minBuilds: builds, maxBuilds: builds, pivots }),
    }),
    correctionBatches: z.int().min(0).max(1),
    decisions: DecisionTable,
    directions: z.strictObject({
      maxLengthRatio: z.number().min(1),
      maxSharedWords: share,
      minDifferentAxes: z.int().min(0).max(5),
    }),
    change: z.strictObject({ unchangedBelow: share, sameLookBelow: share }),
    surfaces: eachOf(SURFACE_CLASSES, z.strictObject({ guidance: z.string(), criteria: z.array(z.string()) })),
  })
  .superRefine(({ start, steps, roles, specialists }, context) => {
    const placed = [
      ...ROLE_NAMES.map((role) => ['roles', role, roles[role]] as const),
      ...SPECIALIST_NAMES.map((role) => ['specialists', role, specialists?.[role]] as const),
    ];
    const grants = placed.flatMap(([section, role, grant]) =>
      (grant ? breaches(role, grant) : []).map(({ path, message }) => ({ path: [section, role, ...path], message })),
    );
    for (const problem of [...routeProblems(start, steps), ...grants]) context.addIssue({ code: 'custom', ...problem });
  });
export type Workflow = z.infer<typeof Workflow>;

export const parseWorkflow = (text: string, name: string): Workflow => parseYaml(text, Workflow, name);
