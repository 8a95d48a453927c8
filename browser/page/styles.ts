import { hex, over, type Rgba, WHITE } from '../color.ts';
import type { Look, RenderedStyles, Shadow } from '../styles.ts';
import { isHighlighted, isInWidget } from './borrowed.ts';
import { allElements, isShown, ownText, squash } from './dom.ts';
import { parseColor } from './paint.ts';
import { mainScroller } from './scroll.ts';
import { forget } from './tree.ts';

type TypeStyle = Omit<RenderedStyles['type'][number], 'weight'>;

const BUTTON = 'button, [role=button], input[type=submit], input[type=button], a[href]';
const LABEL = 'button, [role=button], label, legend, th, nav *, input, select, figcaption';
const FIELD =
  'textarea, select, input:not([type]), input:is([type=text], [type=email], [type=search], [type=tel], [type=url], [type=password], [type=number], [type=date])';
const SIDES = ['top', 'right', 'bottom', 'left'];
/** Side margins are left out: `auto` computes to whatever room is left. */
const SPACES = [...SIDES.map((side) => `padding-${side}`), 'margin-top', 'margin-bottom', 'row-gap', 'column-gap'];
const COLOR = /\b(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;
/** A box this close to a side of the page, as the body's own margin leaves it, reaches that side. */
const EDGE = 8;
const MAX_ENTRIES = 24;
/** A radius that makes a pill or a circle, whatever number was written. */
const FULL_RADIUS = 9999;

/** Sums weights by value, and lists the heaviest first. */
class Tally<T extends object> {
  private readonly entries = new Map<string, T & { weight: number }>();

  add(value: T, weight: number): void {
    const key = JSON.stringify(value);
    this.entries.set(key, { ...value, weight: (this.entries.get(key)?.weight ?? 0) + weight });
  }

  list(max = MAX_ENTRIES): (T & { weight: number })[] {
    const rounded = [...this.entries.values()].map((entry) => ({ ...entry, weight: Math.round(entry.weight) }));
    return rounded
      .filter((entry) => entry.weight > 0)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, max);
  }
}

const round = (value: number): number => Math.round(value * 100) / 100;
const pixels = (style: CSSStyleDeclaration, name: string): number =>
  Number.parseFloat(style.getPropertyValue(name)) || 0;

/** The fill of a box: its colour, or the first stop of a gradient that covers it. */
function fillOf(style: CSSStyleDeclaration): Rgba {
  if (style.backgroundClip === 'text') return [0, 0, 0, 0];
  const color = parseColor(style.backgroundColor);
  const stops = style.backgroundImage.match(COLOR)?.map(parseColor) ?? [];
  const covers = style.backgroundImage.includes('gradient(') && stops.every((stop) => stop[3] === 1);
  return (covers && color[3] === 0 && stops[0]) || color;
}

/** A shaped button is often drawn by a pseudo-element that lies under all of its label. */
function underlayOf(element: Element): Rgba | undefined {
  const covers = (style: CSSStyleDeclaration) =>
    style.content !== 'none' && style.inset === '0px' && Number(style.zIndex) < 0 && style.opacity === '1';
  return ['::after', '::before']
    .map((pseudo) => getComputedStyle(element, pseudo))
    .filter(covers)
    .map(fillOf)
    .find((fill) => fill[3] === 1);
}

/** Text that is filled with a gradient counts as its first stop. */
function inkOf(element: Element, style: CSSStyleDeclaration): Rgba {
  if (element instanceof SVGElement && !style.fill.startsWith('url')) return parseColor(style.fill);
  return parseColor((style.backgroundClip === 'text' && style.backgroundImage.match(COLOR)?.[0]) || style.color);
}

function roleOf(element: Element, style: CSSStyleDeclaration): TypeStyle['use'] {
  const heading = element.closest('h1, h2, h3, h4, h5, h6');
  if (heading) return heading.localName === 'h1' ? 'display' : 'heading';
  if (element.closest('code, pre, kbd, samp')) return 'code';
  const isSmallCaps = style.textTransform === 'uppercase' && pixels(style, 'font-size') <= 20;
  return element.closest(LABEL) || isSmallCaps ? 'label' : 'body';
}

