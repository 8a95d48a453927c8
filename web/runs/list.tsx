import { Link } from 'react-router';
import { cost, when } from '../format.ts';
import { ButtonLink, Empty, Loaded, Page } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { type RunRow, runPath, useRuns } from './api.ts';
import { Filter, inWords, Mono, Pager, Quiet, SearchField, STATUSES, Standing } from './parts.tsx';

const Row = ({ run }: { run: RunRow }) => (
  <li className="relative grid grid-cols-[minmax(0,1fr)_auto] items-baseline gap-x-6 gap-y-1.5 border-b py-3 hover:bg-surface md:grid-cols-[4.5rem_minmax(0,1fr)_14rem_8.5rem] md:px-3">
    <span className="hidden text-muted text-sm md:block">{inWords(run.kind)}</span>
    <div className="col-span-2 min-w-0 md:col-span-1">
      <Link
        to={runPath(run.runId)}
        className="wrap-anywhere font-serif text-xl leading-snug after:absolute after:inset-0"
      >
        {run.status === 'damaged' ? run.runId : run.title}
      </Link>
      <p className="wrap-anywhere text-muted text-sm">
        {run.status === 'damaged' ? (
          run.message
        ) : (
          <>
            <span className="md:hidden">{inWords(run.kind)}, </span>
            <Mono>{run.runId}</Mono>
            {run.parent && `, a fork of ${run.parent}`}
            {run.replayed ? ', replayed' : run.spend.calls > 0 && `, ${cost(run.spend)}`}
          </>
        )}
      </p>
    </div>
    <div>
      <Standing run={run} />
    </div>
    <time dateTime={run.updatedAt} className="text-right text-muted text-sm">
      {when(run.updatedAt)}
    </time>
  </li>
);

export function RunList() {
  const { get } = useAddress();
  const filter = { kind: get('kind'), status: get('status'), search: get('search') };
  const query = useRuns({ ...filter, page: get('page') });
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <Page
      title="Runs"
      lead="Everything in the output folder, whether it was started here or in a terminal."
      actions={
        <ButtonLink to="/runs/new" variant="primary">
          New Studio run
        </ButtonLink>
      }
    >
      <Loaded query={query}>
        {(list) =>
          list.total === 0 && list.kinds.length === 0 && !isFiltered ? (
            <Empty title="Nothing has run yet">
              Start a Studio run, or type <Mono>stagecraft demo</Mono> in a terminal and watch it arrive here.
            </Empty>
          ) : (
            <div className="grid grid-cols-1 gap-5">
              <div className="grid grid-cols-2 gap-4 md:grid-cols-[minmax(0,1fr)_11rem_12rem]">
                <SearchField
                  label="Search"
                  placeholder="An id, a product or a page"
                  className="col-span-2 md:col-span-1"
                />
                <Filter
                  name="kind"
                  label="Kind"
                  choices={[['', 'All kinds'], ...list.kinds.map((kind) => [kind, inWords(kind)] as const)]}
                />
                <Filter
                  name="status"
                  label="Status"
                  choices={[
                    ['', 'Any status'],
                    ...Object.entries(STATUSES).map(([status, { label }]) => [status, label] as const),
                  ]}
                />
              </div>
              {list.total === 0 ? (
                <Quiet>No run matches.</Quiet>
              ) : (
                <ul className="border-t">
                  {list.items.map((run) => (
                    <Row key={run.runId} run={run} />
                  ))}
                </ul>
              )}
              <Pager of={list} noun="run" />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
