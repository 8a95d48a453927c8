import { allElements, nextFrame, screenArea } from './dom.ts';

/** A remainder this small is margin, and not worth a tile. */
const SLIVER = 8;

const rootScroller = (): Element => document.scrollingElement ?? document.documentElement;
const scrollRange = (element: Element): number => element.scrollHeight - element.clientHeight;

/** The document, or in an app shell the largest panel that scrolls in its place. */
export function mainScroller(): Element {
  const root = rootScroller();
  if (scrollRange(root) > root.clientHeight / 10) return root;
  // As drawn: a transform may shrink a box, and the screen shows only so much of a wide one.
  const area = (element: Element) => {
    const { width, height } = element.getBoundingClientRect();
    return Math.min(width, root.clientWidth) * Math.min(height, root.clientHeight);
  };
  const panels = allElements().filter(
    (element) =>
      scrollRange(element) > Math.max(1, scrollRange(root)) &&
      area(element) > (root.clientWidth * root.clientHeight) / 3 &&
      /auto|scroll/.test(getComputedStyle(element).overflowY),
  );
  return panels.sort((a, b) => area(b) - area(a))[0] ?? root;
}

export const pageEnd = (): number => scrollRange(mainScroller());

/** The height of a bar that stays at the top of the screen and covers what scrolls under it. */
export function pinnedHeight(): number {
  const { width, height } = screenArea();
  for (let element = document.elementFromPoint(width / 2, 2); element; element = element.parentElement) {
    const { bottom } = element.getBoundingClientRect();
    if (/fixed|sticky/.test(getComputedStyle(element).position) && bottom < height / 4) return Math.ceil(bottom);
  }
  return 0;
}

/** Intersection observers are told in a task of their own, which on a busy machine can come frames late. */
function observersTold(): Promise<void> {
  return new Promise((resolve) => {
    new IntersectionObserver((_, observer) => {
      observer.disconnect();
      resolve();
    }).observe(document.documentElement);
  });
}

/** Two frames: observers hear of a scroll after the first, and what they change is drawn in the second. */
export async function afterScroll(): Promise<void> {
  await Promise.all([nextFrame(), observersTold()]);
  await nextFrame();
}

/** On a phone, overflow makes the window larger than the screen. Only `scrollIntoView` moves the screen within it. */
export function panTo(top: number, left = 0): void {
  const marker = document.documentElement.appendChild(document.createElement('div'));
  marker.style.cssText = `all: initial; position: absolute; left: ${left}px; top: ${top}px; width: 1px; height: 1px`;
  marker.scrollIntoView({ block: 'start', inline: 'start', behavior: 'instant' });
  marker.remove();
}

/** Scrolls to `top`. `next` is where the following screenful starts, or null at the end of the page. */
export async function scrollPage(top: number): Promise<{ y: number; end: number; next: number | null }> {
  const scroller = mainScroller();
  const isRoot = scroller === rootScroller();
  scroller.scrollTo({ top, left: 0, behavior: 'instant' });
  const screenful = Math.round(isRoot ? screenArea().height : scroller.clientHeight);
  const isWidened = isRoot && innerHeight > screenful + 1;
  // The enlarged window may reach below the content.
  const height = () => (isWidened && scroller.scrollHeight <= innerHeight + 1 ? document.body : scroller).scrollHeight;
  if (isWidened) panTo(Math.max(0, Math.min(top, height() - screenful)));
  await afterScroll();
  const y = Math.round(isRoot ? screenArea().pageTop : scroller.scrollTop);
  const end = Math.max(0, height() - screenful);
  // Counting from `top` moves on even where scroll snapping pulls the page back.
  const next = Math.max(y, top) + screenful - (isRoot ? pinnedHeight() : 0);
  return { y, end, next: Math.max(y, top) >= end - SLIVER ? null : next };
}

/** Waits out smooth scrolling, and tells where it ended. */
export async function scrollEnded(limitMs: number): Promise<number> {
  const scroller = mainScroller();
  const deadline = performance.now() + limitMs;
  let top: number;
  do {
    top = scroller.scrollTop;
    await afterScroll();
    await nextFrame();
  } while (top !== scroller.scrollTop && performance.now() < deadline);
  return Math.round(scroller.scrollTop);
}
