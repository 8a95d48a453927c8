import { useQuery } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { read } from '../api.ts';
import { count } from '../format.ts';
import { useAddress } from '../runs/address.ts';
import { refreshFor, runPath, useRun } from '../runs/api.ts';
import { Attend, StopButton } from '../runs/attend.tsx';
import { Byline } from '../runs/run.tsx';
import { ButtonLink, Card, Loaded, Meter, Page, Tabs } from '../ui/index.ts';
import { comparePath, LAB, type LabRun, labelsPath, labRun } from './api.ts';
import { Cases } from './cases.tsx';
import { SideBySide } from './rows.tsx';
import { LabSummary } from './summary.tsx';

function Progress({ run: { runId, progress } }: { run: LabRun }) {
  const { scored, planned, passed } = progress;
  const { data } = useRun(runId);
  const run = data?.status === 'damaged' ? undefined : data;
  return (
    <>
      <Card className="grid grid-cols-1 gap-3">
        <div className="flex flex-wrap items-center justify-between gap-3">
          <p className="font-serif text-2xl">
            {scored.toLocaleString('en')} of {count(planned, 'case')} scored
          </p>
          {run?.canStop && <StopButton run={run} />}
        </div>
        <Meter label="Cases scored" value={scored} max={planned} />
        <p className="text-muted text-sm">
          {scored > 0
            ? `${passed.toLocaleString('en')} have passed so far.`
            : 'Cases go through each stage together, and are scored after the last.'}
        </p>
      </Card>
      {run && <Attend run={run} />}
    </>
  );
}

function Report({ run }: { run: LabRun }) {
  const { get, set } = useAddress();
  const tabs = [
    ...(run.summary ? [{ id: 'summary', label: 'Summary', panel: <LabSummary summary={run.summary} /> }] : []),
    ...(run.variants > 0 ? [{ id: 'outputs', label: 'Side by side', panel: <SideBySide run={run} /> }] : []),
    { id: 'cases', label: 'Cases', panel: <Cases run={run} /> },
  ];
  const tab = tabs.find(({ id }) => id === get('tab')) ?? tabs[0];
  return (
    <Tabs
      label="Parts of the report"
      tabs={tabs}
      value={tab?.id ?? ''}
      onChange={(id) => set({ tab: id, search: undefined })}
    >
      {tab?.panel}
    </Tabs>
  );
}

export function LabRunPage() {
  const { id = '' } = useParams();
  const query = useQuery({
    queryKey: ['lab-run', id],
    queryFn: () => read(labRun.$get({ param: { id } })),
    refetchInterval: ({ state }) => refreshFor(state.data?.status),
  });
  const { data } = query;
  return (
    <Page
      title={data?.title ?? id}
      back={LAB}
      lead={data && <Byline run={data} />}
      actions={
        data && (
          <>
            {data.summary && <ButtonLink to={comparePath({ after: id })}>Compare</ButtonLink>}
            {data.summary && <ButtonLink to={labelsPath({ run: id })}>Label outputs</ButtonLink>}
            {data.summary && data.variants > 1 && (
              <ButtonLink to={labelsPath({ run: id, pairs: 'yes' })}>Label pairs</ButtonLink>
            )}
            <ButtonLink to={runPath(id)}>Journal and files</ButtonLink>
          </>
        )
      }
    >
      <Loaded query={query}>
        {(run) => (
          <>
            {run.status !== 'finished' && <Progress run={run} />}
            {run.progress.scored > 0 && <Report run={run} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
