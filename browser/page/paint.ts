// What styles say is painted, and when they cannot say.
import { faded, over, type Rgba, WHITE } from '../color.ts';
import { areaOf, encloses, grown, heightOf, type Rect, RectIndex } from '../rect.ts';
import { clipsOf, opacityOf, pinOf, reachablePart } from './clipping.ts';
import { boxOf, cached, documentIn, everyElement, holds, lineage, styleOf } from './tree.ts';

const PICTURES = /^(img|svg|canvas|video|iframe|object|embed)$/;
const SHAPES = 'path, rect, circle, ellipse, polygon, polyline, line, image, use';

const known = new Map<string, Rgba>();
let canvas: OffscreenCanvasRenderingContext2D | null = null;

export function scratchCanvas(): OffscreenCanvasRenderingContext2D {
  canvas ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) throw new Error('No canvas is available.');
  return canvas;
}

/** Painting is the one conversion that knows every colour space the browser does. */
function painted(color: string): Rgba {
  const context = scratchCanvas();
  context.clearRect(0, 0, 1, 1);
  context.fillStyle = 'transparent';
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

export function parseColor(color: string): Rgba {
  const rgba = known.get(color) ?? painted(color);
  known.set(color, rgba);
  return rgba;
}

export const hasFill = (style: CSSStyleDeclaration): boolean =>
  parseColor(style.backgroundColor)[3] > 0 || style.backgroundImage !== 'none' || style.backdropFilter !== 'none';

const PSEUDOS = ['::before', '::after'] as const;

/** The element's `::before` and `::after`, where they are drawn. */
export const pseudosOf = cached((element: Element) =>
  PSEUDOS.map((pseudo) => ({ pseudo, style: getComputedStyle(element, pseudo) })).filter(
    ({ style }) => style.content !== 'none' && style.display !== 'none' && style.opacity !== '0',
  ),
);

/** The styles of the element's `::before` and `::after`, where they are boxes that may lie under or over text. */
export const paintedPseudos = cached((element: Element): CSSStyleDeclaration[] =>
  pseudosOf(element)
    .map(({ style }) => style)
    .filter((style) => /absolute|fixed/.test(style.position) || /grid/.test(styleOf(element).display))
    .filter((style) => hasFill(style) || style.content.startsWith('url'))
    // Rules, underlines and bullets are too thin to be a background.
    .filter((style) => !(Number.parseFloat(style.width) <= 8 || Number.parseFloat(style.height) <= 4)),
);

/** Something that puts colour on the page. */
export interface Painter {
  element: Element;
  rect: Rect;
}

/** Only a drawing's own text needs to know of its shapes. To other text it is one picture. */
const isLettered = cached((drawing: Element): boolean => drawing.querySelector('text, foreignObject') !== null);

export function findPainters(): Painter[] {
  return everyElement().flatMap((element) => {
    const drawing = (element as SVGElement).ownerSVGElement;
    if (drawing) return isLettered(drawing) && element.matches(SHAPES) ? { element, rect: boxOf(element) } : [];
    if (areaOf(boxOf(element)) === 0) return [];
    const pseudos = paintedPseudos(element);
    if (pseudos.length === 0 && !PICTURES.test(element.localName) && !hasFill(styleOf(element))) return [];
    if (!element.checkVisibility({ visibilityProperty: true })) return [];
    return { element, rect: reachablePart(boxOf(element), element) };
  });
}

/** True when the element changes its content's colours in a way that only pixels show. */
export const hasEffect = cached((element: Element): boolean => {
  const { filter, mixBlendMode, maskImage } = styleOf(element);
  return filter !== 'none' || mixBlendMode !== 'normal' || maskImage !== 'none';
});

const hasUnevenFill = cached((element: Element): boolean => {
  const { backgroundImage, backdropFilter, boxShadow, backgroundClip } = styleOf(element);
  if (backgroundImage !== 'none' || backdropFilter !== 'none' || backgroundClip === 'text') return true;
  return boxShadow.includes('inset') || paintedPseudos(element).length > 0 || documentIn(element) !== null;
});

const isPageFill = (element: Element): boolean => /^(html|body)$/.test(element.localName);

/** Tells the colours of text from styles alone, where nothing but flat fills lies behind it. */
export class Backdrops {
  private readonly painters: RectIndex<Painter>;
  private readonly hasPinnedBackdrop: boolean;

  constructor(painters: Painter[]) {
    this.painters = new RectIndex(painters);
    const screen = innerWidth * innerHeight;
    this.hasPinnedBackdrop = painters.some(
      ({ element, rect }) => pinOf(element) && areaOf(rect) > screen * 0.6 && opacityOf(element) > 0,
    );
  }

  /** Whatever is painted at the lines, apart from the text's own ancestors and bars that only pass over it. */
  strangers(element: Element, lines: readonly Rect[]): Painter[] {
    const pin = pinOf(element);
    const isStranger = ({ element: other }: Painter) => !holds(other, element) && (pin !== null || !pinOf(other));
    return lines.flatMap((line) => this.painters.touching(grown(line, -1))).filter(isStranger);
  }

  plainColors(element: Element, color: Rgba, lines: readonly Rect[]): { text: Rgba; background: Rgba } | null {
    const chain = lineage(element);
    if (chain.some(hasEffect) || opacityOf(element) === 0) return null;
    const fills = chain.map((each) => parseColor(styleOf(each).backgroundColor));
    const solid = chain.findIndex((each, index) => fills[index]?.[3] === 1 && opacityOf(each) === 1);
    const layers = solid === -1 ? chain : chain.slice(0, solid + 1);
    const base = chain[solid];
    const isOnPage = !base || isPageFill(base);
    if (layers.some(hasUnevenFill) || (isOnPage && this.hasPinnedBackdrop)) return null;
    // With no fill of its own, the page is as dark or light as the browser makes it.
    if (!base && styleOf(document.documentElement).colorScheme.includes('dark')) return null;
    const spills = (layer: Element, index: number) =>
      fills[index]?.[3] && !isPageFill(layer) && !lines.every((line) => isOn(layer, line, element));
    if (layers.some(spills)) return null;
    // A pinned bar with a solid fill hides whatever it is over.
    const isInSolidBar = base && pinOf(base);
    if (this.strangers(element, lines).some((other) => !isInSolidBar || holds(base, other.element))) return null;

    const compose = (index: number, below: Rgba, ink: Rgba): Rgba => {
      const layer = layers[index];
      if (!layer) return over(ink, below);
      const inside = compose(index - 1, over(fills[index] ?? below, below), ink);
      return over(faded(inside, Number(styleOf(layer).opacity)), below);
    };
    const top = layers.length - 1;
    return { text: compose(top, WHITE, color), background: compose(top, WHITE, faded(color, 0)) };
  }
}

/** False when the line has left the box, and so its fill. A scrolling box has its fill behind whatever it shows. */
function isOn(layer: Element, line: Rect, text: Element): boolean {
  const scroller = clipsOf(text).find((clip) => clip.y === 'scrolls' || clip.x === 'scrolls')?.element;
  return (scroller && holds(layer, scroller)) || encloses(boxOf(layer), grown(line, 0, -heightOf(line) / 4));
}
