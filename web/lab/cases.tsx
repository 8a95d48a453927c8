import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { read } from '../api.ts';
import { useAddress } from '../runs/address.ts';
import { Filter, inWords, Pager, Quiet, SearchField } from '../runs/parts.tsx';
import { Badge, Loaded } from '../ui/index.ts';
import { CASE_TONES, casePath, type LabRun, labRun } from './api.ts';

const choices = (all: string, names: readonly string[], label = inWords) => [
  ['', all] as const,
  ...names.map((name) => [name, label(name)] as const),
];

export function Cases({ run: { runId, summary, progress } }: { run: LabRun }) {
  const { get } = useAddress();
  const filter = {
    status: get('status'),
    group: get('group'),
    mode: get('mode'),
    search: get('search'),
    page: get('page'),
  };
  const query = useQuery({
    queryKey: ['lab-cases', runId, progress.scored, filter],
    queryFn: () => read(labRun.cases.$get({ param: { id: runId }, query: filter })),
    placeholderData: keepPreviousData,
  });
  return (
    <div className="grid grid-cols-1 gap-5">
      <div className="grid grid-cols-2 gap-4 md:grid-cols-4">
        <SearchField label="Search" placeholder="An id or an input" />
        <Filter name="status" label="Status" choices={choices('Any status', Object.keys(CASE_TONES))} />
        {summary && (
          <Filter
            name="group"
            label="Group"
            choices={choices(
              'All groups',
              summary.groups.map(({ group }) => group),
              String,
            )}
          />
        )}
        {summary && (
          <Filter
            name="mode"
            label="Failure"
            choices={choices(
              'Any or none',
              summary.clusters.map(({ mode }) => mode),
            )}
          />
        )}
      </div>
      <Loaded query={query}>
        {(cases) => (
          <>
            {cases.total === 0 && (
              <Quiet>{progress.scored > 0 ? 'No case matches.' : 'No case has been scored yet.'}</Quiet>
            )}
            <ul className="border-t empty:hidden">
              {cases.items.map(({ name, group, status, gist, score, modes }) => (
                <li
                  key={name}
                  className="grid grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-6 gap-y-1 border-b py-3"
                >
                  <p className="wrap-anywhere">
                    <Link to={casePath(runId, name)} className="link mr-2 font-semibold">
                      {name}
                    </Link>{' '}
                    <span className="text-muted text-sm">{group}</span>
                  </p>
                  <p className="tabular-nums">
                    <Badge tone={CASE_TONES[status]}>{status}</Badge>{' '}
                    <span className="inline-block w-12 text-right">{score}</span>
                  </p>
                  <p className="wrap-anywhere col-span-2 text-muted text-sm">
                    {modes.length > 0 && <b className="font-semibold text-ink">{modes.map(inWords).join(', ')}. </b>}
                    {gist}
                  </p>
                </li>
              ))}
            </ul>
            <Pager of={cases} noun="case" />
          </>
        )}
      </Loaded>
    </div>
  );
}
