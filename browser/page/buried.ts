import { centerOf, heightOf, widthOf } from '../rect.ts';
import { pinnedOver } from './camera.ts';
import { opacityOf, pinOf } from './clipping.ts';
import { parseColor } from './paint.ts';
import { OVERLAYS } from './purpose.ts';
import { excerpt, findRuns, isOrnament, reachableLines } from './runs.ts';
import { dismisses } from './tabbing.ts';
import { boxOf, closest, lineage, placeOf, styleOf, topmostAt } from './tree.ts';

const OPAQUE = 0.85;

function isPermanentTopBar(bar: Element): boolean {
  const box = boxOf(bar);
  const isAtTop = styleOf(bar).position === 'fixed' && box.top <= 1 && heightOf(box) < innerHeight / 3;
  const canClose = closest(bar, OVERLAYS) !== undefined || [...bar.querySelectorAll('button')].some(dismisses);
  return isAtTop && widthOf(box) > innerWidth * 0.8 && !canClose;
}

/** Text that starts under a fixed bar at the top of the page, from where no scrolling brings it out. */
export function findBuriedText(): { place: string; bar: string; text: string }[] {
  if (scrollY > 0) return [];
  return findRuns().flatMap((run) => {
    const [line] = reachableLines(run);
    const { element } = run;
    if (!line || line.top < 0 || line.top > innerHeight / 3 || pinOf(element) || opacityOf(element) < 0.1) return [];
    const { x, y } = centerOf(line);
    const bar = pinnedOver(element, x, y);
    if (!bar || isOrnament(element) || !isPermanentTopBar(bar)) return [];
    const layers = lineage(topmostAt(x, y) ?? bar).filter((each) => bar.contains(each));
    const isOpaque = layers.some((each) => parseColor(styleOf(each).backgroundColor)[3] * opacityOf(each) > OPAQUE);
    // A skip link may wait there until it has focus.
    const isParked = styleOf(element).position === 'absolute' && element.matches('a[href^="#"]');
    return isOpaque && !isParked ? { place: placeOf(element), bar: placeOf(bar), text: excerpt(run.text) } : [];
  });
}
