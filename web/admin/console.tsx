import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { type SyntheticEvent, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { adminRoutes, Reading } from '../../server/admin/routes.ts';
import { client, queries, read, refreshSpend, useWorkspace } from '../api.ts';
import { useAddress } from '../runs/address.ts';
import { Button, Card, Checkbox, Empty, Failed, Loaded, Page, TextArea } from '../ui/index.ts';
import { Stages } from './stages.tsx';

const api = client<ReturnType<typeof adminRoutes>>();

function PitchForm({ onRun }: { onRun(runId: string): void }) {
  const [json, setJson] = useState({ pitch: '', confirm: true, live: false });
  const mayPay = useWorkspace().data?.live;
  const run = useMutation({
    mutationKey: ['console'],
    mutationFn: () => read(api.console.$post({ json })),
    onSuccess(reading) {
      queries.setQueryData(['console', reading.runId, '1'], reading);
      onRun(reading.runId);
    },
    onSettled: refreshSpend,
  });
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    if (!queries.isMutating({ mutationKey: ['console'] })) run.mutate();
  };
  const cancel = useMutation({ mutationFn: () => read(api.console.$delete()) });
  return (
    <Card className="xl:sticky xl:top-8">
      <form onSubmit={submit} className="grid grid-cols-1 gap-2">
        <TextArea
          label="Pitch"
          required
          rows={7}
          value={json.pitch}
          onChange={({ target }) => setJson({ ...json, pitch: target.value })}
        />
        <Checkbox
          label="Confirm the summary"
          hint="Otherwise no outputs are written."
          checked={json.confirm}
          onChange={({ target }) => setJson({ ...json, confirm: target.checked })}
        />
        {mayPay && (
          <Checkbox
            label="Have a model write the outputs"
            hint="One paid request."
            disabled={!json.confirm}
            checked={json.live && json.confirm}
            onChange={({ target }) => setJson({ ...json, live: target.checked })}
          />
        )}
        <Button type="submit" variant="primary" busy={run.isPending}>
          {run.isPending ? 'Running…' : 'Run the pitch'}
        </Button>
        {run.isPending && json.live && (
          <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
            Cancel the model call
          </Button>
        )}
        {run.isError && <Failed error={run.error} />}
      </form>
    </Card>
  );
}

function Run({ runId }: { runId: string }) {
  const pitch = useAddress().get('pitch') ?? '1';
  const query = useQuery({
    queryKey: ['console', runId, pitch],
    queryFn: () => read(api.console[':runId'].$get({ param: { runId: encodeURIComponent(runId) }, query: { pitch } })),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return <Loaded query={query}>{(reading) => <Stages reading={reading as Reading} />}</Loaded>;
}

export function BrainConsole() {
  const [params, setParams] = useSearchParams();
  const runId = params.get('run');
  return (
    <Page title="Brain Console" lead="Run one pitch through the Brain, and see what each stage did to it.">
      <div className="grid grid-cols-1 items-start gap-x-10 gap-y-8 xl:grid-cols-[21rem_minmax(0,1fr)]">
        <PitchForm onRun={(run) => setParams({ run })} />
        {runId ? (
          <Run runId={runId} />
        ) : (
          <Empty title="No pitch has been run">
            Paste a rough idea. Each stage appears here, with who adjusted what and why.
          </Empty>
        )}
      </div>
    </Page>
  );
}
