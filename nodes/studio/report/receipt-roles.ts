// What each role did and did not see, read from its stored requests and not from its grant.
import { messageOf } from '../../../runtime/errors.ts';
import { ofType } from '../../../runtime/journal/events.ts';
import { html } from '../../../runtime/markup.ts';
import { dollars, spendOf } from '../../../runtime/models/spend.ts';
import { plural } from '../../../runtime/text.ts';
import { scanRequests } from '../audit/boundary-scan.ts';
import type { RecordedStudio } from '../audit/record.ts';
import { type StoredRequest, storedRequests } from '../audit/requests.ts';
import { tagOf } from '../roles/dossier.ts';
import { FIELDS } from '../workflow/boundary-table.ts';
import type { Account } from './account.ts';
import { folded, list, section } from './receipt-parts.ts';

/** The columns, by the boundary table's name for each kind of knowledge. */
const KNOWLEDGE = {
  source: 'Source',
  scores: 'Scores',
  'the assignment': 'Seed and slot',
  'the design description': 'Design description',
  history: 'Earlier work',
};

const titleOf = (role: string) => role.replace(/(^|-)(\w)/g, (_, dash, letter) => (dash && ' ') + letter.toUpperCase());

const picturesIn = (requests: readonly StoredRequest[]): number =>
  new Set(
    requests
      .flatMap(({ request }) => request.messages.flatMap((message) => ('parts' in message ? message.parts : [])))
      .flatMap((part) => (part.type === 'image' ? part.path : [])),
  ).size;

function roleRow({ events }: RecordedStudio, role: string, own: readonly StoredRequest[]) {
  const seen = new Set<string>(own.flatMap(({ fields }) => fields.map((field) => FIELDS[field])));
  if (ofType(events, 'tool-result').some((used) => used.role === role && used.ok && used.tool === 'read_file'))
    seen.add('source');
  const cells = Object.entries(KNOWLEDGE).map(([kind, label]) => {
    const word = seen.has(kind)
      ? 'Saw'
      : own.every(({ neverSees }) => neverSees?.includes(kind))
        ? 'Barred'
        : 'Not sent';
    return html`<td data-label="${label}" class="${word === 'Saw' ? 'saw' : 'soft'}">${word}</td>`;
  });
  const { calls, usd } = spendOf(events.filter((event) => 'role' in event && event.role === role));
  return html`<tr><th scope="row">${titleOf(role)}</th>${cells}<td data-label="Pictures">${picturesIn(own)}</td>
<td data-label="Calls">${calls}</td><td data-label="Cost">${usd === null ? 'unknown' : dollars(usd)}</td></tr>`;
}

function roleText({ events }: RecordedStudio, { cast }: Account, role: string, own: readonly StoredRequest[]): string {
  const sent = [...new Set(own.flatMap(({ fields }) => fields))].map((field) => tagOf(field).replaceAll('_', ' '));
  const tools = [...new Set(ofType(events, 'tool-result').flatMap((used) => (used.role === role ? used.tool : [])))];
  const by = cast
    .filter((member) => member.role === role)
    .map(({ backend, model, promptHash }) =>
      [backend, model, `prompt ${promptHash.slice(0, 12)}`].filter(Boolean).join(', '),
    );
  return `${titleOf(role)} (${by.join('; ')}) was sent: ${sent.join(', ') || 'its task alone'}.${tools.length > 0 ? ` It used: ${tools.join(', ')}.` : ''}`;
}

export function roles(studio: RecordedStudio, account: Account) {
  let requests: StoredRequest[];
  let leaks: string[];
  try {
    requests = storedRequests(studio);
    leaks = scanRequests(studio, requests);
  } catch (error) {
    return section('What each role saw', `This cannot be told from the damaged evidence: ${messageOf(error)}.`, false);
  }
  const names = [...new Set(requests.map(({ intent }) => intent.role))];
  const ownOf = (role: string) => requests.filter(({ intent }) => intent.role === role);
  const found =
    leaks.length === 0 ? 'found nothing that a role is barred from' : `found ${plural(leaks.length, 'leak')}`;
  const isolation = [...new Set(account.cast.map(({ isolation }) => isolation))];
  const columns = ['Role', ...Object.values(KNOWLEDGE), 'Pictures', 'Calls', 'Cost'];
  return section(
    'What each role saw',
    `This is read from ${plural(requests.length, 'stored request')}. A second scan of them ${found}. Earlier work is the original page, critiques and rejected directions.`,
    [
      leaks.length > 0 && html`<div class="bad">${list(leaks)}</div>`,
      html`<table><thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${names.map((role) => roleRow(studio, role, ownOf(role)))}</tbody></table>
${isolation.map((text) => html`<p class="soft">${text}</p>`)}`,
      folded(
        'Each role in full',
        names.map((role) => roleText(studio, account, role, ownOf(role))),
      ),
    ],
  );
}
