import { hex, over, type Rgba, WHITE } from '../color.ts';
import type { RenderedStyles } from '../styles.ts';
import { allElements, isShown, ownText } from './dom.ts';
import { parseColor } from './paint.ts';
import { mainScroller } from './scroll.ts';

type TypeStyle = Omit<RenderedStyles['type'][number], 'weight'>;

const BUTTON = 'button, [role=button], input[type=submit], input[type=button], a[href]';
const LABEL = 'button, [role=button], label, legend, th, nav *, input, select, figcaption';
const SIDES = ['top', 'right', 'bottom', 'left'];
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
  const stops = style.backgroundImage.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g)?.map(parseColor) ?? [];
  const covers = style.backgroundImage.includes('gradient(') && stops.every((stop) => stop[3] === 1);
  return (covers && color[3] === 0 && stops[0]) || color;
}

function typeOf(element: Element, style: CSSStyleDeclaration): TypeStyle {
  const fontSize = pixels(style, 'font-size');
  const heading = element.closest('h1, h2, h3, h4, h5, h6');
  const other = element.closest(LABEL) || style.textTransform === 'uppercase' ? 'label' : 'body';
  return {
    use: heading ? (heading.localName === 'h1' ? 'display' : 'heading') : other,
    fontFamily: style.fontFamily,
    fontSize: round(fontSize),
    fontWeight: Number(style.fontWeight),
    // `normal` depends on the font, and is close to 1.2 for most.
    lineHeight: round(pixels(style, 'line-height') / fontSize || 1.2),
    letterSpacing: round(pixels(style, 'letter-spacing')),
  };
}

function radiusOf(style: CSSStyleDeclaration, { width, height }: DOMRect): number {
  const side = Math.min(width, height);
  const written = pixels(style, 'border-top-left-radius');
  const radius = style.borderTopLeftRadius.includes('%') ? (written / 100) * side : written;
  return radius >= side / 2 ? FULL_RADIUS : Math.round(radius);
}

export function measureStyles(): RenderedStyles {
  const tally = () => new Tally<{ hex: string }>();
  const colors = {
    background: tally(),
    text: tally(),
    border: tally(),
    button: tally(),
    buttonText: tally(),
    link: tally(),
  };
  const type = new Tally<TypeStyle>();
  const radii = new Tally<{ px: number }>();
  const spacing = new Tally<{ px: number }>();

  // The body's background spreads over the whole canvas when the root has none.
  const root = document.documentElement;
  const rootFill = fillOf(getComputedStyle(root));
  const isDark = getComputedStyle(root).colorScheme === 'dark';
  const canvas = over(
    rootFill[3] ? rootFill : fillOf(getComputedStyle(document.body)),
    isDark ? [18, 18, 18, 1] : WHITE,
  );
  colors.background.add(
    { hex: hex(canvas) },
    root.clientWidth * Math.max(root.clientHeight, mainScroller().scrollHeight),
  );
  const backdrops = new Map<Element | null, Rgba>([[root, canvas]]);

  for (const element of [document.body, ...allElements(document.body)]) {
    const style = getComputedStyle(element);
    const behind = backdrops.get(element.parentElement ?? (element.parentNode as ShadowRoot).host) ?? canvas;
    const fill = element === document.body && !rootFill[3] ? canvas : over(fillOf(style), behind);
    backdrops.set(element, fill);
    const box = element.getBoundingClientRect();
    const isOffPage = box.right <= 0 || box.bottom <= 0;
    if (!isShown(element) || isOffPage || !element.checkVisibility({ opacityProperty: true })) continue;

    const ink = {
      hex: hex(
        over(
          parseColor(element instanceof SVGElement && !style.fill.startsWith('url') ? style.fill : style.color),
          fill,
        ),
      ),
    };
    const isFilled = hex(fill) !== hex(behind);
    const isButton = isFilled && element.matches(BUTTON) && box.height < 120;
    if (isButton) {
      colors.button.add({ hex: hex(fill) }, box.width * box.height);
      colors.buttonText.add(ink, box.width * box.height);
    } else if (isFilled && !element.matches('input, textarea, select')) {
      // What a box covers is no longer seen.
      colors.background.add({ hex: hex(fill) }, box.width * box.height);
      colors.background.add({ hex: hex(behind) }, -box.width * box.height);
    }

    let hasBorder = false;
    for (const side of SIDES) {
      const color = parseColor(style.getPropertyValue(`border-${side}-color`));
      if (pixels(style, `border-${side}-width`) > 0 && color[3] > 0) {
        hasBorder = true;
        colors.border.add(
          { hex: hex(over(color, fill)) },
          side === 'top' || side === 'bottom' ? box.width : box.height,
        );
      }
    }
    if (isFilled || hasBorder) radii.add({ px: radiusOf(style, box) }, 1);

    // Side margins are left out: `auto` computes to whatever room is left.
    for (const name of [
      ...SIDES.map((side) => `padding-${side}`),
      'margin-top',
      'margin-bottom',
      'row-gap',
      'column-gap',
    ]) {
      const px = Math.round(pixels(style, name));
      if (px >= 2) spacing.add({ px }, 1);
    }

    const characters = ownText(element).length;
    if (characters > 0 && pixels(style, 'font-size') > 0) {
      colors.text.add(ink, characters);
      if (!isButton && element.closest('a[href]')) colors.link.add(ink, characters);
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
    type: type.list(MAX_ENTRIES * 4),
    radii: radii.list(),
    spacing: spacing.list(),
  };
}
