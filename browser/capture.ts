import { type Patience, settle } from './load.ts';
import type { FoundZone } from './page/zones.ts';
import type { Tab } from './tab.ts';
import type { Tile, Zone } from './types.ts';

const MAX_ZONES = 10;
/** The page has been scrolled through already, so little is left to happen. */
const BEFORE_PICTURE: Patience = { quietMs: 0, limitMs: 300, timersMs: 0 };

async function holdStill(tab: Tab): Promise<void> {
  await settle(tab, BEFORE_PICTURE);
  await tab.call('freeze');
}

export async function takeTiles(tab: Tab, maxTiles: number): Promise<{ tiles: Tile[]; truncated: boolean }> {
  const tiles: Tile[] = [];
  let next: number | null = 0;
  while (next !== null && tiles.length < maxTiles) {
    const position: { y: number; next: number | null } = await tab.call('scrollPage', next);
    await holdStill(tab);
    tiles.push({ y: position.y, png: await tab.screenshot() });
    next = position.next;
  }
  await tab.call('scrollPage', 0);
  await holdStill(tab);
  return { tiles, truncated: next !== null };
}

const overlap = (a: FoundZone, b: FoundZone): boolean => a.path.startsWith(b.path) || b.path.startsWith(a.path);

/** One list for all viewports: the first viewport's zones, and sections that only a later one shows. */
export function agreeZones(perViewport: readonly FoundZone[][]): FoundZone[] {
  const zones: FoundZone[] = [];
  for (const found of perViewport) {
    let after = -1;
    for (const zone of found) {
      const known = zones.findIndex((other) => overlap(zone, other));
      if (known === -1) zones.splice(++after, 0, zone);
      else after = known;
    }
  }
  // The first and last are the page's frame, however small. Between them the tallest stay.
  const middle = zones.slice(1, -1).sort((a, b) => b.height - a.height);
  const dropped = middle.slice(MAX_ZONES - 2);
  return zones.filter((zone) => !dropped.includes(zone));
}

/** Leaves out a zone that this viewport hides. */
export async function takeZones(tab: Tab, agreed: readonly FoundZone[]): Promise<Zone[]> {
  const zones: Zone[] = [];
  for (const [index, { path, label }] of agreed.entries()) {
    if (!(await tab.call('revealZone', path))) continue;
    await holdStill(tab);
    const clip = await tab.call('zoneClip', path);
    if (clip) zones.push({ id: `z${index + 1}`, label, png: await tab.screenshot(clip) });
  }
  return zones;
}
