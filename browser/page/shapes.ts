// Text that a clip-path cuts. Hit testing follows the shape, so no shape needs parsing.
import { centerOf, encloses, type Rect, widthOf } from '../rect.ts';
import { bringIntoView, screenRect, scrollToPart } from './camera.ts';
import type { ClippedText } from './clipped.ts';
import { opacityOf, shownPart } from './clipping.ts';
import { isDisplayType, transitions } from './purpose.ts';
import { excerpt, findRuns, inkOf, type Run } from './runs.ts';
import { boxOf, cached, kindOf, parentOf, placeOf, styleOf } from './tree.ts';

const MAX_RUNS = 60;

/** A layer over another, or a shape that moves, is an effect. */
const shapeOver: (element: Element) => Element | null = cached((element) => {
  const { clipPath, position } = styleOf(element);
  const parent = parentOf(element);
  if (clipPath === 'none') return parent && shapeOver(parent);
  const isEffect = /absolute|fixed/.test(position) || transitions(element, /clip-path|all/);
  return isEffect || element.ownerDocument !== document ? null : element;
});

/** The most that any line loses, when some of the text is still there. */
function lostWidth(run: Run, shape: Element): number {
  const root = shape.getRootNode() as Document;
  const step = run.fontSize;
  const isOutside = (x: number, y: number) => !root.elementsFromPoint(x, y).includes(shape);
  const lostOf = (line: Rect) => {
    const { y } = centerOf(line);
    if (!isOutside(line.left + step / 2, y) && !isOutside(line.right - step / 2, y)) return 0;
    let lost = 0;
    for (let x = line.left + step / 2; x < line.right; x += step) lost += isOutside(x, y) ? step : 0;
    return lost;
  };
  const lines = inkOf(run).filter(
    (line) => encloses(screenRect(), line) && encloses(shownPart(line, run.element), line),
  );
  const losses = lines.map(lostOf);
  return lines.some((line, index) => (losses[index] ?? 0) < widthOf(line) - step) ? Math.max(...losses) : 0;
}

export async function cutByShape(isRead: (run: Run) => boolean): Promise<ClippedText[]> {
  const found = new Map<Element, ClippedText>();
  const runs = findRuns().filter((run) => run.node && shapeOver(run.element) && isRead(run));
  for (const run of runs.slice(0, MAX_RUNS)) {
    const { element } = run;
    const shape = shapeOver(element);
    if (!shape || found.has(shape)) continue;
    if (!encloses(screenRect(), boxOf(element))) scrollToPart(element, () => boxOf(element), 'middle');
    if (lostWidth(run, shape) === 0) continue;
    // A reveal may open the shape once it is scrolled to.
    await bringIntoView(element, () => boxOf(element), 'middle');
    const hiddenPx = Math.round(lostWidth(run, shape));
    if (hiddenPx === 0 || opacityOf(element) < 0.1) continue;
    const [place, kind, text] = [placeOf(shape), kindOf(shape), excerpt(run.text)];
    found.set(shape, { place, kind, text, box: place, axis: 'shape', hiddenPx, isDisplay: isDisplayType(run) });
  }
  return [...found.values()];
}
