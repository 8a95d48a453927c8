import { useMutation } from '@tanstack/react-query';
import { read } from '../api.ts';
import { count, when } from '../format.ts';
import { Button, Facts, Failed, Notice, Section } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { oneRun, type Run } from './api.ts';
import { Frame } from './frame.tsx';
import { Bullets, Filter, Mono } from './parts.tsx';

export function Verify({ runId }: { runId: string }) {
  const verify = useMutation({ mutationFn: () => read(oneRun.verify.$post({ param: { id: runId } })) });
  const { data } = verify;
  return (
    <Section
      title="Verification"
      note="Checks the journal's chain, and every file against its hash, as they are on disk now."
      actions={
        <Button variant="primary" busy={verify.isPending} onClick={() => verify.mutate()}>
          Verify this run
        </Button>
      }
    >
      {verify.isError && <Failed error={verify.error} />}
      {data?.ok && (
        <Notice tone="good">
          <b className="font-semibold">Verified.</b> These were checked:
          <Bullets items={data.checked} />
        </Notice>
      )}
      {data && !data.ok && (
        <Notice tone="bad">
          <b className="font-semibold">Not verified.</b>
          <Bullets items={data.problems} />
        </Notice>
      )}
    </Section>
  );
}

export function Receipt({ run }: { run: Run }) {
  const { pages } = run.previews;
  const path = [useAddress().get('document'), 'receipt.html'].find((page) => page && pages.includes(page)) ?? pages[0];
  const tree = run.studio?.acceptance?.tree;
  return (
    <>
      <Verify runId={run.runId} />
      <Facts
        items={[
          ['Started', when(run.startedAt)],
          ['Journal', `${count(run.events, 'event')}, the last on ${when(run.updatedAt)}`],
          ['Journal head', <Mono key="head">{run.journalHead}</Mono>],
          ['Final tree', tree && <Mono>{tree.hash}</Mono>],
          ['Seed', run.studio?.seed],
        ]}
      />
      {path && (
        <Frame runId={run.runId} path={path} title={path}>
          {pages.length > 1 && (
            <Filter name="document" label="Document" value={path} choices={pages.map((page) => [page, page])} />
          )}
        </Frame>
      )}
    </>
  );
}
