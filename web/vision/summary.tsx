// The strategy summary, as Build Vision and Strategy Summary both show it.
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Vision } from '../../server/vision/routes.ts';
import { read } from '../api.ts';
import { Badge, Button, Card, Facts, Failed, Section, TextArea } from '../ui/index.ts';
import { api, change, inputOf, keep, targetOf } from './store.ts';

type Summary = NonNullable<Vision['summary']>;
type Clarifications = ReturnType<typeof inputOf>['clarifications'];

export const interpret = (id: string, clarifications: Clarifications = {}, check?: (now: Vision) => void) =>
  change(id, async (now) => {
    check?.(now);
    return keep(await read(api.vision.$post({ json: { action: 'interpret', ...targetOf(now), clarifications } })));
  });

export const Bullets = ({ items }: { items: readonly string[] }) => (
  <ul className="grid list-disc grid-cols-1 gap-2 pl-5 marker:text-edge">
    {[...new Set(items)].map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

function Gaps({ vision, gaps, children }: { vision: Vision; gaps: Summary['gaps']; children: Props['children'] }) {
  const stored = inputOf(vision).clarifications;
  // `seen` is what each field held when its typing began.
  const [{ typed, seen }, setEdits] = useState({ typed: {} as Clarifications, seen: {} as Clarifications });
  const changed = gaps.filter(({ id }) => typed[id] !== undefined && typed[id] !== (stored[id] ?? ''));
  const apply = useMutation({
    mutationFn: () =>
      interpret(vision.card.id, Object.fromEntries(changed.map(({ id }) => [id, typed[id]])), (now) => {
        const theirs = inputOf(now).clarifications;
        const clash = changed.find(({ id }) => (theirs[id] ?? '') !== seen[id]);
        if (!clash) return;
        setEdits({ typed, seen: { ...seen, [clash.id]: theirs[clash.id] ?? '' } });
        throw new Error(`This was answered somewhere else: “${theirs[clash.id] ?? ''}”. Apply again to keep yours.`);
      }),
    onSuccess: () => setEdits({ typed: {}, seen: {} }),
  });
  const field = ({ id, question, open }: Summary['gaps'][number]) => (
    <TextArea
      key={id}
      rows={2}
      label={question}
      hint={open && stored[id] ? 'Saved and carried forward, but it does not settle the question.' : undefined}
      value={typed[id] ?? stored[id] ?? ''}
      onChange={({ target }) =>
        setEdits({ typed: { ...typed, [id]: target.value }, seen: { [id]: stored[id] ?? '', ...seen } })
      }
    />
  );
  const [open, settled] = [gaps.filter((gap) => gap.open), gaps.filter((gap) => !gap.open)];
  return (
    <div className="grid grid-cols-1 gap-6">
      <Card className="grid grid-cols-1 gap-4">
        <h2 className="font-serif text-2xl leading-tight">Evidence gaps</h2>
        <p role="status" className="-mt-2 text-muted text-sm">
          {open.length === 0
            ? 'Nothing is left open.'
            : `${open.length} still open. Answer what you can; the rest is carried forward.`}
        </p>
        {open.map(field)}
        {settled.length > 0 && (
          <h3>
            <Badge tone="good">Settled</Badge>
          </h3>
        )}
        {settled.map(field)}
        {apply.isError && <Failed error={apply.error} />}
        {gaps.length > 0 && (
          <Button busy={apply.isPending} onClick={() => apply.mutate()}>
            Apply changes to summary
          </Button>
        )}
      </Card>
      {children(changed.length > 0)}
    </div>
  );
}

interface Props {
  vision: Vision;
  summary: Summary;
  /** What to do next. */
  children(hasUnapplied: boolean): ReactNode;
}

export const SummaryView = ({ vision, summary, children }: Props) => (
  <div className="grid grid-cols-1 items-start gap-x-12 gap-y-8 xl:grid-cols-[minmax(0,1fr)_22rem]">
    <div className="grid grid-cols-1 gap-9">
      <section className="grid grid-cols-1 gap-3">
        <h2 className="font-serif text-[1.65rem] text-accent leading-tight lg:text-[2rem]">{summary.opening}</h2>
        <p className="font-serif text-xl leading-relaxed">{summary.text}</p>
      </section>
      <Section title="The strategic model">
        <Facts items={[...summary.people, ...summary.model]} />
      </Section>
      <Section
        title="Assumptions carried forward"
        note="None of these is proven. They stay in view until you say otherwise."
      >
        <Bullets items={summary.assumptions} />
      </Section>
    </div>
    <Gaps vision={vision} gaps={summary.gaps}>
      {children}
    </Gaps>
  </div>
);
