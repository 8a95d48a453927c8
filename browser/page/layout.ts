import { selectorOf } from './dom.ts';
import { elementsInScope } from './scope.ts';
import { holds } from './tree.ts';

export interface Overflow {
  pageWidth: number;
  layoutWidth: number;
  /** `isContent`: the box fits, and its text or a pseudo-element sticks out. */
  culprits: { selector: string; right: number; isContent: boolean }[];
}

type Culprit = { element: Element; right: number; isContent: boolean };

const MAX_CULPRITS = 3;

/** In quirks mode the body stands for the viewport. */
const viewportElement = (): Element => document.scrollingElement ?? document.documentElement;

export const layoutWidth = (): number => viewportElement().clientWidth;

/** How far a box reaches from the edge where lines start, which is the only way that a page can scroll. */
function reach(box: DOMRect, width = box.width): number {
  const isRtl = getComputedStyle(document.body).direction === 'rtl';
  return Math.round((isRtl ? layoutWidth() - box.right - scrollX : box.left + scrollX) + width);
}

/** The outermost boxes under `parent` that stick out, skipping whatever an ancestor clips or scrolls. */
function culpritsIn(parent: Element, limit: number): Culprit[] {
  return [...(parent.shadowRoot?.children ?? []), ...parent.children].flatMap((element): Culprit[] => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.position === 'fixed') return [];
    const box = element.getBoundingClientRect();
    if (box.width > 0 && reach(box) > limit) return [{ element, right: reach(box), isContent: false }];
    if (style.overflowX !== 'visible') return [];
    const inner = culpritsIn(element, limit);
    const right = reach(box, element.scrollWidth);
    return inner.length === 0 && element.scrollWidth > 0 && right > limit
      ? [{ element, right, isContent: true }]
      : inner;
  });
}

export function overflowingBoxes(): { pageWidth: number; layoutWidth: number; culprits: Culprit[] } | null {
  const { scrollWidth: pageWidth, clientWidth: width } = viewportElement();
  if (pageWidth <= width + 1) return null;
  const [root, body] = [document.documentElement, document.body].map((element) => getComputedStyle(element).overflowX);
  const isClipped = /hidden|clip/.test((root === 'visible' ? body : root) ?? '');
  // A phone widens its window to fit the content even when the page hides the overflow.
  if (isClipped && innerWidth <= width + 1) return null;

  const bodyReach = reach(document.body.getBoundingClientRect());
  const found = bodyReach > width + 1 ? [] : culpritsIn(document.body, width + 1).sort((a, b) => b.right - a.right);
  if (found.length === 0) found.push({ element: document.body, right: pageWidth, isContent: bodyReach <= width + 1 });
  return { pageWidth, layoutWidth: width, culprits: found.slice(0, MAX_CULPRITS) };
}

export const widestBox = (pageWidth: number): Element | undefined =>
  culpritsIn(document.body, pageWidth - 2)[0]?.element;

/** The boxes that stick out and hold what is in scope. A drawer that pushes the page aside is not among them. */
export function overflowsInScope(): string[] {
  const isOwn = (box: Element) => elementsInScope().some((each) => holds(box, each));
  const culprits = overflowingBoxes()?.culprits.map(({ element }) => element) ?? [];
  return culprits.filter((box) => box !== document.body && isOwn(box)).map(selectorOf);
}

export function findOverflow(): Overflow | null {
  const found = overflowingBoxes();
  const named = ({ element, ...rest }: Culprit) => ({ selector: selectorOf(element), ...rest });
  return found && { ...found, culprits: found.culprits.map(named) };
}
