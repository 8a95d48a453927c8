// What the page holds back until something opens it.
import { canBeSeen, opacityOf } from '../clipping.ts';
import { ownText } from '../dom.ts';
import { hasWords } from '../runs.ts';
import { everyElement, lineage } from '../tree.ts';

export const CONTROLS = 'a[href], button, input:not([type=hidden]), select, textarea, [role=button], [role=menuitem]';
const NEVER_SHOWN = 'script, style, noscript, title, desc, option';

export const isContent = (element: Element): boolean =>
  element.matches(`${CONTROLS}, img`) || (hasWords(ownText(element)) && !element.matches(NEVER_SHOWN));

export const isOnShow = (element: Element): boolean => canBeSeen(element) && opacityOf(element) > 0.1;

export const contentIn = (element: Element): Element[] => [element, ...everyElement(element)].filter(isContent);

let hidden: Element[] | undefined;

/** As the page stood when it was first asked. */
export const hiddenContent = (): Element[] => (hidden ??= contentIn(document.body).filter((each) => !isOnShow(each)));

/** It has content, and shows none of it. */
export function isClosed(element: Element | null): boolean {
  const content = element ? contentIn(element) : [];
  return content.length > 0 && !content.some(isOnShow);
}

/** What a visitor sees of the place where a hidden element will appear: the thing before it, or else around it. */
export function anchorOf(element: Element): Element | undefined {
  const outermost = lineage(element).find((each) => each.parentElement && isOnShow(each.parentElement));
  const before = outermost?.previousElementSibling;
  return before && isOnShow(before) ? before : (outermost?.parentElement ?? undefined);
}
