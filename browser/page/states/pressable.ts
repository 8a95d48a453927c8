// The controls that only open something. All others are left alone, since they could change data.
import { shownText, squash } from '../dom.ts';
import { sourcesOf } from '../listeners.ts';
import { DISABLED } from '../purpose.ts';
import { MENU_BUTTON, mayBeDelegated, opensWhatFollows } from '../reach.ts';
import { DIALOGS } from '../tabbing.ts';
import { closest } from '../tree.ts';
import { isClosed } from './hidden.ts';

const TOGGLED = ['collapse', 'dropdown', 'modal', 'offcanvas', 'tab', 'pill', 'list'];
const DECLARED = [
  'details:not([open]) > summary',
  '[aria-expanded=false]',
  '[aria-haspopup]:not([aria-haspopup=false])',
  '[role=tab]',
  '[popovertarget]:not([popovertargetaction=hide])',
  '[command=show-modal], [command=show-popover], [command=toggle-popover]',
  ...TOGGLED.map((name) => `[data-bs-toggle=${name}], [data-toggle=${name}]`),
].join();
const IS_OPEN = '[aria-expanded=true], [aria-selected=true], [role=tab].active';
/** These hold a value, whatever else they do. */
const VALUED = 'input, select, textarea, [aria-checked], [aria-pressed], [role=option], [role=switch], [role=checkbox]';
/** A label that starts so names a deed, even on a button that says it opens something. */
const DEED =
  /^\W*(delete|remove|erase|discard|clear|reset|archive|save|submit|send|post|publish|confirm|accept|approve|pay|buy|purchase|place|check ?out|add to|like|vote|follow|unfollow|unsubscribe|cancel|(log|sign) ?(out|off))\b/i;
const OPENS_DIALOG =
  /showModal|(open|show)\w*(modal|dialog)|(modal|dialog|overlay)\w*['"`)]*\.(hidden|classList|style|show|open)/i;
const ACCORDION = /accordion|\bacc[-_]|faq|collaps|expand|disclos|question|head|title/i;
const WRITES = /fetch|XMLHttp|ajax|submit|send|Storage|cookie|location/i;

export const labelOf = (element: Element): string =>
  squash(element.ariaLabel || shownText(element) || element.getAttribute('title'));

/** A link to a place in this page stands for a button. */
export const leadsAway = (element: Element): boolean =>
  !/^(#(?![/!].)|javascript:|$)/i.test(closest(element, 'a[href]')?.getAttribute('href') ?? '');

export function isHarmless(element: Element): boolean {
  const button = closest(element, 'button') as HTMLButtonElement | undefined;
  if (button?.form && button.type !== 'button') return false;
  if (element.matches(VALUED) || closest(element, DISABLED) || leadsAway(element)) return false;
  return element.matches('summary, [role=tab]') || !DEED.test(labelOf(element));
}

const isMenuButton = (element: Element): boolean =>
  MENU_BUTTON.test(`${element.id} ${element.getAttribute('class')}`) ||
  /^(open |toggle )?(menu|navigation)$/i.test(labelOf(element));

function opensDialog(element: Element): boolean {
  const sources = sourcesOf(element);
  if (sources.length === 0) return false;
  const dialogs = [...element.ownerDocument.querySelectorAll(DIALOGS)].filter(isClosed);
  const names = (source: string) => dialogs.some(({ id }) => id && source.split(/[^\w-]+/).includes(id));
  return sources.some((source) => OPENS_DIALOG.test(source) || names(source));
}

/** A button followed by its hidden "Done!" has the same shape, but is neither a heading nor a question. */
const headsAccordion = (element: Element): boolean =>
  opensWhatFollows(element) &&
  (element.matches('h2, h3, h4, h5, dt') ||
    labelOf(element).endsWith('?') ||
    ACCORDION.test(`${element.getAttribute('class')} ${element.parentElement?.getAttribute('class')}`));

/** `declared` by its markup, or `guessed` from its name, its handler or the closed panel that follows it. */
export function whyPressable(element: Element): 'declared' | 'guessed' | null {
  const controlled = element.ownerDocument.getElementById(element.getAttribute('aria-controls') ?? '');
  // Markup often says that a closed panel is open.
  if (element.matches(IS_OPEN) && !isClosed(controlled)) return null;
  if (element.matches(DECLARED)) return isHarmless(element) ? 'declared' : null;
  const sources = sourcesOf(element);
  const isHeard = sources.length > 0;
  const opensPanel = () => isClosed(controlled) && !controlled?.matches('[role=status], [role=alert], [aria-live]');
  const isLikely = element.matches('button, a, label, [role=button]')
    ? isMenuButton(element) || opensPanel() || opensDialog(element)
    : (isHeard && (isMenuButton(element) || opensDialog(element))) ||
      ((isHeard || mayBeDelegated(element)) && headsAccordion(element));
  return isLikely && isHarmless(element) && !sources.some((source) => WRITES.test(source)) ? 'guessed' : null;
}

/** Only the element hears of it, where a real pointer might land on a link inside. */
export function press(element: Element): void {
  const init = { bubbles: true, cancelable: true, composed: true, pointerType: 'mouse', isPrimary: true, detail: 1 };
  const stay = (event: Event) => closest(element, 'a[href]') && event.preventDefault();
  const view = element.ownerDocument.defaultView ?? window;
  view.addEventListener('click', stay);
  for (const type of ['pointerdown', 'mousedown']) element.dispatchEvent(new PointerEvent(type, init));
  if (!element.matches(IS_OPEN)) (element as HTMLElement).focus({ preventScroll: true });
  for (const type of ['pointerup', 'mouseup', 'click']) element.dispatchEvent(new PointerEvent(type, init));
  view.removeEventListener('click', stay);
}
