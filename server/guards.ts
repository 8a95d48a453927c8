// There is no sign-in, so the server must tell its own pages from every other page that the browser has open.
import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HttpError } from './http.ts';

const MAX_BODY_BYTES = 1_000_000;

/** Any port, so that a forwarded one works. A name that merely resolves to loopback is refused. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const PAGE_POLICY = [
  "default-src 'self'",
  "img-src 'self' data: blob:",
  "style-src 'self' 'unsafe-inline'",
  'frame-src http://127.0.0.1:* http://localhost:*',
  "frame-ancestors 'none'",
  "base-uri 'none'",
  "object-src 'none'",
  "form-action 'self'",
].join('; ');

/** A run's files were written by models, and must never act with the workspace's origin. */
const DATA_POLICY = "sandbox; default-src 'none'";

const isApi = (path: string) => path.startsWith('/api/');

export const ownOriginOnly: MiddlewareHandler = (c, next) => {
  const host = c.req.header('host')?.toLowerCase() ?? '';
  if (!LOOPBACK_HOST.test(host)) throw new HttpError(403, 'The workspace answers only at 127.0.0.1 or localhost.');
  const { origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = c.req.header();
  // A picture or a link carries no Origin, and a preview on another port is "same-site".
  const isForeign = origin !== `http://${host}` || (isApi(c.req.path) && !['none', 'same-origin'].includes(site));
  if (isForeign) throw new HttpError(403, 'The workspace answers only its own pages.');
  return next();
};

const limitBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    throw new HttpError(413, `The request is over the limit of ${MAX_BODY_BYTES.toLocaleString('en')} bytes.`);
  },
});

export const smallBodiesOnly: MiddlewareHandler = (c, next) => {
  const { url, method, headers } = c.req.raw;
  if (method === 'GET' || method === 'HEAD') return next();
  // To count a body of unstated length Hono copies the request, which Node can do only with one of its own.
  if (!headers.has('content-length'))
    c.req.raw = new Request(url, { method, headers, body: c.req.raw.body, duplex: 'half' } as RequestInit);
  return limitBody(c, next);
};

export const safeHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  const { path } = c.req;
  const defaults = {
    'Content-Security-Policy': isApi(path) ? DATA_POLICY : PAGE_POLICY,
    'Cache-Control': path.startsWith('/assets/') && c.res.ok ? 'max-age=31536000, immutable' : 'no-store',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
  };
  for (const [name, value] of Object.entries(defaults)) if (!c.res.headers.has(name)) c.header(name, value);
};
