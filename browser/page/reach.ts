import { areaOf } from '../rect.ts';
import { canBeSeen, opacityOf } from './clipping.ts';
import { shownText, squash } from './dom.ts';
import { DISABLED } from './purpose.ts';
import { excerpt } from './runs.ts';
import { canFocus, isTabStop } from './tabbing.ts';
import { WIDGETS } from './targets.ts';
import { boxOf, closest, everyElement, kindOf, lineage, parentOf, placeOf, styleOf } from './tree.ts';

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

const listening = new Set<Node>();

/** Only the debugger can list listeners, so it hands their elements in. */
export function noteClickListener(element: Element): void {
  listening.add(element);
}

export function hasClickHandler(element: Element): 'own' | 'delegated' | null {
  if (listening.has(element)) return 'own';
  return [...lineage(element), element.ownerDocument].some((each) => listening.has(each)) ? 'delegated' : null;
}

function looksClickable(element: Element): boolean {
  if (!listening.has(element) || element.matches('html, body, label, form, dialog, details, video, canvas'))
    return false;
  const isSmall = areaOf(boxOf(element)) < (innerWidth * innerHeight) / 3;
  return (
    isSmall &&
    (styleOf(element).cursor === 'pointer' || (element.hasAttribute('onclick') && squash(shownText(element)) !== ''))
  );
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
      (element) => element.matches(`a[href], button, input, select, textarea, ${WIDGETS}`) || looksClickable(element),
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
    .filter((element) => !closest(element, `${DISABLED}, [aria-hidden=true], label`) && !hasEquivalent(element))
    .slice(0, 50)
    .map((element) => {
      const text = excerpt(squash(element.ariaLabel || shownText(element)));
      // Pictures, parts of drawings and the buttons inside a field are mostly shortcuts for the pointer.
      const isBesideField =
        canFocus(element) &&
        [element, element.parentElement].some(
          (each) => each?.previousElementSibling?.matches('input') || each?.nextElementSibling?.matches('input'),
        );
      const isShortcut =
        isBesideField || (!element.matches(WIDGETS) && ('ownerSVGElement' in element || (!text && !canFocus(element))));
      return { place: placeOf(element), kind: kindOf(element), text, isCertain: controls.has(element) && !isShortcut };
    });
}
