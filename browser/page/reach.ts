import { areaOf } from '../rect.ts';
import { canBeSeen, opacityOf } from './clipping.ts';
import { shownText, squash } from './dom.ts';
import { DISABLED } from './purpose.ts';
import { excerpt, hasWords } from './runs.ts';
import { canFocus, isTabStop } from './tabbing.ts';
import { WIDGETS } from './targets.ts';
import { boxOf, closest, everyElement, isInDrawing, kindOf, lineage, parentOf, placeOf, styleOf } from './tree.ts';

export interface Unreachable {
  place: string;
  kind: string;
  text: string;
  /** False when it may only be a shortcut to something that the keyboard can do elsewhere, or may do nothing. */
  isCertain: boolean;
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
const MENU_BUTTON = /burger|(menu|nav|navbar)[-_]*(toggle|btn|button|icon|trigger)/i;

const listening = new Set<Node>();

/** Only the debugger can list listeners, so it hands their elements in. */
export function noteClickListener(element: Element): void {
  listening.add(element);
}

export function hasClickHandler(element: Element): 'own' | 'delegated' | null {
  if (listening.has(element)) return 'own';
  return [...lineage(element), element.ownerDocument].some((each) => listening.has(each)) ? 'delegated' : null;
}

const isShape = (element: Element): boolean => isInDrawing(element) && !element.matches(WIDGETS);

function looksClickable(element: Element): boolean {
  if (!listening.has(element) || element.matches('html, body, label, form, dialog, details, video, canvas'))
    return false;
  const isSmall = areaOf(boxOf(element)) < (innerWidth * innerHeight) / 3;
  return (
    isSmall &&
    (styleOf(element).cursor === 'pointer' || (element.matches('a, [onclick]') && squash(shownText(element)) !== ''))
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
  if (canFocus(element)) return !!(isBeside(element, 'input') || isBeside(parent, 'input')) || isShape(element);
  if (element.matches(`label, ${WIDGETS}`)) return false;
  if (parent && holdsStop.has(parent) && styleOf(parent).cursor === 'pointer') return true;
  if (!hasWords(text) && isBeside(element, 'button[aria-expanded]')) return true;
  return (isShape(element) || !text) && !MENU_BUTTON.test(`${element.id} ${element.getAttribute('class')}`);
}

/** Words with a pointer cursor of their own, under a listener that may or may not be meant for them. */
function mayBeDelegated(element: Element): boolean {
  const parent = parentOf(element);
  if (!parent || styleOf(element).cursor !== 'pointer' || styleOf(parent).cursor === 'pointer') return false;
  return hasClickHandler(element) === 'delegated' && squash(shownText(element)) !== '';
}

export function findUnreachable(): Unreachable[] {
  const elements = everyElement();
  const stops = new Set(elements.filter(isTabStop));
  const holdsStop = new Set([...stops].flatMap(lineage));
  const addresses = new Set([...stops].map((stop) => stop.getAttribute('href')));
  const names = new Set([...stops].map((stop) => squash(stop.ariaLabel || stop.textContent)));

  /** Another way to the same end: a link to the same place, a control of the same name, or a roving tab stop. */
  function hasEquivalent(element: Element): boolean {
    const name = squash(element.ariaLabel || element.textContent);
    if ((element.hasAttribute('href') && addresses.has(element.getAttribute('href'))) || (name && names.has(name)))
      return true;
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
      const isCertain = controls.has(element) && !isShortcut(element, text, holdsStop);
      return { place: placeOf(element), kind: kindOf(element), text, isCertain };
    });
}
