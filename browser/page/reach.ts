import { areaOf, heightOf, widthOf } from '../rect.ts';
import { canBeSeen, opacityOf } from './clipping.ts';
import { shownText, squash } from './dom.ts';
import { delegatedAs, hasClickHandler, sourcesOf } from './listeners.ts';
import { DISABLED } from './purpose.ts';
import { excerpt, hasWords } from './runs.ts';
import { elementsInScope } from './scope.ts';
import { isClosed } from './states/hidden.ts';
import { canFocus, dismisses, isTabStop } from './tabbing.ts';
import { WIDGETS } from './targets.ts';
import { boxOf, closest, everyElement, isInDrawing, kindOf, lineage, parentOf, placeOf, styleOf } from './tree.ts';

export interface Unreachable {
  place: string;
  kind: string;
  text: string;
  /** False when it may only be a shortcut to something that the keyboard can do elsewhere, or may do nothing. */
  isCertain: boolean;
  isShortcut: boolean;
  /** It closes something or is one of a list's choices, for which there may be a key. */
  mayHaveKey: boolean;
}

/** Widgets whose parts are reached with the arrow keys. */
const COMPOSITES = [
  'tablist',
  'menu',
  'menubar',
  'radiogroup',
  'toolbar',
  'grid',
  'treegrid',
  'listbox',
  'tree',
  'application',
]
  .map((role) => `[role=${role}]`)
  .join();

/** What authors call the three bars that open a menu. */
export const MENU_BUTTON = /burger|(menu|nav|navbar)[-_]*(toggle|btn|button|icon|trigger)/i;

const isShape = (element: Element): boolean => isInDrawing(element) && !element.matches(WIDGETS);

/** As the heading of an accordion does. */
export const opensWhatFollows = (element: Element): boolean =>
  element.nextElementSibling !== null && hasWords(shownText(element)) && isClosed(element.nextElementSibling);

/** A wordless pill, or something named as a switch. */
function isSwitch(element: Element): boolean {
  const [width, height] = [widthOf(boxOf(element)), heightOf(boxOf(element))];
  const isPill =
    Number.parseFloat(styleOf(element).borderTopLeftRadius) >= height / 2 - 1 &&
    width > height * 1.4 &&
    width < height * 2.6;
  return height >= 14 && height <= 44 && (isPill || /switch(?!er)/i.test(element.getAttribute('class') ?? ''));
}

function looksClickable(element: Element): boolean {
  const isHeard = sourcesOf(element).length > 0;
  if (!isHeard && !delegatedAs(element)) return false;
  if (element.matches('html, body, label, form, dialog, details, video, canvas')) return false;
  const isSmall = areaOf(boxOf(element)) < (innerWidth * innerHeight) / 3;
  return (
    isSmall &&
    (styleOf(element).cursor === 'pointer' ||
      (!isHeard && opensWhatFollows(element)) ||
      (element.matches('a, [onclick]') && squash(shownText(element)) !== ''))
  );
}

/** A restyled checkbox or radio button whose input is not drawn, and so cannot take focus. */
function standsForHiddenInput(element: Element): boolean {
  const input = element.localName === 'label' ? (element as HTMLLabelElement).control : null;
  if (!input?.matches(':is([type=checkbox], [type=radio]):enabled')) return false;
  const hasStandIn = input.parentElement?.querySelector('[role=checkbox], [role=radio], [role=switch], [tabindex="0"]');
  return !input.checkVisibility({ visibilityProperty: true }) && !hasStandIn;
}

/** Pictures, parts of drawings, and the small parts of a field, a row or a disclosure mostly only serve the pointer. */
function isShortcut(element: Element, text: string, holdsStop: Set<Element>): boolean {
  const parent = parentOf(element);
  const isBeside = (each: Element | null, selector: string) =>
    each?.previousElementSibling?.matches(selector) || each?.nextElementSibling?.matches(selector);
  const isIconBesideButton =
    element.matches('button') && !hasWords(shownText(element)) && isBeside(element, 'button:not([tabindex="-1"])');
  if (canFocus(element))
    return !!(isBeside(element, 'input') || isBeside(parent, 'input') || isIconBesideButton) || isShape(element);
  if (element.matches(`label, ${WIDGETS}`)) return false;
  if (parent && holdsStop.has(parent) && styleOf(parent).cursor === 'pointer') return true;
  if (!hasWords(text) && isBeside(element, 'button[aria-expanded]')) return true;
  if (!text && !isShape(element) && isSwitch(element))
    return !!parent && holdsStop.has(parent) && heightOf(boxOf(parent)) < 100;
  return (isShape(element) || !text) && !MENU_BUTTON.test(`${element.id} ${element.getAttribute('class')}`);
}

