// What a model wrote is served on a port of its own. To a browser that is another origin, with no claim on the API.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, relative, sep } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import fs from 'fs-extra';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { z } from 'zod';
import { siteFile } from '../../browser/site-files.ts';
import { toJson, writeAtomic } from '../../runtime/files.ts';
import { previewsOf } from '../views/contents.ts';
import { fileIn } from '../views/files.ts';
import { Missing, type OpenRun, openRun } from '../views/folder.ts';
import type { Workspace } from '../workspace.ts';
import { missingAs404 } from './shared.ts';

const MAX_OPEN = 24;

/** The previews that are open, the oldest first, so that the next server can answer at the same addresses. */
const OPEN_FILE = 'previews.json';
const Opened = z.object({ runId: z.string(), path: z.string(), port: z.int().min(1024).max(65_535) });
type Opened = z.infer<typeof Opened>;
const Stored = z.object({ v: z.literal(1), previews: z.array(Opened) });

/** A second wall, behind the API's own check of Origin: the page cannot even send the request. */
const policyFor = (allowed: readonly string[]) =>
  [
    `default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval' ${allowed.join(' ')}`,
    "form-action 'self'",
    // A worker would outlive the page, and answer for whichever site is given the port next.
    "worker-src 'none'",
    'sandbox allow-scripts allow-same-origin allow-forms allow-modals',
  ].join('; ');

/** With `only`, that one page and nothing else: it needs no other file, and beside it lies the rest of the run. */
async function listen(workspace: Workspace, runId: string, root: string, only: string | undefined, port: number) {
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = (server.address() as AddressInfo).port;
  const host = `127.0.0.1:${bound}`;
  const app = new Hono().onError(missingAs404).get('*', async (c) => {
    // A name that someone has pointed at this machine is not ours.
    if (c.req.header('host') !== host) return c.text('Forbidden', 403);
    const { pathname, search } = new URL(c.req.url);
    const file = siteFile(root, pathname);
    if (!file || (only && file.path !== only)) return c.notFound();
    if (file.isIndex && !pathname.endsWith('/')) return c.redirect(`./${basename(pathname)}/${search}`);
    const run = openRun(workspace.out, runId);
    const bytes = await fs.readFile(fileIn(run, relative(run.dir, file.path).replaceAll(sep, '/')));
    return c.body(new Uint8Array(bytes), 200, {
      'Content-Type': getMimeType(file.path.toLowerCase()) ?? 'application/octet-stream',
      'Content-Security-Policy': policyFor(workspace.settings().allowOrigins),
      'Cache-Control': 'no-store',
      'Cross-Origin-Resource-Policy': 'same-origin',
    });
  });
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return { server, port: bound, url: `http://${host}/${only ? encodeURIComponent(basename(only)) : ''}` };
}

export function createPreviews(workspace: Workspace) {
  const record = join(workspace.out, OPEN_FILE);
  const open = new Map<string, Promise<Awaited<ReturnType<typeof listen>> & Opened>>();
  const close = async (key: string) => {
    const listening = open.get(key);
    open.delete(key);
    (await listening)?.server.close().closeAllConnections();
  };

  async function ensure(run: OpenRun, path: string, port = 0) {
    const { sites, pages } = previewsOf(run);
    const isSite = sites.includes(path);
    if (!isSite && !pages.includes(path)) throw new Missing(`This run has no site or page ${path}.`);
    const file = fileIn(run, isSite ? `${path}/index.html` : path);
    const isNew = !open.has(file);
    const listening =
      open.get(file) ??
      listen(workspace, run.id, dirname(file), isSite ? undefined : file, port).then((own) => ({
        ...own,
        runId: run.id,
        path,
      }));
    open.delete(file);
    open.set(file, listening);
    listening.catch(() => open.delete(file));
    for (const oldest of [...open.keys()].slice(0, -MAX_OPEN)) await close(oldest);
    return { url: (await listening).url, isNew };
  }

  // One whose run has gone, or whose port is taken, is opened afresh when a page asks for it.
  const earlier = Stored.safeParse(fs.readJsonSync(record, { throws: false })).data?.previews ?? [];
  const reopened = Promise.allSettled(
    earlier.map(async ({ runId, path, port }) => ensure(openRun(workspace.out, runId), path, port)),
  );
  workspace.onClose(() => reopened.then(() => Promise.all([...open.keys()].map(close))));

  async function remember(): Promise<void> {
    const previews = (await Promise.all(open.values())).map((each) => Opened.parse(each));
    writeAtomic(record, toJson({ v: 1, previews }));
  }

  /** The address of one of a run's sites or pages. Each has its own origin, so that addresses from "/" work in it. */
  return async function previewUrl(run: OpenRun, path: string): Promise<string> {
    await reopened;
    const { url, isNew } = await ensure(run, path);
    // A folder that can only be read still has previews.
    if (isNew) await remember().catch(() => {});
    return url;
  };
}
