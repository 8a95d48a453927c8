// A role's usual task: its prompt, the fields that it reads, and a reply that fills the fields that it writes.
import { z } from 'zod';
import type { StepContext } from '../journal/step.ts';
import { tagged } from '../prompts.ts';
import { askRole } from '../roles/ask.ts';
import { describeLeaks, kindsOf } from '../roles/boundary.ts';
import { Rejection } from '../roles/rejection.ts';
import { project, type Role } from '../roles/role.ts';
import { findSecrets } from '../roles/secrets.ts';
import type { Content } from '../roles/tool.ts';
import { isPicture, itemOf, required, tagOf } from './fields.ts';
import type { RunRecord } from './record.ts';
import type { Session } from './session.ts';
import type { RoleDefinition, Values, Workflow } from './types.ts';

/** The name of the run's own copy of a role's prompt. */
export const promptInput = (role: string): string => `prompts/${role}.md`;

export const promptOf = (record: RunRecord, role: string): string => record.input(promptInput(role)) ?? '';

export function roleOf({ roles }: Pick<Workflow, 'roles'>, name: string): Role {
  const { tier = 'standard', model, backend, reads, writes, tools = [], maxTurns } = roles[name] as RoleDefinition;
  const granted = tools.map((tool) => (typeof tool === 'string' ? tool : tool.name));
  return { name, tier, model, backend, reads, writes, tools: granted, maxTurns, peers: Object.keys(roles) };
}

/** The schema of each field that is written. In a fan-out, that of one item. */
export function writtenSchemas({ state }: Pick<Workflow, 'state'>, fields: readonly string[], isEach: boolean) {
  const schemaOf = (schema: z.ZodType) => (isEach && itemOf(schema)) || required(schema);
  return Object.fromEntries(fields.flatMap((field) => (state[field] ? [[field, schemaOf(state[field])]] : [])));
}

export const replySchemaOf = (workflow: Pick<Workflow, 'state'>, { writes }: RoleDefinition, isEach: boolean) =>
  z.strictObject(writtenSchemas(workflow, writes, isEach));

/** Each field that has a value, in a tag of its own. Pictures follow their tag. */
function renderFields(record: RunRecord, view: Values): Content[] {
  const content = Object.entries(view).flatMap(([field, value]): Content[] => {
    if (value === undefined || value === '') return [];
    const pictures: Content[] = [];
    const text = JSON.stringify(
      value,
      (_, inner) => {
        if (!isPicture(inner)) return inner;
        const png = record.bytes(inner.picture);
        if (!png) throw new Error(`${inner.picture} is no picture of this run. Make one with context.picture.`);
        pictures.push({ label: inner.label, png });
        return `the picture "${inner.label}"`;
      },
      2,
    );
    return [tagged(tagOf(field), typeof value === 'string' ? value : text), ...pictures];
  });
  return content.length > 0 ? content : ['Begin.'];
}

interface Asking {
  step: string;
  role: string;
  isEach: boolean;
}

/** Asks one of the workflow's roles, and returns the fields that it writes. `step` is the step that asks. */
export async function askDefined(
  session: Session,
  context: StepContext,
  { step, role: name, isEach }: Asking,
  state: Values,
) {
  const { workflow, record, boundaries } = session;
  const role = workflow.roles[name];
  if (!role) throw new Error(`This workflow has no role "${name}".`);
  const [written = ''] = role.writes;
  const schema = replySchemaOf(workflow, role, isEach);
  const tools = (role.tools ?? []).filter((tool) => typeof tool !== 'string');
  const view = project(state, role.reads);

  const problemsOf = (update: Values): string[] => {
    const slips = boundaries.slipsIn(step, update);
    if (slips.length === 0) return role.check?.(update, view) ?? [];
    const reason = (describe: typeof kindsOf) =>
      slips
        .map(({ reader, field, leaks }) => `"${field}" held ${describe(leaks)}, which the ${reader} may never see.`)
        .join(' ');
    // An author that is itself kept from something is not told what it hit upon.
    const own = boundaries.of(name)?.secrets ?? [];
    const isBlind = slips.some(({ leaks }) => leaks.some(({ text }) => findSecrets(text, own).length > 0));
    throw new Rejection(
      'boundary',
      reason(describeLeaks),
      `${reason(isBlind ? kindsOf : describeLeaks)} Write it again without that, and without hinting at it.`,
    );
  };
  const task = {
    name,
    writes: written,
    prompt: promptOf(record, name),
    render: (seen: Values) => role.render?.(seen) ?? renderFields(record, seen),
    ...(tools.length > 0 && { open: () => ({ tools }) }),
  };
  const granted = roleOf(workflow, name);
  if (role.reply !== 'text') return askRole(context, granted, view, { ...task, reply: schema, check: problemsOf });

  const check = (text: string) => {
    const { data, error } = schema.safeParse({ [written]: text });
    return error ? [z.prettifyError(error)] : problemsOf(data);
  };
  return { [written]: await askRole(context, granted, view, { ...task, check }) };
}
