// Whether the keyboard can open what the pointer can.
import { shownText, squash } from '../dom.ts';
import { hasClickHandler } from '../listeners.ts';
import { findUnreachable } from '../reach.ts';
import { excerpt, hasWords } from '../runs.ts';
import { narrowTo } from '../scope.ts';
import { focused, giveFocus, isTabStop } from '../tabbing.ts';
import { closest, everyElement, forget, holds, lineage, placeOf } from '../tree.ts';
import { CONTROLS } from './hidden.ts';
import { generatedWords } from './hovered.ts';
import { isHarmless, press, whyPressable } from './pressable.ts';
import { appeared, current } from './state.ts';

const MAX_STOPS = 3;
const TOOLTIPS = '[role=tooltip], [class*=tooltip i], [class~=tip], [data-tooltip], [data-tip]';

/** The stops of Tab that belong to a hovered thing: in it, around it, or beside it in one small box. */
function stopsNear(): Element[] {
  const { opener, shown } = current();
  if (!opener) return [];
  forget();
  const shared =
    lineage(opener)
      .slice(0, 2)
      .find((each) => shown.every((one) => holds(each, one))) ?? opener;
  const stops = [...lineage(opener).slice(0, 3), ...everyElement(shared)].filter(isTabStop);
  return [...new Set([...stops.filter((stop) => holds(stop, opener) || holds(opener, stop)), ...stops])].slice(
    0,
    MAX_STOPS,
  );
}

/** False when there is no such stop. */
export function focusNear(index: number): boolean {
  const stop = stopsNear()[index];
  if (stop) giveFocus(stop);
  return stop !== undefined;
}

/** In a field or a list of choices, an arrow would change the value. */
export const takesArrows = (): boolean =>
  !!focused()?.matches(':is(a, button, [role=button], [role=menuitem]):not([aria-checked], [role=tab])');

/** Whether what the pointer brought up is on show, or a script has made it anew. */
export async function showsAgain(): Promise<boolean> {
  const words = new Set(current().shown.map((each) => each.textContent));
  return (await appeared()).some((each) => words.has(each.textContent));
}

/** Does what Enter would, where that is safe. Otherwise tells whether Enter might have opened anything. */
export function pressNear(index: number): 'pressed' | 'unknown' | 'leads away' {
  const [state, stop] = [current(), stopsNear()[index]];
  if (!stop || (state.shown.includes(stop) && stop !== state.opener)) return 'leads away';
  const isMenu = state.shown.some((each) => each !== state.opener && each.matches('a[href], [role=menuitem]'));
  if (!isMenu) return stop.matches('[aria-expanded], [aria-haspopup]') ? 'unknown' : 'leads away';
  const headsMenu = closest(stop, 'nav, header, [role=navigation], [role=menubar]') && isHarmless(stop);
  if (!headsMenu && !whyPressable(stop))
    return hasClickHandler(stop) === 'own' || !stop.matches('a') ? 'unknown' : 'leads away';
  state.undo = () => press(stop);
  press(stop);
  return 'pressed';
}

export interface Hovered {
  /** `needed` when it holds controls, or a tooltip's words, that the page offers nowhere else. */
  worth: 'needed' | 'unclear' | 'repeated';
  text: string;
}

/** Call while it shows. */
export function describeHovered(): Hovered {
  const { opener, shown } = current();
  const wordsOf = (each: Element) => squash(each === opener ? generatedWords(each) : each.ariaLabel || shownText(each));
  const others = everyElement().filter((each) => each.matches(CONTROLS) && !shown.includes(each) && isTabStop(each));
  const addresses = new Set(others.map((each) => each.getAttribute('href')).filter((href) => href && href !== '#'));
  const names = new Set(
    [...others, ...(opener ? [opener] : [])]
      .flatMap((each) => [each.ariaLabel, each.getAttribute('title'), shownText(each)])
      .map(squash),
  );
  // Its own text would count as a name, now that it shows.
  if (opener && shown.some((each) => each !== opener && holds(opener, each))) names.delete(squash(shownText(opener)));
  const unique = shown.filter(
    (each) =>
      hasWords(wordsOf(each)) &&
      !names.has(wordsOf(each)) &&
      !addresses.has(closest(each, 'a')?.getAttribute('href') ?? null),
  );
  const isNeeded = (each: Element) => {
    const control = closest(each, CONTROLS);
    return (control && control !== opener && shown.includes(control)) || closest(each, TOOLTIPS);
  };
  const needed = unique.find(isNeeded);
  const first = needed ?? unique[0];
  return { worth: needed ? 'needed' : first ? 'unclear' : 'repeated', text: first ? excerpt(wordsOf(first)) : '' };
}

/** The opener, when it is one that the keyboard cannot reach. */
export function unreachableOpener(): ReturnType<typeof findUnreachable> {
  const { opener, shown } = current();
  narrowTo(opener ? [opener] : []);
  const found = findUnreachable().filter(({ place }) => opener && place === placeOf(opener));
  narrowTo(shown);
  return found;
}
