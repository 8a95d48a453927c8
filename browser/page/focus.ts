import { areaOf, centerOf, encloses, grown, intersection, type Rect, union } from '../rect.ts';
import { bringIntoView, isInTheClear, pinnedOver, screenRect } from './camera.ts';
import { canBeSeen, clipsOf, opacityOf } from './clipping.ts';
import { fieldKind } from './controls.ts';
import { freeze } from './motion.ts';
import { parseColor } from './paint.ts';
import { focusHandlersDone } from './quiet.ts';
import { dropFocus, focused, giveFocus, isTabStop, unheard } from './tabbing.ts';
import { boxOf, everyElement, forget, kindOf, lineage, placeOf, styleOf } from './tree.ts';

/** Controls that show focus in the same way, so that a picture of one speaks for all. */
export interface FocusGroup {
  id: number;
  look: string;
  kind: string;
  size: number;
  /** It has a caret, which WCAG accepts as a sign of focus. */
  isTextField: boolean;
}

const MAX_CONTROLS = 1_000;
/** Room for a ring, its offset and its glow. */
const RING = 12;

let groups: Element[][] = [];

/** All that decides whether a focused element's ring can be seen. */
function lookOf(element: Element): string {
  const { outlineStyle, outlineWidth, outlineColor, outlineOffset, clipPath } = styleOf(element);
  const box = boxOf(element);
  const ring = grown(box, Number.parseFloat(outlineOffset) + 1);
  const isCut =
    clipPath !== 'none' ||
    clipsOf(element).some(
      (clip) =>
        clip.element !== element &&
        clip.x !== 'scrolls' &&
        clip.y !== 'scrolls' &&
        !encloses(grown(clip.rect, -1), ring),
    );
  const isOutlined = outlineStyle !== 'none' && outlineWidth !== '0px' && parseColor(outlineColor)[3] > 0;
  const isPlain = isOutlined && !isCut && canBeSeen(element) && opacityOf(element) > 0;
  // The browser's own ring is light and dark at once, and shows on anything.
  if (isPlain && outlineStyle === 'auto') return 'auto';
  const behind = lineage(element)
    .slice(Number.parseFloat(outlineOffset) < 0 ? 0 : 1)
    .map((each) => styleOf(each).backgroundColor)
    .find((color) => parseColor(color)[3] > 0.5);
  if (isPlain) return [outlineWidth, outlineColor, behind].join();
  const { boxShadow, color, backgroundColor, borderBottom, textDecoration } = styleOf(element);
  return [
    kindOf(element),
    element.getAttribute('class'),
    element.getAttribute('type'),
    element.getAttribute('style'),
    isOutlined,
    boxShadow,
    borderBottom,
    textDecoration,
    color,
    backgroundColor,
    behind,
  ].join();
}

export function findFocusGroups(): FocusGroup[] {
  forget();
  const byLook = new Map<string, Element[]>();
  // Unheard, since focus on a search field may open a dialog over all the rest.
  unheard(() => {
    for (const element of everyElement().filter(isTabStop).slice(0, MAX_CONTROLS)) {
      if (element.localName === 'iframe' || !giveFocus(element)) continue;
      for (const animation of element.getAnimations()) if ('transitionProperty' in animation) animation.finish();
      const look = lookOf(element);
      byLook.get(look)?.push(element) ?? byLook.set(look, [element]);
    }
    dropFocus();
  });
  groups = [...byLook.values()];
  return [...byLook].map(([look, members], id) => {
    const first = members[0] as Element;
    return { id, look, kind: kindOf(first), size: members.length, isTextField: fieldKind(first) === 'text' };
  });
}

export const focusPlaces = (id: number, from: number): string[] =>
  groups[id]?.slice(from, from + 50).map(placeOf) ?? [];

/** Focuses a member of a group on screen, and tells where its sign of focus should be, or why there is none to judge. */
export async function showFocused(id: number, member: number): Promise<Rect | 'hidden' | 'unreachable'> {
  const element = groups[id]?.[member];
  if (!element || !giveFocus(element)) return 'unreachable';
  await focusHandlersDone();
  await freeze();
  forget();
  // A restyled checkbox is itself invisible, and its label stands for it.
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  const standIn = element.localName === 'input' && !canBeSeen(element) ? element.parentElement : null;
  const parts = [element, ...labels].filter(canBeSeen);
  const shown = parts[0] ?? (standIn && canBeSeen(standIn) ? standIn : null);
  if (!shown) return 'hidden';
  const measure = () => union([shown, ...parts].map(boxOf));
  if (!isInTheClear(shown, measure()) || opacityOf(shown) < 1) await bringIntoView(shown, measure, 'middle');
  const area = intersection(measure(), screenRect());
  const isInvisible = opacityOf(element.localName === 'input' ? (element.parentElement ?? shown) : shown) < 0.05;
  if (areaOf(area) === 0 || isInvisible) return 'hidden';
  const { x, y } = centerOf(area);
  return focused() !== element || pinnedOver(shown, x, y) ? 'unreachable' : grown(area, RING);
}

/** Gives focus to the member or takes it away, and lets all that follows finish. False when the page does not let it. */
export async function setFocus(id: number, member: number, isOn: boolean): Promise<boolean> {
  const element = groups[id]?.[member];
  if (element && isOn) giveFocus(element);
  else dropFocus();
  await focusHandlersDone();
  await freeze();
  return isOn ? focused() === element : focused() === null;
}
