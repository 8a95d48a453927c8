// Bringing any part of the page before the camera, as a person would: only by scrolling what scrolls.
import { areaOf, centerOf, encloses, grown, heightOf, intersection, type Rect, widthOf } from '../rect.ts';
import { clipsOf, opacityOf, pinOf, shownBox, shownPart } from './clipping.ts';
import { screenArea, sleep } from './dom.ts';
import { freeze } from './motion.ts';
import { hasTimerWithin, quiet } from './quiet.ts';
import { removeCoats } from './repaint.ts';
import { afterScroll, mainScroller, panTo, pinnedHeight, scrollPage } from './scroll.ts';
import { boxOf, documentIn, elementAt, forget, holds, topmostAt } from './tree.ts';
import { resumePainting } from './unpainted.ts';

const FADE_MS = 1_500;
const REVEAL_MS = 600;

/** Where each inner scroller stood before it was moved. */
const home = new Map<Element, ScrollToOptions>();

/** While a menu or dialog is open: where the window stood, and whether anything may scroll. */
let held: { top: number; isStill: boolean } | null = null;

export function holdCamera(how: 'still' | 'here' | null): void {
  held = how && { top: scrollY, isStill: how === 'still' };
}

/** Where the window stands when what is pinned to it is judged. */
export const pinnedTop = (): number => held?.top ?? 0;

export function screenRect(): Rect {
  const { offsetLeft: left, offsetTop: top, width, height } = screenArea();
  return { left, top, right: left + width, bottom: top + height };
}

/** `area` in whole pixels, and the same as a screenshot's clip. */
export function clipFor(area: Rect | null) {
  const screen = screenRect();
  const part = area && areaOf(intersection(area, screen)) > 0 ? intersection(area, screen) : screen;
  const [left, top] = [Math.floor(part.left), Math.floor(part.top)];
  const rect = {
    left,
    top,
    right: Math.max(left + 1, Math.floor(part.right)),
    bottom: Math.max(top + 1, Math.floor(part.bottom)),
  };
  const { pageLeft, pageTop } = screenArea();
  const [x, y] = [left - screen.left + pageLeft, top - screen.top + pageTop];
  return { rect, clip: { x, y, width: widthOf(rect), height: heightOf(rect), scale: 1 } };
}

/** `'top'` leaves room for what follows, so that one picture serves more. */
export type Framing = 'top' | 'middle';

function shift(target: Rect, frame: Rect, framing: Framing): ScrollToOptions {
  const isAcross = target.left >= frame.left && target.right <= frame.right;
  const spare = Math.max(0, heightOf(frame) - heightOf(target));
  const gap = framing === 'middle' ? spare / 2 : Math.min(spare / 2, pinnedHeight() + 40);
  return { left: isAcross ? 0 : target.left - frame.left - 8, top: target.top - frame.top - gap, behavior: 'instant' };
}

/** Scrolls whatever holds `measure()`, a part of the element, until that is on screen. */
export function scrollToPart(element: Element, measure: () => Rect, framing: Framing): void {
  forget();
  if (held && (held.isStill || isInTheClear(element, measure()))) return;
  for (const { element: box, x, y } of clipsOf(element)) {
    const scroller = documentIn(box)?.scrollingElement ?? box;
    if ((x !== 'scrolls' && y !== 'scrolls') || (box === element && boxOf(box) === measure())) continue;
    if (!home.has(scroller)) home.set(scroller, { left: scroller.scrollLeft, top: scroller.scrollTop });
    const { left, top } = shift(measure(), boxOf(box), framing);
    scroller.scrollBy({ left: x === 'scrolls' ? left : 0, top: y === 'scrolls' ? top : 0, behavior: 'instant' });
    forget();
  }
  // A bar is judged against the top of the page, where it starts, and a menu where it was opened.
  if (pinOf(element)) scrollTo({ top: pinnedTop(), left: 0, behavior: 'instant' });
  forget();
  if (pinOf(element) && encloses(screenRect(), measure())) return;
  const { left = 0, top = 0 } = shift(measure(), screenRect(), framing);
  const { pageLeft, pageTop, width } = screenArea();
  if (innerWidth > width + 1) panTo(Math.max(0, pageTop + top), Math.max(0, pageLeft + left));
  else scrollBy({ left, top, behavior: 'instant' });
  forget();
}

