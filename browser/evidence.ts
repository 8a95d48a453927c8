// Shows where findings are: as boxes on the tiles, and as pictures of their own.
import { photograph } from './picture.ts';
import { grown } from './rect.ts';
import type { Tab } from './tab.ts';
import type { Finding, Tile } from './types.ts';

const MAX_BOXES = 12;
const MAX_CROPS = 20;
/** Enough of the surroundings to recognise the place. */
const MARGIN = { across: 48, down: 32 };

export async function withBoxes(tab: Tab, findings: readonly Finding[], tiles: readonly Tile[]): Promise<Finding[]> {
  const places = [...new Set(findings.flatMap((finding) => finding.places.slice(0, MAX_BOXES)))];
  const located = await tab.call(
    'locate',
    places,
    tiles.map(({ y }) => y),
  );
  return findings.map((finding) => {
    const boxes = finding.places.slice(0, MAX_BOXES).flatMap((place) => located[places.indexOf(place)] ?? []);
    return { ...finding, boxes: boxes.map((box) => ({ viewport: tab.viewport.name, ...box })) };
  });
}

/** A picture of the first of the places that shows. */
export async function cropOf(
  tab: Tab,
  places: readonly string[],
  show: 'showPlace' | 'showRow' = 'showPlace',
): Promise<Uint8Array | undefined> {
  for (const place of places.slice(0, 3)) {
    const rect = await tab.call(show, place);
    if (rect) return (await photograph(tab, grown(rect, MARGIN.across, MARGIN.down))).png;
  }
  return undefined;
}

/** Adds a picture for each finding that has none yet. */
export async function addCrops(
  tab: Tab,
  findings: readonly Finding[],
  crops: Record<string, Uint8Array>,
): Promise<void> {
  for (const { signature, places } of findings.filter((finding) => !crops[finding.signature]).slice(0, MAX_CROPS)) {
    const png = await cropOf(tab, places);
    if (png) crops[signature] = png;
  }
}
