import { useState } from 'react';
import { useNavigate } from 'react-router';
import { read, refreshSpend, useWorkspace } from '../api.ts';
import { useOnce } from '../once.ts';
import { Button, Card, Checkbox, Failed, Notice, Page, Select, TextArea, TextField } from '../ui/index.ts';
import { useProjects } from '../vision/store.ts';
import { useAddress } from './address.ts';
import { runPath, runs } from './api.ts';
import { CapField, numberIn, textIn } from './cap-field.tsx';

type Request = Parameters<typeof runs.$post>[0]['json'];

const STAGES = {
  Plan: 'The brief becomes a scope, and criteria that can be checked on the page.',
  Choose: 'Three directions are written. You pick one, or a seed does.',
  'Build and judge': 'Each build is measured in a browser, and scored by a role that never sees its source.',
  Accept: 'You get the site, its design system and a receipt that can be verified.',
};

const PROVIDERS = { openai: 'OpenAI or a compatible server', anthropic: 'Anthropic', google: 'Google' };

export function StartRun() {
  const wanted = useAddress().get('vision');
  const visions = useProjects().data?.visions;
  const vision = visions?.find(({ id }) => id === wanted);
  const isGone = Boolean(wanted && visions && !vision);
  const visionId = isGone ? undefined : wanted;
  const { live: isLive, hasConsultant } = useWorkspace().data ?? {};
  const [backend, setBackend] = useState<Request['backend']>('handoff');
  const navigate = useNavigate();
  const start = useOnce({
    mutationFn: (form: FormData) =>
      read(
        runs.$post({
          json: {
            ...{ visionId, backend, attended: form.has('attended') },
            ...{ brief: textIn(form, 'brief'), seed: textIn(form, 'seed'), maxUsd: numberIn(form, 'maxUsd') },
            budget: textIn(form, 'budget') as Request['budget'],
          },
        }),
      ),
    onSuccess: ({ runId }) => navigate(runPath(runId)),
    onSettled: refreshSpend,
  });

  return (
    <Page title="New Studio run" back={{ to: '/runs', label: 'Runs' }}>
      <div className="grid grid-cols-1 items-start gap-x-12 gap-y-8 lg:grid-cols-[minmax(0,1fr)_17rem]">
        <Card>
          <form
            className="grid grid-cols-1 gap-5"
            onSubmit={(event) => {
              event.preventDefault();
              start.press(new FormData(event.currentTarget));
            }}
          >
            {vision && (
              <Notice tone="accent">
                Your vision goes with the brief, as PRODUCT.md.
                <span className="mt-1 block font-serif text-ink text-lg leading-snug">
                  {vision.vision ?? vision.title}
                </span>
              </Notice>
            )}
            {isGone && <Notice tone="warn">That vision is no longer there, so the run has only your brief.</Notice>}
            <TextArea
              name="brief"
              label="Brief"
              rows={7}
              required={!visionId}
              hint={
                visionId
                  ? 'Leave it empty for a landing page.'
                  : 'What the page is, who comes to it, and what they should do there.'
              }
            />
            <div className="grid grid-cols-1 gap-5 sm:grid-cols-2">
              <Select
                label="Who answers the roles"
                value={backend}
                onChange={(event) => setBackend(event.target.value as Request['backend'])}
                hint={
                  isLive === false &&
                  `A model${hasConsultant ? ', or the consultant in your settings,' : ''} needs "stagecraft serve --live".`
                }
              >
                <option value="handoff">You or your agent{hasConsultant ? '' : ', free'}</option>
                {Object.entries(PROVIDERS).map(([name, label]) => (
                  <option key={name} value={name} disabled={!isLive}>
                    {label}, paid
                  </option>
                ))}
              </Select>
              <Select name="budget" label="Budget of builds">
                <option value="">The Planner's choice</option>
                <option value="quick">Quick</option>
                <option value="standard">Standard</option>
                <option value="ambitious">Ambitious</option>
              </Select>
              <TextField name="seed" label="Seed" maxLength={200} hint="Random when empty." />
              {isLive && (backend !== 'handoff' || hasConsultant) && <CapField />}
            </div>
            <Checkbox
              name="attended"
              defaultChecked
              label="Ask me along the way"
              hint="You choose among the three directions, and the Planner may ask one question."
            />
            {start.error && <Failed error={start.error} />}
            <Button type="submit" variant="primary" busy={start.isBusy} className="justify-self-start">
              {start.isBusy ? 'Starting…' : 'Start the run'}
            </Button>
          </form>
        </Card>
        <dl className="grid gap-5 border-l pl-6">
          {Object.entries(STAGES).map(([name, what]) => (
            <div key={name}>
              <dt className="font-serif text-xl">{name}</dt>
              <dd className="text-muted text-sm">{what}</dd>
            </div>
          ))}
        </dl>
      </div>
    </Page>
  );
}
