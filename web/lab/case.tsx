import { useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { useParams } from 'react-router';
import { read } from '../api.ts';
import { useAddress } from '../runs/address.ts';
import { labPath } from '../runs/api.ts';
import { Fold, inWords } from '../runs/parts.tsx';
import { Badge, Card, Code, CopyButton, Facts, Loaded, Notice, Page, Section } from '../ui/index.ts';
import { CASE_TONES, labRun, SEVERITY_TONES } from './api.ts';
import { ScoreBars } from './summary.tsx';

type Case = InferResponseType<typeof labRun.case.$get>;

/** Lines that share a name are one entry. */
function Lines({ title, lines }: { title: string; lines: readonly (readonly string[])[] }) {
  const names = [...new Set(lines.map(([name = '']) => name))];
  const textOf = (name: string) => lines.flatMap(([own, text]) => (own === name ? text : [])).join('\n');
  if (lines.length === 0) return null;
  return (
    <Section title={title} className="wrap-anywhere whitespace-pre-line">
      <Facts items={names.map((name) => [inWords(name), textOf(name)])} />
    </Section>
  );
}

function CaseBody({ item }: { item: Case }) {
  const { error, failures, corrections, modelJudge, calls } = item;
  return (
    <>
      <Card>
        <p className="wrap-anywhere whitespace-pre-line font-serif text-xl leading-snug">{item.input}</p>
        {item.note && <p className="mt-3 text-muted text-sm">{item.note}</p>}
      </Card>
      {error && <Notice tone="bad">{`Error in ${error.stage}: ${error.message}`}</Notice>}
      {failures.length > 0 && item.checks.length === 0 && (
        <Section title="What the judge found">
          <ul className="border-t">
            {[...failures.entries()].map(([place, { mode, severity, field, message }]) => (
              <li key={place} className="wrap-anywhere border-b py-3">
                <p className="flex flex-wrap items-center gap-x-3 font-semibold">
                  {inWords(mode)} <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>
                  <span className="font-normal text-muted text-sm">{field}</span>
                </p>
                {message}
              </li>
            ))}
          </ul>
        </Section>
      )}
      <div className="grid grid-cols-1 items-start gap-x-12 gap-y-8 xl:grid-cols-2">
        <div className="grid grid-cols-1 gap-8 empty:hidden">
          <Lines title="Read as" lines={item.reading} />
          <Lines title="Expected" lines={item.expected} />
        </div>
        <Lines title="Outputs" lines={item.outputs} />
      </div>
      {item.checks.length > 0 && (
        <Section title="Assertions">
          <ul className="border-t">
            {[...item.checks.entries()].map(([place, { type, pass, reason }]) => (
              <li key={place} className="wrap-anywhere border-b py-2.5">
                <Badge tone={pass ? 'good' : 'bad'}>{pass ? 'passed' : 'failed'}</Badge>{' '}
                <b className="mx-2 font-semibold">{type}</b> {reason}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {item.prompt && (
        <Section title="The prompt, as it was sent">
          <Code>{item.prompt}</Code>
        </Section>
      )}
      <Section title="Scores">
        <ScoreBars scores={item.scores} />
      </Section>
      {modelJudge && (
        <Section title={`The model judge says: ${modelJudge.verdict}`} note={modelJudge.reasoning}>
          <ScoreBars scores={modelJudge.scores} />
        </Section>
      )}
      {corrections.length > 0 && (
        <Section title="Corrections" note="Who changed what on the way.">
          <ul className="border-t">
            {[...corrections.entries()].map(([place, { by, field, before, after, reason }]) => (
              <li key={place} className="wrap-anywhere border-b py-3">
                <p className="text-sm">
                  <b className="font-semibold">{by}</b> changed {field}. <span className="text-muted">{reason}</span>
                </p>
                <del className="block text-muted">{before}</del>
                <ins className="block no-underline">{after}</ins>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title="Trace" actions={<CopyButton text={item.record}>Copy the record</CopyButton>}>
        <div>
          {[...calls.entries()].map(([place, { stage, model, prompt, payload, raw, problem }]) => (
            <Fold key={place} title={`The ${stage} call${model ? `, to ${model}` : ''}`}>
              {problem && <Notice tone="warn">{problem}</Notice>}
              <Facts
                items={Object.entries({ Prompt: prompt, Payload: payload, Reply: raw }).map(([name, text]) => [
                  name,
                  text && <Code>{text}</Code>,
                ])}
              />
            </Fold>
          ))}
          <Fold title="The whole record">
            <Code>{item.record}</Code>
          </Fold>
        </div>
      </Section>
    </>
  );
}

export function CasePage() {
  const { id = '' } = useParams();
  const name = useAddress().get('name') ?? '';
  const query = useQuery({
    queryKey: ['lab-case', id, name],
    queryFn: () => read(labRun.case.$get({ param: { id }, query: { name } })),
  });
  const { data } = query;
  return (
    <Page
      title={name || 'Case'}
      back={{ to: `${labPath(id)}?tab=cases`, label: id }}
      lead={
        data && (
          <>
            <Badge tone={CASE_TONES[data.status]}>{inWords(data.passType)}</Badge>{' '}
            <span className="ml-2 text-sm">{data.group}</span>
          </>
        )
      }
    >
      <Loaded query={query}>{(item) => <CaseBody item={item} />}</Loaded>
    </Page>
  );
}
