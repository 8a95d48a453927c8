// Every field that a role or a step names must exist, suit its use, and not be one that the role may never see.
import type { z } from 'zod';
import { messageOf } from '../errors.ts';
import { strictSchema } from '../models/strict-schema.ts';
import { suggestion } from '../yaml.ts';
import { type Condition, conditionsOf } from './decisions.ts';
import { itemOf, type JsonSchema, jsonSchemaOf } from './fields.ts';
import { replySchemaOf } from './role-step.ts';
import { branchOf, outcomeText } from './routes.ts';
import type { DecisionStep, Problem, RoleDefinition, StepDefinition, Workflow } from './types.ts';

type Path = PropertyKey[];
type Checked = Workflow<object>;

const problemIf = (isWrong: unknown, path: Path, message: string): Problem[] => (isWrong ? [{ path, message }] : []);

const unknown = (known: readonly string[], given: string | readonly string[] | undefined, path: Path, what = 'field') =>
  [given ?? []].flat().flatMap((name, index) => {
    const hint = suggestion(name, known) || ` The ${what}s are: ${known.join(', ')}.`;
    return problemIf(
      !known.includes(name),
      typeof given === 'string' ? path : [...path, index],
      `there is no ${what} "${name}".${hint}`,
    );
  });

const schemaOf = ({ state }: Checked, field: string): JsonSchema => jsonSchemaOf(state[field] as z.ZodType);

export function roleProblems(
  known: readonly string[],
  name: string,
  { reads, never = [], writes }: RoleDefinition,
): Problem[] {
  const at = (key: string) => ['roles', name, key];
  return [
    ...unknown(known, reads, at('reads')),
    ...unknown(known, never, at('never')),
    ...unknown(known, writes, at('writes')),
    ...reads.flatMap((field, index) =>
      problemIf(
        never.includes(field),
        [...at('reads'), index],
        `"${field}" breaks a boundary: the ${name} may never see it`,
      ),
    ),
  ];
}

/** Why a condition could never be met by a field of this type. */
function mismatch({ type, enum: choices, items }: JsonSchema, condition: Condition): string | undefined {
  if (typeof type !== 'string' || condition === null) return undefined;
  if (typeof condition !== 'object') {
    if (choices && !choices.includes(condition)) return `it is one of ${choices.join(', ')}, and never "${condition}"`;
    const fits = typeof condition === (type === 'integer' ? 'number' : type);
    return fits
      ? undefined
      : `it holds ${type === 'boolean' ? 'true or false' : `a ${type}`}, and is never ${JSON.stringify(condition)}`;
  }
  const { atLeast, atMost, over, under, all, any, count, not, oneOf = [] } = condition;
  if ((atLeast ?? atMost ?? over ?? under) !== undefined && type !== 'number' && type !== 'integer')
    return `it is not a number${type === 'array' ? '. For a list, use all, any or count' : ''}`;
  if ((all ?? any ?? count) !== undefined && type !== 'array') return 'it is not a list';
  const inner = [
    ...[not ?? null, ...oneOf].map((value) => mismatch({ type, enum: choices }, value)),
    ...[all ?? null, any ?? null].map((each) => mismatch((items ?? {}) as JsonSchema, each)),
  ];
  return inner.find(Boolean);
}

function tableProblems(workflow: Checked, path: Path, { decisions }: DecisionStep): Problem[] {
  const fieldNames = Object.keys(workflow.state);
  return decisions.flatMap((row, index) => {
    const at = [...path, 'decisions', index];
    const { fields, visits } = conditionsOf(row);
    const isLast = index === decisions.length - 1;
    const always = fields.length + visits.length === 0;
    return [
      ...problemIf(isLast && !always, at, 'the last row must have no conditions, so that some row always decides'),
      ...problemIf(always && !isLast, at, 'this row has no conditions, so the rows below it can never decide'),
      ...problemIf(
        decisions.findIndex(({ id }) => id === row.id) < index,
        at,
        `"${row.id}" is the id of an earlier row`,
      ),
      ...visits.flatMap(([step]) =>
        unknown(Object.keys(workflow.steps), step, [...at, 'when', 'visits', step], 'step'),
      ),
      ...fields.flatMap(([field, condition]) => {
        if (!fieldNames.includes(field)) return unknown(fieldNames, field, [...at, 'when', field]);
        const why = mismatch(schemaOf(workflow, field), condition);
        return problemIf(why, [...at, 'when', field], why ?? '');
      }),
    ];
  });
}

