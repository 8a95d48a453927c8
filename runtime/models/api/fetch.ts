// The one way out to a provider: through the user's proxy, with the key of this server and no other.
import { Readable } from 'node:stream';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { variable } from '../connection.ts';
import type { CallOptions } from './wire.ts';

/** Node's own fetch gives up after five minutes without headers, and a long reply may send none until it is whole. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** The proxy for an address, or nothing. Until NO_PROXY says what to leave out, that is this machine. */
export function proxyFor(address: string): string {
  const { env } = process;
  if (LOOPBACK.test(new URL(address).hostname) && (env.no_proxy ?? env.NO_PROXY) === undefined) return '';
  const proxy = getProxyForUrl(address);
  if (!/^https?:/.test(proxy)) return '';
  // A proxy that was given without a scheme speaks plain HTTP, whatever it leads to.
  return Object.values(env).includes(proxy) ? proxy : proxy.replace(/^https:/, 'http:');
}

const dispatchers = new Map<string, Dispatcher>();

function dispatcherFor(uri: string): Dispatcher {
  const known =
    dispatchers.get(uri) ?? (uri ? new ProxyAgent({ ...PATIENT, uri, proxyTunnel: false }) : new Agent(PATIENT));
  dispatchers.set(uri, known);
  return known;
}

export const isAzure = (baseUrl: string): boolean =>
  /^[^?]*\.azure\.(com|us|cn)\/|[?&]api-version=|\/openai\/deployments\//.test(baseUrl);

function keyHeaders({ backend, baseUrl, apiKey }: CallOptions): Record<string, string> {
  if (!apiKey) return {};
  if (backend === 'anthropic') return { 'x-api-key': apiKey };
  if (backend === 'google') return { 'x-goog-api-key': apiKey };
  // Azure's older paths take a key only under its own name, and an Entra token only as a bearer.
  const isAzureKey = isAzure(baseUrl) && !apiKey.startsWith('eyJ');
  return { authorization: `Bearer ${apiKey}`, ...(isAzureKey && { 'api-key': apiKey }) };
}

/** OpenAI's own variables for who pays. No other server is told. */
function accountHeaders({ backend, isProviders }: CallOptions): Record<string, string> {
  if (backend !== 'openai' || !isProviders) return {};
  const organization = variable('OPENAI_ORGANIZATION') ?? variable('OPENAI_ORG_ID');
  const project = variable('OPENAI_PROJECT_ID');
  return {
    ...(organization && { 'openai-organization': organization }),
    ...(project && { 'openai-project': project }),
  };
}

/** An SDK also adds headers from the environment, which were not set for whichever server this is. */
const SDK_HEADERS = /^(accept|content-type|user-agent|anthropic-version)$/;

/** A request as its sender wrote it, without a key. Its headers' names are in lower case. */
export interface Outgoing {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: unknown;
}

export const outgoing = (input: unknown, { method = 'GET', headers, body }: RequestInit = {}): Outgoing => ({
  url: String(input),
  method: method.toUpperCase(),
  headers: Object.fromEntries([...new Headers(headers)].filter(([name]) => SDK_HEADERS.test(name))),
  body,
});

/** What every request to this server carries. */
export const serverHeaders = (options: CallOptions): Record<string, string> => ({
  ...accountHeaders(options),
  ...keyHeaders(options),
  ...Object.fromEntries(Object.entries(options.headers).map(([name, value]) => [name.toLowerCase(), value])),
});

/** Sends one request. It follows no redirect, which would be a second one, and could take the key elsewhere. */
export function request(options: CallOptions, sent: Outgoing, signal?: AbortSignal | null) {
  const url = new URL(sent.url);
  const base = new URL(options.baseUrl);
  if (base.search) for (const [name, value] of base.searchParams) url.searchParams.set(name, value);
  return dispatcherFor(proxyFor(base.origin)).request({
    origin: base.origin,
    path: url.pathname + url.search,
    method: sent.method as Dispatcher.HttpMethod,
    headers: { ...sent.headers, ...serverHeaders(options) },
    body: sent.body as Dispatcher.RequestOptions['body'],
    signal,
  });
}

export const headersOf = ({ headers }: Dispatcher.ResponseData): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)]));

/** For an SDK that makes many requests, and reads their errors itself. */
export function fetchFor(options: CallOptions): typeof fetch {
  const send: typeof fetch = async (input, init) => {
    const answer = await request(options, outgoing(input, init), init?.signal);
    const body = Readable.toWeb(answer.body) as ReadableStream;
    return new Response(body, { status: answer.statusCode, headers: headersOf(answer) });
  };
  // Without this, OpenAI's SDK makes a request just to find the class.
  return Object.assign(send, { Response });
}
