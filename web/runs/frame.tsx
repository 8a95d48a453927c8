import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { read } from '../api.ts';
import { Loaded } from '../ui/index.ts';
import { oneRun } from './api.ts';

const WATCH_MS = 5000;

export type FrameProps = {
  runId: string;
  path: string;
  title: string;
  route?: string | undefined;
  width?: number | undefined;
  children?: ReactNode;
};

/** `url` is an origin of its own, so `allow-same-origin` does not mean ours. */
export function Framed({ url, route = '', title, width, children }: FrameProps & { url: string }) {
  const address = url + route.replace(/^\/+/, '');
  return (
    <div className="grid grid-cols-1 gap-4">
      <div className="flex flex-wrap items-end gap-4">
        {children}
        <a href={address} target="_blank" rel="noreferrer" className="link ml-auto inline-flex min-h-11 items-center">
          Open in a new tab
        </a>
      </div>
      <div className="overflow-hidden rounded-lg border bg-sunken">
        <iframe
          key={url}
          src={address}
          title={title}
          sandbox="allow-scripts allow-same-origin allow-forms allow-modals"
          className="mx-auto block h-[78vh] max-w-full bg-[#fff] [color-scheme:light]"
          style={{ width: width ?? '100%' }}
        />
      </div>
    </div>
  );
}

/** A stored site or page. */
export function Frame(props: FrameProps) {
  const { runId, path } = props;
  const query = useQuery({
    queryKey: ['preview', runId, path],
    queryFn: () => read(oneRun.preview.$post({ param: { id: runId }, json: { path } })),
    // Its address holds through a restart of the server, unless the port has been taken meanwhile.
    refetchInterval: ({ state }) => (state.data ? WATCH_MS : false),
    gcTime: 0,
  });
  return <Loaded query={query}>{({ url }) => <Framed url={url} {...props} />}</Loaded>;
}
