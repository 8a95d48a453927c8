// A module is loaded without a type check, so a definition's form is checked here too.
import { z } from 'zod';
import { Tier } from '../config.ts';
import { suggestion } from '../yaml.ts';
import { DecisionRows } from './decisions.ts';
import type { Problem, Workflow } from './types.ts';

export const START = 'start';
export const END = 'end';

export const Name = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,47}$/, 'must be a letter and then letters, digits, dashes or underscores');
const names = z.array(z.string());
const code = z.custom((value) => typeof value === 'function', 'must be a function');
const count = z.int().min(1);
const optional = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).partial().shape;

const rules = optional({
  outcome: z.union([z.string(), code]),
  outcomes: names,
  maxVisits: z.union([count, z.record(z.string(), count)]),
  after: z.string(),
});
const fanOut = optional({ each: z.string(), as: z.string(), concurrency: count });

const STEPS = {
  role: { ...rules, ...fanOut, role: z.string() },
  decisions: { after: rules.after, maxVisits: rules.maxVisits, decisions: DecisionRows },
  ask: { ...rules, ask: z.string().min(1), shows: names.optional(), writes: z.string() },
  run: {
    ...rules,
    ...fanOut,
    ...optional({ reads: names, writes: names, iteration: code, input: code, once: z.boolean(), receipt: z.boolean() }),
    run: code,
  },
};

const ToolShape = z.looseObject({ name: Name, description: z.string(), parameters: z.looseObject({}), run: code });

const ROLE = {
  reads: names,
  writes: names.min(1),
  ...optional({
    name: z.string(),
    follows: z.string(),
    prompt: z.string(),
    tier: Tier,
    model: z.string(),
    backend: z.string(),
    never: names,
    reply: z.enum(['json', 'text']),
    tools: z.array(z.union([z.string(), ToolShape], 'must be a tool, as defineTool makes one')),
    maxTurns: count,
    render: code,
    check: code,
  }),
};

const hooks = [
  'settings',
  'open',
  'initial',
  'exitCode',
  'forRun',
  'prompts',
  'resume',
  'audit',
  'title',
  'verdict',
  'mayCost',
  'show',
];

const WORKFLOW = {
  kind: Name,
  inputs: names,
  state: z.record(
    Name,
    z.custom((value) => Object.hasOwn(Object(value), '_zod'), 'must be a zod 4 schema'),
  ),
  reducers: z.record(z.string(), z.enum(['append', 'merge'])),
  views: names,
  roles: z.record(Name, z.looseObject({})),
  steps: z.record(
    Name.refine((name) => name !== START && name !== END, 'is kept for routes'),
    z.looseObject({}),
  ),
  routes: z.object({ start: z.string() }).catchall(z.union([z.string(), z.record(z.string(), z.string())])),
  result: z.union([names, code]),
  ...optional({ description: z.string(), page: z.string(), ...Object.fromEntries(hooks.map((hook) => [hook, code])) }),
};

function misfits(shape: z.ZodRawShape, value: unknown, at: PropertyKey[] = []): Problem[] {
  // Each schema is used once, which is not worth zod's compiling it.
  return (z.strictObject(shape).safeParse(value, { jitless: true }).error?.issues ?? []).flatMap((issue) => {
    const path = [...at, ...issue.path];
    if (issue.code !== 'unrecognized_keys') {
      return { path, message: (issue.code === 'invalid_key' && issue.issues[0]?.message) || issue.message };
    }
    const known = Object.keys(shape);
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `unknown key "${key}".${suggestion(key, known)}`,
    }));
  });
}

export function shapeProblems(workflow: Workflow<object>): Problem[] {
  const whole = misfits(WORKFLOW, workflow);
  if (whole.length > 0) return whole;
  return [
    ...Object.entries(workflow.roles).flatMap(([name, role]) => misfits(ROLE, role, ['roles', name])),
    ...Object.entries(workflow.steps).flatMap(([name, step]) => {
      const [shape, ...more] = Object.entries(STEPS).flatMap(([key, shape]) => (key in step ? [shape] : []));
      if (shape && more.length === 0) return misfits(shape, step, ['steps', name]);
      return { path: ['steps', name], message: `a step has exactly one of ${Object.keys(STEPS).join(', ')}` };
    }),
  ];
}
