import { type Defect, unfinished } from '../findings.ts';
import type { Link } from '../page/content.ts';
import type { Tab } from '../tab.ts';
import type { Context } from './context.ts';

const MAX_PAGES = 200;
const AT_ONCE = 4;
/** For all links together. A dev server compiles each page that it is asked for. */
const ANSWERS_MS = 20_000;
const GONE = [404, 410];

/** By HEAD, which must have no effect, and without following a redirect to wherever it leads. */
const statusOf = (address: string, signal: AbortSignal): Promise<number> =>
  fetch(address, { method: 'HEAD', redirect: 'manual', signal }).then(
    ({ status }) => status,
    () => 0,
  );

function defectOf({ place, text, kind, address, isScripted }: Link): Defect {
  const faults = {
    page: 'which does not exist',
    'missing fragment': 'which names nothing on the page',
    nowhere: 'which leads nowhere',
  };
  return {
    rule: 'dead-link',
    cause: kind === 'nowhere' ? kind : address,
    severity: kind === 'nowhere' || isScripted ? 'advisory' : 'primary',
    places: [place],
    message: `The link "${text}" has the address "${address}", ${faults[kind]}.`,
    fix: 'Point it at something that exists, or remove it.',
  };
}

/** A page that routes by its fragment needs no element of that name. */
async function routesByFragment({ cdp }: Tab): Promise<boolean> {
  const { result } = await cdp.send('Runtime.evaluate', { expression: 'window' });
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId ?? '' });
  return listeners.some(({ type }) => type === 'hashchange');
}

/** Links within the site. Other sites are never asked. */
export async function deadLinks(tab: Tab, { linkStatuses }: Context): Promise<Defect[]> {
  const links = await tab.call('findLinks');
  const fragments = links.filter(({ kind, isScripted }) => kind === 'missing fragment' && !isScripted);
  if (fragments.length > 0 && (await tab.bounded(routesByFragment(tab))))
    for (const link of fragments) link.isScripted = true;
  const unknown = links.filter(({ kind, address }) => kind === 'page' && !linkStatuses.has(address));
  const queue = unknown.slice(0, Math.max(0, MAX_PAGES - linkStatuses.size));
  const over = new AbortController();
  const work = async () => {
    for (let link = queue.shift(); link; link = queue.shift())
      linkStatuses.set(link.address, await statusOf(link.address, over.signal));
  };
  const answers = Promise.all(Array.from({ length: AT_ONCE }, work));
  await tab
    .allowance(ANSWERS_MS)
    .waitFor(answers)
    .finally(() => over.abort());
  await answers;
  const untried = links.filter(({ kind, address }) => kind === 'page' && !linkStatuses.get(address)).length;
  const dead = links
    .filter(({ kind, address }) => kind !== 'page' || GONE.includes(linkStatuses.get(address) ?? 0))
    .map(defectOf);
  return untried > 0 ? [...dead, unfinished('link', `${untried} links were not tried, or got no answer`)] : dead;
}
