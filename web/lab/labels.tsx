// Labelling by keyboard: one key for each output, and the next is there.
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import { useEffect } from 'react';
import { queries, read } from '../api.ts';
import { useAddress } from '../runs/address.ts';
import { labPath } from '../runs/api.ts';
import { Picture } from '../runs/parts.tsx';
import { Button, Card, Code, CopyButton, Empty, Failed, Loaded, Meter, Page, Section } from '../ui/index.ts';
import { LAB, lab } from './api.ts';
import { Variables } from './rows.tsx';

type Labelling = InferResponseType<typeof lab.labels.$get>;
type Item = NonNullable<Labelling['item']>;
type Label = NonNullable<Item['label']>;

const CHOICES: Record<Labelling['scale'], { label: Label; words: string; key: string }[]> = {
  verdict: [
    { label: 'pass', words: 'Pass', key: 'p' },
    { label: 'fail', words: 'Fail', key: 'f' },
  ],
  pair: [
    { label: 'a', words: 'A is better', key: 'a' },
    { label: 'b', words: 'B is better', key: 'b' },
    { label: 'tie', words: 'They tie', key: 't' },
  ],
  score: Array.from({ length: 10 }, (_, n) => ({ label: n + 1, words: String(n + 1), key: String((n + 1) % 10) })),
};

const LEADS = {
  verdict: 'Does the output pass? Press P or F.',
  pair: 'Which output is better? Press A, B or T.',
  score: 'Score each Studio build from 1 to 10. Press its number, or 0 for 10.',
};

function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const listen = ({ key, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent) => {
      const isTyping = target instanceof Element && target.matches('input, textarea, select');
      if (!(repeat || ctrlKey || metaKey || altKey || isTyping))
        actions[key.length === 1 ? key.toLowerCase() : key]?.();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  });
}

const Outputs = ({ outputs }: Item) => (
  <div className={`grid grid-cols-1 gap-4 ${outputs.length > 1 ? 'md:grid-cols-2' : ''}`}>
    {[...outputs.entries()].map(([place, output]) =>
      typeof output === 'string' ? (
        <Card key={place}>
          <h2 className="mb-1 font-semibold text-muted text-sm">{outputs.length > 1 ? 'AB'[place] : 'Output'}</h2>
          <p className="wrap-anywhere whitespace-pre-wrap text-lg">{output}</p>
        </Card>
      ) : (
        <Picture key={output.path + output.runId} {...output} alt="The build's first screen" className="max-h-[65vh]" />
      ),
    )}
  </div>
);

export function LabelsPage() {
  const { get, set } = useAddress();
  const named = { run: get('run'), pairs: get('pairs') ? ('yes' as const) : undefined };
  const at = get('at');
  const query = useQuery({
    queryKey: ['labels', named, at],
    queryFn: () => read(lab.labels.$get({ query: { ...named, at } })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    staleTime: 1000,
    gcTime: 0,
  });
  const give = useMutation({
    mutationKey: ['labels'],
    mutationFn: (json: { id: string; label: Label }) => read(lab.labels.$post({ json: { ...named, ...json } })),
    onSuccess(next) {
      const place = next.item?.place.toString();
      queries.setQueryData(['labels', named, place], next);
      set({ at: place });
    },
  });
  const { item, total = 0, scale = 'verdict' } = query.data ?? {};
  // A key that comes early must not label something that has not been seen.
  const choose = (label: Label) => {
    if (item && !query.isPlaceholderData && !queries.isMutating({ mutationKey: ['labels'] }))
      give.mutate({ id: item.key, label });
  };
  const place = item?.place ?? total + 1;
  const go = (to: number) => to >= 1 && to <= total && set({ at: String(to) });
  useKeys({
    ...Object.fromEntries(CHOICES[scale].map(({ key, label }) => [key, () => choose(label)])),
    ArrowLeft: () => go(place - 1),
    ArrowRight: () => go(place + 1),
  });

  return (
    <Page
      title="Give labels"
      back={named.run ? { to: labPath(named.run), label: named.run } : LAB}
      lead={query.data && `${LEADS[scale]} You are not shown who made it or how it was judged.`}
    >
      <Loaded query={query}>
        {({ labelled, command }) =>
          total === 0 ? (
            <Empty title="There is nothing to label">
              {
                {
                  verdict: 'This run has no output.',
                  pair: 'No two variants differ on a row.',
                  score: 'No Studio run has a build yet.',
                }[scale]
              }
            </Empty>
          ) : (
            <>
              <div className="sticky top-0 z-10 -my-3 grid grid-cols-1 gap-3 bg-paper py-3">
                <div className="flex flex-wrap items-center gap-2">
                  {item &&
                    CHOICES[scale].map(({ label, words, key }) => (
                      <Button
                        key={key}
                        variant={item.label === label ? 'primary' : 'secondary'}
                        aria-pressed={item.label === label}
                        aria-keyshortcuts={key}
                        onClick={({ detail }) => detail > 1 || choose(label)}
                      >
                        {words}
                      </Button>
                    ))}
                  <Button variant="quiet" disabled={place === 1} onClick={() => go(place - 1)}>
                    ← Back
                  </Button>
                  <Button variant="quiet" disabled={place >= total} onClick={() => go(place + 1)}>
                    Skip →
                  </Button>
                  <p role="status" className="ml-auto text-muted text-sm">
                    {item && `Item ${place} · `}
                    {labelled} of {total} labelled
                  </p>
                </div>
                <Meter label="Labelled" value={labelled} max={total} />
              </div>
              {give.isError && <Failed error={give.error} />}
              {item ? (
                <div className="grid grid-cols-1 gap-4">
                  <Variables of={item.input} />
                  <Outputs {...item} />
                </div>
              ) : (
                <Empty title="Everything has a label">Go back to change one.</Empty>
              )}
              {labelled > 0 && (
                <Section
                  title="Test a judge against them"
                  note="Each label is saved as you give it. The order is shuffled, so you can stop at any point."
                  actions={<CopyButton text={command} />}
                >
                  <Code>{command}</Code>
                </Section>
              )}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
