import { once, setMaxListeners } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import fs from 'fs-extra';
import { findConfig, loadConfig } from '../runtime/config.ts';
import { codeOf, InputError, Interrupted, messageOf } from '../runtime/errors.ts';
import { packagePath } from '../runtime/package.ts';
import { createApp } from './app.ts';
import type { Workspace } from './workspace.ts';

export interface ServeOptions {
  out: string;
  /** 0 takes a free one. */
  port: number;
  live?: boolean | undefined;
  config?: string | undefined;
}

export class PortInUseError extends InputError {}

/** Listens on loopback. `close` stops the runs that the server started, and can be called twice. */
export async function startServer({ out, port, live = false, config: named }: ServeOptions) {
  if (!fs.existsSync(packagePath('dist', 'web', 'index.html')))
    throw new InputError('The workspace has not been built. Run "npm run build".');
  if (fs.existsSync(out) && !fs.statSync(out).isDirectory()) throw new InputError(`${out} is not a folder.`);
  const config = findConfig(named);
  loadConfig(config);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const cleanups: (() => unknown)[] = [];
  const workspace: Workspace = {
    out: resolve(out),
    config,
    live,
    signal: stopping.signal,
    settings: () => loadConfig(findConfig(config)),
    onClose: (cleanup) => void cleanups.push(cleanup),
  };

  // The model clients in this process need Node's own Request and Response.
  const server = createServer(getRequestListener(createApp(workspace).fetch, { overrideGlobalObjects: false }));
  let closing: Promise<void> | undefined;
  const stop = async () => {
    stopping.abort(new Interrupted());
    server.close();
    await Promise.allSettled(cleanups.map(async (cleanup) => cleanup()));
    server.closeAllConnections();
  };
  const close = () => (closing ??= stop());

  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    await close();
    if (codeOf(error) !== 'EADDRINUSE') throw new InputError(`Cannot listen on port ${port}: ${messageOf(error)}`);
    throw new PortInUseError(`Port ${port} is in use. Choose another with --port, or a free one with --port 0.`);
  }
  const bound = (server.address() as AddressInfo).port;
  return { url: `http://127.0.0.1:${bound}`, port: bound, workspace, close };
}
