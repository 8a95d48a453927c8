// A user's whole workflow in YAML. Its state is what its inputs, roles and steps declare.
import { resolve } from 'node:path';
import { z } from 'zod';
import { Tier } from '../config.ts';
import { messageOf } from '../errors.ts';
import { importModule } from '../module.ts';
import type { Tool } from '../roles/tool.ts';
import { parseYaml, suggestion } from '../yaml.ts';
import { DecisionRows } from './decisions.ts';
import { checkWorkflow, WorkflowError } from './define.ts';
import { itemOf, jsonSchemaOf, required } from './fields.ts';
import type { StepDefinition, Workflow } from './types.ts';
import { Route, readWorkflowFile, routesOf, WorkflowFile } from './yaml.ts';
import { appends, schemaFor } from './yaml-types.ts';

const names = z.union([z.array(z.string()), z.string().transform((name) => [name])], 'must be a list of names');
/** Fields with their types, or the names of fields that are declared elsewhere. */
const Declared = z.union(
  [z.record(z.string(), z.unknown()), names],
  'must be a list of names, or a map of names to types',
);
type Declared = z.infer<typeof Declared>;

const Role = z.strictObject({
  prompt: z.string(),
  tier: Tier.optional(),
  model: z.string().optional(),
  reads: names.default([]),
  never: names.optional(),
  writes: Declared,
  reply: z.enum(['json', 'text']).optional(),
  tools: names.optional(),
  maxTurns: z.int().min(1).max(200).optional(),
});

const Step = Route.extend(
  z
    .object({
      role: z.string(),
      decisions: DecisionRows,
      ask: z.string(),
      run: z.string(),
      shows: names,
      reads: names,
      writes: Declared,
      each: z.string(),
      as: z.string(),
      concurrency: z.int().min(1).max(200),
      outcome: z.string(),
      maxVisits: z.int().min(1),
    })
    .partial().shape,
);

const File = WorkflowFile.extend({
  name: z.string(),
  description: z.string().optional(),
  inputs: Declared.default([]),
  state: z.record(z.string(), z.unknown()).default({}),
  roles: z.record(z.string(), Role).default({}),
  steps: z.record(z.string(), Step),
  result: names,
});
type File = z.infer<typeof File>;

const namesIn = (declared: Declared = []): string[] => (Array.isArray(declared) ? declared : Object.keys(declared));

function stateOf({ inputs, state: declared, roles, steps }: File): Pick<Workflow, 'state' | 'reducers'> {
  const state: Record<string, z.ZodType> = {};
  const reducers: Record<string, 'append'> = {};
  function declare(field: string, schema: z.ZodType, path: PropertyKey[]): void {
    const known = Object.hasOwn(state, field) ? state[field] : undefined;
    const typeOf = (each: z.ZodType): string => `${jsonSchemaOf(required(each)).type} ${itemOf(each)?.def.type}`;
    if (known && typeOf(known) !== typeOf(schema))
      throw new WorkflowError([{ path, message: `"${field}" has another type elsewhere` }]);
    state[field] = known ?? schema;
  }
  function declareAll(fields: Declared | undefined, path: PropertyKey[], isEach = false): void {
    for (const [field, type] of Array.isArray(fields) ? [] : Object.entries(fields ?? {})) {
      const schema = schemaFor(type, [...path, field]);
      declare(field, isEach ? z.array(schema) : schema, [...path, field]);
      if (appends(type)) reducers[field] = 'append';
    }
  }

  declareAll(declared, ['state']);
  declareAll(inputs, ['inputs']);
  if (Array.isArray(inputs)) for (const field of inputs) state[field] ??= z.string();
  for (const [name, { writes }] of Object.entries(roles)) {
    declareAll(
      writes,
      ['roles', name, 'writes'],
      Object.values(steps).some(({ role, each }) => role === name && each),
    );
  }
  for (const [name, { writes, each }] of Object.entries(steps))
    declareAll(writes, ['steps', name, 'writes'], Boolean(each));
  for (const [name, { each = '', as }] of Object.entries(steps)) {
    const list = Object.hasOwn(state, each) ? state[each] : undefined;
    if (as) declare(as, ((list && itemOf(list)) ?? z.string()).optional(), ['steps', name, 'as']);
  }
  return { state, reducers };
}

type Exports = (reference: string, path: PropertyKey[]) => unknown;

/** Loads each module that the file names, as in "./steps.ts#count". Without "#", the default export is meant. */
async function exportsOf({ roles, steps }: File, folder: string): Promise<Exports> {
  const references = [
    ...Object.values(roles).flatMap(({ tools = [] }) => tools),
    ...Object.values(steps).flatMap(({ run }) => run ?? []),
  ];
  const modules = new Map<string, Record<string, unknown> | string>();
  for (const [path = ''] of references.map((reference) => reference.split('#'))) {
    if (!modules.has(path)) modules.set(path, await importModule(resolve(folder, path)).catch(messageOf));
  }
  return (reference, path) => {
    const [file = '', name = 'default'] = reference.split('#');
    const exported = modules.get(file) ?? {};
    if (typeof exported !== 'string' && exported[name] !== undefined) return exported[name];
    const message =
      typeof exported === 'string'
        ? exported
        : `${file} exports no "${name}".${suggestion(name, Object.keys(exported))}`;
    throw new WorkflowError([{ path, message }]);
  };
}

function build(file: File, exported: Exports): Workflow {
  const roles = Object.entries(file.roles).map(([name, { writes, tools = [], ...role }]) => [
    name,
    {
      ...role,
      writes: namesIn(writes),
      tools: tools.map((tool, index) => exported(tool, ['roles', name, 'tools', index]) as Tool),
    },
  ]);
  const steps = Object.entries(file.steps).map(([name, { next: _next, on: _on, writes, run, ...step }]) => {
    const [first, ...more] = namesIn(writes);
    if (step.ask !== undefined && (!first || more.length > 0)) {
      throw new WorkflowError([
        { path: ['steps', name], message: 'a question writes one field, as in writes: { approved: boolean }' },
      ]);
    }
    const written = step.ask === undefined ? namesIn(writes) : first;
    return [
      name,
      {
        ...step,
        ...((writes || run) && { writes: written }),
        ...(run && { run: exported(run, ['steps', name, 'run']) }),
      } as StepDefinition,
    ];
  });
  return {
    kind: file.name,
    description: file.description,
    inputs: namesIn(file.inputs),
    ...stateOf(file),
    views: [],
    roles: Object.fromEntries(roles),
    steps: Object.fromEntries(steps),
    routes: routesOf(file),
    result: file.result,
  };
}

/** `folder` is where the modules that it names are looked for. */
export async function parseYamlWorkflow(text: string, name: string, folder: string): Promise<Workflow> {
  const exported = await exportsOf(parseYaml(text, File, name), folder);
  return readWorkflowFile(text, name, File, (file) => checkWorkflow(build(file, exported)));
}