/** A route that branches on a yes-or-no or a choice must lead somewhere for each. */
function branchProblems(workflow: Checked, name: string, step: StepDefinition): Problem[] {
  const [branch, route] = [branchOf(step), workflow.routes[name]];
  if (typeof branch !== 'string' || typeof route !== 'object') return [];
  const { type, enum: choices } = schemaOf(workflow, branch);
  const outcomes = (type === 'boolean' ? [true, false] : choices)?.map(outcomeText);
  if (!outcomes)
    return [{ path: ['routes', name], message: `"${branch}" is neither yes-or-no nor a choice. Use a decision table` }];
  const isWhole = String(Object.keys(route).sort()) === String([...outcomes].sort());
  return problemIf(
    !isWhole,
    ['routes', name],
    `it must lead somewhere for each of ${outcomes.join(', ')}, and for nothing else`,
  );
}

function askableProblems(workflow: Checked, name: string, isEach: boolean): Problem[] {
  const role = workflow.roles[name] as RoleDefinition;
  const at = ['roles', name];
  if (!role.prompt) return [{ path: at, message: 'it has no prompt' }];
  try {
    const reply = replySchemaOf(workflow, role, isEach);
    const [only, ...more] = Object.values(strictSchema(reply).properties as Record<string, JsonSchema>);
    const isText = only?.type === 'string' && more.length === 0;
    return problemIf(
      role.reply === 'text' && !isText,
      [...at, 'reply'],
      'a plain text reply fills exactly one text field',
    );
  } catch (error) {
    return [{ path: [...at, 'writes'], message: messageOf(error) }];
  }
}

function stepProblems(workflow: Checked, name: string, step: StepDefinition): Problem[] {
  const path = ['steps', name];
  if ('decisions' in step) return tableProblems(workflow, path, step);
  const given: Record<string, unknown> = { ...step };
  const named = (['each', 'as', 'shows', 'reads', 'writes', 'outcome'] as const).flatMap((key) =>
    typeof given[key] === 'function'
      ? []
      : unknown(Object.keys(workflow.state), given[key] as string[], [...path, key]),
  );
  if ('role' in step) named.push(...unknown(Object.keys(workflow.roles), step.role, [...path, 'role'], 'role'));
  if (named.length > 0) return named;
  if ('ask' in step) return branchProblems(workflow, name, step);

  const role = 'role' in step ? workflow.roles[step.role] : undefined;
  const { each, as } = step;
  const written = role?.writes ?? ('run' in step ? step.writes : undefined) ?? [];
  const notLists = each ? [each, ...written].filter((field) => !itemOf(workflow.state[field] as z.ZodType)) : [];
  if (notLists.length > 0) return [{ path: [...path, 'each'], message: `"${notLists[0]}" must be a list` }];
  return [
    ...problemIf(!each !== !as, path, '"each" names a list and "as" its item. Give both, or neither'),
    ...problemIf(each && written.length === 0, path, 'it needs "writes": the lists that its results join'),
    ...problemIf(
      each && as && role?.never?.includes(each) && role.reads.includes(as),
      [...path, 'as'],
      `"${as}" is a part of "${each}", which that role may never see`,
    ),
    ...('role' in step ? askableProblems(workflow, step.role, Boolean(each)) : []),
    ...branchProblems(workflow, name, step),
  ];
}

export function grantProblems(workflow: Checked): Problem[] {
  const { state, inputs, reducers, roles, steps, result } = workflow;
  const fields = Object.keys(state);
  const declared = [
    ...problemIf(fields.includes('visits'), ['state', 'visits'], '"visits" is kept for decision tables'),
    ...unknown(fields, inputs, ['inputs']),
    ...Object.keys(reducers).flatMap((field) => unknown(fields, field, ['reducers', field])),
    ...unknown(fields, typeof result === 'function' ? [] : result, ['result']),
    ...Object.entries(roles).flatMap(([name, role]) => roleProblems([...fields, ...workflow.views], name, role)),
  ];
  // Steps look up the fields that their roles name.
  return declared.length > 0
    ? declared
    : Object.entries(steps).flatMap(([name, step]) => stepProblems(workflow, name, step));
}
