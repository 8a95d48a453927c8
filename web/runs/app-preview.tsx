import { useMutation, useQuery } from '@tanstack/react-query';
import { read } from '../api.ts';
import { Button, Code, Failed, Loaded, Notice, Section } from '../ui/index.ts';
import { oneRun } from './api.ts';
import { Framed, type FrameProps } from './frame.tsx';

const WATCH_MS = 3000;

/** Nothing starts until the person has seen the command and asked for it. */
export function AppPreview({ command, ...frame }: FrameProps & { command: string }) {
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
  const stop = useMutation({ mutationFn: () => read(oneRun.app.$delete({ param })), onSettled });
  return (
    <Loaded query={query}>
      {({ app }) => {
        const own = app?.path === path ? app : undefined;
        const isUp = own && !own.failure;
        return (
          <Section
            title="The app"
            note="Your start command runs the Builder's code with your rights, in a temporary copy of the project."
            actions={
              <Button
                variant={isUp ? 'secondary' : 'primary'}
                busy={start.isPending || stop.isPending}
                onClick={() => (isUp ? stop : start).mutate()}
              >
                {isUp ? 'Stop the app' : start.isPending ? 'Starting…' : 'Start the app'}
              </Button>
            }
          >
            {[start, stop].map(({ error, submittedAt }) => error && <Failed key={submittedAt} error={error} />)}
            {isUp ? (
              <Framed url={own.url} {...frame} />
            ) : (
              <>
                {own && <Notice tone="bad">{own.failure}</Notice>}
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
