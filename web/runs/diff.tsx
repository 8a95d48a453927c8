import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { Link, useParams } from 'react-router';
import { read } from '../api.ts';
import { count } from '../format.ts';
import { Badge, Changes, Code, Empty, Loaded, Notice, Page, Section } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { oneRun, runPath, useRuns } from './api.ts';
import { Filter, Fold, inWords, Pager } from './parts.tsx';
import { Byline } from './run.tsx';

type Diff = InferResponseType<typeof oneRun.diff.$get>;
type Step = Diff['steps']['items'][number];

const COLUMNS = 'grid grid-cols-1 gap-4 md:grid-cols-2';

const Sides = ({ sides, runs }: Step & Pick<Diff, 'runs'>) => (
  <div className={COLUMNS}>
    {[...sides.entries()].map(([which, side]) => (
      <div key={which} className="grid min-w-0 grid-cols-1 content-start gap-2">
        <p className="font-semibold text-muted text-sm md:sr-only">{runs[which]?.runId}</p>
        {!side && <p className="text-muted">This run has no such step.</p>}
        {side?.summary && <p className="wrap-anywhere">{side.summary}</p>}
        {[...(side?.said ?? []).entries()].map(([turn, { role, parts }]) => (
          <div key={turn}>
            <h3 className="mb-1 text-muted text-sm">{inWords(role)} said</h3>
            <Code>
              <Changes parts={parts} />
            </Code>
          </div>
        ))}
      </div>
    ))}
  </div>
);

function Parting({ runs, shared, partsAt, inputs, steps }: Diff) {
  return (
    <>
      <Notice tone="accent">
        {partsAt === null
          ? `They do not part: ${count(shared, 'step')} came out the same.`
          : `They part at “${partsAt}”${shared > 0 ? `, after ${count(shared, 'step')} that came out the same` : ', the first step'}.`}
      </Notice>
      {inputs.length > 0 && (
        <Section title="Prompts and inputs that differ">
          <div>
            {inputs.map(({ name, parts }) => (
              <Fold key={name} title={name} startsOpen={inputs.length <= 2}>
                {parts.length === 0 ? (
                  <p className="text-muted">It cannot be compared line by line. Each run's Files tab has its copy.</p>
                ) : (
                  <Code className="*:block">
                    <Changes parts={parts} />
                  </Code>
                )}
              </Fold>
            ))}
          </div>
        </Section>
      )}
      <div className={`${COLUMNS} top-0 z-10 border-edge border-b bg-paper py-3 md:sticky`}>
        {[...runs.entries()].map(([which, run]) => (
          <div key={which} className="min-w-0 text-muted">
            <Link
              to={runPath(run.runId)}
              className="link inline-flex min-h-11 min-w-11 items-center font-serif text-xl"
            >
              {run.runId}
            </Link>
            <Byline run={run} />
          </div>
        ))}
      </div>
      <ol className="-mt-4 grid grid-cols-1 gap-5">
        {steps.items.map((step) => (
          <li key={step.step} className="grid grid-cols-1 gap-2 border-b pb-5">
            <h2 className="font-semibold">
              <span className="mr-2">{step.step}</span> {step.same && <Badge>the same in both</Badge>}
            </h2>
            {step.same ? (
              step.sides[0]?.summary && <p className="text-muted">{step.sides[0].summary}</p>
            ) : (
              <Sides {...step} runs={runs} />
            )}
          </li>
        ))}
      </ol>
      {steps.pages > 1 && <Pager of={steps} noun="step" />}
    </>
  );
}

export function DiffPage() {
  const { id = '' } = useParams();
  const { get } = useAddress();
  const [other = '', page] = ['with', 'page'].map(get);
  const alike = useRuns({ like: id }).data?.items.flatMap(({ runId }) => (runId === id ? [] : runId));
  const query = useQuery({
    queryKey: ['diff', id, other, page],
    queryFn: () => read(oneRun.diff.$get({ param: { id }, query: { with: other, page } })),
    enabled: other !== '',
    placeholderData: keepPreviousData,
  });
  return (
    <Page title="Where two runs part" back={{ to: runPath(id), label: id }}>
      <Filter
        name="with"
        label={`Compare ${id} with`}
        className="max-w-md"
        choices={[...new Set(['', other, ...(alike ?? [])])].map((runId) => [runId, runId || 'Choose a run'])}
      />
      {other ? (
        <Loaded query={query}>{(diff) => <Parting {...diff} />}</Loaded>
      ) : (
        <Empty title="Choose the other run">
          You then see the first step that differs, and what each role said from there on.
        </Empty>
      )}
    </Page>
  );
}
