import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isMissing, isUnreachable } from '../api.ts';
import { Button } from './buttons.tsx';
import { TONES, type Tone } from './data.tsx';
import { Drawing } from './drawing.tsx';

export const Notice = ({
  tone = 'neutral',
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}) => (
  <div
    role={tone === 'bad' ? 'alert' : 'status'}
    className={`flex min-w-0 flex-wrap items-center justify-between gap-x-6 gap-y-3 rounded-md px-4 py-3 ${TONES[tone]}`}
  >
    <div className="wrap-anywhere min-w-0 flex-1 basis-64 whitespace-pre-line">{children}</div>
    {action && <div className="flex flex-wrap gap-2">{action}</div>}
  </div>
);

const StillWater = () => (
  <Drawing viewBox="0 -22 160 78" className="w-40 text-edge">
    <ellipse cx="80" cy="36" rx="76" ry="17" strokeDasharray="70 14 120 10" opacity=".45" />
    <ellipse cx="80" cy="35" rx="48" ry="10" strokeDasharray="90 12" />
    <g className="fill-accent-soft stroke-accent" strokeWidth="1.5">
      <path d="M54 33c-2-11 10-17 27-17s27 6 25 17c-12 5-40 5-52 0z" />
      <path d="M61 9c0-7 9-11 19-10s17 4 16 9-9 8-19 8-16-2-16-7z" />
      <path d="M72-7c0-5 5-9 10-9s9 4 9 8-4 7-10 7-9-2-9-6z" />
    </g>
  </Drawing>
);

type EmptyProps = { title: string; picture?: ReactNode; action?: ReactNode; children?: ReactNode };

export const Empty = ({ title, picture = <StillWater />, action, children }: EmptyProps) => (
  <div className="grid justify-items-center gap-2 rounded-lg border px-6 py-14 text-center">
    {picture}
    <h2 className="mt-2 font-serif text-2xl">{title}</h2>
    {children && <div className="wrap-anywhere max-w-md text-balance text-muted">{children}</div>}
    {action && <div className="mt-3">{action}</div>}
  </div>
);

export const Loading = ({ label = 'Loading' }: { label?: string }) => (
  <div role="status" aria-busy="true" className="grid animate-late gap-3">
    <p className="text-muted text-sm">{label}…</p>
    {['h-8 w-2/5', 'h-4 w-4/5', 'h-4 w-3/5', 'mt-3 h-36'].map((size) => (
      <div key={size} className={`rounded-md bg-line/60 motion-safe:animate-pulse ${size}`} />
    ))}
  </div>
);

export const Failed = ({ error, retry }: { error: unknown; retry?: () => unknown }) => (
  <Notice tone="bad" action={retry && <Button onClick={() => retry()}>Try again</Button>}>
    {error instanceof Error ? error.message : String(error)}
  </Notice>
);

const Toppled = () => (
  <Drawing viewBox="0 -6 160 62" className="w-40 text-edge">
    <ellipse cx="80" cy="36" rx="76" ry="17" strokeDasharray="70 14 120 10" opacity=".45" />
    <g className="fill-bad-soft stroke-bad" strokeWidth="1.5">
      <path d="M34 33c-2-11 10-17 27-17s27 6 25 17c-12 5-40 5-52 0z" />
      <path d="M61 9c0-7 9-11 19-10s17 4 16 9-9 8-19 8-16-2-16-7z" transform="translate(21 13) rotate(42 78 8)" />
      <path d="M72-7c0-5 5-9 10-9s9 4 9 8-4 7-10 7-9-2-9-6z" transform="translate(45 40)" />
    </g>
  </Drawing>
);

/** In the place of something that could not be loaded at all. */
function Unavailable({ error, retry }: { error: Error; retry(): unknown }) {
  if (isMissing(error)) return <Empty title="It is not here">{error.message}</Empty>;
  const isAway = isUnreachable(error);
  return (
    <div role="alert" className="min-w-0">
      <Empty
        picture={<Toppled />}
        title={isAway ? 'The workspace does not answer' : 'This could not be loaded'}
        action={<Button onClick={() => retry()}>Try again</Button>}
      >
        {isAway ? 'Start “stagecraft serve” again, and this page will carry on by itself.' : error.message}
      </Empty>
    </div>
  );
}

/** A query's data, or its loading or failed state. Data that has been shown stays when a refresh fails. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }) {
  if (query.isLoadingError) return <Unavailable error={query.error} retry={query.refetch} />;
  return (
    <>
      {query.isError && <Failed error={query.error} retry={query.refetch} />}
      {query.isPending && <Loading />}
      {query.data !== undefined && children(query.data)}
    </>
  );
}
