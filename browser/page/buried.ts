import { centerOf, heightOf, type Rect, widthOf } from '../rect.ts';
import { isScreenCovered, pinnedOver } from './camera.ts';
import { clipsOf, opacityOf, pinOf } from './clipping.ts';
import { layoutWidth } from './layout.ts';
import { parseColor } from './paint.ts';
import { OVERLAYS } from './purpose.ts';
import { excerpt, findRuns, inkOf, isOrnament, linesOf, type Run, reachableLines } from './runs.ts';
import { isNarrowed } from './scope.ts';
import { mainScroller, pageEnd, scrollPage } from './scroll.ts';
import { dismisses } from './tabbing.ts';
import { boxOf, closest, everyElement, forget, holds, lineage, placeOf, styleOf, topmostAt } from './tree.ts';

type Side = 'top' | 'bottom';

export interface BuriedText {
  place: string;
  bar: string;
  side: Side | 'left' | 'right';
  text: string;
}

const OPAQUE = 0.85;
/** The part of a line's letters that a bar must hide. */
const HIDDEN = 0.3;
const LANDMARKS = 'nav, footer, [role=navigation], [role=contentinfo], [role=tablist]';

/** Most bars at the bottom are notices that go away, whatever their buttons say. */
const isFurniture = (bar: Element): boolean =>
  (bar.matches(LANDMARKS) || bar.querySelector(LANDMARKS) !== null) && !/cookie|consent/i.test(bar.textContent);

const canClose = (bar: Element): boolean =>
  closest(bar, OVERLAYS) !== undefined || [...bar.querySelectorAll('button')].some(dismisses);

function fixedAt(x: number, y: number): Element | null {
  const hit = topmostAt(x, y);
  const pin = hit && pinOf(hit);
  return pin && styleOf(pin).position === 'fixed' ? pin : null;
}

function isOpaqueAt(bar: Element, x: number, y: number): boolean {
  const layers = lineage(topmostAt(x, y) ?? bar).filter((each) => bar.contains(each));
  return layers.some((each) => parseColor(styleOf(each).backgroundColor)[3] * opacityOf(each) > OPAQUE);
}

function isPermanentBar(bar: Element, side: Side): boolean {
  if (styleOf(bar).position !== 'fixed') return false;
  const box = boxOf(bar);
  const isAtSide = side === 'top' ? box.top <= 1 : Math.abs(box.bottom - innerHeight) <= 1 && isFurniture(bar);
  return isAtSide && heightOf(box) < innerHeight / 3 && widthOf(box) > innerWidth * 0.8 && !canClose(bar);
}

const flowingRuns = (above = Number.POSITIVE_INFINITY): Run[] =>
  findRuns().filter(
    (run) =>
      (linesOf(run)[0]?.top ?? 0) < above &&
      !pinOf(run.element) &&
      opacityOf(run.element) >= 0.1 &&
      reachableLines(run).length > 0,
  );

/** A skip link may wait under a bar until it has focus. */
const isParked = (element: Element): boolean =>
  styleOf(element).position === 'absolute' && element.matches('a[href^="#"]');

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
  return isOpaqueAt(bar, x, y) && !isParked(element)
    ? { place: placeOf(element), bar: placeOf(bar), side, text: excerpt(run.text) }
    : [];
}

async function buriedAtEnd(): Promise<BuriedText[]> {
  if (isNarrowed() || !everyElement().some((each) => isPermanentBar(each, 'bottom'))) return [];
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

/** Lines that run under a fixed column. A drawer differs: it has a backdrop, or something that closes it. */
function buriedBeside(side: 'left' | 'right'): BuriedText[] {
  const bar = fixedAt(side === 'left' ? 2 : layoutWidth() - 2, innerHeight / 2);
  if (!bar || canClose(bar)) return [];
  const box = boxOf(bar);
  const isOpened = bar.id && document.querySelector(`[aria-expanded=true][aria-controls="${CSS.escape(bar.id)}"]`);
  const canScrollOut = side === 'right' && document.documentElement.scrollWidth > layoutWidth() + 1;
  if (heightOf(box) < innerHeight * 0.8 || widthOf(box) > innerWidth * 0.7 || isOpened || canScrollOut) return [];
  return flowingRuns(innerHeight).flatMap((run) => {
    const { element, fontSize } = run;
    const inward = side === 'left' ? fontSize : -fontSize;
    const isBuried = (line: Rect) => {
      const [x, { y }] = [line[side] + inward, centerOf(line)];
      if (x < box.left || x > box.right || pinnedOver(element, x, y) !== bar) return false;
      return isOpaqueAt(bar, x, y) && !pinnedOver(element, box[side === 'left' ? 'right' : 'left'] + inward, y);
    };
    const isMovable = clipsOf(element).some(
      (clip) => clip.x === 'scrolls' && clip.element.scrollWidth > clip.element.clientWidth,
    );
    if (isMovable || isOrnament(element) || isParked(element) || !reachableLines(run).some(isBuried)) return [];
    return { place: placeOf(element), bar: placeOf(bar), side, text: excerpt(run.text) };
  });
}

/** A wordless sheet over the whole page, such as a loading screen that a broken script never took away. */
export function findCurtain(): string | null {
  const [x, y] = [innerWidth / 2, innerHeight / 4];
  const sheet = fixedAt(x, y);
  if (!sheet || !isScreenCovered() || !isOpaqueAt(sheet, x, y)) return null;
  const isUnder = (run: Run) =>
    reachableLines(run).some((line) => pinnedOver(run.element, centerOf(line).x, centerOf(line).y) === sheet);
  const hasWords = findRuns().some((run) => holds(sheet, run.element) && !/^loading/i.test(run.text));
  return !hasWords && !closest(sheet, OVERLAYS) && flowingRuns().slice(0, 20).some(isUnder) ? placeOf(sheet) : null;
}

/** What can be told without scrolling. */
export function buriedAtStart(): BuriedText[] {
  const onTop = scrollY > 0 ? [] : flowingRuns(innerHeight / 3).flatMap((run) => buriedAt('top', run));
  return [...onTop, ...buriedBeside('left'), ...buriedBeside('right')];
}

/** Text under a fixed bar at the start, the end or a side of the page, from where no scrolling brings it out. */
export const findBuriedText = async (): Promise<BuriedText[]> => [...buriedAtStart(), ...(await buriedAtEnd())];
