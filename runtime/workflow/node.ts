// One visit to a step: its work, its receipt, and the way on from it.
import { FaultError, InputError } from '../errors.ts';
import { sha256 } from '../hash.ts';
import { type StepContext, step } from '../journal/step.ts';
import { project } from '../roles/role.ts';
import { clip, plural } from '../text.ts';
import { decide, describeRow } from './decisions.ts';
import type { WorkflowContext } from './define.ts';
import { isPng } from './fields.ts';
import { stopIfUntil } from './fork.ts';
import { askPerson, shownValue } from './question.ts';
import { askDefined, writtenSchemas } from './role-step.ts';
import { outcomeOf, targetOf } from './routes.ts';
import type { Session } from './session.ts';
import { applyUpdate, checkUpdate } from './state.ts';
import { together } from './together.ts';
import type { EachStep, FunctionStep, RoleStep, StepDefinition, Values } from './types.ts';

const MAX_ITEMS = 1000;
const CONCURRENCY = 4;

/** Each item of a fan-out has a receipt of its own, under this name. */
export const itemStep = (name: string, index: number): string => `${name}[${index + 1}]`;

/** The step that a receipt or a call belongs to. */
export const ownerOf = (step: string): string => step.replace(/\[\d+\]$/, '');

function contextOf(session: Session, name: string, context: StepContext) {
  const own: WorkflowContext<Values, Values, Values> = {
    ...context,
    withheldFrom: (role) => session.boundaries.of(role),
    ask: (role, state) => askDefined(session, own, { step: name, role, isEach: false }, state) as Promise<never>,
    picture(png, label) {
      if (!isPng(png)) throw new InputError(`The picture "${label}" is not a PNG.`);
      return { picture: context.write(`images/${sha256(png)}.png`, png), label };
    },
  };
  return own;
}

const gist = (update: Values): string =>
  Object.entries(update)
    .map(([field, value]) => `${field}: ${clip(shownValue(value).replace(/\s+/g, ' '), 60)}`)
    .join('; ');

/** The work of a role or a function, on the whole state or on one item. */
async function work(
  session: Session,
  name: string,
  definition: RoleStep | FunctionStep | EachStep,
  state: Values,
  given: StepContext,
) {
  const { workflow, resources } = session;
  const context = contextOf(session, name, given);
  const isEach = definition.each !== undefined;
  if ('role' in definition) {
    const update = await askDefined(session, context, { step: name, role: definition.role, isEach }, state);
    context.say(gist(update));
    return checkUpdate(name, writtenSchemas(workflow, Object.keys(update), isEach), update);
  }
  const { reads, writes, as } = definition;
  // What a user's function changes in place would be in no receipt.
  const view = reads
    ? project(state, [...reads, ...(as ? [as] : [])])
    : session.record.isUsers
      ? structuredClone(state)
      : state;
  const update = await definition.run(view, context, resources);
  const checked = checkUpdate(name, writes ? writtenSchemas(workflow, writes, isEach) : workflow.state, update);
  const missing = isEach && writes?.find((field) => !(field in checked));
  if (missing) throw new InputError(`The ${name} step must write "${missing}" for each item.`);
  return checked;
}

async function fanOut(session: Session, name: string, definition: RoleStep | EachStep, state: Values): Promise<Values> {
  const { run, workflow, visits } = session;
  const { each = '', as = '', concurrency = CONCURRENCY } = definition;
  const items = (state[each] ?? []) as unknown[];
  if (items.length > MAX_ITEMS)
    throw new InputError(`"${each}" has ${items.length} items, and a step takes at most ${MAX_ITEMS}.`);
  const visit = visits.get(name) ?? 1;
  const jobs = items.map(
    (item, index) => () =>
      step(run, itemStep(name, index), {
        ...(visit > 1 && { iteration: () => visit }),
        run: (own: Values, context) => work(session, name, definition, own, context),
      })({ ...state, [as]: item }),
  );
  const results = await together(jobs, concurrency);
  const fields = 'role' in definition ? (workflow.roles[definition.role]?.writes ?? []) : definition.writes;
  return Object.fromEntries(fields.map((field) => [field, results.map((result) => result[field])]));
}

function perform(session: Session, name: string, definition: StepDefinition, state: Values, context: StepContext) {
  if ('ask' in definition) return askPerson(session, context, definition, state);
  if (!('decisions' in definition)) return work(session, name, definition, state, context);
  const decided = decide(definition.decisions, state, session.visits);
  context.say(`row ${decided.row}, ${decided.id}: ${describeRow(decided)}`);
  return {};
}

/** Counts a visit or an outcome, and stops a loop that has passed its bound. */
function count({ visits }: Session, key: string, limit: number | undefined): void {
  const reached = (visits.get(key) ?? 0) + 1;
  visits.set(key, reached);
  if (limit !== undefined && reached > limit) {
    throw new InputError(
      `The run has come to "${key}" more than ${plural(limit, 'time')}, which its maxVisits forbids.`,
    );
  }
}

const NO_RECEIPT = () => {
  throw new TypeError('A step without a receipt can keep no file.');
};

export async function visit(session: Session, name: string, state: Values): Promise<Values> {
  const { run, workflow, settings, visits } = session;
  const definition = workflow.steps[name] as StepDefinition;
  const { maxVisits } = definition;
  count(session, name, typeof maxVisits === 'number' ? maxVisits : undefined);
  const outcomeAfter = (update: Values) =>
    outcomeOf(workflow, name, { state: applyUpdate(workflow, state, update), settings, visits });

  let recorded: string | undefined;
  let update: Values;
  if ('run' in definition && definition.each === undefined && definition.receipt === false) {
    const context = {
      run,
      step: name,
      since: 0,
      say() {},
      write: NO_RECEIPT,
      writeJson: NO_RECEIPT,
      keepTree: NO_RECEIPT,
    };
    update = await work(session, name, definition, state, context);
  } else {
    const joined =
      'each' in definition && definition.each ? await fanOut(session, name, definition as EachStep, state) : undefined;
    const { iteration, input, once } = definition as FunctionStep;
    update = await step(run, name, {
      ...{ iteration, once, input: joined ? () => ({ state, joined }) : input },
      run: (_: Values, context) => joined ?? perform(session, name, definition, state, context),
      // What a user's function decided cannot be worked out again without running their code.
      wayOn: session.record.isUsers ? outcomeAfter : undefined,
      settled(receipt) {
        recorded = receipt.outcome;
        stopIfUntil(session, receipt);
      },
    })(state);
  }

  const outcome = recorded ?? outcomeAfter(update);
  if (outcome !== undefined)
    count(session, `${name}: ${outcome}`, typeof maxVisits === 'object' ? maxVisits[outcome] : undefined);
  session.next = targetOf(workflow, name, outcome);
  if (!session.next) throw new FaultError(`The ${name} step has no route for its outcome "${outcome}".`);
  return update;
}
