// Signs that text is dim, covered or cut off on purpose.
import { areaOf, encloses, heightOf, intersects, type Rect } from '../rect.ts';
import { clipsOf } from './clipping.ts';
import { paintedPseudos } from './paint.ts';
import { type Run, styleOfRun } from './runs.ts';
import { boxOf, cached, closest, holds, lineage, styleOf } from './tree.ts';

export const DISABLED =
  ':disabled, [aria-disabled=true], [inert], a[disabled], .disabled, [data-disabled=""], [data-disabled=true]';
/** Things that open over the page. */
export const OVERLAYS =
  'dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]';

const labelsOfDisabled = cached((root: Node): Set<Element | null> => {
  const scope = root as Document;
  const ids = [...scope.querySelectorAll(`:is(${DISABLED})[aria-labelledby]`)].flatMap(
    (control) => control.getAttribute('aria-labelledby')?.split(/\s+/) ?? [],
  );
  const labels = [...scope.querySelectorAll('label')].filter((label) => label.control?.matches(DISABLED));
  return new Set([...labels, ...ids.map((id) => scope.getElementById(id))]);
});

/** By a class such as `Mui-disabled`. On a large box such a name tells of something else, such as scrolling. */
const isNamedDisabled = (element: Element): boolean =>
  /(?<!not)[-_]disabled(\s|$)/.test(element.getAttribute('class') ?? '') && heightOf(boxOf(element)) < 100;

/** In a disabled control, or the label of one. */
export const isDisabled = (element: Element): boolean =>
  lineage(element).some(
    (each) => each.matches(DISABLED) || isNamedDisabled(each) || labelsOfDisabled(each.getRootNode()).has(each),
  );

/** A lone letter that stands for a labelled control, such as the X that closes a dialog, or an icon font's ligature. */
export const isIcon = (run: Run): boolean =>
  (run.text.length === 1 &&
    /\p{L}/u.test(run.text) &&
    !!closest(run.element, ':is(button, a, [role=button])[aria-label]')) ||
  run.element.matches('[class*=material-icons], [class*=material-symbols]') ||
  /icons?\b|symbols/i.test(styleOfRun(run).fontFamily.split(',')[0] ?? '');

/** Type this large is often cropped by design, but a main heading must be read. */
export const isDisplayType = ({ element, fontSize }: Run): boolean => fontSize >= 80 && !closest(element, 'h1, h2');

/** Names that authors and libraries give to strips which show a part of their content at a time. */
const STRIP_NAMES = /carousel|slider|slides|swiper|slick|splide|glide|flickity|marquee|ticker/i;

export const isStrip = (element: Element): boolean =>
  STRIP_NAMES.test(`${element.getAttribute('class')} ${element.ariaRoleDescription}`);

export function transitions(element: Element, properties: RegExp): boolean {
  const { transitionProperty, transitionDuration } = styleOf(element);
  return properties.test(transitionProperty) && /[1-9]/.test(transitionDuration);
}

/** In two siblings that have the same box, as the halves of a comparison or of a progress bar do. */
export function areStacked(a: Element, b: Element): boolean {
  const [one, other] = [lineage(a).findLast((each) => !holds(each, b)), lineage(b).findLast((each) => !holds(each, a))];
  return !!one && !!other && encloses(boxOf(one), boxOf(other)) && encloses(boxOf(other), boxOf(one));
}

const isFade = (style: CSSStyleDeclaration): boolean =>
  /gradient\(.*(rgba\(.*, 0\)|\/ 0\))/.test(style.backgroundImage) && /absolute|sticky/.test(style.position);

/** Whether a box ends in a fade, which tells a reader that there is more. */
export const fadesOut = cached((box: Element): boolean => {
  if (styleOf(box).maskImage !== 'none') return true;
  const isShort = (height: number) => height < heightOf(boxOf(box)) * 0.9;
  const near = [box, ...box.children, ...(box.parentElement?.children ?? []), box.parentElement ?? box];
  return near.some(
    (each) =>
      (isFade(styleOf(each)) && intersects(boxOf(each), boxOf(box)) && areaOf(boxOf(each)) < areaOf(boxOf(box))) ||
      paintedPseudos(each).some((style) => isFade(style) && isShort(Number.parseFloat(style.height))),
  );
});

const overflows = (box: Element): boolean =>
  box.scrollHeight > box.clientHeight + 4 || box.scrollWidth > box.clientWidth + 4;

/** In the faded end of a preview or a scrolling strip. */
export function isFadingOut(element: Element, line: Rect): boolean {
  return clipsOf(element).some(({ element: box }) => {
    if (!overflows(box) || !fadesOut(box)) return false;
    const { top, bottom } = boxOf(box);
    return box.scrollWidth > box.clientWidth + 4 || line.bottom > (top + bottom) / 2;
  });
}
