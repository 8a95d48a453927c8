// Habits of generated pages. Each can be a sound choice, so all are advice.
import type { Rgba } from '../color.ts';
import { areaOf, heightOf, widthOf } from '../rect.ts';
import { canBeSeen } from './clipping.ts';
import { squash } from './dom.ts';
import { parseColor } from './paint.ts';
import { boxOf, everyElement, isInDrawing, placeOf, styleOf } from './tree.ts';

const HEADING = 'h1, h2, h3, h4';
const COLORS = /\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g;

const px = Number.parseFloat;
const isVivid = ([red, green, blue, alpha]: Rgba): boolean =>
  alpha > 0.3 && Math.max(red, green, blue) - Math.min(red, green, blue) > 90;
const isViolet = (color: Rgba): boolean => isVivid(color) && color[2] > color[0] && color[0] > color[1] + 15;
const colorsIn = (value: string): Rgba[] => value.match(COLORS)?.map(parseColor) ?? [];

function isCard(element: Element): boolean {
  const { borderTopLeftRadius, boxShadow, borderTopWidth, backgroundColor } = styleOf(element);
  return (
    px(borderTopLeftRadius) >= 6 &&
    (boxShadow !== 'none' || px(borderTopWidth) > 0 || parseColor(backgroundColor)[3] > 0)
  );
}

function isIconCard(element: Element): boolean {
  const [icon, heading, text] = element.children;
  if (!icon || !heading?.matches(HEADING) || !text?.matches('p') || element.children.length > 4) return false;
  return isCard(element) && heightOf(boxOf(icon)) <= 72 && !/[\p{L}\p{N}]/u.test(icon.textContent);
}

/** Each tell, with how many elements must show it. */
const TELLS = {
  'gradient text': {
    least: 1,
    shows: (element: Element) =>
      styleOf(element).backgroundClip === 'text' && styleOf(element).backgroundImage.includes('gradient'),
  },
  'violet gradient': {
    least: 1,
    shows(element: Element) {
      const stops = colorsIn(styleOf(element).backgroundImage);
      return stops.some(isViolet) && stops.filter(isVivid).length > 1 && areaOf(boxOf(element)) > 4_000;
    },
  },
  'icon cards': { least: 3, shows: isIconCard },
  'emoji icons': {
    least: 3,
    shows: (element: Element) =>
      (element.matches(HEADING) || element.nextElementSibling?.matches(HEADING) === true) &&
      /^\p{Emoji_Presentation}/u.test(squash(element.textContent)),
  },
  'accent stripes': {
    least: 2,
    shows(element: Element) {
      const { borderLeftWidth, borderRightWidth, borderLeftColor, borderTopRightRadius } = styleOf(element);
      return (
        px(borderLeftWidth) >= 3 &&
        px(borderRightWidth) <= 1 &&
        px(borderTopRightRadius) >= 6 &&
        isVivid(parseColor(borderLeftColor))
      );
    },
  },
  glow: {
    least: 2,
    shows(element: Element) {
      const { boxShadow } = styleOf(element);
      return / 0px 0px ([2-9]\d|\d{3})px/.test(boxShadow) && colorsIn(boxShadow).some(isVivid);
    },
  },
  'pill over the headline': {
    least: 1,
    shows(element: Element) {
      if (!element.nextElementSibling?.matches('h1') || !isCard(element) || !squash(element.textContent)) return false;
      const box = boxOf(element);
      return (
        heightOf(box) < 48 &&
        widthOf(box) > heightOf(box) * 2 &&
        px(styleOf(element).borderTopLeftRadius) * 2 >= heightOf(box)
      );
    },
  },
};
export type Tell = keyof typeof TELLS;

export function findTells(): { tell: Tell; places: string[] }[] {
  const elements = everyElement().filter((element) => !isInDrawing(element));
  return Object.entries(TELLS).flatMap(([tell, { least, shows }]) => {
    const found = elements.filter(shows).filter(canBeSeen);
    return found.length < least ? [] : { tell: tell as Tell, places: found.slice(0, 12).map(placeOf) };
  });
}
