import { type RefObject, useEffect } from 'react';

/** Lends an element the focus, without leaving it a stop for the keyboard or the mouse. */
function lendFocus(element: HTMLElement): void {
  if (!element.hasAttribute('tabindex')) {
    element.tabIndex = -1;
    element.addEventListener('blur', () => element.removeAttribute('tabindex'), { once: true });
  }
  element.focus({ preventScroll: true });
}

/** When the focused control is removed or disabled, the focus goes to what is left around it. */
export function useKeptFocus(region: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const root = region.current;
    if (!root) return;
    let trail: HTMLElement[] = [];
    const note = (event: Event) => {
      trail = event.composedPath().filter((each) => each instanceof HTMLElement);
    };
    const isGone = (element: HTMLElement) => !element.isConnected || element.matches(':disabled');
    const observer = new MutationObserver(() => {
      const [last] = trail;
      if (!last || !isGone(last) || ![last, document.body].some((each) => each === document.activeElement)) return;
      lendFocus(trail.find((element) => !isGone(element) && element.checkVisibility()) ?? root);
    });
    document.addEventListener('focusin', note);
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ['disabled'] });
    return () => {
      document.removeEventListener('focusin', note);
      observer.disconnect();
    };
  }, [region]);
}
