// Which parts of the page can be seen, and by scrolling what.
import { areaOf, heightOf, intersection, type Rect, widthOf } from '../rect.ts';
import { boxOf, cached, documentIn, lineage, parentOf, styleOf } from './tree.ts';
import { isUnpainted } from './unpainted.ts';

export type Edge = 'open' | 'cuts' | 'scrolls';

/** A box that does not let its content out, on one axis or both. */
export interface Clip {
  element: Element;
  rect: Rect;
  x: Edge;
  y: Edge;
}

const FAR = 1e9;

const edgeOf = (overflow: string): Edge =>
  overflow === 'visible' ? 'open' : /auto|scroll/.test(overflow) ? 'scrolls' : 'cuts';

const holdsFixed = (style: CSSStyleDeclaration): boolean =>
  [style.transform, style.translate, style.scale, style.rotate, style.filter, style.backdropFilter].some(
    (value) => value !== 'none',
  ) || /paint|layout|strict|content/.test(style.contain);

/** The next box up that can clip or scroll this one. Positioned boxes pass their static ancestors by. */
const containerOf = cached((element: Element): Element | null => {
  const { position } = styleOf(element);
  if (position !== 'absolute' && position !== 'fixed') return parentOf(element);
  const contains = (up: Element) =>
    documentIn(up) !== null ||
    holdsFixed(styleOf(up)) ||
    (position === 'absolute' && styleOf(up).position !== 'static');
  return lineage(element).slice(1).find(contains) ?? null;
});

/** The root's overflow, and usually the body's, belongs to the window. */
function standsForWindow(element: Element): boolean {
  const { documentElement, body } = element.ownerDocument;
  return element === documentElement || (element === body && styleOf(documentElement).overflow === 'visible');
}

function ownClip(element: Element): Clip | null {
  if (documentIn(element)) return { element, rect: boxOf(element), x: 'scrolls', y: 'scrolls' };
  const style = styleOf(element);
  if (style.overflow === 'visible' || /^(inline|contents|table-row.*)$/.test(style.display)) return null;
  if (standsForWindow(element)) return null;
  const [x, y] = [edgeOf(style.overflowX), edgeOf(style.overflowY)];
  const box = boxOf(element);
  const border = (side: string) => Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
  const rect = {
    left: x === 'open' ? -FAR : box.left + border('left'),
    right: x === 'open' ? FAR : box.right - border('right'),
    top: y === 'open' ? -FAR : box.top + border('top'),
    bottom: y === 'open' ? FAR : box.bottom - border('bottom'),
  };
  return { element, rect, x, y };
}

/** What clips the element's content, innermost first. */
export const clipsOf: (element: Element) => Clip[] = cached((element) => {
  const [own, container] = [ownClip(element), containerOf(element)];
  const outer = container ? clipsOf(container) : [];
  return own ? [own, ...outer] : outer;
});

/** The bar, drawer or dialog that keeps the element in place while the page scrolls. */
export const pinOf: (element: Element) => Element | null = cached((element) => {
  const parent = parentOf(element);
  return /fixed|sticky/.test(styleOf(element).position) ? element : parent && pinOf(parent);
});

/** The part of `rect` that its boxes show as they are scrolled now. */
export const shownPart = (rect: Rect, element: Element): Rect =>
  clipsOf(element).reduce((part, clip) => intersection(part, clip.rect), rect);

/** The same for the element's own box, which its own overflow does not clip. */
export const shownBox = (element: Element): Rect =>
  clipsOf(element).reduce(
    (part, clip) => (clip.element === element ? part : intersection(part, clip.rect)),
    boxOf(element),
  );

/** The part of `rect` that some scrolling would show. */
export function reachablePart(rect: Rect, element: Element): Rect {
  let part = rect;
  const scrolled = { x: false, y: false };
  for (const { rect: edge, x, y } of clipsOf(element)) {
    if (widthOf(edge) < 2 || heightOf(edge) < 2) return { ...part, right: part.left };
    scrolled.x ||= x === 'scrolls';
    scrolled.y ||= y === 'scrolls';
    const [across, down] = [scrolled.x ? part : edge, scrolled.y ? part : edge];
    part = intersection(part, { left: across.left, right: across.right, top: down.top, bottom: down.bottom });
  }
  if (scrolled.x || scrolled.y) return part;
  const root = document.scrollingElement ?? document.documentElement;
  const pin = pinOf(element);
  if (pin && styleOf(pin).position === 'fixed' && !containerOf(pin))
    return intersection(part, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  const left = styleOf(root).direction === 'rtl' ? root.clientWidth - root.scrollWidth : 0;
  return intersection(part, { left: left - scrollX, top: -scrollY, right: left + root.scrollWidth, bottom: FAR });
}

/** The `clip` and `clip-path` values that leave nothing, as used for text meant for screen readers. */
const CLIPPED_AWAY = /^(rect\(([01]px,? ?){4}\)|inset\((.* )?(50|100)%.*|circle\(0(px|%).*|polygon\((0px 0px,? ?)+\))$/;

/** Not drawn at all, whatever its place. Opacity is left out, because scrolling may raise it. */
export const isConcealed: (element: Element) => boolean = cached((element) => {
  const style = styleOf(element);
  const parent = parentOf(element);
  if (CLIPPED_AWAY.test(style.clipPath) || (CLIPPED_AWAY.test(style.clip) && style.position !== 'static')) return true;
  if (documentIn(element) && style.visibility !== 'visible') return true;
  return parent !== null && isConcealed(parent);
});

export const opacityOf: (element: Element) => number = cached((element) => {
  const parent = parentOf(element);
  if (!parent) return isUnpainted() ? 1 : Number(styleOf(element).opacity);
  return Number(styleOf(element).opacity) * opacityOf(parent);
});

/** Drawn, and where a person can scroll to it. */
export const canBeSeen = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) &&
  !isConcealed(element) &&
  areaOf(reachablePart(boxOf(element), element)) > 4;

/** Rotated, skewed or mirrored, so that its bounding box says little about where it is. */
export const isTurned: (element: Element) => boolean = cached((element) => {
  const { transform, rotate } = styleOf(element);
  const { a, b, c, m13, m23 } = new DOMMatrix(transform);
  const parent = parentOf(element);
  const isOwn = a < 0 || [b, c, m13, m23].some((part) => Math.abs(part) > 0.005) || !/^(none|0deg)$/.test(rotate);
  return isOwn || (parent !== null && isTurned(parent));
});
