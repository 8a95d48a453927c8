// What the Tab key can reach, and what a page's scripts do about it.

import { pinOf } from './clipping.ts';
import { isShown, squash } from './dom.ts';
import { focusHandlersDone } from './quiet.ts';
import { closest, documentIn, everyElement, forget, placeOf } from './tree.ts';

const FOCUSABLE =
  'a[href], area[href], button, input, select, textarea, summary, [tabindex], [contenteditable=""], [contenteditable=true], audio[controls], video[controls]';
/** Elements that keep focus for several presses, as it moves among parts that cannot be seen from here. */
const HAS_INNER_STOPS =
  'iframe, object, embed, audio, video, input[type^=date], input[type=time], input[type=month], input[type=week]';
export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
/** What the button that closes a dialog says. */
const DISMISSALS =
  /\b(close|cancel|dismiss|accept|agree|allow|reject|refuse|decline|deny|ok(ay)?|got it|done|continue|skip|later|no thanks|not now|confirm|yes)\b|^[x×✕✖]$/i;
const MAX_PROBED = 1_000;

export const canFocus = (element: Element): boolean => element.matches(FOCUSABLE) && !element.matches(':disabled');

export const isTabStop = (element: Element): boolean =>
  canFocus(element) &&
  !(Number.parseInt(element.getAttribute('tabindex') ?? '', 10) < 0) &&
  element.checkVisibility({ visibilityProperty: true }) &&
  !closest(element, '[inert]');

/** Null when focus has left the page. */
export function focused(root: Document | ShadowRoot = document): Element | null {
  const active = root.activeElement;
  if (!active || /^(body|html)$/.test(active.localName)) return null;
  const inner = active.shadowRoot ?? documentIn(active);
  return (inner && focused(inner)) ?? active;
}

export function giveFocus(element: Element): boolean {
  (element as HTMLElement).focus({ preventScroll: true, focusVisible: true } as FocusOptions);
  return focused() === element;
}

export const dropFocus = (): void => (focused() as HTMLElement | null)?.blur();

/** Moves focus without the page's scripts hearing of it. */
export function unheard(work: () => void): void {
  const listening = new AbortController();
  for (const type of ['focus', 'focusin', 'blur', 'focusout'])
    addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true, signal: listening.signal });
  try {
    work();
  } finally {
    listening.abort();
  }
}

let suspects: Element[] = [];
let visited: Element[] = [];

/**
 * The browser's own order cannot trap, so only stops where a script interferes need real key presses. This offers each
 * stop a Tab event, which moves nothing by itself, and then moves focus on by hand. It goes on from the stop `from`.
 */
export async function findInterference(from: number, limitMs: number) {
  forget();
  unheard(dropFocus);
  const stops = everyElement().filter(isTabStop);
  const deadline = performance.now() + limitMs;
  const found = new Set(from > 0 ? suspects : []);
  let tried = from;
  for (const stop of stops.slice(from, MAX_PROBED)) {
    if (performance.now() > deadline) break;
    tried++;
    giveFocus(stop);
    await focusHandlersDone();
    const holder = focused();
    if (holder && holder !== stop) found.add(holder);
    const key = { key: 'Tab', code: 'Tab', keyCode: 9, which: 9, bubbles: true, cancelable: true, composed: true };
    if (holder === stop && (!stop.dispatchEvent(new KeyboardEvent('keydown', key)) || focused() !== stop))
      found.add(stop);
  }
  dropFocus();
  await focusHandlersDone();
  const clinging = focused();
  suspects = [...(clinging ? found.add(clinging) : found)];
  visited = [];
  return {
    suspects: suspects.length,
    tried,
    untried: stops.length - tried,
    isCutShort: tried < Math.min(stops.length, MAX_PROBED),
  };
}

/** False when an earlier walk has been here. */
export async function startWalk(suspect: number): Promise<boolean> {
  const element = suspects[suspect];
  if (!element || visited.includes(element)) return false;
  // One trap must not hide the next.
  unheard(dropFocus);
  giveFocus(element);
  await focusHandlersDone();
  return true;
}

/** Where focus has come to rest, as a number that stays the same for one element. Null once it has left the page. */
export async function restingStop(): Promise<{ id: number; hasInnerStops: boolean } | null> {
  await focusHandlersDone();
  const element = focused();
  if (!element) return null;
  if (!visited.includes(element)) visited.push(element);
  const isClosedComponent = element.localName.includes('-') && !element.shadowRoot && !canFocus(element);
  return { id: visited.indexOf(element), hasInnerStops: element.matches(HAS_INNER_STOPS) || isClosedComponent };
}

export const dismisses = (button: Element): boolean =>
  DISMISSALS.test(squash(button.ariaLabel || button.textContent || (button as HTMLInputElement).value)) ||
  button.matches('[aria-expanded=true], form[method=dialog] *');

/** Describes a loop of stops. A dialog rightly holds focus, as long as one of its buttons closes it. */
export function describeLoop(ids: number[]): { places: string[]; exit: 'none' | 'perhaps' | 'button' } {
  forget();
  const loop = ids.flatMap((id) => visited[id] ?? []);
  const isDialog = loop.every((element) => closest(element, DIALOGS) || pinOf(element));
  const buttons = isDialog
    ? loop.filter((element) => element.matches('button, [role=button], a, [type=button]') && isShown(element))
    : [];
  const isOtherLanguage = !/^(en|$)/i.test(document.documentElement.lang);
  const exit = buttons.some(dismisses) ? 'button' : buttons.length > 0 && isOtherLanguage ? 'perhaps' : 'none';
  return { places: loop.map(placeOf), exit };
}
