// The vision itself, and the verdict on it that feeds the learning loop.
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Vision } from '../../server/vision/routes.ts';
import { queries, read } from '../api.ts';
import { when } from '../format.ts';
import { Badge, Button, ButtonLink, Card, CopyButton, Drawing, Failed, Notice, TextArea } from '../ui/index.ts';
import { ChangedElsewhere, type Field, useDraft } from './drafts.ts';
import { SaveProblem } from './frame.tsx';
import { change, edit, one, pathTo } from './store.ts';

const WORDING: Field = {
  name: 'vision',
  stored: ({ session }) => session.selectedFinalVision ?? '',
  edit: (vision) => ({ vision }),
  deliberate: true,
};

const DONE = { accept: 'Accepted.', edit: 'Your wording is saved.', reject: 'Rejected.' };
type Verdict = keyof typeof DONE;

const Ripples = () => (
  <Drawing viewBox="0 0 240 110" className="hidden w-60 shrink-0 text-on-deep-muted xl:block">
    <ellipse cx="120" cy="76" rx="116" ry="30" strokeDasharray="90 16 170 12" opacity=".25" />
    <ellipse cx="120" cy="74" rx="82" ry="19" strokeDasharray="150 14 90 10" opacity=".45" />
    <ellipse cx="120" cy="72" rx="50" ry="10" strokeDasharray="110 10" opacity=".8" />
    <path d="M93 70c0-16 12-27 28-27s26 12 26 27c-12 6-42 6-54 0z" className="fill-lamp" stroke="none" />
  </Drawing>
);

export function Statement({ vision, result }: { vision: Vision; result: NonNullable<Vision['result']> }) {
  const { id } = vision.card;
  const draft = useDraft(vision, WORDING);
  const [form, setForm] = useState<Verdict | null | undefined>(draft.isSaved ? undefined : 'edit');
  const [note, setNote] = useState('');
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (form !== undefined) bar.current?.querySelector<HTMLElement>(form ? 'textarea' : 'button')?.focus();
  }, [form]);
  const judge = useMutation({
    async mutationFn(verdict: Verdict) {
      if (verdict === 'edit') await draft.flush();
      const given = { verdict, ...(verdict === 'reject' && { note }) };
      return change(id, ({ session }) =>
        read(one.feedback.$post({ param: { id }, json: { revision: session.revision, ...given } })),
      );
    },
    async onSuccess() {
      await queries.invalidateQueries({ queryKey: ['vision', id], exact: true });
      setForm(null);
    },
  });
  const adopt = useMutation({ mutationFn: (vision: string) => edit(id, { vision }), onMutate: () => judge.reset() });
  const isMissing = result.outputs.vision.startsWith(result.notStated);
  const wording = isMissing && draft.isSaved ? '' : draft.text;
  const isAccepted = result.verdict?.is === 'accepted';
  const open = (next: Verdict | null) => {
    judge.reset();
    draft.discard();
    setForm(next);
  };
  const { data: outcome, variables: verdict } = judge;

  return (
    <div ref={bar} className="grid grid-cols-1 gap-4">
      <section className="on-deep flex items-end justify-between gap-10 rounded-lg p-6 lg:p-12">
        <div className="grid min-w-0 grid-cols-1 gap-4">
          <h2 className="font-semibold text-lamp">{result.titles.vision}</h2>
          <p className="text-balance font-serif text-[1.75rem] leading-[1.2] lg:text-[2.75rem]">
            {isMissing ? 'There is no vision yet.' : result.outputs.vision}
          </p>
          <p className="text-on-deep-muted text-sm">{isMissing ? result.outputs.vision : result.source}</p>
        </div>
        <Ripples />
      </section>
      {form ? (
        <Card className="grid grid-cols-1 gap-4" onKeyDown={(event) => event.key === 'Escape' && open(null)}>
          {form === 'edit' ? (
            <TextArea
              label="Your wording"
              maxLength={1000}
              value={wording}
              onChange={({ target }) => draft.type(target.value)}
            />
          ) : (
            <TextArea
              label="What is wrong with it?"
              maxLength={2000}
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
          )}
          <SaveProblem draft={draft} />
          <div className="flex flex-wrap gap-2">
            <Button
              variant="primary"
              disabled={!(form === 'edit' ? wording : note).trim()}
              busy={judge.isPending}
              onClick={() => judge.mutate(form)}
            >
              {form === 'edit' ? 'Save my wording' : 'Reject this vision'}
            </Button>
            <Button onClick={() => open(null)}>Cancel</Button>
          </div>
        </Card>
      ) : isMissing ? (
        <div className="flex flex-wrap gap-2">
          <ButtonLink variant="primary" to={pathTo('builder', id, 'summary')}>
            Answer the question
          </ButtonLink>
          <Button onClick={() => open('edit')}>Write it myself</Button>
        </div>
      ) : (
        <div className="flex flex-wrap items-center gap-2">
          <p className="mr-2 text-muted max-sm:w-full">
            {result.verdict ? (
              <Badge tone={isAccepted ? 'good' : 'bad'}>
                {isAccepted ? '✓ You accepted this' : 'You rejected this'} on {when(result.verdict.at)}
              </Badge>
            ) : (
              'Is this the future you are after?'
            )}
          </p>
          {!isAccepted && (
            <Button busy={judge.isPending} onClick={() => judge.mutate('accept')}>
              Accept
            </Button>
          )}
          <Button onClick={() => open('edit')}>Edit</Button>
          <Button onClick={() => open('reject')}>Reject</Button>
          <CopyButton variant="quiet" className="ml-auto" text={result.outputs.vision} />
        </div>
      )}
      {result.draft && !form && (
        <Notice
          action={
            <Button busy={adopt.isPending} onClick={() => adopt.mutate(result.draft ?? '')}>
              Use the draft instead
            </Button>
          }
        >
          Your wording stands in place of the latest draft: “{result.draft}”
        </Notice>
      )}
      {adopt.isError && <Failed error={adopt.error} />}
      {judge.isError && !draft.problem && !(judge.error instanceof ChangedElsewhere) && <Failed error={judge.error} />}
      {outcome && verdict && (
        <Notice tone={outcome.eligible ? 'good' : 'neutral'}>
          {DONE[verdict]}{' '}
          {outcome.eligible
            ? 'It is kept as a learning candidate. Nothing is learned until someone reviews it in the Brain Lab.'
            : `It is not kept for learning. ${outcome.reason}`}
        </Notice>
      )}
    </div>
  );
}
