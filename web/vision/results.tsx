import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import type { Vision } from '../../server/vision/routes.ts';
import { read, useWorkspace } from '../api.ts';
import { cost, count } from '../format.ts';
import { Button, ButtonLink, Card, DownloadLink, Empty, Meter, Notice, Section } from '../ui/index.ts';
import { VisionPage } from './frame.tsx';
import { GenerationState, useGenerate } from './generate.tsx';
import { Roadmap } from './roadmap.tsx';
import { BiggestGap, Points } from './score.tsx';
import { Statement } from './statement.tsx';
import { one, pathTo } from './store.ts';
import { Continue } from './strategy.tsx';
import { Bullets } from './summary.tsx';

type Props = { vision: Vision; result: NonNullable<Vision['result']> };

const CONTEXT = ['valueProposition', 'productStrategy', 'positioning', 'productDescription', 'strategicBet'] as const;

/** What an output lacks is set apart from what it says, with the way to supply it. */
function Output({ vision, result: { notStated }, text }: Props & { text: string }) {
  const [said, lack] = text.split(notStated);
  return (
    <>
      {said}
      {lack && (
        <span className="mt-1 block font-sans text-sm text-warn first:mt-0">
          {notStated}
          {lack}{' '}
          <Link className="link" to={pathTo('builder', vision.card.id, 'summary')}>
            Add it to the summary
          </Link>
        </span>
      )}
    </>
  );
}

const Quality = ({ vision, result: { assessment, flaw, outputs, notStated } }: Props) => (
  <Card className="grid grid-cols-1 gap-5">
    <h2 className="font-serif text-2xl leading-tight">Quality profile</h2>
    <Points points={assessment.points} />
    <ul className="grid gap-2">
      {vision.questions.map(({ id, title }) => (
        <li key={id} className="grid grid-cols-[5.5rem_1fr_2.75rem] items-center gap-2 text-sm">
          {title}
          <Meter
            value={assessment.byQuestion[id].quality}
            max={10}
            tone="neutral"
            label={`Quality of the ${title} answer`}
          />
          <span className="text-right text-muted tabular-nums">{assessment.byQuestion[id].quality}/10</span>
        </li>
      ))}
    </ul>
    <div className="grid grid-cols-1 gap-3 border-t pt-4 text-[0.95rem]">
      <BiggestGap vision={vision} assessment={assessment} />
      <p hidden={outputs.vision.startsWith(notStated)} className={flaw ? 'text-warn' : 'text-muted'}>
        {flaw ? `The statement ${flaw}.` : 'The statement is about an outcome, and names no product or mechanism.'}
      </p>
    </div>
  </Card>
);

function Usage({ vision, result }: Props) {
  const { id, runIds } = vision.session;
  const live = useWorkspace().data?.live;
  const generation = useGenerate(vision);
  const { generate, isWriting } = generation;
  const { data } = useQuery({
    queryKey: ['vision', id, 'usage', runIds.length],
    queryFn: () => read(one.usage.$get({ param: { id } })),
  });
  return (
    <div className="grid grid-cols-1 gap-3 text-muted text-sm lg:px-6">
      <p>
        {data &&
          `Spent on this vision: ${count(data.calls, 'model call')}, ${count(data.inputTokens + data.outputTokens, 'token')}, ${cost(data)}. `}
        {data &&
          data.possiblyBilled.length > 0 &&
          `${count(data.possiblyBilled.length, 'unanswered request')} may also be billed. `}
        <Link className="link" to={`/admin/console?run=${encodeURIComponent(result.runId)}`}>
          See how it was made
        </Link>
      </p>
      {live && result.isCurrent && vision.summary && (
        <Button busy={isWriting} onClick={() => generate.mutate({ regenerate: true })}>
          {isWriting ? 'Writing…' : 'Write it again (one paid request)'}
        </Button>
      )}
      {generate.isSuccess && (
        <Notice tone="good">
          It is written again{result.isReworded && ', and your wording of the vision is kept'}. History has each
          version.
        </Notice>
      )}
      <GenerationState {...generation} />
    </div>
  );
}

function Result({ vision, result }: Props) {
  const { outputs, titles } = result;
  return (
    <>
      {!result.isCurrent && (
        <Notice tone="warn" action={<Continue vision={vision} />}>
          Your answers have changed since this was written. Confirm the new summary to bring it up to date.
        </Notice>
      )}
      <Statement vision={vision} result={result} />
      <div className="mt-2 grid grid-cols-1 items-start gap-x-12 gap-y-10 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="grid grid-cols-1 gap-10">
          <Section title="Strategic context">
            <dl className="divide-y border-y">
              {CONTEXT.map((field) => (
                <div key={field} className="grid grid-cols-1 gap-x-6 gap-y-1 py-4 sm:grid-cols-[9rem_minmax(0,1fr)]">
                  <dt className="text-muted text-sm sm:pt-0.5">{titles[field]}</dt>
                  <dd className="font-serif text-lg leading-snug">
                    <Output vision={vision} result={result} text={outputs[field]} />
                  </dd>
                </div>
              ))}
            </dl>
          </Section>
          <Section title={titles.evidenceNeeded} note="None of this has been observed yet.">
            <Bullets items={outputs.evidenceNeeded} />
          </Section>
          <Roadmap id={vision.card.id} />
        </div>
        <div className="grid grid-cols-1 gap-4">
          <Quality vision={vision} result={result} />
          <Usage vision={vision} result={result} />
        </div>
      </div>
    </>
  );
}

const actions = ({ card: { id }, result }: Vision) =>
  result && (
    <>
      <DownloadLink href={`/api/visions/${id}/vision.md`}>Export Markdown</DownloadLink>
      <DownloadLink href={`/api/visions/${id}/PRODUCT.md`}>Export PRODUCT.md</DownloadLink>
      {result.isCurrent && (
        <ButtonLink variant="primary" to={`/runs/new?vision=${id}`}>
          Start a Studio run
        </ButtonLink>
      )}
    </>
  );

export const Results = () => (
  <VisionPage title="Vision Results" renames actions={actions}>
    {(vision) =>
      vision.result ? (
        <Result vision={vision} result={vision.result} />
      ) : (
        <Empty title="No vision has been written yet" action={<Continue vision={vision} />}>
          Answer the five questions and confirm the summary. The vision then appears here, with its strategy.
        </Empty>
      )
    }
  </VisionPage>
);
