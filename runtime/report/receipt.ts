// What every receipt has, whichever workflow made the run: the verdict, the cost, what each role saw, and the record.
import { type JournalEvent, ofType } from '../journal/events.ts';
import { html, type Insert } from '../markup.ts';
import { costText, spendOf } from '../models/spend.ts';
import { plural } from '../text.ts';
import { page } from './page.ts';
import { type Facts, facts, folded, type Header, header, list, section } from './parts.ts';
import { type Cell, tableHtml } from './table.ts';

export interface Receipt extends Pick<Header, 'headline' | 'tone' | 'reason' | 'aside'> {
  events: readonly JournalEvent[];
  /** What people call the project or the workflow. */
  name: string;
  /** Whose judgement the verdict rests on. */
  label?: string;
  /** The cost is added to these. */
  glance: Facts;
  sections: Insert;
  /** Ids and hashes. */
  record: Facts;
  notes: readonly string[];
  style?: string;
}

const capitalised = (cost = 'unknown'): string => cost.replace(/^./, (first) => first.toUpperCase());
const costOf = (events: readonly JournalEvent[]): string => capitalised(costText(spendOf(events)));

export function receiptPage({ events, name, label, glance, sections, record, notes, style = '', ...top }: Receipt) {
  const { inherited } = spendOf(events);
  const fork = ofType(events, 'forked').at(-1);
  const lineage: Facts = fork
    ? [
        ['Forked from', `${fork.parent}, at ${fork.from.step}:${fork.from.visit}`],
        ["Parent's journal head", fork.head],
      ]
    : [];
  const body = html`${header({
    ...top,
    eyebrow: `Receipt for ${name}, ${events.at(-1)?.at.slice(0, 10)}${fork ? `, a fork of ${fork.parent} from ${fork.from.step}` : ''}`,
    more: label && html`<p class="label">${label}</p>`,
    glance: [
      ...glance,
      [`Cost of ${plural(spendOf(events).calls, 'call')}`, costOf(events)],
      ...(inherited
        ? [[`Inherited, for ${plural(inherited.calls, 'call')}`, capitalised(costText(inherited))] as const]
        : []),
    ],
  })}
<main>${sections}
${section('Record', false, [
  facts([...record, ...lineage]),
  folded('Notes from the run', notes),
  html`<p class="label">This page proves nothing alone. With the run's folder, <code>stagecraft verify FOLDER</code> works its decisions out again, and <code>--key</code> checks who signed it.</p>`,
])}</main>`;
  return page({ title: `${top.headline} · ${name}`, body, style });
}

/** "Not sent" was allowed, and did not occur. */
export type Sight = 'Saw' | 'Barred' | 'Not sent';

export interface RoleSight {
  role: string;
  /** One for each column. */
  sights: readonly Sight[];
  pictures: number;
  /** The fields in its requests. */
  sent: readonly string[];
}

export interface Sightings {
  /** The kinds of knowledge, or the fields, that matter. */
  columns: readonly string[];
  roles: readonly RoleSight[];
  /** How many stored requests were read, and what a second scan of them found. */
  requests: number;
  leaks: readonly string[];
  /** Explains the columns. */
  note?: string;
}

export const roleTitle = (role: string): string =>
  role.replace(/(^|-)(\w)/g, (_, dash, letter) => (dash && ' ') + letter.toUpperCase());

const eventsOf = (events: readonly JournalEvent[], role: string) =>
  events.filter((event) => 'role' in event && event.role === role);

function inFull(events: readonly JournalEvent[], { role, sent }: RoleSight): string {
  const own = eventsOf(events, role);
  const tools = [...new Set(ofType(own, 'tool-result').map(({ tool }) => tool))];
  const by = ofType(own, 'call-intent').map(({ backend, model, promptHash }) =>
    [backend, model, `prompt ${promptHash.slice(0, 12)}`].filter(Boolean).join(', '),
  );
  const used = tools.length > 0 ? ` It used: ${tools.join(', ')}.` : '';
  return `${roleTitle(role)} (${[...new Set(by)].join('; ')}) was sent: ${sent.join(', ') || 'its task alone'}.${used}`;
}

/** What each role did and did not see, and what it cost. The caller reads that from stored requests, not from grants. */
export function rolesSection(events: readonly JournalEvent[], { columns, roles, requests, leaks, note }: Sightings) {
  const hasPictures = roles.some(({ pictures }) => pictures > 0);
  const rows = roles.map(({ role, sights, pictures }): Cell[] => {
    const own = eventsOf(events, role);
    return [
      roleTitle(role),
      ...sights.map((text): Cell => ({ text, tone: text === 'Saw' ? 'marked' : 'soft' })),
      ...(hasPictures ? [pictures] : []),
      spendOf(own).calls,
      costOf(own),
    ];
  });
  const found = leaks.length === 0 ? 'nothing that a role is barred from' : plural(leaks.length, 'leak');
  const isolation = new Set(ofType(events, 'call-intent').map(({ isolation }) => isolation));
  return section(
    'What each role saw',
    `This is read from ${plural(requests, 'stored request')}. A second scan of them found ${found}. ${note ?? ''}`,
    [
      leaks.length > 0 && html`<div class="bad">${list(leaks)}</div>`,
      tableHtml({ head: ['Role', ...columns, ...(hasPictures ? ['Pictures'] : []), 'Calls', 'Cost'], rows }),
      [...isolation].map((text) => html`<p class="soft">${text}</p>`),
      folded(
        'Each role in full',
        roles.map((role) => inFull(events, role)),
      ),
    ],
  );
}
