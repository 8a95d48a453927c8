import type { Defect } from '../findings.ts';
import type { Link } from '../page/content.ts';
import type { Tab } from '../tab.ts';
import type { Context } from './context.ts';

const MAX_PAGES = 40;
const AT_ONCE = 4;
const ANSWER_MS = 3_000;
const GONE = [404, 410];

/** By HEAD, which must have no effect, and without following a redirect to wherever it leads. */
const statusOf = (address: string): Promise<number> =>
  fetch(address, { method: 'HEAD', redirect: 'manual', signal: AbortSignal.timeout(ANSWER_MS) }).then(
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
  const work = async () => {
    for (let link = queue.shift(); link; link = queue.shift()) {
      const status = await statusOf(link.address);
      linkStatuses.set(link.address, status);
      // A server that does not answer is not kept waiting for.
      if (status === 0) return;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return links
    .filter(({ kind, address }) => kind !== 'page' || GONE.includes(linkStatuses.get(address) ?? 0))
    .map(defectOf);
}
