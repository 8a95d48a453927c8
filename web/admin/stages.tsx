import type { ReactNode } from 'react';
import type { Reading } from '../../server/admin/routes.ts';
import { cost, count } from '../format.ts';
import { Filter } from '../runs/parts.tsx';
import { Badge, Chevron, Code, CopyButton, Facts, Notice, Section } from '../ui/index.ts';

type Stage = Reading['stages'][number];

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join('\n');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'object' && value ? JSON.stringify(value) : String(value ?? '');
}

/** "economicBuyers" as "Economic buyers". */
const spaced = (name: string) =>
  name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

const pairs = (fields: object = {}) =>
  Object.entries(fields).map(([name, value]) => [spaced(name), shown(value)] as const);

/** What is worth reading of each stage's work. The rest is under "What it wrote". */
function gist(
  { stage, changed }: Stage,
  { input, triage, nextQuestion, summary, outputs, ...gates }: Reading['result'],
) {
  const { stakeholders, productCategory, problem, currentAlternative, differentiator, rawVisionCandidate } =
    (changed.strategy as Reading['result']['strategy']) ?? {};
  const { readyForSummary, readyForOutputs } = gates;
  const fields: Record<string, object | null> = {
    triage: { pitch: input, ...triage, english: null },
    extraction: { ...stakeholders, productCategory, problem, currentAlternative, differentiator, rawVisionCandidate },
    guardrails: { readyForSummary, readyForOutputs },
    'follow-up': { nextQuestion },
    summary: summary && {
      ...summary,
      openQuestions: summary.openQuestions.map(({ question }) => question),
      proposals: summary.proposals?.map(({ question }) => question),
    },
    outputs,
  };
  return pairs(fields[stage] ?? {}).filter(([, value]) => value);
}

const Disclosure = ({ title, children }: { title: string; children: ReactNode }) => (
  <details className="group">
    <summary className="flex min-h-11 w-fit list-none items-center gap-1.5 font-semibold text-accent text-sm lg:min-h-8">
      <Chevron className="group-open:rotate-90" />
      {title}
    </summary>
    <Code>{children}</Code>
  </details>
);

const Adjustment = ({ by, field, before, after, reason }: Stage['adjustments'][number]) => (
  <li className="grid grid-cols-1 gap-1 rounded-md bg-sunken p-3 text-sm">
    <p>
      <strong>{by.persona}</strong> <span className="text-muted">({by.title})</span> set{' '}
      <code className="font-mono text-[0.8rem]">{field}</code>
    </p>
    <p className="whitespace-pre-line">
      <span className="text-muted">{shown(before) || 'nothing'} → </span>
      {shown(after) || 'nothing'}
    </p>
    <p className="text-muted">{reason}</p>
  </li>
);

export function Stages({ reading: { runId, result, stages, spend, trace, pitches, number } }: { reading: Reading }) {
  return (
    <Section
      title="Stages"
      note={`Run ${runId}: ${count(spend.calls, 'model call')}, ${cost(spend)}.`}
      actions={<CopyButton text={trace}>Copy the trace</CopyButton>}
    >
      {pitches.length > 1 && (
        <Filter
          name="pitch"
          label={`Pitch ${number} of ${pitches.length}`}
          value={number}
          choices={pitches.map((name, index) => [String(index + 1), `${index + 1}. ${name}`])}
        />
      )}
      {result.error && <Notice tone="bad">{`The ${result.error.stage} stage failed: ${result.error.message}`}</Notice>}
      <ol className="grid grid-cols-1 gap-7">
        {stages.map((each, index) => {
          const { stage, changed, adjustments } = each;
          const facts = gist(each, result);
          return (
            <li key={stage} className="grid grid-cols-1 gap-2 text-[0.95rem]">
              <h3 className="flex flex-wrap items-center gap-x-3 font-semibold text-lg">
                {index + 1}. {spaced(stage)}
                {adjustments.length > 0 && <Badge tone="warn">{count(adjustments.length, 'adjustment')}</Badge>}
              </h3>
              {facts.length > 0 ? (
                <div className="whitespace-pre-line">
                  <Facts items={facts} />
                </div>
              ) : (
                <p className="text-muted">It had nothing to add.</p>
              )}
              {adjustments.length > 0 && (
                <ul className="grid grid-cols-1 gap-2">
                  {adjustments.map((adjustment) => (
                    <Adjustment key={adjustment.field + adjustment.reason} {...adjustment} />
                  ))}
                </ul>
              )}
              {Object.keys(changed).length > 0 && (
                <Disclosure title="What it wrote">{JSON.stringify(changed, null, 2)}</Disclosure>
              )}
            </li>
          );
        })}
      </ol>
      <div className="border-t pt-3">
        <Disclosure title="The whole trace, with prompts, replies and versions">{trace}</Disclosure>
      </div>
    </Section>
  );
}
