// The dialog that a state has opened, and the ways out of it.
import { isScreenCovered } from '../camera.ts';
import { pinOf } from '../clipping.ts';
import { hasWords } from '../runs.ts';
import { DIALOGS, dismisses, giveFocus, isTabStop } from '../tabbing.ts';
import { closest, everyElement, forget, holds, placeOf } from '../tree.ts';
import { isOnShow } from './hidden.ts';
import { isHarmless, labelOf, press } from './pressable.ts';
import { current } from './state.ts';

const MAY_CLOSE = /\b(back|return|no|never|keep|stay|maybe|exit|leave|hide|finish|understood|thanks)\b/i;
/** "Accept" and "Close the ticket" close a dialog too, and do more. */
const ONLY_CLOSES = /^(close( (this|the))?( (dialog|modal|menu|window|panel|search|navigation))?|[x×✕✖])$/i;

function openedDialog(): Element | undefined {
  const { shown, opener } = current();
  const layers = [...shown.map((each) => closest(each, DIALOGS)), ...(isScreenCovered() ? shown.map(pinOf) : [])];
  return layers.find((each) => each && opener && !holds(each, opener)) ?? undefined;
}

export const isDialogOpen = (): boolean => openedDialog() !== undefined;

const isCloser = (element: Element): boolean =>
  dismisses(element) ||
  /close|dismiss/i.test(`${element.id} ${element.getAttribute('class')} ${element.getAttribute('title')}`);

export interface Dialog {
  place: string;
  isModal: boolean;
  /** The stops of Tab that close it, and those that may. */
  closers: string[];
  doubtful: string[];
  /** The button that opened it is still there to close it, as a phone menu's is. */
  isToggled: boolean;
}

/** The dialog that has opened, if one has. Focus is put in it, as Tab would. */
export function enterDialog(): Dialog | null {
  forget();
  const dialog = openedDialog();
  if (!dialog) return null;
  const stops = everyElement(dialog).filter((each) => isTabStop(each) && isOnShow(each));
  if (stops[0] && !dialog.matches(':focus-within')) giveFocus(stops[0]);
  const buttons = stops.filter((each) => each.matches('button, [role=button], [type=button], a[href^="#"]'));
  const isEnglish = /^(en|$)/i.test(document.documentElement.lang);
  const mayClose = (each: Element) => !isEnglish || !hasWords(labelOf(each)) || MAY_CLOSE.test(labelOf(each));
  const isDeclaredModal = dialog.matches(':modal, [aria-modal=true]');
  const isMenu = current().opener?.ariaExpanded === 'true' || (!dialog.matches(DIALOGS) && !!dialog.querySelector('a'));
  return {
    place: placeOf(dialog),
    isModal: isDeclaredModal || isScreenCovered(),
    closers: buttons.filter(isCloser).map(placeOf),
    doubtful: buttons.filter(mayClose).map(placeOf),
    isToggled: isMenu && !isDeclaredModal,
  };
}

export function closeDialog(): void {
  const dialog = openedDialog();
  const parts = dialog ? everyElement(dialog) : [];
  const closer = parts.findLast((each) => ONLY_CLOSES.test(labelOf(each)) && isOnShow(each) && isHarmless(each));
  if (closer) press(closer);
}
