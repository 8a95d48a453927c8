import { useMutation, useQuery } from '@tanstack/react-query';
import { read } from '../api.ts';
import { Button, Code, Failed, Loaded, Notice, Section } from '../ui/index.ts';
import { oneRun } from './api.ts';
import { Framed, type FrameProps } from './frame.tsx';

const WATCH_MS = 3000;

type Props = FrameProps & { command: string; names: Record<string, string> };

/** Nothing starts until the person has seen the command and asked for it. */
export function AppPreview({ command, names, ...frame }: Props) {
  const { runId, path, children } = frame;
  const param = { id: runId };
  const query = useQuery({
    queryKey: ['app', runId],
    queryFn: () => read(oneRun.app.$get({ param })),
    refetchInterval: ({ state }) => (state.data?.app ? WATCH_MS : false),
    gcTime: 0,
  });
  const onSettled = () => query.refetch();
  const start = useMutation({ mutationFn: () => read(oneRun.app.$post({ param, json: { path } })), onSettled });
  // A start that was called off is no failure.
  const stop = useMutation({ mutationFn: () => read(oneRun.app.$delete({ param })), onMutate: start.reset, onSettled });
  return (
    <Loaded query={query}>
      {({ app }) => {
        const isStarting = start.isPending || app?.url === null;
        const url = app?.path === path && !app.failure && app.url;
        return (
          <Section
            title="The app"
            note="Your start command runs the Builder's code with your rights, in a temporary copy of the project."
            actions={
              <>
                {!url && (
                  <Button variant="primary" busy={isStarting} onClick={() => start.mutate()}>
                    {isStarting ? 'Starting…' : 'Start the app'}
                  </Button>
                )}
                {(app || isStarting) && (
                  <Button busy={stop.isPending} onClick={() => stop.mutate()}>
                    Stop the app
                  </Button>
                )}
              </>
            }
          >
            {start.isError && <Failed error={start.error} />}
            {stop.isError && <Failed error={stop.error} />}
            {url ? (
              <Framed url={url} {...frame} />
            ) : (
              <>
                {app && !isStarting && (
                  <Notice tone={app.failure ? 'bad' : 'neutral'}>
                    {app.failure ?? `${names[app.path]} is running. Starting this one stops it.`}
                  </Notice>
                )}
                <Code>{command}</Code>
                <div className="flex flex-wrap items-end gap-4">{children}</div>
              </>
            )}
          </Section>
        );
      }}
    </Loaded>
  );
}
