// One opened state of the page: what opened it, and what it brought into view.
import { centerOf } from '../../rect.ts';
import { bringIntoView, holdCamera, isInTheClear } from '../camera.ts';
import { freeze } from '../motion.ts';
import { isStrip } from '../purpose.ts';
import { elementsInScope, narrowTo } from '../scope.ts';
import { boxOf, closest, elementAt, forget, holds, lineage, topmostAt } from '../tree.ts';
import { contentIn, hiddenContent, isOnShow } from './hidden.ts';
import { generatedWords } from './hovered.ts';
import { isFold } from './openers.ts';
import { press } from './pressable.ts';

const MAX_FOLDS = 40;

export interface State {
  /** Null when scrolling opens it. */
  opener: Element | null;
  wasHidden: Element[];
  /** The slide shows that were on show already. */
  strips: Set<Element>;
  added: Set<Node>;
  observer: MutationObserver;
  wordsBefore: string;
  shown: Element[];
  undo?: () => void;
}

/** A menu may be opened from within another. */
const stack: State[] = [];
const checked = new WeakSet<Element>();

export function current(): State {
  const state = stack.at(-1);
  if (!state) throw new Error('No state is open.');
  return state;
}

/** Starts to watch for what appears. */
export function beginState(opener: Element | null = null): void {
  forget();
  const added = new Set<Node>();
  const observer = new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes]))
      added.add(node.nodeType === Node.TEXT_NODE ? (node.parentNode ?? node) : node);
  });
  observer.observe(document, { subtree: true, childList: true });
  const wasHidden = hiddenContent().filter((each) => !isOnShow(each));
  const strips = new Set(
    [...new Set(wasHidden.flatMap(lineage))].filter(
      (each) => isStrip(each) && each !== document.body && isOnShow(each),
    ),
  );
  stack.push({
    opener,
    wasHidden,
    strips,
    added,
    observer,
    wordsBefore: opener ? generatedWords(opener) : '',
    shown: [],
  });
}

/** Scrolls to an opener and begins its state. Tells where it is, or null when a visitor could not get at it. */
export async function approach(place: string): Promise<{ x: number; y: number } | null> {
  const opener = elementAt(place);
  forget();
  if (!opener || !isOnShow(opener)) return null;
  if (!isInTheClear(opener, boxOf(opener))) await bringIntoView(opener, () => boxOf(opener), 'middle');
  const point = centerOf(boxOf(opener));
  const hit = topmostAt(point.x, point.y);
  if (!hit || !(holds(opener, hit) || hit === opener.parentElement)) return null;
  beginState(opener);
  return point;
}

export function pressOpener(): void {
  const state = current();
  const { opener } = state;
  if (!opener) return;
  const selected = closest(opener, '[role=tablist], .nav')?.querySelector(
    '[aria-selected=true], [role=tab].active, [data-toggle].active',
  );
  const isTab = opener.matches('[role=tab], [data-toggle=tab], [data-toggle=pill], [data-bs-toggle=tab]');
  state.undo = () => press((isTab && selected) || opener);
  press(opener);
}

export function unfoldAll(): void {
  const summaries = elementsInScope().filter((each) => isFold(each) && isOnShow(each));
  const folds = summaries.slice(0, MAX_FOLDS).map(({ parentElement }) => parentElement as HTMLDetailsElement);
  const names = folds.map(({ name }) => name);
  const state = current();
  // Folds that share a name close each other.
  for (const fold of folds) Object.assign(fold, { name: '', open: true });
  for (const fold of folds) state.added.add(fold);
  state.undo = () => {
    for (const [index, fold] of folds.entries()) Object.assign(fold, { open: false, name: names[index] });
  };
}

/** What is on show now, and was not as the state began. */
export async function appeared(): Promise<Element[]> {
  const { opener, wasHidden, added, wordsBefore } = current();
  await freeze();
  forget();
  const fresh = [...added].filter((node): node is Element => node.isConnected && node.nodeType === Node.ELEMENT_NODE);
  const tipped = opener && generatedWords(opener).length > wordsBefore.length ? [opener] : [];
  return [...new Set([...[...wasHidden, ...fresh.flatMap(contentIn)].filter(isOnShow), ...tipped])];
}

/** Turns the checks to what has appeared. The page is not scrolled while only a pointer or its position keeps that open. */
export async function enterState(isFleeting: boolean): Promise<{ isOpen: boolean; isNew: boolean }> {
  const state = current();
  // A pressed button may change its own label.
  const isOwn = (each: Element) =>
    !isFleeting && !!state.opener?.matches('button, a, summary') && holds(state.opener, each);
  // A slide show moves on by itself.
  const isSlide = (each: Element) =>
    lineage(each).some((up) => state.strips.has(up) && !(state.opener && holds(up, state.opener)));
  state.shown = (await appeared()).filter((each) => !isOwn(each) && !isSlide(each));
  const isNew = state.shown.some((each) => !checked.has(each));
  for (const each of state.shown) checked.add(each);
  narrowTo(state.shown);
  holdCamera(isFleeting ? 'still' : 'here');
  return { isOpen: state.shown.length > 0, isNew };
}

export async function isStateOpen(): Promise<boolean> {
  await freeze();
  forget();
  const { shown, opener, wordsBefore } = current();
  const isStillNew = (each: Element) => (each === opener ? generatedWords(each) !== wordsBefore : isOnShow(each));
  return shown.filter(isStillNew).length > shown.length / 2;
}

export const undoState = (): void => current().undo?.();

export function endState(): void {
  stack.pop()?.observer.disconnect();
  narrowTo(stack.at(-1)?.shown ?? null);
  holdCamera(stack.length > 0 ? 'here' : null);
}
