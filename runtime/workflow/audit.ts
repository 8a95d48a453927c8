// Works a run out again from its evidence: its route, its decisions, its steps' results and what each role was sent.
import { z } from 'zod';
import { messageOf } from '../errors.ts';
import { canonical } from '../hash.ts';
import { ofType, stepKey } from '../journal/events.ts';
import type { Receipt } from '../journal/evidence.ts';
import { pausedOnPurpose } from '../journal/verify.ts';
import { project } from '../roles/role.ts';
import { clip, plural } from '../text.ts';
import { fromText, jsonSchemaOf, rewrites } from './fields.ts';
import type { RunRecord } from './record.ts';
import { replay, type Visit } from './replay.ts';
import { requestProblems, storedRequests } from './requests.ts';
import { END } from './shape.ts';
import { initialState } from './state.ts';
import type { AskStep, RoleStep, StepDefinition, Values, Workflow } from './types.ts';
import { Boundaries } from './withheld.ts';

/** A problem when what was recorded is not what `source` gives. */
export const differs = (what: string, recorded: unknown, expected: unknown, source: string): string | false =>
  canonical(recorded) !== canonical(expected) &&
  `${what} is recorded as ${clip(canonical(recorded), 200)}, but ${source} gives ${clip(canonical(expected), 200)}`;

/** Compares an update with the words that it came from, in the fields whose schemas take a value as it is. */
function fieldProblems(
  { state }: Workflow<object>,
  update: Values,
  said: Values,
  fields: readonly string[],
  source: string,
) {
  return [
    differs('what it wrote', Object.keys(update).sort(), [...fields].sort(), 'its grant'),
    ...fields.map(
      (field) =>
        field in said &&
        !rewrites(state[field] as z.ZodType) &&
        differs(`"${field}"`, update[field], said[field], source),
    ),
  ];
}

function replyProblems(workflow: Workflow<object>, record: RunRecord, { role }: RoleStep, receipt: Receipt) {
  const { writes = [], reply } = workflow.roles[role] ?? {};
  const said =
    reply === 'text'
      ? { [writes[0] ?? '']: record.repliesTo(receipt).at(-1)?.text?.trim() }
      : record.replyTo(receipt, role, z.record(z.string(), z.unknown()));
  const known = Object.fromEntries(Object.entries(said ?? {}).filter(([, value]) => value !== undefined));
  return fieldProblems(workflow, receipt.update, known, writes, `the ${role}'s reply`);
}

function answerProblems(workflow: Workflow<object>, record: RunRecord, { ask, writes }: AskStep, receipt: Receipt) {
  const last = record.events.findLast(
    ({ seq, type }) => seq < receipt.seq && (type === 'answered' || type === 'completed'),
  );
  if (last?.type !== 'answered' || last.question !== ask) return ['nobody answered its question'];
  const said = fromText(jsonSchemaOf(workflow.state[writes] as z.ZodType), last.answer, 'the answer');
  return fieldProblems(workflow, receipt.update, { [writes]: said }, [writes], 'the answer');
}

function visitProblems(workflow: Workflow<object>, record: RunRecord, { receipt, items, before, outcome }: Visit) {
  const step = workflow.steps[receipt.step] as StepDefinition;
  const route = receipt.outcome !== undefined && differs('the way on', receipt.outcome, outcome, 'the state');
  if ('decisions' in step) return [route, differs('what it wrote', receipt.update, {}, 'a decision')];
  if ('ask' in step) return [route, ...answerProblems(workflow, record, step, receipt)];
  const replies =
    'role' in step
      ? (step.each ? items : [receipt]).flatMap((each) => replyProblems(workflow, record, step, each))
      : [];
  const beyond = 'run' in step && Object.keys(receipt.update).find((field) => step.writes?.includes(field) === false);
  const joined = Object.keys(receipt.update).map((field) => [field, items.map(({ update }) => update[field])]);
  return [
    route,
    ...replies,
    beyond ? `it sets "${beyond}", which is not its to set` : false,
    ...(step.each
      ? [
          differs(
            'the number of items',
            items.length,
            (before[step.each] as unknown[] | undefined)?.length ?? 0,
            `"${step.each}"`,
          ),
          differs('what it joined', receipt.update, Object.fromEntries(joined), 'its items'),
        ]
      : []),
  ];
}

/** What a workflow adds to the journal's own checks, once those have passed. `checked` says what was done. */
export function auditWorkflow(
  workflow: Workflow<object>,
  record: RunRecord,
): { problems: string[]; checked: string[] } {
  const settings = workflow.settings?.(record);
  const own = workflow.audit?.(record, settings) ?? {};
  const { visits, state, next, problem } = replay(workflow, record, settings);
  const problems: (string | false | undefined)[] = [];
  for (const visit of visits) {
    const key = stepKey(visit.receipt);
    try {
      problems.push(
        ...[...visitProblems(workflow, record, visit), ...(own.visit?.(visit) ?? [])].map(
          (found) => found && `${key}: ${found}`,
        ),
      );
    } catch (error) {
      problems.push(`${key}: it cannot be worked out again, because ${messageOf(error)}`);
      break;
    }
  }

  const until = pausedOnPurpose(record.events);
  const [end, ...more] = ofType(record.events, 'run-finished');
  if (problem) problems.push(problem);
  else if (until)
    problems.push(
      !visits.some(({ receipt }) => stepKey(receipt) === until) && `the workflow does not lead to ${until}`,
    );
  else if (next !== END) problems.push(`the workflow leads to the ${next} step, and the journal has no receipt for it`);
  else {
    const { result } = workflow;
    problems.push(
      more.length > 0 && 'the journal goes on after the run had finished',
      typeof result !== 'function' && differs("the run's result", end?.result, project(state, result), 'its state'),
      ...(own.end?.(state) ?? []),
    );
  }

  const requests = storedRequests(workflow, record);
  const boundaries = new Boundaries(workflow, record, initialState(workflow, record, settings));
  problems.push(...requestProblems(record, requests, boundaries), ...(own.requests?.(requests) ?? []));
  const decisions = visits.filter(({ receipt }) => 'decisions' in (workflow.steps[receipt.step] ?? {})).length;
  const checked = [
    `the route, through ${plural(visits.length, 'step')}${until ? `, up to the stop after ${until}` : ''}`,
    ...(decisions > 0 ? [`${plural(decisions, 'decision')}, from the state and the run's own table`] : []),
    ...(own.checked ?? []),
    ...(requests.length > 0
      ? [`${plural(requests.length, 'stored request')}, against what each role may never see`]
      : []),
  ];
  return { problems: problems.filter((found) => typeof found === 'string'), checked };
}
