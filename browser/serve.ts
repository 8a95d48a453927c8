import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, extname } from 'node:path';
import send from 'send';
import { type SiteFile, siteFile } from './site-files.ts';

const LEGACY_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
};

export interface ServedFolder {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** The folder that a served one was copied from, for what the copy left out. */
export interface Remainder {
  root: string;
  allows(file: string): boolean;
}

function leftOut({ root, allows }: Remainder, pathname: string): SiteFile | null {
  const file = siteFile(root, pathname);
  return file && allows(file.path) ? file : null;
}

/** `send` calls all text UTF-8, which would overrule the charset that an older page or stylesheet declares. */
function leaveCharsetOpen(response: ServerResponse, path: string): void {
  const type = LEGACY_TYPES[extname(path).toLowerCase()];
  if (type && !isUtf8(readFileSync(path))) response.setHeader('Content-Type', type);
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
    leaveCharsetOpen(response, file.path);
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
