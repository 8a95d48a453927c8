import { areaOf, heightOf, intersection, type Rect, widthOf } from '../rect.ts';
import { bringIntoView, pinnedOver } from './camera.ts';
import { type Clip, canBeSeen, clipsOf, isTurned, opacityOf, pinOf, reachablePart } from './clipping.ts';
import { layoutWidth } from './layout.ts';
import { isRestless } from './motion.ts';
import { parseColor } from './paint.ts';
import { fadesOut, isDisplayType, isIcon, isStrip, transitions } from './purpose.ts';
import { excerpt, findRuns, inkOf, isPictorial, linesOf, type Run } from './runs.ts';
import { cutByShape } from './shapes.ts';
import { boxOf, cached, closest, kindOf, lineage, placeOf, styleOf } from './tree.ts';

export interface ClippedText {
  place: string;
  kind: string;
  text: string;
  /** The box that cuts it, or null for the edge of the page. */
  box: string | null;
  axis: 'width' | 'height' | 'shape';
  hiddenPx: number;
  /** Display type, which often runs off an edge by design. */
  isDisplay: boolean;
}

interface Cut {
  run: Run;
  box: Element | null;
  axis: 'width' | 'height';
  hiddenPx: number;
}

const READ_MORE = /\b(read|show|see|view) (more|all|full)\b|\b(continue|keep) reading\b/i;
const MAX_KINDS = 20;

const endsInEllipsis = (element: Element, axis: Cut['axis']): boolean =>
  (axis === 'width' && styleOf(element).textOverflow !== 'clip') || styleOf(element).webkitLineClamp !== 'none';

/** A control nearby opens the box, or leads to the rest of its text. */
const isExpandable = cached((box: Element): boolean => {
  const near = [box.previousElementSibling, box.nextElementSibling, ...box.children];
  const opens = (control: Element | null) =>
    control?.matches('[aria-expanded=false]') ||
    control?.querySelector(':scope > [aria-expanded=false]') ||
    (control?.matches('button, label') && /\b(more|expand|all|full)\b/i.test(control.textContent)) ||
    (control?.matches('a, [role=button]') && READ_MORE.test(control.textContent));
  const root = box.getRootNode() as ParentNode;
  const owner = box.id ? root.querySelector(`[aria-controls="${CSS.escape(box.id)}"]:not([role=tab])`) : null;
  // A panel that is open already will show no more.
  if ((owner ?? box.previousElementSibling)?.ariaExpanded === 'true') return false;
  return near.some(opens) || transitions(box, /height/) || owner !== null;
});

/** Slides, tickers and hover panels: content that is moved into its box when its turn comes. */
function slidesWithin(element: Element, box: Element | null): boolean {
  const chain = lineage(element);
  const path = box ? chain.slice(0, chain.indexOf(box)) : chain;
  const isShifted = (each: Element) => {
    const { e, f } = new DOMMatrix(styleOf(each).transform);
    return e !== 0 || f !== 0 || styleOf(each).translate !== 'none';
  };
  const isTrack = (each: Element) =>
    each.children.length > 1 &&
    // A script that drags the track sets its transform, and needs no transition.
    (transitions(each, /transform|translate|left|margin/) || styleOf(each).transform !== 'none') &&
    each.scrollWidth > (box?.clientWidth ?? layoutWidth()) * 1.3;
  const hasPages =
    box !== null &&
    box.scrollWidth > box.clientWidth * 1.3 &&
    (styleOf(box).scrollSnapType !== 'none' ||
      !!box.parentElement?.querySelector('button[aria-label*=next i], button[class*=next i]'));
  return (
    hasPages ||
    [...path, ...(box ? lineage(box).slice(0, 2) : [])].some(isStrip) ||
    path.some((each) => isTrack(each) || (isShifted(each) && transitions(each, /transform|translate|all/)))
  );
}

/** A fixed panel that stays put, unlike a sheet that slides in or a whole page that a script scrolls. */
function isStuck(pin: Element | null): boolean {
  if (!pin || styleOf(pin).position !== 'fixed' || pin.scrollHeight > innerHeight * 2) return false;
  return !isExpandable(pin) && !transitions(pin, /top|bottom|inset|all/) && styleOf(pin).willChange === 'auto';
}

/** The sides of the page cut text too: nothing scrolls to the left, nor to the right when the page forbids it. */
function pageEdge(element: Element): Pick<Clip, 'rect' | 'x' | 'y'> {
  const isLocked = [document.documentElement, document.body].some((each) =>
    /hidden|clip/.test(styleOf(each).overflowX),
  );
  const everything = { left: -1e9, right: 1e9, top: -1e9, bottom: 1e9 };
  const pin = pinOf(element);
  const { left, right, top, bottom } = reachablePart(everything, pin ?? document.documentElement);
  const rect = { ...everything, left, right: isLocked ? Math.min(right, innerWidth) : right };
  // Scrolling does not move a fixed panel, so the top and bottom of the screen cut it as well.
  return isStuck(pin) ? { rect: { ...rect, top, bottom }, x: 'cuts', y: 'cuts' } : { rect, x: 'cuts', y: 'open' };
}