/** The same, and then waits for whatever the scrolling revealed. */
export async function bringIntoView(element: Element, measure: () => Rect, framing: Framing): Promise<void> {
  scrollToPart(element, measure, framing);
  await afterScroll();
  await freeze();
  forget();
  // A reveal may start on a timer.
  if (opacityOf(element) === 0 && hasTimerWithin(REVEAL_MS)) await quiet(0, FADE_MS, REVEAL_MS, false).then(freeze);
  // A script's fade is no animation that could be sent to its end.
  const deadline = performance.now() + FADE_MS;
  for (let last = 1; performance.now() < deadline; await sleep(60)) {
    forget();
    if (opacityOf(element) === last) break;
    last = opacityOf(element);
  }
}

export function restoreScrollers(): void {
  for (const [scroller, position] of home) scroller.scrollTo({ ...position, behavior: 'instant' });
  home.clear();
}

/** Undoes what a check did to the page, also one that failed halfway. */
export async function rewind(): Promise<void> {
  removeCoats();
  resumePainting();
  const hasMoved =
    home.size > 0 || mainScroller().scrollTop > 0 || screenArea().pageTop > 0 || screenArea().pageLeft !== 0;
  restoreScrollers();
  if (hasMoved) await scrollPage(0);
  const hasChanged = await freeze();
  // Measurements of a page that has stood still serve the next check too.
  if (hasMoved || hasChanged) forget();
}

/** The bar or dialog that is over this point of the element just now. */
export function pinnedOver(element: Element, x: number, y: number): Element | null {
  const hit = topmostAt(x, y);
  const pin = hit && (pinOf(hit) ?? hit.closest(':modal'));
  return pin && !holds(pin, element) ? pin : null;
}

/** True while a dialog's backdrop, or anything else that is pinned, fills the screen. */
export function isScreenCovered(): boolean {
  forget();
  const { left, top, right, bottom } = grown(screenRect(), -4);
  const corners = [topmostAt(left, top), topmostAt(right, bottom), topmostAt((left + right) / 2, (top + bottom) / 2)];
  return corners.every((hit) => hit && pinOf(hit));
}

/** On screen, and clear of bars, dialogs and their shadows. */
export function isInTheClear(element: Element, rect: Rect): boolean {
  const screen = screenRect();
  const shown = intersection(shownPart(rect, element), screen);
  const isWide = widthOf(shown) > Math.min(widthOf(rect) - 2, 150);
  if (!isWide || heightOf(shown) < Math.min(heightOf(rect) - 2, heightOf(screen) / 2)) return false;
  const { left, right, top, bottom } = intersection(grown(shown, -1, pinOf(element) ? -1 : 6), grown(screen, -1));
  const across = [left, centerOf(shown).x, right];
  return !across.some((x) => pinnedOver(element, x, top) || pinnedOver(element, x, bottom));
}

/** Shows a finding's place for its crop, and tells where it is then. */
export async function showPlace(place: string): Promise<Rect | null> {
  const element = elementAt(place);
  if (!element?.checkVisibility() || element.matches('html, body')) return null;
  forget();
  if (!isInTheClear(element, boxOf(element))) await bringIntoView(element, () => boxOf(element), 'middle');
  const shown = intersection(grown(shownBox(element), 1), screenRect());
  return areaOf(shown) > 0 ? shown : null;
}

/** The whole width of the screen beside a place, so that the screen's edge is seen to cut it. */
export async function showRow(place: string): Promise<Rect | null> {
  const element = elementAt(place);
  if (!element) return null;
  const row = () => ({ ...boxOf(element), left: screenRect().left, right: screenRect().right });
  await bringIntoView(element, row, 'middle');
  return row();
}
