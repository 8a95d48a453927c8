import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { Link } from 'react-router';
import { read } from '../api.ts';
import { count } from '../format.ts';
import { useAddress } from '../runs/address.ts';
import { useRuns } from '../runs/api.ts';
import { Bullets, Figure, Filter, inWords, Pager, Quiet } from '../runs/parts.tsx';
import { Badge, Empty, Loaded, Notice, Page, Section, Table } from '../ui/index.ts';
import { casePath, LAB, lab, OVERALL } from './api.ts';

type Comparison = InferResponseType<typeof lab.compare.$get>;
type Score = Comparison['scores'][number];

const TONES = {
  better: 'good',
  fixed: 'good',
  worse: 'bad',
  regressed: 'bad',
  same: 'neutral',
  unclear: 'neutral',
  moved: 'neutral',
} as const;
const INKS = { good: 'text-good', bad: 'text-bad', neutral: 'text-edge' };

const signed = (value = 0) => (value > 0 ? `+${value}` : String(value).replace('-', '−'));

/** The difference as a point and its interval as a line, either side of zero. */
function Interval({ score: { delta, interval, change }, reach }: { score: Score; reach: number }) {
  // A point alone would look like a very narrow interval.
  if (!interval) return <span className="whitespace-nowrap text-muted text-sm">Too few cases</span>;
  const x = (value: number) => 90 + (84 * value) / reach;
  const [low, high] = interval;
  const label = `From ${signed(low)} to ${signed(high)}`;
  return (
    <svg
      viewBox="0 0 180 16"
      role="img"
      aria-label={label}
      className={`inline h-4 w-45 max-w-none ${INKS[TONES[change]]}`}
    >
      <title>{label}</title>
      <path d="M0 8h180M90 0v16" className="stroke-line" />
      <path d={`M${x(low)} 8H${x(high)}`} stroke="currentColor" strokeWidth="2.5" strokeLinecap="round" />
      <circle cx={x(delta)} cy="8" r="4.5" fill="currentColor" />
    </svg>
  );
}

function Differences({ comparison }: { comparison: Comparison }) {
  const { before, after, scores, cases, counts, changed, fixtures, regressed, doubts } = comparison;
  const reach = Math.max(1, ...scores.flatMap(({ delta, interval }) => [delta, ...(interval ?? [])].map(Math.abs)));
  const causes = [
    ...changed.map(({ name, before: was, after: is }) => `${name}: ${was ?? 'none'}, then ${is ?? 'none'}`),
    ...fixtures.map(
      ({ how, total, ids }) =>
        `${count(total, 'fixture')} ${how}: ${ids.join(', ')}${total > ids.length ? `, and ${total - ids.length} more` : ''}`,
    ),
  ];
  return (
    <>
      {doubts.length > 0 ? (
        <Notice tone="warn">
          These runs cannot be compared fairly. {doubts.join(' ')} Resume or repeat them first.
        </Notice>
      ) : (
        <Notice tone={regressed ? 'bad' : 'good'}>
          {regressed ? 'The second run regressed.' : 'Nothing regressed.'}
          {comparison.partial && ' A run is unfinished, so only its scored cases count.'}
        </Notice>
      )}
      <dl className="grid grid-cols-2 gap-x-8 gap-y-4 sm:grid-cols-4">
        {Object.entries({ 'Cases in both': comparison.paired, ...counts }).map(([label, value]) => (
          <Figure key={label} label={inWords(label)} value={value.toLocaleString('en')} />
        ))}
      </dl>
      {causes.length > 0 && (
        <Section title="What differs between the runs">
          <Bullets items={causes} />
        </Section>
      )}
      <Section
        title="Scores"
        note="Paired by case. A change counts only when its whole 95% interval is on one side of zero."
      >
        <Table
          caption="Scores before and after"
          rows={scores}
          rowKey={({ name }) => name}
          columns={[
            { header: 'Score', cell: ({ name }) => <span className="block min-w-40">{inWords(name)}</span> },
            { header: 'Change', cell: ({ change }) => <Badge tone={TONES[change]}>{change}</Badge> },
            { header: 'By', align: 'right', cell: ({ delta }) => signed(delta) },
            { header: 'Before', align: 'right', cell: (score) => score.before },
            { header: 'After', align: 'right', cell: (score) => score.after },
            { header: 'Interval', align: 'right', cell: (score) => <Interval score={score} reach={reach} /> },
          ]}
        />
      </Section>
      <Section title="Cases that changed" note="The worst first.">
        {cases.total === 0 ? (
          <Quiet>Every case scored the same in both.</Quiet>
        ) : (
          <>
            <Table
              caption="Cases that changed"
              rows={cases.items}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Case',
                  cell: ({ id }) => (
                    <Link to={casePath(after, id)} className="link -my-2.5 inline-flex min-h-11 min-w-11 items-center">
                      {id}
                    </Link>
                  ),
                },
                {
                  header: 'Change',
                  cell: ({ change, isEdited }) => (
                    <>
                      <Badge tone={TONES[change]}>{change}</Badge>{' '}
                      {isEdited && <Badge tone="warn">fixture edited</Badge>}
                    </>
                  ),
                },
                { header: 'Overall', align: 'right', cell: ({ deltas }) => signed(deltas[OVERALL]) },
                { header: 'New failures', cell: ({ newFailures }) => newFailures.map(inWords).join(', ') },
                {
                  header: 'Earlier',
                  align: 'right',
                  cell: ({ id }) => (
                    <Link
                      to={casePath(before, id)}
                      aria-label={`As it was: ${id}`}
                      className="link -my-2.5 inline-flex min-h-11 items-center whitespace-nowrap"
                    >
                      As it was
                    </Link>
                  ),
                },
              ]}
            />
            <Pager of={cases} noun="case" />
          </>
        )}
      </Section>
    </>
  );
}

export function ComparePage() {
  const { get, set } = useAddress();
  const [before = '', after = '', page] = ['before', 'after', 'page'].map(get);
  // The second run may be any, and the first must be like it.
  const [all, alike] = [useRuns({ kind: 'lab', status: 'finished' }), useRuns({ like: after, status: 'finished' })].map(
    ({ data, isPlaceholderData }) => (isPlaceholderData ? [] : (data?.items.map(({ runId }) => runId) ?? [])),
  );
  const choices = (runIds: readonly string[]) =>
    [...new Set(['', ...runIds])].map((runId) => [runId, runId || 'Choose a run'] as const);
  const query = useQuery({
    queryKey: ['lab-compare', before, after, page],
    queryFn: () => read(lab.compare.$get({ query: { before, after, page } })),
    enabled: Boolean(before && after),
    placeholderData: keepPreviousData,
  });
  return (
    <Page title="Compare two runs" back={LAB}>
      <div className="grid max-w-2xl grid-cols-1 gap-4 sm:grid-cols-2">
        <Filter
          name="before"
          label="Before"
          hint="Runs of the same thing, on the same fixtures."
          disabled={!after && !before}
          choices={choices([...(after ? (alike ?? []).filter((runId) => runId !== after) : []), before])}
        />
        <Filter
          name="after"
          label="After"
          choices={choices([...(all ?? []), after])}
          onChange={({ target }) =>
            set({
              after: target.value,
              before: alike?.includes(target.value) && before !== target.value ? before : undefined,
            })
          }
        />
      </div>
      {before && after ? (
        <Loaded query={query}>{(comparison) => <Differences comparison={comparison} />}</Loaded>
      ) : (
        <Empty title="Choose both runs">They are compared on the cases that they share.</Empty>
      )}
    </Page>
  );
}
