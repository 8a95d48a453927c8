import { centerOf, heightOf, widthOf } from '../rect.ts';
import { pinnedOver } from './camera.ts';
import { clipsOf, opacityOf, pinOf } from './clipping.ts';
import { parseColor } from './paint.ts';
import { OVERLAYS } from './purpose.ts';
import { excerpt, findRuns, inkOf, isOrnament, type Run, reachableLines } from './runs.ts';
import { mainScroller, pageEnd, scrollPage } from './scroll.ts';
import { dismisses } from './tabbing.ts';
import { boxOf, closest, everyElement, forget, lineage, placeOf, styleOf, topmostAt } from './tree.ts';

type Side = 'top' | 'bottom';

export interface BuriedText {
  place: string;
  bar: string;
  side: Side;
  text: string;
}

const OPAQUE = 0.85;
/** The part of a line's letters that a bar must hide. */
const HIDDEN = 0.3;
const LANDMARKS = 'nav, footer, [role=navigation], [role=contentinfo], [role=tablist]';

/** Most bars at the bottom are notices that go away, whatever their buttons say. */
const isFurniture = (bar: Element): boolean =>
  (bar.matches(LANDMARKS) || bar.querySelector(LANDMARKS) !== null) && !/cookie|consent/i.test(bar.textContent);

function isPermanentBar(bar: Element, side: Side): boolean {
  if (styleOf(bar).position !== 'fixed') return false;
  const box = boxOf(bar);
  const isAtSide = side === 'top' ? box.top <= 1 : Math.abs(box.bottom - innerHeight) <= 1 && isFurniture(bar);
  const canClose = closest(bar, OVERLAYS) !== undefined || [...bar.querySelectorAll('button')].some(dismisses);
  return isAtSide && heightOf(box) < innerHeight / 3 && widthOf(box) > innerWidth * 0.8 && !canClose;
}

const flowingRuns = (): Run[] =>
  findRuns().filter((run) => !pinOf(run.element) && opacityOf(run.element) >= 0.1 && reachableLines(run).length > 0);

function buriedAt(side: Side, run: Run): BuriedText | [] {
  const { element } = run;
  const line = inkOf(run).at(side === 'top' ? 0 : -1);
  if (!line) return [];
  const { x } = centerOf(line);
  const y = side === 'top' ? line.top + heightOf(line) * HIDDEN : line.bottom - heightOf(line) * HIDDEN;
  const fromSide = side === 'top' ? y : innerHeight - y;
  const isShown = reachableLines(run).some(({ top, bottom }) => top <= y && y <= bottom);
  if (!isShown || fromSide < 0 || fromSide > innerHeight / 3) return [];
  const bar = pinnedOver(element, x, y);
  if (!bar || isOrnament(element) || !isPermanentBar(bar, side)) return [];
  const layers = lineage(topmostAt(x, y) ?? bar).filter((each) => bar.contains(each));
  const isOpaque = layers.some((each) => parseColor(styleOf(each).backgroundColor)[3] * opacityOf(each) > OPAQUE);
  // A skip link may wait there until it has focus.
  const isParked = styleOf(element).position === 'absolute' && element.matches('a[href^="#"]');
  return isOpaque && !isParked ? { place: placeOf(element), bar: placeOf(bar), side, text: excerpt(run.text) } : [];
}

async function buriedAtEnd(): Promise<BuriedText[]> {
  if (!everyElement().some((each) => isPermanentBar(each, 'bottom'))) return [];
  await scrollPage(pageEnd());
  forget();
  const main = mainScroller();
  const runs = flowingRuns().filter(({ element }) =>
    clipsOf(element).every((clip) => clip.y !== 'scrolls' || clip.element === main),
  );
  // With text still below the screen, the page has grown or a script does its scrolling.
  const isEnd = runs.every((run) => reachableLines(run).every(({ top }) => top < innerHeight));
  return isEnd ? runs.flatMap((run) => buriedAt('bottom', run)) : [];
}

/** Text under a fixed bar at the start or the end of the page, from where no scrolling brings it out. */
export async function findBuriedText(): Promise<BuriedText[]> {
  const atStart = scrollY > 0 ? [] : flowingRuns().flatMap((run) => buriedAt('top', run));
  return [...atStart, ...(await buriedAtEnd())];
}
