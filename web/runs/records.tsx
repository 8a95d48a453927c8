// A run's long lists: its calls, its journal and its files.
import { Link } from 'react-router';
import { read } from '../api.ts';
import { cost, count } from '../format.ts';
import { Badge, Loaded, Section, Table } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { fileUrl, oneRun, type Run, runPath, useRunPart } from './api.ts';
import { Filter, inWords, Mono, Pager, Quiet, SearchField } from './parts.tsx';

export const CALL_TONES = { answered: 'good', 'sent back': 'warn', failed: 'bad', unanswered: 'neutral' } as const;

export const callPath = (runId: string, name: string) => `${runPath(runId)}/calls/${encodeURIComponent(name)}`;

const tokens = (amount: number | undefined) => (amount ? amount.toLocaleString('en') : '–');

export function Calls({ run }: { run: Run }) {
  const { get } = useAddress();
  const { runId, roles, spend } = run;
  const filter = { role: get('role'), page: get('page') };
  const query = useRunPart(run, ['calls', filter], () =>
    read(oneRun.calls.$get({ param: { id: runId }, query: filter })),
  );
  if (roles.length === 0 && !spend.inherited?.calls)
    return <Quiet>This run has asked no model, and has cost nothing.</Quiet>;

  const doubt =
    spend.possiblyBilled.length > 0 &&
    ` ${count(spend.possiblyBilled.length, 'request')} without a reply may be billed too.`;
  return (
    <>
      <Section
        title="Cost by role"
        note={
          <>
            In all {count(spend.calls, 'call')}, {cost(spend)}.{run.replayed && ' Replayed calls are free.'}
            {doubt}
          </>
        }
      >
        <Table
          caption="Cost by role"
          rows={roles}
          rowKey={({ role }) => role}
          columns={[
            { header: 'Role', cell: ({ role }) => inWords(role) },
            { header: 'Cost', align: 'right', cell: (row) => cost(row) },
            { header: 'Calls', align: 'right', cell: ({ calls }) => calls },
            { header: 'Tokens in', align: 'right', cell: ({ inputTokens }) => tokens(inputTokens) },
            { header: 'Tokens out', align: 'right', cell: ({ outputTokens }) => tokens(outputTokens) },
            { header: 'Answered by', align: 'right', cell: ({ answeredBy }) => answeredBy.join(', ') },
          ]}
        />
      </Section>
      <Section
        title="Every call"
        note="Open one to see exactly what the role was sent, and what it answered."
        actions={
          <Filter
            name="role"
            label="Role"
            choices={[['', 'Every role'], ...roles.map(({ role }) => [role, inWords(role)] as const)]}
          />
        }
      >
        <Loaded query={query}>
          {(calls) => (
            <>
              <Table
                caption="Calls"
                rows={calls.items}
                rowKey={({ name }) => name}
                columns={[
                  {
                    header: 'Call',
                    cell: ({ name }) => (
                      <Link
                        to={callPath(runId, name)}
                        className="link -my-2.5 inline-flex min-h-11 items-center whitespace-nowrap"
                      >
                        {name}
                      </Link>
                    ),
                  },
                  {
                    header: 'Step',
                    cell: ({ step, askedBy }) => (
                      <span className="whitespace-nowrap">{askedBy ? `${step}, for ${askedBy}` : step}</span>
                    ),
                  },
                  {
                    header: 'Outcome',
                    cell: ({ state, isInherited }) => (
                      <Badge tone={isInherited ? 'neutral' : CALL_TONES[state]}>
                        {isInherited ? 'inherited' : state}
                      </Badge>
                    ),
                  },
                  { header: 'Tokens in', align: 'right', cell: ({ usage }) => tokens(usage?.inputTokens) },
                  { header: 'Tokens out', align: 'right', cell: ({ usage }) => tokens(usage?.outputTokens) },
                ]}
              />
              <Pager of={calls} noun="call" />
            </>
          )}
        </Loaded>
      </Section>
    </>
  );
}

export function Timeline({ run }: { run: Run }) {
  const page = useAddress().get('page');
  const query = useRunPart(run, ['timeline', page], () =>
    read(oneRun.timeline.$get({ param: { id: run.runId }, query: { page } })),
  );
  return (
    <Section title="What happened" note="From the journal, the latest first.">
      <Loaded query={query}>
        {(timeline) => (
          <>
            <ol className="border-t text-[0.95rem]">
              {timeline.items.map(({ seq, at, step, text, alarm }) => (
                <li
                  key={seq}
                  className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-baseline gap-x-4 border-b py-2 sm:grid-cols-[5.5rem_7.5rem_minmax(0,1fr)]"
                >
                  <time dateTime={at} className="text-muted text-sm tabular-nums">
                    {new Date(at).toLocaleTimeString()}
                  </time>
                  <b className="font-semibold">{step}</b>
                  <span
                    className={`wrap-anywhere col-span-2 whitespace-pre-line sm:col-span-1 ${alarm ? 'text-bad' : ''}`}
                  >
                    {text}
                  </span>
                </li>
              ))}
            </ol>
            <Pager of={timeline} noun="line" />
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function Files({ run }: { run: Run }) {
  const { get } = useAddress();
  const filter = { search: get('search'), page: get('page') };
  const query = useRunPart(run, ['files', filter], () =>
    read(oneRun.files.$get({ param: { id: run.runId }, query: filter })),
  );
  return (
    <Section
      title="Files"
      note="Those that the journal vouches for, the latest first."
      actions={<SearchField label="Find a file" />}
    >
      <Loaded query={query}>
        {(files) => (
          <>
            <Table
              caption="The run's files"
              rows={files.items}
              rowKey={({ path, step }) => `${step} ${path}`}
              columns={[
                {
                  header: 'File',
                  cell: ({ path }) => (
                    <a
                      href={fileUrl(run.runId, path)}
                      target="_blank"
                      rel="noreferrer"
                      className="link wrap-anywhere -my-2.5 inline-flex min-h-11 min-w-11 items-center"
                    >
                      {path}
                    </a>
                  ),
                },
                { header: 'From', cell: ({ step }) => <span className="whitespace-nowrap">{step}</span> },
                {
                  header: 'SHA-256',
                  align: 'right',
                  cell: ({ sha256 }) => (
                    <span className="whitespace-nowrap">
                      <Mono>{sha256.slice(0, 10)}</Mono>
                    </span>
                  ),
                },
              ]}
            />
            <Pager of={files} noun="file" />
          </>
        )}
      </Loaded>
    </Section>
  );
}