function typeOf(element: Element, style: CSSStyleDeclaration): TypeStyle {
  const fontSize = pixels(style, 'font-size');
  return {
    use: roleOf(element, style),
    fontFamily: style.fontFamily,
    fontSize: round(fontSize),
    fontWeight: Number(style.fontWeight),
    // `normal` depends on the font, and is close to 1.2 for most.
    lineHeight: round(pixels(style, 'line-height') / fontSize || 1.2),
    letterSpacing: round(pixels(style, 'letter-spacing')),
    ...(style.textTransform === 'uppercase' && { uppercase: true }),
    ...(style.fontStyle !== 'normal' && { italic: true }),
  };
}

function radiusOf(style: CSSStyleDeclaration, { width, height }: DOMRect): number {
  const side = Math.min(width, height);
  const written = pixels(style, 'border-top-left-radius');
  const radius = style.borderTopLeftRadius.includes('%') ? (written / 100) * side : written;
  return radius >= side / 2 ? FULL_RADIUS : Math.round(radius);
}

/** The layers that can be seen. Utility frameworks pad the list with transparent ones. */
const shadowOf = ({ boxShadow }: CSSStyleDeclaration): Shadow =>
  boxShadow.split(/,(?![^(]*\))/).flatMap((layer) => {
    const color = parseColor(layer.match(COLOR)?.[0] ?? 'transparent');
    const [x = 0, y = 0, blur = 0, spread = 0] = (layer.match(/-?[\d.]+(?=px)/g) ?? []).map(Number).map(round);
    const isSeen = color[3] > 0 && (x || y || blur || spread);
    return isSeen
      ? { hex: hex(color), alpha: round(color[3]), x, y, blur, spread, inset: layer.includes('inset') }
      : [];
  });

function kindOf(element: Element, style: CSSStyleDeclaration, box: DOMRect): Look['kind'] | undefined {
  if (element.matches(FIELD)) return 'input';
  const isPadded = pixels(style, 'padding-left') >= 4 || element.localName !== 'a' || style.display !== 'inline';
  if (element.matches(BUTTON) && box.height < 120) return isPadded ? 'button' : undefined;
  const isPanel = box.height >= 80 && box.width >= 160 && box.width < innerWidth * 0.6;
  const padding = Math.min(pixels(style, 'padding-left'), pixels(style, 'padding-top'));
  return isPanel && padding >= 8 && !element.matches('pre, td, th') ? 'card' : undefined;
}

