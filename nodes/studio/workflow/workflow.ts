import { z } from 'zod';
import { Viewport } from '../../../browser/types.ts';
import { Tier } from '../../../runtime/config.ts';
import type { Role } from '../../../runtime/roles/role.ts';
import { WorkflowError } from '../../../runtime/workflow/define.ts';
import { roleProblems } from '../../../runtime/workflow/grants.ts';
import { edgesOf, reachable, routeProblems } from '../../../runtime/workflow/routes.ts';
import { END } from '../../../runtime/workflow/shape.ts';
import type { Problem, RoleDefinition } from '../../../runtime/workflow/types.ts';
import { readWorkflowFile, routesOf, WorkflowFile } from '../../../runtime/workflow/yaml.ts';
import { suggestion } from '../../../runtime/yaml.ts';
import {
  BOUNDARIES,
  type Bounded,
  breaches,
  FIELDS,
  type Field,
  FOLLOWS,
  fieldsOf,
  type OptionalRole,
  type Readable,
  ROLE_NAMES,
  type RoleName,
  SPECIALIST_NAMES,
  VIEWS,
} from './boundary-table.ts';
import { DecisionTable } from './decision-table.ts';
import { MAX_BUILDS, STEP_SHAPES, type StepName } from './routes.ts';

export const CRITERIA = ['designQuality', 'originality', 'craft', 'functionality'] as const;
export const SURFACE_CLASSES = ['persuade', 'operate', 'read', 'experience'] as const;
export const BUDGET_CLASSES = ['quick', 'standard', 'ambitious'] as const;

/** An object with exactly these keys, each of one schema. */
export const eachOf = <K extends string, S extends z.ZodType>(keys: readonly K[], schema: S) =>
  z.strictObject(Object.fromEntries(keys.map((key) => [key, schema])) as Record<K, S>);

const builds = z.int().min(1).max(MAX_BUILDS);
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

const Workflow = WorkflowFile.extend({
  roles: eachOf(ROLE_NAMES, Grant).extend({ advocate: Grant.optional(), comparer: Grant.optional() }),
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
});
export type Grant = z.infer<typeof Grant>;
export type Workflow = z.infer<typeof Workflow> & { roles: { control?: Grant } };

/** Loading the workflow has already refused any read that the role's type leaves out. */
export function roleIn<R extends RoleName>({ roles }: Workflow, name: R): Role<Readable<R>> {
  const grant = roles[name];
  if (!grant) throw new RangeError(`This workflow has no ${name} role.`);
  return { name, follows: FOLLOWS[name as OptionalRole], ...grant, reads: grant.reads as Readable<R>[] };
}

/** Each role and specialist that the file grants, with what the boundary table keeps from it. */
export function rolesIn({ roles, specialists }: Workflow): Record<string, RoleDefinition> {
  const granted = Object.entries({ ...roles, ...specialists }).flatMap(([name, grant]) => {
    if (!grant) return [];
    const { prompt, tier, maxTurns, reads, writes, tools } = grant;
    return [
      [name, { prompt, tier, maxTurns, reads, writes, tools, never: fieldsOf(BOUNDARIES[name as Bounded].neverSees) }],
    ];
  });
  return Object.fromEntries(granted);
}

function problemsOf(file: Workflow): Problem[] {
  const known = Object.keys(STEP_SHAPES);
  const names = Object.keys(file.steps);
  const stray = names.find((name) => !known.includes(name));
  if (stray) return [{ path: ['steps', stray], message: `there is no such step.${suggestion(stray, known)}` }];

  const graph = {
    steps: Object.fromEntries(names.map((name) => [name, STEP_SHAPES[name as StepName]])),
    routes: routesOf(file),
  };
  const endsEarly = reachable(edgesOf(graph), file.start, 'report').has(END);
  return [
    ...routeProblems(graph, 'It is a loop that spends no build.'),
    ...(endsEarly ? [{ path: ['steps'], message: '"end" can be reached before "report"' }] : []),
    ...Object.entries(rolesIn(file)).flatMap(([name, role]) => [
      ...breaches(name as Bounded, role as Grant),
      ...roleProblems([...VIEWS, ...role.writes], name, role),
    ]),
  ];
}

export const parseWorkflow = (text: string, name: string): Workflow =>
  readWorkflowFile(text, name, Workflow, (file) => {
    const problems = problemsOf(file);
    if (problems.length > 0) throw new WorkflowError(problems.slice(0, 10));
    return file;
  });
