import type { Links } from '../types.ts';
import { canBeSeen } from './clipping.ts';
import { squash } from './dom.ts';
import { hasClickHandler } from './listeners.ts';
import { excerpt, findRuns, isOrnament, reachableLines } from './runs.ts';
import { elementsInScope } from './scope.ts';
import { closest, everyElement, placeOf } from './tree.ts';

export interface Link {
  place: string;
  text: string;
  /** A page of this site to ask for, a fragment that names nothing, or an address that is only a stand-in. */
  kind: 'page' | 'missing fragment' | 'nowhere';
  address: string;
  /** A script may take the click, and then the address does not matter. */
  isScripted: boolean;
}

const QUOTED = 'code, pre, kbd, samp, q, blockquote cite';
const NOWHERE = /^(#!?|javascript:\s*(void\s*\(?0\)?)?;?)?$/i;
const FOLLOWED = ':is(a, area)[href]:not([download], [rel~=nofollow], [data-method], [data-turbo-method])';
const MAX_MATCHES = 30;

/** Shown text that matches each pattern. Code samples quote such things on purpose. */
export function findPhrases(patterns: { source: string; flags: string }[]): { place: string; text: string }[][] {
  const runs = findRuns().filter((run) => run.node);
  return patterns.map(({ source, flags }) => {
    const pattern = new RegExp(source, flags);
    return runs
      .filter(
        (run) =>
          pattern.test(run.text) &&
          !closest(run.element, QUOTED) &&
          !isOrnament(run.element) &&
          reachableLines(run).length > 0,
      )
      .slice(0, MAX_MATCHES)
      .map(({ element, text }) => ({ place: placeOf(element), text: excerpt(pattern.exec(text)?.[0] ?? '') }));
  });
}

function hasTarget({ hash, ownerDocument }: HTMLAnchorElement, root: Document | ShadowRoot): boolean {
  let name = hash.slice(1);
  // Routes and text fragments name no element.
  if (/^(top$|[/!]|:~:)|[=/]/i.test(name)) return true;
  try {
    name = decodeURIComponent(name);
  } catch {
    // The browser, too, falls back on the name as written.
  }
  const names = [name, hash.slice(1)];
  return names.some(
    (id) => root.getElementById(id) || ownerDocument.getElementById(id) || ownerDocument.getElementsByName(id)[0],
  );
}

function kindOfLink(link: HTMLAnchorElement): Link['kind'] | null {
  if (NOWHERE.test(link.getAttribute('href')?.trim() ?? '')) return 'nowhere';
  if (link.origin !== location.origin || !/^https?:$/.test(link.protocol)) return null;
  if (link.href.split('#')[0] !== link.ownerDocument.URL.split('#')[0]) return 'page';
  return link.hash && !hasTarget(link, link.getRootNode() as Document) ? 'missing fragment' : null;
}

/** Links that may be dead. */
export function findLinks(): Link[] {
  const links = elementsInScope().filter(
    (element): element is HTMLAnchorElement => element.matches('a[href]') && 'hash' in element,
  );
  const pages = new Set<string>();
  return links.flatMap((link) => {
    const kind = kindOfLink(link);
    const address = kind === 'page' ? (link.href.split('#')[0] ?? '') : (link.getAttribute('href') ?? '');
    if (!kind || pages.has(address) || !canBeSeen(link)) return [];
    if (kind === 'page') pages.add(address);
    const isWidget =
      link.matches('[role], [aria-haspopup], [aria-controls], [aria-expanded]') || Object.keys(link.dataset).length > 0;
    const handler = hasClickHandler(link);
    // A bare # is also the usual link to the top of the page.
    const isToTop =
      /\b(top|home)\b/i.test(`${link.textContent} ${link.ariaLabel}`) ||
      link.matches('header > a:first-child, [class*=brand], [class*=logo]');
    if (kind === 'nowhere' && (isWidget || handler === 'own' || isToTop)) return [];
    return {
      place: placeOf(link),
      text: excerpt(squash(link.textContent || link.ariaLabel)),
      kind,
      address,
      isScripted: handler !== null,
    };
  });
}

/** Those of closed menus too. A link that downloads, posts or asks not to be followed is left out. */
export function ownLinks(asked: string): Links {
  const [from, to] = [new URL(asked), location].map(({ pathname }) => pathname.replace(/(\/index)?(\.html?)?\/?$/, ''));
  const links = everyElement().filter(
    (each): each is HTMLAnchorElement =>
      each.matches(FOLLOWED) && (each as HTMLAnchorElement).origin === location.origin,
  );
  return {
    origin: location.origin,
    ...(from !== to && { ledTo: location.pathname }),
    routes: [...new Set(links.map(({ pathname, search, hash }) => pathname + search + hash))],
  };
}
