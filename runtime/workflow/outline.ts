// A user's workflow without its code. A run stores it, so that it can be verified and drawn by someone who has only
// the run's folder, and who should not have to execute anything in it.
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { InnerPath, toJson } from '../files.ts';
import { standingReceipts } from '../journal/evidence.ts';
import { checkWorkflow } from './define.ts';
import { jsonSchemaOf, rewrites } from './fields.ts';
import type { RunRecord } from './record.ts';
import type { RoleDefinition, StepDefinition, Values, Workflow } from './types.ts';

export const OUTLINE = 'workflow.json';
export const RECEIPT = 'receipt.html';
/** The state before the first step. */
export const VALUES = 'values.json';

const Fields = z.record(z.string(), z.unknown());
const each = <S extends z.ZodType>(schema: S) => z.record(z.string(), schema);

const Outline = z.object({
  version: z.literal(1, 'It was stored by a later release. Upgrade Stagecraft to open it.'),
  kind: z.string(),
  description: z.string().optional(),
  page: InnerPath.optional(),
  inputs: z.array(z.string()),
  state: each(z.object({ schema: Fields, rewrites: z.boolean() })),
  reducers: each(z.enum(['append', 'merge'])),
  views: z.array(z.string()),
  roles: each(Fields),
  /** `code` names the keys that held functions. */
  steps: each(z.looseObject({ code: z.array(z.string()) })),
  routes: z.object({ start: z.string() }).catchall(z.union([z.string(), each(z.string())])),
  result: z.array(z.string()).optional(),
});

const mapValues = <From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

const codeIn = (value: object = {}) =>
  Object.fromEntries(Object.entries(value).filter(([, part]) => typeof part === 'function'));

export const outlineText = (workflow: Workflow<object>): string =>
  toJson({
    version: 1,
    ...workflow,
    state: mapValues(workflow.state, (schema) => ({ schema: jsonSchemaOf(schema), rewrites: rewrites(schema) })),
    roles: mapValues(workflow.roles, ({ tools, ...role }) => ({
      ...role,
      tools: tools?.map((tool) =>
        typeof tool === 'string' ? tool : { name: tool.name, description: tool.description },
      ),
    })),
    steps: mapValues(workflow.steps, (step) => ({ ...step, code: Object.keys(codeIn(step)) })),
  });

function outlineOf(record: RunRecord) {
  const { data, error } = Outline.safeParse(JSON.parse(record.input(OUTLINE) ?? 'null'));
  if (error) throw new InputError(`The run's ${OUTLINE} cannot be read. ${z.prettifyError(error)}`);
  return data;
}

export const initialValues = (record: RunRecord): Values => Fields.parse(JSON.parse(record.input(VALUES) ?? 'null'));

function noCode(): never {
  throw new InputError('A stored outline holds no code to run.');
}

/** The workflow as far as its outline tells. It can be replayed, checked and drawn, and not run. */
export function fromOutline(record: RunRecord): Workflow {
  const { version: _, state, roles, steps, result, ...rest } = outlineOf(record);
  const receipts = [...standingReceipts(record.events).values()];
  return {
    page: RECEIPT,
    ...rest,
    state: mapValues(state, (field) =>
      (field.rewrites ? z.any().overwrite((value) => value) : z.any()).meta({ ...field.schema, id: undefined }),
    ),
    roles: roles as unknown as Workflow['roles'],
    steps: mapValues(steps, ({ code, ...step }, name) => {
      const own = receipts.filter((receipt) => receipt.step === name);
      const iteration = (_: Values, visit = 1) => own[visit - 1]?.iteration;
      return {
        ...step,
        ...(code.includes('run') && { run: noCode }),
        ...(code.includes('iteration') && { iteration }),
      } as StepDefinition;
    }),
    result: result ?? noCode,
    initial: initialValues,
  };
}

/** The run's own routes, tables and grants, with the functions and schemas that the module has today. */
export function withCode(record: RunRecord, today: Workflow<object>): Workflow<object> {
  const { roles, steps, routes, reducers, result } = outlineOf(record);
  return checkWorkflow({
    ...today,
    routes,
    reducers,
    result: result ?? today.result,
    roles: mapValues(roles, (role, name) => {
      const { tools, prompt = role.prompt } = today.roles[name] ?? {};
      return { ...role, ...codeIn(today.roles[name]), tools, prompt } as RoleDefinition;
    }),
    steps: mapValues(steps, ({ code, ...step }, name) => {
      const functions = codeIn(today.steps[name]);
      const gone = code.find((key) => !functions[key]);
      if (gone)
        throw new InputError(`This run needs the "${gone}" of the ${name} step, which the workflow no longer has.`);
      return { ...step, ...Object.fromEntries(code.map((key) => [key, functions[key]])) } as StepDefinition;
    }),
  });
}
