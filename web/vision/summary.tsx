// The strategy summary, as Build Vision and Strategy Summary both show it.
import { type ReactNode, useState } from 'react';
import type { Vision } from '../../server/vision/routes.ts';
import { Button, Card, Section } from '../ui/index.ts';
import { FieldRow, OpenQuestion } from './fields.tsx';
import { inputOf } from './store.ts';

export const Bullets = ({ items }: { items: readonly string[] }) => (
  <ul className="grid list-disc grid-cols-1 gap-2 pl-5 marker:text-edge">
    {[...new Set(items)].map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

interface Props {
  vision: Vision;
  summary: NonNullable<Vision['summary']>;
  /** What to do next. */
  children(hasUnapplied: boolean): ReactNode;
}

export function SummaryView({ vision, summary, children }: Props) {
  const { opening, fields, assumptions } = summary;
  const open = fields.filter(({ isAsked }) => isAsked);
  const { clarifications, unapplied = {} } = inputOf(vision);
  const settled = fields.filter(({ isAsked }) => !isAsked);
  const unsaid = settled.filter(({ id, value }) => !value && !(id in clarifications) && !(id in unapplied));
  const [showsAll, setShowsAll] = useState(false);
  return (
    <div className="grid grid-cols-1 items-start gap-x-12 gap-y-8 xl:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="grid grid-cols-1 gap-9">
        <Section
          title={opening}
          note="This is only what you have said. Your newest word on a field is the one that holds."
        >
          <dl className="min-w-0 divide-y border-y">
            {settled
              .filter((field) => showsAll || !unsaid.includes(field))
              .map((field) => (
                <FieldRow key={field.id} vision={vision} field={field} />
              ))}
          </dl>
          {!showsAll && unsaid.length > 0 && (
            <Button
              variant="quiet"
              className="-mt-2 -ml-3 justify-self-start text-left"
              onClick={() => setShowsAll(true)}
            >
              Add more: {unsaid.map(({ title }) => title.toLowerCase()).join(', ')}
            </Button>
          )}
        </Section>
        <Section
          title="Assumptions carried forward"
          note="None of these is proven. They stay in view until you say otherwise."
        >
          <Bullets items={assumptions} />
        </Section>
      </div>
      <div className="grid grid-cols-1 gap-6">
        <Card className="grid grid-cols-1 gap-5">
          <h2 className="font-serif text-2xl leading-tight">Open questions</h2>
          <p role="status" className="-mt-3 text-muted text-sm">
            {open.length === 0
              ? 'Nothing is left open.'
              : `${open.length} still open. Answer what you can. Nothing is guessed for the rest.`}
          </p>
          {open.map((field) => (
            <OpenQuestion key={`${field.id} ${field.value}`} vision={vision} field={field} />
          ))}
        </Card>
        {children(Object.keys(unapplied).length > 0)}
      </div>
    </div>
  );
}
