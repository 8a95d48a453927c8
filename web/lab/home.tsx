import { Link } from 'react-router';
import { count, when } from '../format.ts';
import { useAddress } from '../runs/address.ts';
import { labPath, useRuns } from '../runs/api.ts';
import { Filter, Pager, Standing } from '../runs/parts.tsx';
import { ButtonLink, Empty, Loaded, Page, Section } from '../ui/index.ts';
import { comparePath, LAB, labelsPath, OVERALL } from './api.ts';
import { StartLab } from './start.tsx';
import { Trend } from './trend.tsx';

/** As many as a phone has room for, with each still easy to hit. */
const MAX_POINTS = 12;

export function LabHome() {
  const { get, set } = useAddress();
  const query = useRuns({ kind: 'lab', page: get('page') });
  const rows = (query.data?.items ?? []).map((run) => ({ run, lab: run.status === 'damaged' ? null : run.lab }));
  const scored = rows.flatMap(({ run, lab }) =>
    lab && run.status !== 'damaged'
      ? { ...lab, runId: run.runId, title: run.title, score: lab.scores[OVERALL] ?? 0 }
      : [],
  );
  const charts = [...new Set(scored.map(({ series }) => series))]
    .map((series) => scored.filter((run) => run.series === series))
    .flatMap(([latest, ...earlier]) =>
      latest && earlier.length > 0
        ? { id: latest.series, label: `${latest.title}, ${count(latest.cases, 'case')}`, runs: [latest, ...earlier] }
        : [],
    );
  const chart = charts.find(({ id }) => id === get('chart')) ?? charts[0];
  const [after, before] = chart?.runs.map(({ runId }) => runId) ?? [];
  return (
    <Page
      title="Brain Lab"
      lead="Your suites, targets and judges, and the Brain on its own fixtures. Runs from a terminal show here too."
      actions={
        <>
          {before && after && <ButtonLink to={comparePath({ before, after })}>Compare two runs</ButtonLink>}
          <ButtonLink to={labelsPath()}>Label Studio builds</ButtonLink>
          <ButtonLink to={`${LAB.to}/learning`}>Learning candidates</ButtonLink>
        </>
      }
    >
      <div className="grid grid-cols-1 items-start gap-8 xl:grid-cols-[20rem_minmax(0,1fr)]">
        <StartLab earlier={scored} />
        <div className="grid grid-cols-1 gap-8">
          <Loaded query={query}>
            {(list) =>
              list.total === 0 ? (
                <Empty title="No Lab run yet">
                  A free run asks no model. Its scores, failures and cases will be here.
                </Empty>
              ) : (
                <>
                  {chart && (
                    <Section
                      title="Overall score"
                      note={`${chart.label}. Run by run, the latest on the right.`}
                      actions={
                        charts.length > 1 && (
                          <Filter
                            name="chart"
                            label="Runs of"
                            value={chart.id}
                            onChange={({ target }) => set({ chart: target.value, page: get('page') })}
                            choices={charts.map(({ id, label }) => [id, label])}
                          />
                        )
                      }
                    >
                      <Trend points={chart.runs.slice(0, MAX_POINTS).reverse()} />
                    </Section>
                  )}
                  <Section title="Runs">
                    <ul className="border-t">
                      {rows.map(({ run, lab }) => (
                        <li
                          key={run.runId}
                          className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-6 border-b py-3"
                        >
                          <div className="grid grid-cols-1 gap-1">
                            <p className="wrap-anywhere flex flex-wrap items-center gap-x-3 gap-y-1">
                              <Link to={labPath(run.runId)} className="link font-semibold">
                                {run.runId}
                              </Link>
                              <Standing run={run} />
                            </p>
                            <p className="text-muted text-sm">
                              {run.status !== 'damaged' && `${run.title}, `}
                              {when(run.updatedAt)}
                              {lab && `. ${lab.passed.toLocaleString('en')} of ${count(lab.total, 'case')} passed.`}
                            </p>
                          </div>
                          {lab && (
                            <p className="font-serif text-2xl tabular-nums">
                              <span className="sr-only">Overall score </span>
                              {lab.scores[OVERALL]}
                            </p>
                          )}
                        </li>
                      ))}
                    </ul>
                    <Pager of={list} noun="run" />
                  </Section>
                </>
              )
            }
          </Loaded>
        </div>
      </div>
    </Page>
  );
}
