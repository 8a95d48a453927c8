import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Comparison, Vision } from '../../server/vision/routes.ts';
import { read } from '../api.ts';
import { when } from '../format.ts';
import { Badge, Button, Card, Changes, Empty, Failed, Loaded, Section, Select } from '../ui/index.ts';
import { VisionPage } from './frame.tsx';
import { edit, one } from './store.ts';
import { Continue } from './strategy.tsx';

function Differences({ outputs, answers, clarifications }: Comparison) {
  const changed = [
    ...outputs,
    ...answers.map((each) => ({ ...each, title: `Your ${each.title} answer` })),
    ...clarifications.map((each) => ({ ...each, title: `Your clarification: ${each.title}` })),
  ].filter((each) => each.changed);
  const same = outputs.filter((each) => !each.changed).map(({ title }) => title.toLowerCase());
  return (
    <>
      {changed.map(({ title, parts }) => (
        <div key={title} className="border-t pt-4">
          <h3 className="mb-1 font-semibold text-muted text-sm">{title}</h3>
          <p className="whitespace-pre-line font-serif text-lg">
            <Changes parts={parts} />
          </p>
        </div>
      ))}
      {same.length > 0 && <p className="border-t pt-4 text-muted text-sm">Unchanged: {same.join(', ')}.</p>}
    </>
  );
}

function Compare({ session: { id, history } }: Vision) {
  const [pair, setPair] = useState({ from: String(history.length - 1), to: String(history.length) });
  const query = useQuery({
    queryKey: ['vision', id, 'comparison', pair],
    queryFn: () => read(one.comparison.$get({ param: { id }, query: pair })),
    placeholderData: keepPreviousData,
  });
  const picker = (end: 'from' | 'to', label: string) => (
    <Select label={label} value={pair[end]} onChange={({ target }) => setPair({ ...pair, [end]: target.value })}>
      {history.map(({ at }, index) => (
        <option key={at} value={index + 1}>
          Revision {index + 1}
        </option>
      ))}
    </Select>
  );
  return (
    <Card className="grid grid-cols-1 gap-4">
      <h2 className="font-serif text-2xl leading-tight">What changed</h2>
      <div className="grid grid-cols-2 gap-4">
        {picker('from', 'From')}
        {picker('to', 'To')}
      </div>
      <Loaded query={query}>{(comparison) => <Differences {...comparison} />}</Loaded>
    </Card>
  );
}

function Revisions({ vision }: { vision: Vision }) {
  const { revisions: history, restoresAnswers } = vision.history;
  const restore = useMutation({ mutationFn: (number: number) => edit(vision.card.id, { restore: number }) });
  if (history.length === 0) {
    return (
      <Empty title="There are no revisions yet" action={<Continue vision={vision} />}>
        Each time that the vision or its strategy changes, the new version is kept here.
      </Empty>
    );
  }
  const items = history.map(({ number, at, vision: statement, source, restored, verdict, clarifications }) => {
    const isLatest = number === history.length;
    return (
      <li
        key={number}
        className="relative grid grid-cols-1 gap-1 border-edge border-l border-dotted pb-7 pl-6 last:border-transparent"
      >
        <span
          className={`absolute top-1 -left-2 h-3.5 w-4 rounded-[58%_42%_48%_52%] border ${isLatest ? 'border-deep bg-lamp' : 'border-edge bg-surface'}`}
        />
        <h3 className="font-semibold">
          <span className="mr-2">Revision {number}</span> {isLatest && <Badge tone="accent">Current</Badge>}{' '}
          {verdict && <Badge tone={verdict === 'accepted' ? 'good' : 'bad'}>You {verdict} it</Badge>}
        </h3>
        <p className="font-serif text-xl leading-snug">{statement}</p>
        <p className="text-muted text-sm">
          {restored ? `Restored from revision ${restored}` : source}, {when(at)}
        </p>
        {clarifications.map(({ title, text }) => (
          <p key={title} className="text-muted text-sm">
            <b className="font-semibold">You clarified “{title}”:</b> {text}
          </p>
        ))}
        {!isLatest && (
          <Button
            variant="quiet"
            className="-ml-3 justify-self-start"
            busy={restore.isPending}
            onClick={({ detail }) => detail > 1 || restore.mutate(number)}
          >
            Restore revision {number}
          </Button>
        )}
      </li>
    );
  });
  return (
    <div className="grid grid-cols-1 items-start gap-x-12 gap-y-4 xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <Section
        title="Revisions"
        note={
          history.length > 1 &&
          (restoresAnswers
            ? 'Restoring one brings back its answers too, as a new revision. Nothing is lost.'
            : 'Restoring one brings back its outputs. Your newer answers stay as they are.')
        }
      >
        {restore.isError && <Failed error={restore.error} />}
        <ol reversed className="ml-2">
          {items.reverse()}
        </ol>
      </Section>
      {history.length > 1 ? (
        <Compare key={history.length} {...vision} />
      ) : (
        <Empty title="Nothing to compare yet">Reword the vision, or change an answer and generate it again.</Empty>
      )}
    </div>
  );
}

export const History = () => <VisionPage title="History">{(vision) => <Revisions vision={vision} />}</VisionPage>;
