import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Vision } from '../../server/vision/routes.ts';
import { useWorkspace } from '../api.ts';
import { Button, ButtonLink, Card, Checkbox, Empty, Failed, Loading } from '../ui/index.ts';
import { interpret, OpenQuestion } from './fields.tsx';
import { GenerationState, useGenerate } from './generate.tsx';
import { inputOf, pathTo } from './store.ts';
import { SummaryView } from './summary.tsx';

function Confirmation({ vision, hasUnapplied }: { vision: Vision; hasUnapplied: boolean }) {
  const navigate = useNavigate();
  const workspace = useWorkspace();
  const live = workspace.isError ? false : workspace.data?.live;
  const [confirmed, setConfirmed] = useState(false);
  const generation = useGenerate(vision);
  const { generate, isWriting } = generation;
  const results = pathTo('results', vision.card.id);
  const write = (local: boolean) => generate.mutate({ local }, { onSuccess: () => navigate(results) });
  if (vision.result?.isCurrent && (vision.result.live || !live)) {
    return (
      <div className="grid gap-3 rounded-lg bg-accent-soft p-5">
        <p>This summary is confirmed, and its vision is saved.</p>
        <ButtonLink variant="primary" to={results}>
          Open the saved vision
        </ButtonLink>
      </div>
    );
  }
  const hasFuture = vision.summary?.hasFuture;
  const isReady = confirmed && !hasUnapplied && live !== undefined && (live || hasFuture);
  return (
    <div className="grid grid-cols-1 gap-2 rounded-lg bg-accent-soft p-5">
      <h2 className="font-serif text-2xl leading-tight">Is this right?</h2>
      <Checkbox
        label="Yes, this summary describes what I am building"
        checked={confirmed}
        onChange={({ target }) => setConfirmed(target.checked)}
      />
      <Button variant="primary" disabled={!isReady && !isWriting} busy={isWriting} onClick={() => write(!live)}>
        {isWriting ? 'Writing your vision…' : 'Generate my vision'}
      </Button>
      <GenerationState {...generation} />
      {live && hasFuture && !isWriting && (
        <Button variant="quiet" disabled={!isReady} onClick={() => write(true)}>
          Draft it locally, for free
        </Button>
      )}
      <p className="text-muted text-sm">
        {hasUnapplied && 'Apply your changes to the summary first. '}
        {!hasFuture && !live && 'The vision is the future that you state, so answer that question first. '}
        {live
          ? 'Generating makes one paid model request, and never retries.'
          : 'It is drafted locally from your own words, for free.'}
      </p>
      {workspace.isError && <Failed error={workspace.error} retry={workspace.refetch} />}
    </div>
  );
}

export function ConfirmStep({ vision }: { vision: Vision }) {
  const { card, summary, followUp, assessment, questions } = vision;
  const { mutate, error } = useMutation({ mutationFn: (_answers: string) => interpret(card.id) });
  const answers = JSON.stringify(inputOf(vision).answers);
  const isDue = !summary && !followUp && assessment.readyForSummary;
  useEffect(() => {
    if (isDue) mutate(answers);
  }, [isDue, answers, mutate]);

  if (summary) {
    return (
      <SummaryView vision={vision} summary={summary}>
        {(hasUnapplied) => <Confirmation key={JSON.stringify(summary)} vision={vision} hasUnapplied={hasUnapplied} />}
      </SummaryView>
    );
  }
  if (followUp) {
    return (
      <Card className="grid max-w-2xl grid-cols-1 gap-4">
        <h2 className="font-serif text-2xl leading-tight">One question before the summary</h2>
        <p className="-mt-2 text-muted">Your answers leave this open, and I would rather ask than guess.</p>
        <OpenQuestion key={followUp.question} vision={vision} field={followUp} />
      </Card>
    );
  }
  if (isDue)
    return error ? <Failed error={error} retry={() => mutate(answers)} /> : <Loading label="Reading your answers" />;
  const open = questions.filter(({ id }) => !assessment.byQuestion[id].usable);
  const next = (
    <ButtonLink variant="primary" to={pathTo('builder', card.id, open[0]?.id)}>
      Go to {open[0]?.title}
    </ButtonLink>
  );
  return (
    <Empty title="The summary needs five usable answers" action={next}>
      Still open: {open.map(({ title }) => title).join(', ')}.
    </Empty>
  );
}
