import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { read } from '../api.ts';
import { Loaded } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { oneRun, type Run, type Studio } from './api.ts';
import { Filter, Quiet, Switch } from './parts.tsx';

type FrameProps = {
  runId: string;
  path: string;
  title: string;
  route?: string | undefined;
  width?: number | undefined;
  children?: ReactNode;
};

/** A stored site or page. The server gives it an origin of its own, so `allow-same-origin` does not mean ours. */
export function Frame({ runId, path, route = '', title, width, children }: FrameProps) {
  const query = useQuery({
    queryKey: ['preview', runId, path],
    queryFn: () => read(oneRun.preview.$post({ param: { id: runId }, json: { path } })),
    gcTime: 0,
  });
  const page = route.replace(/^\/+/, '');
  return (
    <Loaded query={query}>
      {({ url }) => (
        <div className="grid grid-cols-1 gap-4">
          <div className="flex flex-wrap items-end gap-4">
            {children}
            <a
              href={url + page}
              target="_blank"
              rel="noreferrer"
              className="link ml-auto inline-flex min-h-11 items-center"
            >
              Open in a new tab
            </a>
          </div>
          <div className="overflow-hidden rounded-lg border bg-sunken">
            <iframe
              key={url}
              src={url + page}
              title={title}
              sandbox="allow-scripts allow-same-origin allow-forms allow-modals"
              className="mx-auto block h-[78vh] max-w-full bg-[#fff] [color-scheme:light]"
              style={{ width: width ?? '100%' }}
            />
          </div>
        </div>
      )}
    </Loaded>
  );
}

const PHONE_WIDTH = 390;

export function Preview({ run, studio }: { run: Run; studio: Studio }) {
  const { get, set } = useAddress();
  const sites = run.previews.sites.filter((site) => studio.siteNames[site]);
  const path =
    [get('site'), studio.acceptance?.tree?.path].find((site) => site && sites.includes(site)) ?? sites.at(-1);
  if (studio.target?.kind === 'app') {
    return (
      <Quiet>
        This app needs its start command, and a preview runs none. Screens shows each build as it was rendered.
      </Quiet>
    );
  }
  if (!path) return <Quiet>There is no site to show yet.</Quiet>;
  const width = get('width') ?? 'wide';
  return (
    <Frame
      runId={run.runId}
      path={path}
      route={studio.target?.route}
      title={`${studio.siteNames[path]}, live`}
      width={width === 'phone' ? PHONE_WIDTH : undefined}
    >
      <Filter
        name="site"
        label="Site"
        value={path}
        choices={sites.map((site) => [site, studio.siteNames[site] ?? site])}
        className="w-44"
      />
      <Switch
        label="Width"
        choices={[
          ['wide', 'Wide'],
          ['phone', 'Phone'],
        ]}
        value={width}
        onChange={(value) => set({ width: value })}
      />
    </Frame>
  );
}
