import { centerOf, encloses, grown, heightOf, type Rect, RectIndex, union, widthOf } from '../rect.ts';
import { pinnedOver, scrollToPart } from './camera.ts';
import { canBeSeen, clipsOf, opacityOf, pinOf } from './clipping.ts';
import { squash } from './dom.ts';
import { DISABLED } from './purpose.ts';
import { hasWords } from './runs.ts';
import { elementsInScope } from './scope.ts';
import { boxOf, closest, holds, kindOf, lineage, placeOf, styleOf, topmostAt } from './tree.ts';

export interface SmallTarget {
  place: string;
  kind: string;
  width: number;
  height: number;
  /** It holds only an empty element, as an icon font's button does. */
  awaitsIcon: boolean;
  /** The target that it is too close to, when it breaks WCAG's rule. */
  neighbour: string | null;
}

interface Target {
  element: Element;
  rect: Rect;
}

export const WIDGET_ROLES =
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio slider combobox';
export const WIDGETS = WIDGET_ROLES.split(' ')
  .map((role) => `[role=${role}]`)
  .join();
const TARGETS = `a[href], button, input, select, textarea, summary, ${WIDGETS}`;
const MINIMUM = 24;
const COMFORTABLE = 44;
const MAX_REPORTED = 60;

const sideOf = (rect: Rect): number => Math.min(widthOf(rect), heightOf(rect)) + 0.5;

/** The box, with its pictures, its label and any pseudo-element that is there to take clicks. */
function hitArea(element: Element): Rect | null {
  const labels = [...((element as HTMLInputElement).labels ?? [])].filter(canBeSeen).map(boxOf);
  const isShown = canBeSeen(element) && opacityOf(element) > 0 && styleOf(element).pointerEvents !== 'none';
  if (!isShown) return labels[0] ?? null;
  let own = boxOf(element);
  if (sideOf(own) >= COMFORTABLE) return own;
  if (styleOf(element).overflow === 'visible')
    own = union([own, ...[...element.children].filter(canBeSeen).map(boxOf)]);
  for (const part of ['::before', '::after']) {
    const { content, position, width, height, pointerEvents } = getComputedStyle(element, part);
    if (content === 'none' || position !== 'absolute' || pointerEvents === 'none') continue;
    const more = (wanted: string, now: number) => Math.max(0, (Number.parseFloat(wanted) || 0) - now) / 2;
    own = grown(own, more(width, widthOf(own)), more(height, heightOf(own)));
  }
  return [own, ...labels].sort((a, b) => sideOf(b) - sideOf(a))[0] ?? own;
}

/** WCAG excepts a link in a sentence. */
function isInSentence(element: Element): boolean {
  if (!styleOf(element).display.startsWith('inline')) return false;
  const block = lineage(element)
    .slice(1)
    .find((each) => !/^(inline|contents)$/.test(styleOf(each).display));
  const prose = (parent: Element): string =>
    [...parent.childNodes]
      .map((node) => {
        if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.nodeValue : '';
        const child = node as Element;
        return child.matches(TARGETS) || styleOf(child).display !== 'inline' ? '' : prose(child);
      })
      .join('');
  return block !== undefined && hasWords(squash(prose(block)));
}

/** WCAG excepts a control whose size the browser chose. */
function isBrowserSized(element: Element): boolean {
  const { appearance, width } = styleOf(element);
  return element.matches('[type=checkbox], [type=radio]')
    ? appearance !== 'none' && width === '13px'
    : element.matches('input, select, button') &&
        styleOf(element).fontSize === '13.3333px' &&
        /^[01]px/.test(styleOf(element).padding) &&
        /set$/.test(styleOf(element).borderTopStyle);
}

/** Whether a 24 px circle on the target meets the other target, or the other's own circle. */
function crowds({ rect }: Target, other: Target): boolean {
  const [{ x, y }, far] = [centerOf(rect), centerOf(other.rect)];
  const gap = Math.hypot(
    Math.max(other.rect.left - x, 0, x - other.rect.right),
    Math.max(other.rect.top - y, 0, y - other.rect.bottom),
  );
  return gap < MINIMUM / 2 - 0.5 || (sideOf(other.rect) < MINIMUM && Math.hypot(far.x - x, far.y - y) < MINIMUM - 0.5);
}

function takesClicks(element: Element): boolean {
  scrollToPart(element, () => boxOf(element), 'middle');
  const { x, y } = centerOf(boxOf(element));
  const hit = topmostAt(x, y);
  return hit !== null && (holds(element, hit) || hit.closest('label') !== null) && !pinnedOver(element, x, y);
}

export function findSmallTargets(): SmallTarget[] {
  const targets = elementsInScope().flatMap((element): Target[] => {
    const rect = element.matches(TARGETS) && !closest(element, DISABLED) && hitArea(element);
    return rect ? [{ element, rect }] : [];
  });
  const index = new RectIndex(targets);
  const addressOf = ({ element }: Target) =>
    /^#?$/.test(element.getAttribute('href') ?? '') ? null : element.getAttribute('href');
  const roomy = new Set(targets.filter(({ rect }) => sideOf(rect) >= MINIMUM).map(addressOf));
  const layerOf = (element: Element) =>
    pinOf(element) ?? clipsOf(element).find((clip) => clip.y === 'scrolls' && clip.element !== element)?.element;

  const small = targets
    .filter(({ element, rect }) => sideOf(rect) < COMFORTABLE && !isInSentence(element))
    .map((target) => {
      const { element, rect } = target;
      const address = addressOf(target);
      const isExcepted = sideOf(rect) >= MINIMUM || (address && roomy.has(address)) || isBrowserSized(element);
      const isRival = (other: Target) =>
        !holds(other.element, element) &&
        !holds(element, other.element) &&
        !encloses(other.rect, rect) &&
        layerOf(other.element) === layerOf(element) &&
        (!address || addressOf(other) !== address);
      const near = isExcepted ? [] : index.touching(grown(rect, MINIMUM));
      return { ...target, neighbour: near.find((other) => isRival(other) && crowds(target, other))?.element };
    });
  const crowded = small.filter(({ neighbour }) => neighbour).slice(0, MAX_REPORTED);
  const merelySmall = small.filter(({ neighbour }) => !neighbour).slice(0, MAX_REPORTED);
  return [...crowded.filter(({ element }) => takesClicks(element)), ...merelySmall].map(
    ({ element, rect, neighbour }) => ({
      place: placeOf(element),
      kind: kindOf(element),
      width: Math.round(widthOf(rect)),
      height: Math.round(heightOf(rect)),
      awaitsIcon: !squash(element.textContent) && !!element.querySelector(':is(i, span)[class]:empty'),
      neighbour: neighbour ? placeOf(neighbour) : null,
    }),
  );
}
