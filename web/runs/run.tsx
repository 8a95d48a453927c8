import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';

import { cost, count, when } from '../format.ts';
import { ButtonLink, Code, Loaded, Notice, Page, Section, Tabs } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { diffPath, labPath, type Run, runPath, useRun } from './api.ts';
import { Attend, StopButton } from './attend.tsx';
import { overhaulOf, StudioOverview } from './builds.tsx';
import { Findings } from './findings.tsx';
import { RunGraph } from './graph.tsx';
import { Fold, inWords, Mono, Quiet, Standing } from './parts.tsx';
import { Patch } from './patch.tsx';
import { Preview } from './preview.tsx';
import { Receipt, Verify } from './receipt.tsx';
import { Calls, Files, Timeline } from './records.tsx';
import { ReviewPages } from './review.tsx';
import { Screens } from './screens.tsx';
import { Value } from './value.tsx';

const pitchPath = (run: string, pitch: number) =>
  `/admin/console?${new URLSearchParams({ run, pitch: String(pitch) })}`;

const Pitches = ({ run: { runId, pitches } }: { run: Run }) => (
  <Section title="Pitches" note="Open one to see its outputs, and what each stage did to it.">
    <ol className="grid grid-cols-1 gap-x-6 sm:grid-cols-2">
      {[...pitches.entries()].map(([index, name]) => (
        <li key={index}>
          <Link to={pitchPath(runId, index + 1)} className="link wrap-anywhere inline-flex min-h-11 items-center">
            {index + 1}. {name}
          </Link>
        </li>
      ))}
    </ol>
  </Section>
);

function Overview({ run }: { run: Run }) {
  const { studio, review, result } = run;
  return (
    <div className="grid grid-cols-1 items-start gap-8 md:grid-cols-[minmax(0,1fr)_18.5rem]">
      <div className="grid grid-cols-1 gap-7">
        {run.pitches.length > 1 && <Pitches run={run} />}
        {studio && <StudioOverview run={run} studio={studio} />}
        {review && <ReviewPages run={run} review={review} />}
        {run.isUsers && result && (
          <Section title="Result">
            <Value runId={run.runId} of={JSON.parse(result)} />
          </Section>
        )}
        {!review && !studio?.builds.length && <Timeline run={run} />}
        {!studio && !review && !run.isUsers && result && (
          <Fold title="The recorded result">
            <Code>{result}</Code>
          </Fold>
        )}
      </div>
      <RunGraph graph={run.graph} />
    </div>
  );
}

/** Every run has the general panels. A Studio run and a review add their own. */
function panelsOf(run: Run): Record<string, ReactNode> {
  const { runId, studio, review } = run;
  return {
    Overview: <Overview run={run} />,
    ...(review && { Screens: <ReviewPages run={run} review={review} screensOnly /> }),
    ...(studio && {
      Screens: <Screens runId={runId} snapshots={studio.snapshots} usual={overhaulOf(studio)} />,
      Preview: <Preview run={run} studio={studio} />,
      ...(studio.patch && { Patch: <Patch run={run} path={studio.patch} /> }),
      Findings:
        studio.snapshots.length === 0 ? (
          <Quiet>No build has been measured yet.</Quiet>
        ) : (
          studio.snapshots
            .toReversed()
            .map((snapshot) => (
              <Findings key={snapshot.label} runId={runId} snapshot={snapshot} title={snapshot.label} />
            ))
        ),
    }),
    Calls: <Calls run={run} />,
    ...((studio || review) && { Journal: <Timeline run={run} /> }),
    Files: <Files run={run} />,
    Receipt: <Receipt run={run} />,
  };
}

function Panels({ run }: { run: Run }) {
  const { get, set } = useAddress();
  const tabs = Object.entries(panelsOf(run)).map(([label, panel]) => ({ id: label.toLowerCase(), label, panel }));
  const tab = tabs.find(({ id }) => id === get('tab')) ?? tabs[0];
  return (
    <Tabs
      label="Parts of the run"
      tabs={tabs}
      value={tab?.id ?? ''}
      onChange={(id) => set({ tab: id, search: undefined })}
    >
      {tab?.panel}
    </Tabs>
  );
}

export const Byline = ({
  run,
}: {
  run: Pick<Run, 'runId' | 'kind' | 'status' | 'outcome' | 'step' | 'startedAt' | 'spend' | 'replayed'>;
}) => (
  <div className="flex flex-wrap items-baseline gap-x-4 gap-y-1 text-sm">
    <span role="status">
      <Standing run={run} />
    </span>
    <span>{inWords(run.kind)}</span>
    <Mono>{run.runId}</Mono>
    <span>{when(run.startedAt)}</span>
    {run.spend.calls > 0 && (
      <span>{`${count(run.spend.calls, 'call')}, ${run.replayed ? 'replayed' : cost(run.spend)}`}</span>
    )}
  </div>
);

function Origin({ run: { runId, fork, spend } }: { run: Run }) {
  if (!fork) return null;
  const { parent, from, isHere } = fork;
  return (
    <Notice action={isHere && <ButtonLink to={diffPath(parent, runId)}>Compare with its parent</ButtonLink>}>
      A fork of{' '}
      {isHere ? (
        <Link to={runPath(parent)} className="link">
          {parent}
        </Link>
      ) : (
        `${parent}, which is not in this output folder`
      )}
      , from “{from}” on.
      {spend.inherited &&
        spend.inherited.calls > 0 &&
        ` It inherits ${count(spend.inherited.calls, 'call')} (${cost(spend.inherited)}), which its own cost leaves out.`}
    </Notice>
  );
}

export function RunPage() {
  const { id = '' } = useParams();
  const query = useRun(id);
  const run = query.data?.status === 'damaged' ? undefined : query.data;
  return (
    <Page
      title={run?.title ?? id}
      back={{ to: '/runs', label: 'Runs' }}
      lead={run && <Byline run={run} />}
      actions={
        <>
          {run?.isLab && <ButtonLink to={labPath(id)}>Scores and cases</ButtonLink>}
          {run?.pitches.length === 1 && <ButtonLink to={pitchPath(id, 1)}>See its stages</ButtonLink>}
          {run && !run.isLab && !run.fork?.isHere && <ButtonLink to={diffPath(id)}>Compare</ButtonLink>}
          {run?.canStop && <StopButton run={run} />}
        </>
      }
    >
      <Loaded query={query}>
        {(loaded) =>
          loaded.status === 'damaged' ? (
            <>
              <Notice tone="bad">This run is damaged, so it cannot be shown. {loaded.message}</Notice>
              <Verify runId={id} />
            </>
          ) : (
            <>
              <Origin run={loaded} />
              <Attend run={loaded} />
              <Panels key={id} run={loaded} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
