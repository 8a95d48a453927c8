import { isShown, screenArea, squash } from './dom.ts';
import { afterScroll } from './scroll.ts';

export type Aim = { x: number; y: number } | 'gone' | 'covered' | 'off screen';

/** Inputs that are pickers: what keys do in them depends on the machine's locale. */
const PICKERS = /^(date|time|datetime-local|month|week|color|range)$/;
const NOT_TEXT = /^(button|submit|reset|image|checkbox|radio|file)$/;
/** Where to try within a box, as fractions of its width and height. */
const SPOTS = [0.5, 0.15, 0.85];

function reaches(hit: Element | null, target: Element): boolean {
  for (let node: Node | null = hit; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node === target) return true;
  }
  return false;
}

function pointOn(target: Element): Aim {
  const view = screenArea();
  const root = target.getRootNode() as Document | ShadowRoot;
  let aim: Aim = 'off screen';
  for (const box of target.getClientRects()) {
    const left = Math.max(box.left, view.offsetLeft);
    const top = Math.max(box.top, view.offsetTop);
    const width = Math.min(box.right, view.offsetLeft + view.width) - left;
    const height = Math.min(box.bottom, view.offsetTop + view.height) - top;
    if (width <= 1 || height <= 1) continue;
    aim = 'covered';
    for (const [x, y] of SPOTS.flatMap((down) =>
      SPOTS.map((across) => [left + width * across, top + height * down] as const),
    )) {
      const hit = root.elementFromPoint(x, y);
      const isSlotted = root instanceof ShadowRoot && target.querySelector('slot') !== null && reaches(hit, root.host);
      if (isSlotted || reaches(hit, target)) return { x: x - view.offsetLeft, y: y - view.offsetTop };
    }
  }
  return aim;
}

/** Where a pointer would land on the element, scrolling only if it must. A restyled checkbox is hit through its label. */
export async function aimAt(element: Element): Promise<Aim> {
  if (!element.isConnected) return 'gone';
  const targets = [element, ...((element as HTMLInputElement).labels ?? [])].filter(isShown);
  let aim: Aim = 'off screen';
  for (const target of targets) {
    const { top, bottom } = target.getBoundingClientRect();
    aim = pointOn(target);
    if (typeof aim === 'string' || top < 0 || bottom > screenArea().height) {
      target.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
      await afterScroll();
      // Scrolling may have started a reveal that moves the target.
      for (const animation of document.getAnimations()) {
        const moved = (animation.effect as KeyframeEffect | null)?.target;
        if (animation instanceof CSSTransition && moved?.contains(target)) animation.finish();
      }
      aim = pointOn(target);
    }
    if (typeof aim !== 'string') break;
  }
  return aim;
}

export function fieldKind(element: Element): 'text' | 'select' | 'picker' | 'locked' | null {
  if (element.matches(':disabled, input[readonly], textarea[readonly]')) return 'locked';
  if (element instanceof HTMLSelectElement) return 'select';
  if (element instanceof HTMLInputElement) {
    if (PICKERS.test(element.type)) return 'picker';
    return NOT_TEXT.test(element.type) ? null : 'text';
  }
  return element instanceof HTMLTextAreaElement || (element as HTMLElement).isContentEditable ? 'text' : null;
}

export function focusField(element: Element): void {
  (element as HTMLElement).focus();
}

function announceChange(element: Element): void {
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
}

/** A select's menu is drawn outside the page, where no input reaches. False when no option has that text. */
export function pickOption(element: Element, text: string): boolean {
  const wanted = squash(text).toLowerCase();
  const options = [...(element as HTMLSelectElement).options].filter((option) => !option.matches(':disabled'));
  const label = (option: HTMLOptionElement) => squash(option.label).toLowerCase();
  const option = options.find((o) => label(o) === wanted) ?? options.find((o) => wanted && label(o).includes(wanted));
  if (!option) return false;
  option.selected = true;
  announceChange(element);
  return true;
}

/** False when the picker does not understand the text. */
export function setValue(element: Element, text: string): boolean {
  const input = element as HTMLInputElement;
  const before = input.value;
  input.value = text;
  const isTaken =
    input.type === 'range'
      ? text !== '' && !Number.isNaN(Number(text))
      : input.value === text.toLowerCase() || input.value === text;
  if (isTaken) announceChange(input);
  else input.value = before;
  return isTaken;
}
