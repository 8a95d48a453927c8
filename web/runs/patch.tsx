import { read } from '../api.ts';
import { count } from '../format.ts';
import { Badge, Code, CopyButton, DownloadLink, Loaded, Section } from '../ui/index.ts';
import { fileUrl, oneRun, type Run, useRunPart } from './api.ts';
import { Fold, Mono } from './parts.tsx';

const TONES = { added: 'good', changed: 'neutral', deleted: 'bad' } as const;

/** By a line's first character. */
const LOOKS: Record<string, string> = {
  '+': 'bg-good-soft text-good',
  '-': 'bg-bad-soft text-bad',
  '@': 'bg-sunken text-muted',
};

const Lines = ({ lines }: { lines: readonly string[] }) => (
  <pre className="overflow-hidden break-all whitespace-pre-wrap rounded-md border bg-surface font-mono text-[0.8rem] leading-relaxed">
    {[...lines.entries()].map(([place, line]) => (
      <span key={place} className={`block pr-3 pl-6 -indent-3 ${LOOKS[line.charAt(0)] ?? ''}`}>
        {line}
      </span>
    ))}
  </pre>
);

/** What a stored patch changes, file by file. */
export function PatchFiles({ run, path, opensOne }: { run: Run; path: string; opensOne?: boolean }) {
  const query = useRunPart(run, ['patch', path], () =>
    read(oneRun.patch.$get({ param: { id: run.runId }, query: { path } })),
  );
  return (
    <Loaded query={query}>
      {({ files }) => (
        <ul className="border-t">
          {files.map(({ path: name, status, isBinary, added, removed, lines, omitted }) => (
            <li key={name} className="border-b py-1.5">
              <Fold
                startsOpen={opensOne && files.length === 1}
                title={
                  <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
                    <Mono>{name}</Mono>
                    <Badge tone={TONES[status]}>{status}</Badge>
                    <span className="ml-auto font-normal text-muted text-sm tabular-nums">
                      {isBinary ? 'binary' : `+${added} −${removed}`}
                    </span>
                  </span>
                }
              >
                {lines.length > 0 ? <Lines lines={lines} /> : <p className="text-muted">It has no lines to show.</p>}
                {omitted > 0 && <p className="text-muted text-sm">The download has {count(omitted, 'more line')}.</p>}
              </Fold>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

export function Patch({ run, path }: { run: Run; path: string }) {
  const command = run.applyCommand;
  return (
    <Section
      title="The patch"
      note="From your source to the final tree. The run has not touched your own files."
      actions={
        <>
          {command && <CopyButton text={command}>Copy the command</CopyButton>}
          <DownloadLink variant="primary" href={fileUrl(run.runId, path)} download="changes.patch">
            Download
          </DownloadLink>
        </>
      }
    >
      {command && <Code>{command}</Code>}
      <PatchFiles run={run} path={path} opensOne />
    </Section>
  );
}
