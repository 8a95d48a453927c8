// What each role did and did not see, read from its stored requests and not from its grant.
import { messageOf } from '../../../runtime/errors.ts';
import { ofType } from '../../../runtime/journal/events.ts';
import { section } from '../../../runtime/report/parts.ts';
import { type RoleSight, rolesSection } from '../../../runtime/report/receipt.ts';
import { tagOf } from '../../../runtime/workflow/fields.ts';
import { requestProblems, type StoredRequest, storedRequests } from '../../../runtime/workflow/requests.ts';
import { neverSees, sourceLeaks } from '../audit/boundary-scan.ts';
import type { RecordedStudio } from '../audit/record.ts';
import { FIELDS, type Field, VIEWS } from '../workflow/boundary-table.ts';
import { rolesIn } from '../workflow/workflow.ts';

/** The columns, by the boundary table's name for each kind of knowledge. */
const KNOWLEDGE = {
  source: 'Source',
  scores: 'Scores',
  'the assignment': 'Seed and slot',
  'the design description': 'Design description',
  history: 'Earlier work',
};

const picturesIn = (requests: readonly StoredRequest[]): number =>
  new Set(
    requests
      .flatMap(({ request }) => request.messages.flatMap((message) => ('parts' in message ? message.parts : [])))
      .flatMap((part) => (part.type === 'image' ? part.path : [])),
  ).size;

function sightOf({ record: { events } }: RecordedStudio, role: string, own: readonly StoredRequest[]): RoleSight {
  const fields = [...new Set(own.flatMap((request) => request.fields as Field[]))];
  const seen = new Set<string>(fields.map((field) => FIELDS[field]));
  if (ofType(events, 'tool-result').some((used) => used.role === role && used.ok && used.tool === 'read_file'))
    seen.add('source');
  return {
    role,
    sights: Object.keys(KNOWLEDGE).map((kind) =>
      seen.has(kind) ? 'Saw' : own.every((stored) => neverSees(stored, kind)) ? 'Barred' : 'Not sent',
    ),
    pictures: picturesIn(own),
    sent: fields.map((field) => tagOf(field).replaceAll('_', ' ')),
  };
}

export function roles(studio: RecordedStudio) {
  let requests: StoredRequest[];
  let leaks: string[];
  try {
    requests = storedRequests({ state: {}, views: VIEWS, roles: rolesIn(studio.workflow) }, studio.record);
    leaks = [...requestProblems(studio.record, requests), ...sourceLeaks(studio, requests)];
  } catch (error) {
    return section('What each role saw', `This cannot be told from the damaged evidence: ${messageOf(error)}.`, false);
  }
  const ownOf = (role: string) => requests.filter(({ intent }) => intent.role === role);
  return rolesSection(studio.record.events, {
    columns: Object.values(KNOWLEDGE),
    roles: [...new Set(requests.map(({ intent }) => intent.role))].map((role) => sightOf(studio, role, ownOf(role))),
    requests: requests.length,
    leaks,
    note: 'Earlier work is the original page, critiques and rejected directions.',
  });
}
