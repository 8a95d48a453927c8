// The receipt of a user's workflow: what came out, what was decided and by which row, and what each role saw.
import { ofType, stepKey } from '../journal/events.ts';
import { html, type Insert } from '../markup.ts';
import { facts, folded, picture, section } from '../report/parts.ts';
import { type RoleSight, receiptPage, rolesSection, roleTitle, type Sight } from '../report/receipt.ts';
import { type Cell, tableHtml } from '../report/table.ts';
import { clip, plural } from '../text.ts';
import { conditionsOf, type DecisionRow, describeRow } from './decisions.ts';
import { isPicture } from './fields.ts';
import { OUTLINE } from './outline.ts';
import { shownValue } from './question.ts';
import type { RunRecord } from './record.ts';
import { replay, type Visit } from './replay.ts';
import { requestProblems, type StoredRequest, storedRequests, textOfPart, toolResultsOf } from './requests.ts';
import type { Session } from './session.ts';
import type { StepDefinition, Values } from './types.ts';
import { textOf } from './withheld.ts';

const MAX_SHOWN = 20_000;
/** With more columns than this, only the fields that some role is barred from get one. */
const MAX_COLUMNS = 7;

const brief = (value: unknown, max = 80) =>
  clip(shownValue(value).replace(/^- /, '').replaceAll('\n- ', '; ').replace(/\s+/g, ' '), max);

function valueHtml(record: RunRecord, value: unknown): Insert {
  const png = isPicture(value) && record.bytes(value.picture);
  if (png) return picture(png, value.label);
  if (Array.isArray(value) && value.length > 0)
    return html`<ol>${value.map((item) => html`<li>${valueHtml(record, item)}</li>`)}</ol>`;
  if (typeof value === 'object' && value)
    return facts(Object.entries(value).map(([name, inner]) => [name, valueHtml(record, inner)]));
  return html`<div class="value">${clip(shownValue(value), MAX_SHOWN)}</div>`;
}

/** A decision or a person's answer, with the values that it rested on. */
function decisionRow(step: StepDefinition, { receipt, before, outcome }: Visit, visits: readonly Visit[]): Cell[][] {
  if ('ask' in step) {
    const shown = step.shows?.length ? `Shown: ${step.shows.join(', ')}` : 'Shown the question alone';
    return [
      [
        stepKey(receipt),
        'A person',
        step.ask,
        shown,
        { text: brief(receipt.update[step.writes], 300), tone: 'marked' },
      ],
    ];
  }
  if (!('decisions' in step)) return [];
  const index = step.decisions.findIndex(({ id }) => id === outcome);
  const row = step.decisions[index] as DecisionRow;
  const tried = step.decisions.slice(0, index + 1).map(conditionsOf);
  const earlier = visits.filter((visit) => visit.receipt.seq <= receipt.seq);
  const evidence = [
    ...tried.flatMap(({ fields }) => fields.map(([field]) => `${field}: ${brief(before[field])}`)),
    ...tried.flatMap(({ visits: limits }) =>
      limits.map(([name]) => `visits to ${name}: ${earlier.filter((visit) => visit.receipt.step === name).length}`),
    ),
  ];
  const to = { text: row.next === 'end' ? 'End' : `On to ${row.next}`, tone: 'marked' } as const;
  return [[stepKey(receipt), `Row ${index + 1}, ${row.id}`, describeRow(row), [...new Set(evidence)].join('; '), to]];
}

function sightOf(
  role: string,
  own: readonly StoredRequest[],
  columns: readonly string[],
  history: readonly Values[],
): RoleSight {
  const parts = own.flatMap(({ parts, request }) => [...parts, ...toolResultsOf(request)]);
  const text = [...new Set(parts.map(textOfPart))].join('\n');
  // A role's own `render` may leave out the tags.
  const holds = (field: string) =>
    history.some((values) => textOf(values[field]).length > 20 && text.includes(textOf(values[field])));
  const known = [...new Set(history.flatMap((values) => Object.keys(values)))];
  const sent = [...new Set([...own.flatMap(({ fields }) => fields), ...known.filter(holds)])];
  const sight = (field: string): Sight =>
    own[0]?.never?.includes(field) && !own.some(({ fields }) => fields.includes(field))
      ? 'Barred'
      : sent.includes(field)
        ? 'Saw'
        : 'Not sent';
  const pictures = new Set(parts.flatMap((part) => (part.type === 'image' ? part.path : []))).size;
  return { role, sights: columns.map(sight), pictures, sent };
}

