// The other pages of a site: those that a page links to, and those that its sitemap lists.
import { SaxesParser } from 'saxes';
import { isHtml } from '../../browser/guard.ts';

const ANSWER_MS = 60_000;
const MAX_REDIRECTS = 5;
const MAX_SITEMAPS = 10;
/** Filters and calendars make addresses without end. */
const MAX_QUERIES_PER_PATH = 3;
/** Even a visit to one of these may change something. */
const DEED =
  /\b((log|sign)[-_]?(out|off)|unsubscribe)\b|[/=](delete|remove|destroy|add[-_]to[-_]cart)(?![\w.-])|[?&](delete|remove|add-to-cart)=/i;
const NO_PAGE = /\.(css|js|json|xml|txt|pdf|zip|gz|svg|png|jpe?g|gif|webp|mp[34])$/i;

export const routeOf = (url: URL): string => url.pathname + url.search + url.hash;

/** Follows redirects only within the origin. Undefined when nothing there answers. */
async function ask(address: URL, method: string, signal: AbortSignal): Promise<Response | undefined> {
  let url: URL | null = address;
  for (let hops = 0; url?.origin === address.origin && hops <= MAX_REDIRECTS; hops++) {
    const limit = AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]);
    const response: Response | undefined = await fetch(url, { method, redirect: 'manual', signal: limit }).catch(
      () => undefined,
    );
    signal.throwIfAborted();
    const next = response?.headers.get('location');
    if (!next) return response;
    url = URL.parse(next, url.href);
  }
  return undefined;
}

/** Where an address leads, if that is a page of its site. One that fails on the server counts, so that it is reported. */
export async function pageAt(url: URL, signal: AbortSignal): Promise<URL | undefined> {
  const head = await ask(url, 'HEAD', signal);
  const response = head && [405, 501].includes(head.status) ? await ask(url, 'GET', signal) : head;
  await response?.body?.cancel();
  const isPage =
    response && (response.status >= 500 || (response.ok && isHtml(response.headers.get('content-type') ?? '')));
  return isPage ? new URL(url.hash, response.url) : undefined;
}

function locationsIn(xml: string): { isIndex: boolean; locations: string[] } {
  const found = { isIndex: false, locations: [] as string[] };
  const parser = new SaxesParser();
  let text = '';
  const read = (part: string) => {
    text += part;
  };
  // A server may send its home page for any address.
  parser.on('error', () => {});
  parser.on('opentag', ({ name }) => {
    found.isIndex ||= name === 'sitemapindex';
    text = '';
  });
  parser.on('text', read);
  parser.on('cdata', read);
  parser.on('closetag', ({ name }) => void (name === 'loc' && found.locations.push(text.trim())));
  parser.write(xml).close();
  return found;
}

/** A sitemap names the public host, also in a local build, so only its paths are taken. */
export async function sitemapOf(origin: string, signal: AbortSignal): Promise<string[]> {
  const here = (address: string) => {
    const { pathname = '/', search = '' } = URL.parse(address, origin) ?? {};
    return origin + pathname + search;
  };
  const textAt = async (address: string) => {
    const response = await ask(new URL(address), 'GET', signal);
    return response?.ok ? response.text() : '';
  };
  const named = [...(await textAt(here('/robots.txt'))).matchAll(/^sitemap:\s*(\S+)/gim)].map(
    ([, address = '']) => address,
  );
  const maps = new Set([...named, '/sitemap.xml', '/sitemap-index.xml'].map(here));
  const pages: string[] = [];
  let read = 0;
  for (const map of maps) {
    if (++read > MAX_SITEMAPS) break;
    const { isIndex, locations } = locationsIn(await textAt(map));
    for (const address of locations.map(here)) isIndex ? maps.add(address) : pages.push(address);
  }
  return pages;
}

/** The addresses that are worth a visit, each once. A fragment is kept only where it is a route. */
export function visitable(addresses: readonly string[]): URL[] {
  const kept = new Map<string, URL>();
  const queries = new Map<string, number>();
  for (const address of addresses) {
    const url = URL.parse(address);
    if (!url || DEED.test(routeOf(url)) || NO_PAGE.test(url.pathname)) continue;
    if (!/^#!?\/./.test(url.hash)) url.hash = '';
    for (const name of [...url.searchParams.keys()]) if (name.startsWith('utm_')) url.searchParams.delete(name);
    if (kept.has(url.href)) continue;
    if (url.search) queries.set(url.pathname, (queries.get(url.pathname) ?? 0) + 1);
    if (!url.search || (queries.get(url.pathname) ?? 0) <= MAX_QUERIES_PER_PATH) kept.set(url.href, url);
  }
  return [...kept.values()];
}

/** What two addresses of one page share. */
export const pageKey = (url: URL): string => url.pathname.replace(/(\/index\.html?|\/)$/, '') + url.search + url.hash;
