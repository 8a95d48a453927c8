export const squash = (text: string | null | undefined): string => (text ?? '').replace(/\s+/g, ' ').trim();

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const nextFrame = (): Promise<unknown> => new Promise((resolve) => requestAnimationFrame(resolve));

/** The part of the page that is on screen. On a phone it can be smaller than `innerWidth` says. */
export const screenArea = (): VisualViewport => window.visualViewport as VisualViewport;

/** Every element, those in open shadow roots too. */
export function allElements(root: ParentNode = document, found: Element[] = []): Element[] {
  for (const element of root.querySelectorAll('*')) {
    found.push(element);
    if (element.shadowRoot) allElements(element.shadowRoot, found);
  }
  return found;
}

/** Drawn, and larger than the one-pixel box that hides text meant for screen readers. */
export function isShown(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && element.checkVisibility({ visibilityProperty: true });
}

// biome-ignore lint/performance/useDomNodeTextContent: textContent would bring scripts and hidden text with it.
export const shownText = (element?: Element | null): string => (element as HTMLElement | null)?.innerText ?? '';

export const ownText = (element: Element): string =>
  squash([...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.nodeValue : '')).join(' '));

export const siblingsOfType = (element: Element): Element[] =>
  [...(element.parentNode?.children ?? [])].filter((sibling) => sibling.localName === element.localName);

function step(element: Element): string {
  if (element.id) return `#${CSS.escape(element.id)}`;
  const classes = [...element.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`);
  const simple = CSS.escape(element.localName) + classes.join('');
  const siblings = siblingsOfType(element);
  const isAmbiguous = siblings.some((sibling) => sibling !== element && sibling.matches(simple));
  return isAmbiguous ? `${simple}:nth-of-type(${siblings.indexOf(element) + 1})` : simple;
}

/** A short selector that matches this element alone. */
export function selectorOf(element: Element): string {
  const root = element.getRootNode() as ParentNode;
  let selector = step(element);
  for (let up = element.parentElement; up && root.querySelectorAll(selector).length > 1; up = up.parentElement) {
    selector = `${step(up)} > ${selector}`;
  }
  return selector;
}
