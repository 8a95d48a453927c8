// The page's text, as the browser lays it out.
import { areaOf, heightOf, type Rect, widthOf } from '../rect.ts';
import { isConcealed, reachablePart } from './clipping.ts';
import { squash } from './dom.ts';
import { scratchCanvas } from './paint.ts';
import { elementsInScope } from './scope.ts';
import { boxOf, cached, closest, inTopWindow, isInDrawing, lineage, parentOf, styleOf } from './tree.ts';

/** A text node, or the text that a form field or a pseudo-element draws itself. */
export interface Run {
  element: Element;
  node: Text | null;
  text: string;
  fontSize: number;
  pseudo?: '::before' | '::after';
}

const NOT_DRAWN_AS_TEXT = /^(script|style|noscript|template|title|desc|textarea|option|optgroup|select|canvas|iframe)$/;
const NO_TEXT_INPUT = /^(hidden|checkbox|radio|range|color|image|file|password)$/;
const PICTURE_ROLES = '[aria-hidden=true], [role=img]';
/** Lettering in these is a logo or an icon. In other drawings it labels a chart or a diagram. */
const EMBLEMS = ':is(a, button, header, [class*=logo i], [class*=brand i]) svg, svg[class*=logo i]';

export const styleOfRun = ({ element, pseudo }: Run): CSSStyleDeclaration =>
  pseudo ? getComputedStyle(element, pseudo) : styleOf(element);

/** Letters or digits. Symbols, emoji and icon fonts' private characters are not read as text. */
export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Text that is part of a picture, or that the author has marked as ornament. */
export const isOrnament = (element: Element): boolean => closest(element, `${PICTURE_ROLES}, ${EMBLEMS}`) !== undefined;

/** Ornament, or any part of a drawing, which has its own colours and may be cropped. */
export const isPictorial = (element: Element): boolean => closest(element, `svg, ${PICTURE_ROLES}`) !== undefined;

/** As drawn: a `viewBox` scales the type in it. */
function fontSizeOf(element: Element): number {
  const scale = isInDrawing(element) ? (element as SVGGraphicsElement).getScreenCTM?.() : null;
  return Number.parseFloat(styleOf(element).fontSize) * (scale ? Math.hypot(scale.a, scale.b) : 1);
}

function fieldText(element: Element): string {
  if (element.localName === 'select') return (element as HTMLSelectElement).selectedOptions[0]?.label ?? '';
  const field = element as HTMLInputElement;
  const isField =
    element.localName === 'textarea' || (element.localName === 'input' && !NO_TEXT_INPUT.test(field.type));
  return isField ? field.value || field.placeholder : '';
}

export function isDrawn(element: Element): boolean {
  const boxed = lineage(element).find((each) => styleOf(each).display !== 'contents');
  const isFolded = element.matches('details:not([open])');
  return !isFolded && styleOf(element).visibility === 'visible' && !!boxed?.checkVisibility() && !isConcealed(element);
}

/** Within the padding, which is where a field makes room for its icons and its floating label. */
function fieldLine(field: Element, fontSize: number): Rect {
  const box = boxOf(field);
  const padding = (side: string) => Number.parseFloat(styleOf(field).getPropertyValue(`padding-${side}`)) || 0;
  const inset = Math.max(3, field.localName === 'textarea' ? 0 : (heightOf(box) - fontSize * 1.2) / 2);
  const drop = field.localName === 'textarea' ? 0 : (padding('top') - padding('bottom')) / 2;
  const [left, right] = [box.left + Math.max(4, padding('left')), box.right - Math.max(4, padding('right'))];
  return { left, right, top: box.top + inset + drop, bottom: box.bottom - inset + drop };
}

/** One rectangle per line, as tall as the font. */
export const linesOf = cached(({ node, element, fontSize, pseudo }: Run): Rect[] => {
  // Nothing tells where a pseudo-element's letters are. Pictures of its host do.
  if (pseudo) return [boxOf(element)];
  if (!node) return [fieldLine(element, fontSize)];
  const range = rangeOf(node);
  return [...range.getClientRects()].filter((rect) => rect.width > 1).map((rect) => inTopWindow(rect, node));
});

/** Without the spaces at either end. */
export function rangeOf(node: Text): Range {
  const range = node.ownerDocument.createRange();
  range.setStart(node, Math.min(node.length, node.length - node.data.trimStart().length));
  range.setEnd(node, Math.max(range.startOffset, node.data.trimEnd().length));
  return range;
}

/** The lines, cut down to what scrolling can show. */
export const reachableLines = cached((run: Run): Rect[] =>
  linesOf(run)
    .map((line) => reachablePart(line, run.element))
    .filter((line) => widthOf(line) > 2 && heightOf(line) > run.fontSize / 3),
);

/** The lines, cut down to the height of the letters themselves. */
export const inkOf = cached((run: Run): Rect[] => {
  const { fontStyle, fontWeight, fontSize, fontFamily, textTransform, writingMode } = styleOf(run.element);
  if (writingMode !== 'horizontal-tb') return linesOf(run);
  const context = scratchCanvas();
  context.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const sample = run.text.slice(0, 60);
  const metrics = context.measureText(textTransform === 'uppercase' ? sample.toUpperCase() : sample);
  const full = metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent;
  const above = (metrics.fontBoundingBoxAscent - metrics.actualBoundingBoxAscent) / full;
  const below = (metrics.fontBoundingBoxDescent - metrics.actualBoundingBoxDescent) / full;
  return linesOf(run).map((line) => ({
    ...line,
    top: line.top + heightOf(line) * above,
    bottom: line.bottom - heightOf(line) * below,
  }));
});

const runsIn = cached((_: Document): Run[] => {
  const runs: Run[] = [];
  const add = (element: Element | null, node: Text | null, text: string) => {
    if (!element || !hasWords(text) || !isDrawn(element)) return;
    const run = { element, node, text: squash(text), fontSize: fontSizeOf(element) };
    if (run.fontSize >= 4 && linesOf(run).some((line) => areaOf(line) > 4)) runs.push(run);
  };
  for (const element of elementsInScope()) {
    add(element, null, fieldText(element));
    if (NOT_DRAWN_AS_TEXT.test(element.localName)) continue;
    for (const node of [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])]) {
      if (node.nodeType === Node.TEXT_NODE) add(parentOf(node as Text), node as Text, (node as Text).data);
    }
  }
  return runs;
});

/** All text in scope that is drawn, though perhaps transparent, covered or cut off. */
export const findRuns = (): Run[] => runsIn(document);

export const excerpt = (text: string): string => (text.length > 40 ? `${text.slice(0, 39)}…` : text);
