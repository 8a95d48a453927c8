import { areaOf, heightOf, intersection, moved, widthOf } from '../rect.ts';
import type { Box } from '../types.ts';
import { shownBox } from './clipping.ts';
import { screenArea } from './dom.ts';
import { mainScroller } from './scroll.ts';
import { elementAt, forget } from './tree.ts';

export type TileBox = Omit<Box, 'viewport'>;

/** For each place, its box on the tile that shows the most of it. `tops` are the tiles' scroll positions. */
export function locate(places: string[], tops: number[]): (TileBox | null)[] {
  const elements = places.map(elementAt).map((element) => (element?.matches('html, body') ? null : element));
  const best: (TileBox | null)[] = places.map(() => null);
  const scroller = mainScroller();
  const { width, height, scale } = screenArea();
  for (const [tile, top] of tops.entries()) {
    scroller.scrollTo({ top, left: 0, behavior: 'instant' });
    forget();
    // On a phone, the screen pans on where a widened window can scroll no further.
    const pan = top - scroller.scrollTop;
    for (const [index, element] of elements.entries()) {
      if (!element?.checkVisibility()) continue;
      const rect = intersection(moved(shownBox(element), 0, -pan), {
        left: 0,
        top: 0,
        right: width,
        bottom: height,
      });
      if (areaOf(rect) === 0) continue;
      const px = (value: number) => Math.round(value * scale);
      const box = { tile, x: px(rect.left), y: px(rect.top), width: px(widthOf(rect)), height: px(heightOf(rect)) };
      if (box.height > (best[index]?.height ?? -1) + 1) best[index] = box;
    }
  }
  return best;
}
