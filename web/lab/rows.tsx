import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { Link } from 'react-router';
import { read } from '../api.ts';
import { dollars } from '../format.ts';
import { useAddress } from '../runs/address.ts';
import { Pager, Quiet, SearchField, Switch } from '../runs/parts.tsx';
import { Badge, Loaded } from '../ui/index.ts';
import { CASE_TONES, casePath, type LabRun, labRun } from './api.ts';

type Rows = InferResponseType<typeof labRun.rows.$get>;
type Cell = Rows['items'][number]['cells'][number];

const FILTERS = { all: 'Every row', verdicts: 'Verdicts differ', outputs: 'Outputs differ', failing: 'Not all pass' };

export const Variables = ({ of }: { of: readonly (readonly string[])[] }) => (
  <dl className="grid grid-cols-1 gap-1">
    {of.map(([name, text]) => (
      <div key={name} className="wrap-anywhere whitespace-pre-line">
        <dt className={name ? 'mr-2 inline text-muted text-sm' : 'sr-only'}>{name || 'Input'}</dt>
        <dd className="inline">{text}</dd>
      </div>
    ))}
  </dl>
);

function Output({
  runId,
  variant,
  cell,
}: {
  runId: string;
  variant: Rows['variants'][number];
  cell: Cell | undefined;
}) {
  const figures = [cell?.usd && dollars(cell.usd), cell?.latencyMs && `${cell.latencyMs.toLocaleString('en')}\u00a0ms`];
  const edge = { passed: '', failed: 'border-bad', errored: 'border-warn' }[cell?.status ?? 'passed'];
  return (
    <div className={`flex min-w-0 flex-col gap-2 rounded-md border bg-surface p-3 ${edge}`}>
      <h4 title={variant.name} className="text-muted text-sm *:block *:truncate">
        <span>{variant.prompt}</span> <span>{variant.provider}</span>
      </h4>
      <p className="wrap-anywhere line-clamp-[16] whitespace-pre-wrap">
        {cell?.output || <span className="text-muted">{cell ? 'No output.' : 'Not scored yet.'}</span>}
      </p>
      {[...new Set(cell?.problems)].map((problem) => (
        <p key={problem} className="wrap-anywhere text-bad text-sm">
          {problem}
        </p>
      ))}
      {cell && (
        <p className="mt-auto flex items-baseline justify-between gap-2 text-muted text-sm">
          <Badge tone={CASE_TONES[cell.status]}>{cell.status}</Badge>
          <span className="mr-auto">{figures.filter(Boolean).join(', ')}</span>
          <Link
            to={casePath(runId, cell.name)}
            aria-label={`Open ${cell.name}`}
            className="link -my-3 inline-flex min-h-11 min-w-11 items-center justify-end"
          >
            Open
          </Link>
        </p>
      )}
    </div>
  );
}

export function SideBySide({ run: { runId, progress } }: { run: LabRun }) {
  const { get, set } = useAddress();
  const filter = { only: get('only'), search: get('search'), page: get('page') };
  const query = useQuery({
    queryKey: ['lab-rows', runId, progress.scored, filter],
    queryFn: () => read(labRun.rows.$get({ param: { id: runId }, query: filter })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {(rows) => (
        <div className="grid grid-cols-1 gap-5">
          <div className="flex flex-wrap items-end gap-4">
            <Switch
              label="Show"
              choices={Object.entries(FILTERS)
                .filter(([name]) => rows.variants.length > 1 || name === 'all' || name === 'failing')
                .map(([name, label]) => [name, `${label} (${rows.counts[name as keyof typeof FILTERS]})`])}
              value={filter.only ?? 'all'}
              onChange={(only) => set({ only: only === 'all' ? undefined : only })}
            />
            <SearchField label="Search" placeholder="A row or its variables" className="grow basis-56" />
          </div>
          {rows.total === 0 && <Quiet>No row matches.</Quiet>}
          <ul className="grid grid-cols-1 gap-6">
            {rows.items.map(({ name, variables, cells }) => (
              <li key={name} className="grid grid-cols-1 gap-2 border-t pt-4">
                <h3 className="wrap-anywhere font-semibold">{name}</h3>
                <Variables of={variables} />
                <div className="grid grid-cols-[repeat(auto-fit,minmax(min(14rem,100%),1fr))] gap-3">
                  {rows.variants.map((variant, index) => (
                    <Output key={variant.name} runId={runId} variant={variant} cell={cells[index]} />
                  ))}
                </div>
              </li>
            ))}
          </ul>
          <Pager of={rows} noun="row" />
        </div>
      )}
    </Loaded>
  );
}
