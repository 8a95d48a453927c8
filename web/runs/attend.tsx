// What a person can do for a run that is not finished.
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { FormEvent } from 'react';
import { read, useWorkspace } from '../api.ts';
import { Button, Card, CopyButton, Failed, Notice, Section, TextArea } from '../ui/index.ts';
import { oneRun, type Run } from './api.ts';
import { CapField, numberIn } from './cap-field.tsx';
import { capitalised, Fold, inWords, Mono } from './parts.tsx';
import { Value } from './value.tsx';

type Direction = NonNullable<Run['waiting']>['directions'][number];

function useRunAction<Input>(send: (input: Input) => Promise<unknown>) {
  const queries = useQueryClient();
  return useMutation({ mutationFn: send, onSettled: () => queries.invalidateQueries() });
}

export function StopButton({ run }: { run: Run }) {
  const stop = useRunAction(() => read(oneRun.stop.$post({ param: { id: run.runId } })));
  return (
    <Button busy={stop.isPending} onClick={() => stop.mutate(undefined)}>
      {stop.isPending ? 'Stopping…' : 'Stop'}
    </Button>
  );
}

function DirectionCard({
  direction,
  number,
  blocked,
  busy,
}: {
  direction: Direction;
  number: number;
  blocked: boolean;
  busy: boolean;
}) {
  const { name, concept, risk, ...axes } = direction;
  const colours = [...new Set(axes.colour.match(/#[\da-f]{6}\b/gi))];
  return (
    <Card className="flex flex-col gap-3">
      {colours.length > 0 && (
        <div
          role="img"
          aria-label={`Its colours: ${colours.join(', ')}`}
          className="flex h-12 overflow-hidden rounded-md border"
        >
          {colours.map((colour) => (
            <span key={colour} className="flex-1" style={{ background: colour }} />
          ))}
        </div>
      )}
      <h3 className="font-serif text-2xl leading-tight">{name}</h3>
      <p>{concept}</p>
      <p className="text-muted text-sm">
        <b className="font-semibold">The risk.</b> {risk}
      </p>
      <div className="mt-auto grid grid-cols-1 gap-2">
        <Fold title="The whole direction">
          {Object.entries(axes).map(([axis, text]) => (
            <p key={axis} className="text-sm">
              <b className="font-semibold">{inWords(axis)}.</b> {text}
            </p>
          ))}
        </Fold>
        <Button type="submit" name="choose" value={number} variant="primary" disabled={blocked} busy={busy}>
          Build {name}
        </Button>
      </div>
    </Card>
  );
}

function headingFor({ status, waiting }: Run): string {
  if (status === 'killed') return 'This run was killed';
  if (status === 'stopped') return 'A fault stopped this run';
  if (waiting?.for === 'answer') return 'A question for you';
  if (waiting?.for === 'handoff') return 'A request waits for its answer';
  return waiting?.for === 'spend-cap' ? 'This run has reached its spend cap' : 'This run is paused';
}

const KILLED = 'Its process ended without a last word in the journal. Finished steps and answered calls are kept.';

/** Advice for a terminal. Here the form has a field for it. */
const CAP_ADVICE = / Resume with a higher --max-usd\.$/;

export function Attend({ run }: { run: Run }) {
  const { runId, waiting, resume: terms } = run;
  const isLive = useWorkspace().data?.live;
  const resume = useRunAction((form: FormData) => {
    const answers = {
      choose: numberIn(form, 'choose'),
      answer: form.get('answer')?.toString().replaceAll('\r\n', '\n'),
      pause: waiting?.pause,
    };
    return read(oneRun.resume.$post({ param: { id: runId }, json: { ...answers, maxUsd: numberIn(form, 'maxUsd') } }));
  });
  if (!terms) return null;

  const blocked = terms.mayCost && isLive === false;
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (!resume.isPending)
      resume.mutate(new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter));
  };
  const obstacles = (
    <>
      {blocked && (
        <Notice tone="warn">
          Going on may be paid for. Start the workspace with <Mono>stagecraft serve --live</Mono>, or use{' '}
          <Mono>stagecraft resume {runId}</Mono>.
        </Notice>
      )}
      {resume.isError && <Failed error={resume.error} />}
    </>
  );

  if (waiting?.for === 'direction') {
    return (
      <form onSubmit={submit}>
        <Section title="Choose a direction" note="The run waits for you, and builds the one that you choose.">
          {run.status === 'stopped' && <Notice tone="bad">{run.message}</Notice>}
          {obstacles}
          <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
            {waiting.directions.map((direction, index) => (
              <DirectionCard
                key={direction.name}
                direction={direction}
                number={index + 1}
                blocked={blocked}
                busy={resume.isPending}
              />
            ))}
          </div>
        </Section>
      </form>
    );
  }
  if (waiting?.for === 'answer') {
    const { pause, question, shows, choices, hint, refusal } = waiting;
    const button = { type: 'submit', disabled: blocked, busy: resume.isPending } as const;
    return (
      <Card>
        <form key={pause} onSubmit={submit} className="grid max-w-3xl grid-cols-1 gap-4">
          <h2 className="font-serif text-2xl leading-tight">{headingFor(run)}</h2>
          {run.status === 'stopped' && <Notice tone="bad">{run.message}</Notice>}
          {shows && <Value runId={runId} of={JSON.parse(shows)} />}
          {refusal && <Notice tone="warn">That answer was not taken. {refusal}</Notice>}
          <p className="wrap-anywhere whitespace-pre-line font-semibold text-lg">{question}</p>
          {!choices && <TextArea name="answer" label="Your answer" hint={hint} />}
          {obstacles}
          <div className="flex flex-wrap gap-2">
            {choices?.map((choice) => (
              <Button key={choice} name="answer" value={choice} {...button}>
                {capitalised(choice)}
              </Button>
            )) ?? (
              <Button variant="primary" {...button}>
                Answer and resume
              </Button>
            )}
          </div>
        </form>
      </Card>
    );
  }
  return (
    <Card>
      <form key={waiting?.pause} onSubmit={submit} className="grid max-w-3xl grid-cols-1 gap-4">
        <h2 className="font-serif text-2xl leading-tight">{headingFor(run)}</h2>
        <p className="wrap-anywhere whitespace-pre-line">{run.message?.replace(CAP_ADVICE, '') ?? KILLED}</p>
        {waiting?.for === 'spend-cap' && !blocked && <CapField reached={terms.capUsd} />}
        {obstacles}
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary" disabled={blocked} busy={resume.isPending}>
            Resume
          </Button>
          {waiting?.folder && <CopyButton text={waiting.folder}>Copy the folder's path</CopyButton>}
        </div>
      </form>
    </Card>
  );
}
