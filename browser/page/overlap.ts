import { areaOf, centerOf, heightOf, intersection, type Rect, RectIndex, widthOf } from '../rect.ts';
import { bringIntoView, pinnedOver } from './camera.ts';
import { clipsOf, isTurned, opacityOf, pinOf, reachablePart } from './clipping.ts';
import { isRestless } from './motion.ts';
import { isIcon, OVERLAYS } from './purpose.ts';
import { applyCoat } from './repaint.ts';
import { excerpt, findRuns, inkOf, isOrnament, linesOf, type Run, reachableLines } from './runs.ts';
import { closest, forget, kindOf, placeOf, styleOf } from './tree.ts';

/** Two pieces of text whose boxes cross. Only pixels can tell whether their letters do. */
export interface Crossing {
  id: number;
  kind: string;
  places: string[];
  texts: string[];
  /** Both are display type, or one is set at an angle: a composition more often than an accident. */
  isLayered: boolean;
}

const DISPLAY_PX = 40;
/** Capitals are about 0.7 em tall, so lines closer than this run into each other. */
const MIN_LEADING = 0.62;

let pairs: [Run, Run][] = [];

/** Text in different layers only passes over other text as the page scrolls. */
const layerOf = ({ element }: Run): unknown[] => [
  pinOf(element),
  closest(element, OVERLAYS),
  clipsOf(element).find((clip) => clip.x === 'scrolls' || clip.y === 'scrolls')?.element,
];

export function crossingOf(a: Run, b: Run): Rect | undefined {
  const size = Math.min(a.fontSize, b.fontSize);
  const ink = (run: Run) => inkOf(run).map((line) => reachablePart(line, run.element));
  return ink(a)
    .flatMap((one) => ink(b).map((other) => intersection(one, other)))
    .filter((part) => widthOf(part) > size * 0.5 && heightOf(part) > size * 0.3)
    .sort((one, other) => areaOf(other) - areaOf(one))[0];
}

/** The same words twice in one place are a shadow or a hover effect. Lines apart, they are repeated content. */
function isEcho(a: Run, b: Run): boolean {
  if (a.text !== b.text) return false;
  const drop = Math.abs((linesOf(a)[0]?.top ?? 0) - (linesOf(b)[0]?.top ?? 0));
  return a.fontSize !== b.fontSize || drop < a.fontSize * 1.5;
}

export const laidOutRuns = (): Run[] => findRuns().filter((run) => run.node || run.element.localName === 'input');

const isRead = (run: Run): boolean => !isOrnament(run.element) && !isIcon(run) && !isRestless(run.element);

export const kindOfPair = (pair: [Run, Run]): string => pair.map(({ element }) => kindOf(element)).join(' and ');

export function crossingPairs(runs: Run[]): [Run, Run][] {
  const lines = runs.flatMap((run, order) => linesOf(run).map((rect) => ({ run, order, rect })));
  const index = new RectIndex(lines);
  const tried = new Set<string>();
  const found: [Run, Run][] = [];
  for (const { run, order, rect } of lines) {
    for (const other of index.touching(rect)) {
      if (other.order <= order || widthOf(intersection(rect, other.rect)) < 3) continue;
      const key = `${order} ${other.order}`;
      if (tried.has(key) || isEcho(run, other.run)) continue;
      tried.add(key);
      if (!crossingOf(run, other.run) || !isRead(run) || !isRead(other.run)) continue;
      const layer = layerOf(run);
      if (layerOf(other.run).every((part, n) => part === layer[n])) found.push([run, other.run]);
    }
  }
  return found;
}

export const crowdedLines = (runs: Run[]): { place: string; kind: string; text: string; leading: number }[] =>
  runs.flatMap((run) => {
    const [first, second] = linesOf(run);
    const { element, fontSize } = run;
    if (!first || !second || (second.top - first.top) / fontSize >= MIN_LEADING) return [];
    const leading = Number.parseFloat(styleOf(element).lineHeight) / fontSize;
    if (!(leading < MIN_LEADING) || isTurned(element) || opacityOf(element) < 0.1 || !isRead(run)) return [];
    const isStacked = widthOf(intersection(first, second)) > fontSize && reachableLines(run).length > 1;
    return isStacked ? { place: placeOf(element), kind: kindOf(element), text: excerpt(run.text), leading } : [];
  });

export function findTextCollisions(): { crossings: Crossing[]; crowded: ReturnType<typeof crowdedLines> } {
  const runs = laidOutRuns();
  pairs = crossingPairs(runs);
  const crossings = pairs.slice(0, 200).map((pair, id) => ({
    id,
    kind: kindOfPair(pair),
    places: pair.map(({ element }) => placeOf(element)),
    texts: pair.map(({ text }) => excerpt(text)),
    isLayered: pair.every(({ fontSize }) => fontSize >= DISPLAY_PX) || pair.some(({ element }) => isTurned(element)),
  }));
  return { crossings, crowded: crowdedLines(runs) };
}

/** Scrolls to a crossing, and tells where it is. Null when it is not there for a reader. */
export async function showCrossing(id: number): Promise<Rect | null> {
  const [a, b] = pairs[id] ?? [];
  if (!a || !b) return null;
  forget();
  const first = crossingOf(a, b);
  if (!first) return null;
  await bringIntoView(a.element, () => crossingOf(a, b) ?? first, 'middle');
  const rect = crossingOf(a, b);
  if (!rect || opacityOf(a.element) < 0.1 || opacityOf(b.element) < 0.1) return null;
  return pinnedOver(a.element, centerOf(rect).x, centerOf(rect).y) ? null : rect;
}

/** `which` holds 0, 1 or both. */
export function hideCrossing(id: number, which: number[]): void {
  applyCoat(
    which.flatMap((side) => pairs[id]?.[side] ?? []),
    'hidden',
  );
}
