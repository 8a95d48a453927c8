// Where the page shows something only while it is scrolled there.
import { areaOf, centerOf } from '../../rect.ts';
import { canBeSeen, pinOf } from '../clipping.ts';
import { mainScroller } from '../scroll.ts';
import { boxOf, lineage, styleOf } from '../tree.ts';
import { hiddenContent } from './hidden.ts';

/** Each element that changed while the page was scrolled through, and how far down the page was at first. */
const changed = new Map<Node, number>();
/** Those that lost children. */
const emptied = new Set<Node>();
let observer: MutationObserver | undefined;

export function watchScrolling(): void {
  const scroller = mainScroller();
  observer = new MutationObserver((records) => {
    for (const { target, removedNodes } of records) {
      if (!changed.has(target) && scroller.scrollTop > 0) changed.set(target, scroller.scrollTop);
      if (removedNodes.length > 0 && !target.textContent?.trim()) emptied.add(target);
    }
  });
  observer.observe(document.body ?? document, { subtree: true, childList: true, attributes: true });
}

export const endWatchingScrolling = (): void => observer?.disconnect();

/** Scroll positions, half a screen apart or more. Text that only fades is judged by the checks themselves. */
export function scrollStops(): number[] {
  if (changed.size === 0) return [];
  const waiting = hiddenContent().filter((each) => pinOf(each) || !canBeSeen(each));
  const stops = new Map<number, number>();
  for (const element of [...waiting, ...(emptied as Set<Element>)]) {
    const cause = lineage(element).find((each) => changed.has(each));
    const boxed = lineage(element).find((each) => areaOf(boxOf(each)) > 0);
    if (!cause || !boxed || areaOf(boxOf(boxed)) <= 4) continue;
    const isFixed = lineage(element).some((each) => styleOf(each).position === 'fixed');
    const top = isFixed ? (changed.get(cause) ?? 0) : centerOf(boxOf(boxed)).y - innerHeight / 2;
    const slot = Math.round(top / (innerHeight / 2));
    if (top > 0 && !stops.has(slot)) stops.set(slot, Math.round(top));
  }
  return [...stops.values()];
}