function roles({ workflow, record, boundaries }: Session, visits: readonly Visit[]): Insert {
  const requests = storedRequests(workflow, record);
  if (requests.length === 0) return false;
  const barred = [...new Set(Object.values(workflow.roles).flatMap(({ never = [] }) => never))];
  const named = Object.keys(workflow.state).filter(
    (field) => barred.includes(field) || Object.values(workflow.roles).some(({ reads }) => reads.includes(field)),
  );
  const columns = named.length > MAX_COLUMNS ? barred : named;
  const history = [visits[0]?.before ?? {}, ...visits.map(({ receipt }) => receipt.update)];
  return rolesSection(record.events, {
    columns,
    roles: [...new Set(requests.map(({ intent }) => intent.role))].map((role) =>
      sightOf(
        role,
        requests.filter(({ intent }) => intent.role === role),
        columns,
        history,
      ),
    ),
    requests: requests.length,
    leaks: requestProblems(record, requests, boundaries),
    note:
      barred.length > 0
        ? 'The scan finds a barred field’s names, figures and passages. It does not find a paraphrase.'
        : '',
  });
}

export function receiptHtml(session: Session, result: object, exitCode: number): string {
  const { workflow, record, settings } = session;
  const { events } = record;
  const { visits } = replay(workflow, record, settings);
  const stepOf = ({ receipt }: Visit) => workflow.steps[receipt.step] as StepDefinition;
  const decisions = visits.flatMap((visit) => decisionRow(stepOf(visit), visit, visits));
  const last = decisions.at(-1)?.map((cell) => (typeof cell === 'object' ? cell?.text : cell));
  const sentBack = ofType(events, 'reply-rejected');
  const by = (step: StepDefinition) =>
    'role' in step ? roleTitle(step.role) : 'ask' in step ? 'A person' : 'run' in step ? 'Code' : 'The table';
  const steps = visits.map((visit): Cell[] => [
    stepKey(visit.receipt),
    by(stepOf(visit)),
    visit.receipt.summary ||
      Object.entries(visit.receipt.update)
        .map(([field, value]) => `${field}: ${brief(value)}`)
        .join('; '),
  ]);
  // A reason may quote the very secret that was kept back, and a receipt is passed around.
  const reasons = sentBack.map(
    ({ role, cause, reason, ...at }) =>
      `${stepKey(at)}, ${role}: ${cause === 'boundary' ? 'it held something that a later role may never see' : reason}`,
  );
  const small = Object.entries(result).filter(
    ([, value]) => typeof value !== 'object' && shownValue(value).length <= 24,
  );

  return receiptPage({
    events,
    name: workflow.kind,
    headline: exitCode === 0 ? 'Finished' : `Finished with exit code ${exitCode}`,
    tone: exitCode === 0 ? undefined : 'bad',
    reason: last
      ? last[1] === 'A person'
        ? `A person was asked “${last[2]}” and answered: ${last[4]}.`
        : `The last decision was ${String(last[1]).toLowerCase()}: ${last[2]}.`
      : workflow.description,
    glance: [
      ...small.slice(0, 3).map(([name, value]) => [name, shownValue(value)] as const),
      ['Steps', visits.length],
      ['Replies sent back', sentBack.length],
    ],
    sections: [
      section('Result', workflow.description, valueHtml(record, result)),
      decisions.length > 0 &&
        section(
          'What was decided',
          false,
          tableHtml({ head: ['Step', 'By', 'Rule or question', 'Evidence', 'Outcome'], rows: decisions }),
        ),
      roles(session, visits),
      section('The way through', `${plural(visits.length, 'step')}, in order.`, [
        tableHtml({ head: ['Step', 'By', 'What came of it'], rows: steps }),
        folded('Replies that were sent back', reasons),
      ]),
    ],
    record: [
      ['Run', record.id],
      ['Workflow', record.hashes.get(`inputs/${OUTLINE}`)],
      ['Journal head', events.at(-1)?.hash],
    ],
    notes: [...new Set(ofType(events, 'notice').map(({ message }) => message))],
    style: '.value{white-space:pre-wrap;overflow-wrap:anywhere;max-width:70ch}',
  });
}
