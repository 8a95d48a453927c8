import { restoreScrollers, scrollToPart } from './camera.ts';
import { canBeSeen } from './clipping.ts';
import { afterScroll, mainScroller } from './scroll.ts';
import { boxOf, documentIn, everyElement, forget, styleOf } from './tree.ts';

const MAX_SCROLLERS = 10;
const MAX_STEPS = 12;
const STRIDE = 0.7;

/** Listings and plain tables have nothing that loads late. */
const isInert = (element: Element): boolean =>
  element.matches('pre, code, textarea, select') ||
  (element.querySelector(':scope > :is(pre, table):only-child') !== null && !element.querySelector('img'));

function scrollerOf(element: Element): Element | null {
  const framed = documentIn(element)?.scrollingElement;
  if (!framed && (element.matches('html, body') || !/auto|scroll/.test(styleOf(element).overflow))) return null;
  const scroller = framed ?? element;
  const hasMore =
    scroller.scrollHeight > scroller.clientHeight + 40 || scroller.scrollWidth > scroller.clientWidth + 40;
  return hasMore && !isInert(element) && canBeSeen(element) ? scroller : null;
}

/** Scrolls through panels, strips and frames, so that what they load or reveal late is there, and puts them back. */
export async function sweepScrollers(): Promise<void> {
  forget();
  const main = mainScroller();
  for (const element of everyElement()
    .filter((each) => each !== main && scrollerOf(each))
    .slice(0, MAX_SCROLLERS)) {
    const scroller = documentIn(element)?.scrollingElement ?? element;
    const home = { left: scroller.scrollLeft, top: scroller.scrollTop };
    const sideways = styleOf(element).direction === 'rtl' ? -1 : 1;
    scrollToPart(element, () => boxOf(element), 'middle');
    for (let step = 1; step <= MAX_STEPS; step++) {
      const [left, top] = [scroller.clientWidth * STRIDE * step, scroller.clientHeight * STRIDE * step];
      scroller.scrollTo({ left: left * sideways, top, behavior: 'instant' });
      await afterScroll();
      if (left + scroller.clientWidth >= scroller.scrollWidth && top + scroller.clientHeight >= scroller.scrollHeight)
        break;
    }
    scroller.scrollTo({ ...home, behavior: 'instant' });
  }
  restoreScrollers();
}
