import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import send from 'send';
import { siteFile } from './site-files.ts';

export interface ServedFolder {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

function answer(dir: string, request: IncomingMessage, response: ServerResponse): void {
  response.setHeader('Cache-Control', 'no-store');
  const url = URL.parse(`http://localhost${request.url?.replace(/^\/+/, '/')}`);
  const file = url && siteFile(dir, url.pathname);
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
export async function serveFolder(dir: string): Promise<ServedFolder> {
  const server = createServer((request, response) => answer(dir, request, response));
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
