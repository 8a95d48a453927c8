import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Comparison, Vision } from '../../server/vision/routes.ts';
import { read } from '../api.ts';
import { when } from '../format.ts';
import { Badge, Card, Empty, Loaded, Section, Select } from '../ui/index.ts';
import { VisionPage } from './frame.tsx';
import { one } from './store.ts';
import { Continue } from './strategy.tsx';

type Difference = Comparison['outputs'][number];

const Words = ({ parts }: Pick<Difference, 'parts'>): ReactNode =>
  parts.map(({ value, added, removed }, index) => {
    const Tag = added ? 'ins' : removed ? 'del' : 'span';
    const look = { ins: 'bg-good-soft text-good underline-offset-3', del: 'mr-1 bg-bad-soft text-bad', span: '' }[Tag];
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place
      <Tag key={index} className={`decoration-1 ${look}`}>
        {value}
      </Tag>
    );
  });

function Differences({ outputs, answers }: Comparison) {
  const changed = [...outputs, ...answers.map((each) => ({ ...each, title: `Your ${each.title} answer` }))].filter(
    (each) => each.changed,
  );
  const same = outputs.filter((each) => !each.changed).map(({ title }) => title.toLowerCase());
  return (
    <>
      {changed.map(({ title, parts }) => (
        <div key={title} className="border-t pt-4">
          <h3 className="mb-1 font-semibold text-muted text-sm">{title}</h3>
          <p className="whitespace-pre-line font-serif text-lg">
            <Words parts={parts} />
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
  const { history } = vision.session;
  if (history.length === 0) {
    return (
      <Empty title="There are no revisions yet" action={<Continue vision={vision} />}>
        Each time that the vision or its strategy changes, the new version is kept here.
      </Empty>
    );
  }
  const items = history.map(({ at, outputs, edited }, index) => {
    const isLatest = index === history.length - 1;
    return (
      <li
        key={at}
        className="relative grid grid-cols-1 gap-1 border-edge border-l border-dotted pb-7 pl-6 last:border-transparent"
      >
        <span
          className={`absolute top-1 -left-2 h-3.5 w-4 rounded-[58%_42%_48%_52%] border ${isLatest ? 'border-deep bg-lamp' : 'border-edge bg-surface'}`}
        />
        <h3 className="font-semibold">
          <span className="mr-2">Revision {index + 1}</span> {isLatest && <Badge tone="accent">Current</Badge>}
        </h3>
        <p className="font-serif text-xl leading-snug">{outputs.vision}</p>
        <p className="text-muted text-sm">
          {edited ? 'Your own wording' : outputs.source === 'model' ? 'Written by a model' : 'Drafted locally'},{' '}
          {when(at)}
        </p>
      </li>
    );
  });
  return (
    <div className="grid grid-cols-1 items-start gap-x-12 gap-y-4 xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <Section title="Revisions">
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
