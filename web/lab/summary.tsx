import { Link } from 'react-router';
import { cost, count } from '../format.ts';
import { Bullets, Figure, inWords, Quiet, ScoreBar } from '../runs/parts.tsx';
import { Badge, Meter, Notice, Section, Table } from '../ui/index.ts';
import { comparePath, OVERALL, SEVERITY_TONES, type Summary } from './api.ts';

const VERDICTS = {
  doubted: { tone: 'warn', words: 'Until it is resumed, it cannot be compared fairly with' },
  worse: { tone: 'bad', words: 'It regressed against' },
  held: { tone: 'good', words: 'Nothing regressed against' },
} as const;

export const ScoreBars = ({
  scores,
  floors = {},
}: {
  scores: Record<string, number | null>;
  floors?: Record<string, number>;
}) => (
  <div className="grid grid-cols-1 gap-x-10 gap-y-3.5 sm:grid-cols-2 xl:grid-cols-3">
    {Object.entries(scores).map(([name, value]) => (
      <ScoreBar key={name} label={inWords(name)} value={value} floor={floors[name]} max={100} />
    ))}
  </div>
);

function Clusters({ clusters, total, isBrain }: Summary) {
  if (clusters.length === 0) return <Quiet>No case showed a failure.</Quiet>;
  return (
    <ul className="border-t">
      {clusters.map(({ mode, severity, stage, cases, advice }) => (
        <li key={mode} className="grid grid-cols-1 gap-x-8 gap-y-2 border-b py-3 sm:grid-cols-[minmax(0,1fr)_16rem]">
          <div>
            <h3 className="flex flex-wrap items-center gap-x-3 font-semibold">
              {inWords(mode)} <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>
              {isBrain && <span className="font-normal text-muted text-sm">in {stage}</span>}
            </h3>
            {advice && <p className="text-muted text-sm">{advice}</p>}
          </div>
          <div>
            <Link
              to={`?${new URLSearchParams({ tab: 'cases', mode })}`}
              aria-label={`${count(cases, 'case')} with ${inWords(mode)}`}
              className="link text-sm"
            >
              {count(cases, 'case')}
            </Link>
            <span className="text-muted text-sm"> of {total.toLocaleString('en')}</span>
            <div className="mt-1">
              <Meter label={`Cases with ${inWords(mode)}`} value={cases} max={total} tone={SEVERITY_TONES[severity]} />
            </div>
          </div>
        </li>
      ))}
    </ul>
  );
}

/** A table of the run's own report, with its figures as the report words them. */
export const ReportTable = ({ title, head, rows }: Summary['tables'][number]) => (
  <Section title={title}>
    <Table
      caption={title}
      rows={rows}
      rowKey={(_, index) => index}
      columns={head.map((header, column) => ({
        header,
        cell(row) {
          const { text = '', tone } = row[column] ?? {};
          if (tone === 'good' || tone === 'warn' || tone === 'bad') return <Badge tone={tone}>{text}</Badge>;
          return <span className={text.length > 16 ? 'block min-w-28' : 'whitespace-nowrap'}>{text}</span>;
        },
      }))}
    />
  </Section>
);

export function LabSummary({ summary }: { summary: Summary }) {
  const { runId, scores, gate, comparison, modelJudge, spend, unsteady, setup } = summary;
  const verdict = VERDICTS[comparison?.isInDoubt ? 'doubted' : comparison?.regressed ? 'worse' : 'held'];
  const misses = gate.checks
    .filter(({ ok }) => !ok)
    .map(({ name, kind, actual, limit }) =>
      kind === 'score' ? `${inWords(name)} is ${actual}, under ${limit}.` : `${inWords(name)}: ${actual}.`,
    );
  const figures = {
    Passed: summary.passed,
    ...(summary.isBrain && { 'Of those, corrected': summary.passedWithCorrections }),
    Failed: summary.failed,
    Errored: summary.errored,
  };
  return (
    <>
      <dl className="grid grid-cols-2 gap-x-8 gap-y-4 sm:grid-cols-3 xl:grid-cols-6">
        <Figure label="Overall score" value={scores[OVERALL]} />
        {Object.entries(figures).map(([label, value]) => (
          <Figure key={label} label={label} value={value.toLocaleString('en')} />
        ))}
        <Figure
          label="Cost"
          value={spend.usd === null || (setup.target && spend.calls === 0) ? 'Unknown' : cost(spend)}
        />
      </dl>
      <div className="grid grid-cols-1 gap-2 empty:hidden">
        {misses.length > 0 && (
          <Notice tone="bad">
            <b className="font-semibold">The gate was missed.</b>
            <Bullets items={misses} />
          </Notice>
        )}
        {comparison && (
          <Notice tone={verdict.tone}>
            {verdict.words} its baseline,{' '}
            <Link to={comparePath({ before: comparison.before, after: runId })} className="underline">
              {comparison.before}
            </Link>
            .
          </Notice>
        )}
        {unsteady > 0 && <Notice tone="warn">{count(unsteady, 'case')} passed on some repeats only.</Notice>}
      </div>
      {summary.tables.map((table) => (
        <ReportTable key={table.title} {...table} />
      ))}
      {Object.keys(scores).length > 1 && (
        <Section title="Scores" note="From 0 to 100. A mark on a bar is the gate's floor.">
          <ScoreBars scores={scores} floors={setup.floors} />
        </Section>
      )}
      {modelJudge && (
        <Section
          title="The model judge"
          note={`It judged ${count(modelJudge.judged, 'case')}, disagreed with Judge Judy on ${modelJudge.disagreements}, and failed on ${modelJudge.errors}.`}
        >
          <ScoreBars scores={modelJudge.scores} />
        </Section>
      )}
      <Section title="Failure clusters" note="The gravest first.">
        <Clusters {...summary} />
      </Section>
      <div className="grid grid-cols-1 gap-x-12 gap-y-8 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        {summary.stages.length > 0 && (
          <Section title="By stage">
            <Table
              caption="Scores by stage"
              rows={summary.stages}
              rowKey={({ stage }) => stage}
              columns={[
                {
                  header: 'Stage',
                  cell: ({ stage, persona }) => (
                    <>
                      {inWords(stage)} <span className="text-muted text-sm">{persona}</span>
                    </>
                  ),
                },
                { header: 'Score', align: 'right', cell: ({ score }) => score ?? 'n/a' },
                { header: 'Failures', align: 'right', cell: ({ failures, errors }) => failures + errors },
                { header: 'Corrections', align: 'right', cell: ({ corrections }) => corrections },
              ]}
            />
          </Section>
        )}
        {summary.groups.length > 1 && (
          <Section title="By group">
            <Table
              caption="Scores by group"
              rows={summary.groups}
              rowKey={({ group }) => group}
              columns={[
                { header: 'Group', cell: ({ group }) => group },
                { header: 'Passed', align: 'right', cell: ({ passed, total }) => `${passed} of ${total}` },
                { header: 'Score', align: 'right', cell: ({ overallScore }) => overallScore },
              ]}
            />
          </Section>
        )}
      </div>
    </>
  );
}