/** Words with a pointer cursor of their own, under a listener that may or may not be meant for them. */
export function mayBeDelegated(element: Element): boolean {
  const parent = parentOf(element);
  if (!parent || styleOf(element).cursor !== 'pointer' || styleOf(parent).cursor === 'pointer') return false;
  return hasClickHandler(element) === 'delegated' && squash(shownText(element)) !== '';
}

/** Two controls for one panel, as a heading and the chevron beside it are. */
function isTwin(element: Element, stop: Element): boolean {
  const [own, other] = [element, stop].map((each) => each.getAttribute('aria-controls'));
  if (own && other) return own === other;
  return (
    stop.ariaExpanded === element.ariaExpanded && !hasWords(shownText(element)) && !!parentOf(element)?.contains(stop)
  );
}

export function findUnreachable(): Unreachable[] {
  const elements = elementsInScope();
  const stops = new Set(everyElement().filter(isTabStop));
  const holdsStop = new Set([...stops].flatMap(lineage));
  const addresses = new Set([...stops].map((stop) => stop.getAttribute('href')));
  const names = new Set([...stops].map((stop) => squash(stop.ariaLabel || stop.textContent)));

  /** Another way to the same end: a link to the same place, a control of the same name, or a roving tab stop. */
  function hasEquivalent(element: Element): boolean {
    const name = squash(element.ariaLabel || element.textContent);
    if ((element.hasAttribute('href') && addresses.has(element.getAttribute('href'))) || (name && names.has(name)))
      return true;
    if (element.hasAttribute('aria-expanded') && [...stops].some((stop) => isTwin(element, stop))) return true;
    const group = closest(element, COMPOSITES);
    if (group && (holdsStop.has(group) || group.role === 'menu' || group.role === 'listbox')) return true;
    const near = lineage(element)[2] ?? element;
    const isPeer = (stop: Element) =>
      stop.hasAttribute('tabindex') && stop.localName === element.localName && near.contains(stop);
    return element.hasAttribute('tabindex') && [...stops].some(isPeer);
  }

  const controls = new Set(
    elements.filter(
      (element) =>
        element.matches(`a[href], button, input, select, textarea, ${WIDGETS}`) ||
        looksClickable(element) ||
        standsForHiddenInput(element),
    ),
  );
  // Guesses come last, so that they crowd out no control.
  return [...new Set([...controls, ...elements.filter(mayBeDelegated)])]
    .filter(
      (element) =>
        !holdsStop.has(element) &&
        !lineage(element).some((each) => stops.has(each) && each.matches(`a, button, summary, ${WIDGETS}`)),
    )
    .filter((element) => canBeSeen(element) && opacityOf(element) > 0.1 && styleOf(element).pointerEvents !== 'none')
    .filter((element) => !closest(element, `${DISABLED}, [aria-hidden=true]`) && !hasEquivalent(element))
    .filter((element) => !closest(element, 'label') || standsForHiddenInput(element))
    .slice(0, 50)
    .map((element) => {
      const text = excerpt(squash(element.ariaLabel || shownText(element)));
      const isOnlyShortcut = isShortcut(element, text, holdsStop);
      const isCertain = controls.has(element) && !isOnlyShortcut;
      const kind = (sourcesOf(element).length === 0 && !canFocus(element) && delegatedAs(element)) || kindOf(element);
      const mayHaveKey = !text || dismisses(element) || element.matches('[tabindex], li, li > *');
      return { place: placeOf(element), kind, text, isCertain, isShortcut: isOnlyShortcut, mayHaveKey };
    });
}
