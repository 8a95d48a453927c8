// The page as one tree, through open shadow roots and same-origin frames, in the top window's coordinates.
import { moved, type Rect } from '../rect.ts';
import { allElements, selectorOf } from './dom.ts';

/** Joins the selectors of a place that lies in a shadow root or a frame. */
const INTO = ' >>> ';

let caches: Map<unknown, unknown>[] = [];

/** Remembers answers until `forget`, which whoever scrolls or restyles the page must call. */
export function cached<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (known.has(key)) return known.get(key) as V;
    const value = compute(key);
    if (known.size === 0) caches.push(known);
    known.set(key, value);
    return value;
  };
}

export function forget(): void {
  for (const cache of caches) cache.clear();
  caches = [];
}

export const styleOf = cached((element: Element) => getComputedStyle(element));

const frameOf = (node: Node): Element | null => node.ownerDocument?.defaultView?.frameElement ?? null;

export const documentIn = (element: Element): Document | null =>
  element.localName === 'iframe' ? (element as HTMLIFrameElement).contentDocument : null;

/** The parent in the tree as it is drawn. */
export function parentOf(node: Element | Text): Element | null {
  const host = node.parentNode?.nodeType === Node.DOCUMENT_FRAGMENT_NODE && (node.parentNode as ShadowRoot).host;
  return node.assignedSlot ?? node.parentElement ?? (host || frameOf(node));
}

/** The element, then each of its ancestors. */
export const lineage: (element: Element) => Element[] = cached((element) => {
  const parent = parentOf(element);
  return parent ? [element, ...lineage(parent)] : [element];
});

export const holds = (outer: Element, inner: Element): boolean => lineage(inner).includes(outer);

export const closest = (element: Element, selector: string): Element | undefined =>
  lineage(element).find((each) => each.matches(selector));

/** An `svg` or any part of one. Unlike `instanceof`, this holds in a frame too. */
export const isInDrawing = (element: Element): boolean => 'ownerSVGElement' in element;

export function everyElement(root: ParentNode = document): Element[] {
  const own = allElements(root);
  return own.concat(...own.filter(documentIn).map((frame) => everyElement(documentIn(frame) as Document)));
}

/** Each document and shadow root: every place where style sheets and animations are kept. */
export const everyRoot = (): (Document | ShadowRoot)[] => [
  document,
  ...everyElement()
    .map((element) => element.shadowRoot ?? documentIn(element))
    .filter((root) => root !== null),
];

const contentOrigin = cached((frame: Element) => {
  const { left, top } = boxOf(frame);
  const { paddingLeft, paddingTop } = styleOf(frame);
  return {
    x: left + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: top + frame.clientTop + Number.parseFloat(paddingTop),
  };
});

/** A rectangle measured in the node's own frame, as the top window has it. */
export function inTopWindow(rect: Rect, node: Node): Rect {
  const frame = node.ownerDocument === document ? null : frameOf(node);
  const { x, y } = frame ? contentOrigin(frame) : { x: 0, y: 0 };
  return moved(rect, x, y);
}

export const boxOf: (element: Element) => Rect = cached((element) =>
  inTopWindow(element.getBoundingClientRect(), element),
);

/** What a pointer would hit. */
export function topmostAt(x: number, y: number, root: Document | ShadowRoot = document): Element | null {
  const hit = root.elementFromPoint(x, y);
  if (!hit || hit.getRootNode() !== root) return hit;
  if (hit.shadowRoot) return topmostAt(x, y, hit.shadowRoot) ?? hit;
  const inner = documentIn(hit);
  if (!inner) return hit;
  const [origin, outer] = [contentOrigin(hit), inTopWindow({ left: 0, top: 0, right: 0, bottom: 0 }, hit)];
  return topmostAt(x + outer.left - origin.x, y + outer.top - origin.y, inner) ?? hit;
}

export function placeOf(element: Element): string {
  const root = element.getRootNode();
  const outer = root.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? (root as ShadowRoot).host : frameOf(element);
  return outer ? placeOf(outer) + INTO + selectorOf(element) : selectorOf(element);
}

/** The element that `placeOf` named. Null for any other text, such as an address. */
export function elementAt(place: string): Element | null {
  let root: ParentNode | null = document;
  let element: Element | null = null;
  try {
    for (const selector of place.split(INTO)) {
      element = root?.querySelector(selector) ?? null;
      root = element && (element.shadowRoot ?? documentIn(element));
    }
  } catch {
    return null;
  }
  return element;
}

/** Names what elements of one component share, so that its copies make one finding. */
export function kindOf(element: Element): string {
  const name = (each: Element) => [each.localName, ...[...each.classList].slice(0, 2)].join('.');
  const named = lineage(element).find((each) => each.classList.length > 0);
  return named && named !== element ? `${name(named)} ${element.localName}` : name(element);
}