export function measureStyles(): RenderedStyles {
  forget();
  const tally = () => new Tally<{ hex: string }>();
  const colors = {
    background: tally(),
    text: tally(),
    border: tally(),
    button: tally(),
    buttonText: tally(),
    link: tally(),
  };
  const grounds = tally();
  const type = new Tally<TypeStyle>();
  const radii = new Tally<{ px: number }>();
  const spacing = new Tally<{ px: number }>();
  const widths = new Tally<{ px: number }>();
  const shadows = new Tally<{ layers: Shadow }>();
  const looks = new Tally<Look>();

  // The body's background spreads over the whole canvas when the root has none.
  const root = document.documentElement;
  const rootFill = fillOf(getComputedStyle(root));
  const isDark = getComputedStyle(root).colorScheme === 'dark';
  const canvas = over(
    rootFill[3] ? rootFill : fillOf(getComputedStyle(document.body)),
    isDark ? [18, 18, 18, 1] : WHITE,
  );
  const pageArea = root.clientWidth * Math.max(root.clientHeight, mainScroller().scrollHeight);
  for (const fills of [colors.background, grounds]) fills.add({ hex: hex(canvas) }, pageArea);
  const backdrops = new Map<Element | null, Rgba>([[root, canvas]]);

  for (const element of [document.body, ...allElements(document.body)]) {
    const style = getComputedStyle(element);
    const behind = backdrops.get(element.parentElement ?? (element.parentNode as ShadowRoot).host) ?? canvas;
    const own = (element.matches(BUTTON) && underlayOf(element)) || fillOf(style);
    const fill = element === document.body && !rootFill[3] ? canvas : over(own, behind);
    backdrops.set(element, fill);
    const box = element.getBoundingClientRect();
    const isOffPage = box.right <= 0 || box.bottom <= 0;
    if (!isShown(element) || isOffPage || !element.checkVisibility({ opacityProperty: true })) continue;
    // A control that nobody styled shows the browser's taste and not the site's.
    if (['outset', 'inset'].includes(style.borderTopStyle) || isInWidget(element)) continue;
    if (isHighlighted(element)) {
      if (element.closest('pre, code')) type.add(typeOf(element, style), ownText(element).length);
      continue;
    }

    const ink = { hex: hex(over(inkOf(element, style), fill)) };
    const isFilled = hex(fill) !== hex(behind);
    const kind = kindOf(element, style, box);
    if (isFilled && kind === 'button') {
      colors.button.add({ hex: hex(fill) }, box.width * box.height);
      colors.buttonText.add(ink, box.width * box.height);
    } else if (isFilled && !element.matches('input, textarea, select')) {
      // What a box covers is no longer seen.
      const isGround = box.left <= EDGE || box.right >= root.clientWidth - EDGE;
      for (const fills of isGround ? [colors.background, grounds] : [colors.background]) {
        fills.add({ hex: hex(fill) }, box.width * box.height);
        fills.add({ hex: hex(behind) }, -box.width * box.height);
      }
    }

    const borders = SIDES.flatMap((side) => {
      const color = parseColor(style.getPropertyValue(`border-${side}-color`));
      const px = pixels(style, `border-${side}-width`);
      if (px === 0 || color[3] === 0) return [];
      const line = hex(over(color, fill));
      if (line === hex(fill)) return [];
      colors.border.add({ hex: line }, side === 'top' || side === 'bottom' ? box.width : box.height);
      return { hex: line, px: round(px) };
    });
    const shadow = shadowOf(style);
    if (shadow.length > 0) shadows.add({ layers: shadow }, 1);
    const outline = (borders.length === SIDES.length && borders[0]) || null;
    const isBox = isFilled || outline !== null || shadow.length > 0;
    if (isBox) radii.add({ px: radiusOf(style, box) }, 1);

    for (const px of SPACES.map((name) => Math.round(pixels(style, name)))) if (px >= 2) spacing.add({ px }, 1);
    const limit = style.maxWidth.endsWith('px') ? pixels(style, 'max-width') : 0;
    if (limit >= 480 && limit < innerWidth && element.childElementCount > 0)
      widths.add({ px: Math.round(limit) }, box.height);

    if (kind && isBox && (kind === 'input' || element.matches('input') || squash(element.textContent))) {
      const { use: _, ...font } = typeOf(element, style);
      const padding = ['padding-top', 'padding-left'].map((name) => Math.round(pixels(style, name))) as Look['padding'];
      const height = kind === 'card' || element.localName === 'textarea' ? null : Math.round(box.height);
      const paint = { fill: hex(fill), isFilled, ink: ink.hex, outline, shadow };
      looks.add({ kind, ...paint, radius: radiusOf(style, box), padding, height, font }, 1);
    }

    const characters = ownText(element).length;
    if (characters > 0 && pixels(style, 'font-size') > 0) {
      const isButton = kind === 'button' && isBox;
      colors.text.add(ink, characters);
      if (!isButton && element.closest('a[href]')) colors.link.add(ink, characters);
      // Lettering in a drawing is scaled with it, so its size says nothing.
      if (!(element instanceof SVGElement))
        type.add({ ...typeOf(element, style), ...(isButton && { use: 'label' }) }, characters);
    }
  }

  const { background, text, border, button, buttonText, link } = colors;
  return {
    colors: {
      background: background.list(),
      text: text.list(),
      border: border.list(),
      button: button.list(),
      buttonText: buttonText.list(),
      link: link.list(),
    },
    grounds: grounds.list(),
    type: type.list(MAX_ENTRIES * 4),
    radii: radii.list(),
    spacing: spacing.list(MAX_ENTRIES * 2),
    widths: widths.list(),
    shadows: shadows.list(),
    looks: looks.list(MAX_ENTRIES * 2),
  };
}