function lossAt(run: Run, edge: Rect, axis: Cut['axis']): { hiddenPx: number; isPartial: boolean } {
  const size = axis === 'width' ? widthOf : heightOf;
  const ink = inkOf(run);
  const lost = ink.map((line) => size(line) - size(intersection(line, edge)));
  const tolerance = (line: Rect) => (axis === 'width' ? run.fontSize * 0.5 : heightOf(line) * 0.3);
  const isCut = ink.some((line, index) => (lost[index] ?? 0) > tolerance(line));
  const beyond = ink.map((line) =>
    axis === 'width'
      ? Math.max(line.right - edge.right, edge.left - line.left)
      : Math.max(line.bottom - edge.bottom, edge.top - line.top),
  );
  return {
    hiddenPx: isCut ? Math.round(Math.max(...beyond)) : 0,
    isPartial: ink.some((line) => areaOf(intersection(line, edge)) > run.fontSize),
  };
}

/** Text that is wholly outside its box was put there on purpose, unless the box simply ran out of room for it. */
function ranOutOfRoom(run: Run, box: Element | null, axis: Cut['axis']): boolean {
  if (!box || box.clientHeight < run.fontSize * 2.5 || box.clientWidth < 40) return false;
  if (axis === 'width') return closest(run.element, 'td, th') !== undefined;
  const chain = lineage(run.element);
  const isInFlow = (each: Element) =>
    /static|relative/.test(styleOf(each).position) && styleOf(each).transform === 'none';
  const path = chain.slice(0, chain.indexOf(box));
  // Panels as tall as their box take turns in it.
  const isPanel = path.some((each) => Math.abs(heightOf(boxOf(each)) - box.clientHeight) < 2);
  return path.every(isInFlow) && !isPanel && (linesOf(run)[0]?.top ?? 0) > boxOf(box).top;
}

/** Unlike a field's value, the label of an input that is a button cannot be scrolled. */
function cutOfLabel(run: Run): Cut | null {
  const { element: box, fontSize } = run;
  if (!box.matches('[type=submit], [type=button], [type=reset]') || endsInEllipsis(box, 'width')) return null;
  const { paddingRight, textIndent, color } = styleOf(box);
  const hiddenPx = Math.round(box.scrollWidth - box.clientWidth - Number.parseFloat(paddingRight));
  const isReplacedByPicture = textIndent !== '0px' || parseColor(color)[3] === 0;
  return hiddenPx > fontSize / 2 && !isReplacedByPicture && canBeSeen(box)
    ? { run, box, axis: 'width', hiddenPx }
    : null;
}

function cutOf(run: Run): Cut | null {
  if (!run.node) return cutOfLabel(run);
  const scrolls = { width: false, height: false };
  for (const { element: box, rect, x, y } of [...clipsOf(run.element), { element: null, ...pageEdge(run.element) }]) {
    if (widthOf(rect) < 4 || heightOf(rect) < 4) return null;
    for (const [axis, edge] of [
      ['width', x],
      ['height', y],
    ] as const) {
      scrolls[axis] ||= edge === 'scrolls';
      const sticksOut = (line: Rect) =>
        axis === 'width'
          ? line.left < rect.left || line.right > rect.right
          : line.top < rect.top || line.bottom > rect.bottom;
      if (edge !== 'cuts' || scrolls[axis] || !linesOf(run).some(sticksOut)) continue;
      const { hiddenPx, isPartial } = lossAt(run, rect, axis);
      if (hiddenPx <= 0) continue;
      const isMeant =
        (box && (endsInEllipsis(box, axis) || fadesOut(box) || isExpandable(box))) || slidesWithin(run.element, box);
      return !isMeant && (isPartial || ranOutOfRoom(run, box, axis)) ? { run, box, axis, hiddenPx } : null;
    }
  }
  return null;
}

const isRead = (run: Run): boolean =>
  !isPictorial(run.element) && !isIcon(run) && !isTurned(run.element) && !isRestless(run.element);

/** The first cut in each box, by the kind of box. */
export function cutsByKind(): Map<string, Map<Element, Cut>> {
  const byKind = new Map<string, Map<Element, Cut>>();
  for (const run of findRuns()) {
    const cut = cutOf(run);
    if (!cut || !isRead(run)) continue;
    const owner = cut.box ?? run.element;
    const cuts = byKind.get(kindOf(owner)) ?? new Map();
    if (!cuts.has(owner)) byKind.set(kindOf(owner), cuts.set(owner, cut));
  }
  return byKind;
}

/** Text that a box or the edge of the page cuts off, with no way to read the rest. */
export async function findClippedText(): Promise<ClippedText[]> {
  const found: ClippedText[] = [];
  for (const [kind, cuts] of [...cutsByKind()].slice(0, MAX_KINDS)) {
    // A reveal may hide or shift text until it is scrolled to, so it is judged where a reader meets it.
    const confirmed: [Element, Cut][] = [];
    for (const [index, [owner, { run }]] of [...cuts].slice(0, 30).entries()) {
      if (index < 3) await bringIntoView(run.element, () => boxOf(owner), 'middle');
      else if (confirmed.length === 0) break;
      const cut = cutOf(run);
      const { left, right, top, bottom } = boxOf(owner);
      const isBehindDialog = index < 3 && pinnedOver(owner, (left + right) / 2, (top + bottom) / 2);
      if (cut && opacityOf(run.element) > 0.1 && !isBehindDialog) confirmed.push([owner, cut]);
    }
    for (const [owner, { run, box, axis, hiddenPx }] of confirmed) {
      const isDisplay = isDisplayType(run);
      found.push({
        place: placeOf(owner),
        kind,
        text: excerpt(run.text),
        box: box && placeOf(box),
        axis,
        hiddenPx,
        isDisplay,
      });
    }
  }
  return [...found, ...(await cutByShape(isRead))];
}
