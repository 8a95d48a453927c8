import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import send from 'send';
import { type SiteFile, siteFile } from './site-files.ts';

export interface ServedFolder {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** The folder that a served one was copied from, for what the copy left out. `except` lists what it did copy. */
export interface Remainder {
  root: string;
  except: readonly string[];
}

/** What a page loads. Any other file that was left out may have been left out because it is private. */
const ASSET = /\.(css|m?js|wasm|woff2?|[ot]tf|svg|png|jpe?g|gif|webp|avif|ico|mp[34]|webm|mov|ogg|wav|pdf)$/i;

function leftOut({ root, except }: Remainder, pathname: string): SiteFile | null {
  const file = siteFile(root, pathname);
  if (!file || !ASSET.test(file.path)) return null;
  // A file that was copied and is gone has been deleted on purpose.
  return except.includes(decodeURIComponent(pathname).slice(1)) ? null : file;
}

function answer(dir: string, rest: Remainder | undefined, request: IncomingMessage, response: ServerResponse): void {
  response.setHeader('Cache-Control', 'no-store');
  const url = URL.parse(`http://localhost${request.url?.replace(/^\/+/, '/')}`);
  const file = url && (siteFile(dir, url.pathname) ?? (rest && leftOut(rest, url.pathname)));
  if (!url || !file) {
    response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found');
  } else if (file.isIndex && !url.pathname.endsWith('/')) {
    // Relative addresses in the page only work below the slash.
    response.writeHead(302, { Location: `./${url.pathname.split('/').at(-1)}/${url.search}` }).end();
  } else {
    const options = { root: dirname(file.path), cacheControl: false, etag: false, lastModified: false };
    send(request, encodeURIComponent(basename(file.path)), options).pipe(response);
  }
}

/** Serves a folder as static files on a free loopback port. */
export async function serveFolder(dir: string, rest?: Remainder): Promise<ServedFolder> {
  const server = createServer((request, response) => answer(dir, rest, request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
