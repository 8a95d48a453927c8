import { useAddress } from './address.ts';
import type { Run, Studio } from './api.ts';
import { AppPreview } from './app-preview.tsx';
import { Frame } from './frame.tsx';
import { Filter, Quiet, Switch } from './parts.tsx';

const PHONE_WIDTH = 390;

export function Preview({ run, studio }: { run: Run; studio: Studio }) {
  const { get, set } = useAddress();
  const command = studio.target?.start;
  const sites = run.previews[command ? 'trees' : 'sites'].filter((site) => studio.siteNames[site]);
  const path =
    [get('site'), studio.acceptance?.tree?.path].find((site) => site && sites.includes(site)) ?? sites.at(-1);
  if (!path) return <Quiet>There is no site to show yet.</Quiet>;
  const width = get('width') ?? 'wide';
  const frame = {
    runId: run.runId,
    path,
    route: studio.target?.route,
    title: `${studio.siteNames[path]}, live`,
    width: width === 'phone' ? PHONE_WIDTH : undefined,
    children: (
      <>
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
      </>
    ),
  };
  return command ? <AppPreview command={command} names={studio.siteNames} {...frame} /> : <Frame {...frame} />;
}
