import { isShown, screenArea, shownText, siblingsOfType, squash } from './dom.ts';
import { afterScroll, mainScroller, pinnedHeight, scrollPage } from './scroll.ts';

export interface FoundZone {
  /** Its place in the DOM, which names the same section at another viewport. A child's path extends its parent's. */
  path: string;
  label: string;
  height: number;
}

/** What a person would call each landmark. The first four frame a page and are never split. */
const KINDS = {
  Header: 'header, [role=banner]',
  Navigation: 'nav, [role=navigation]',
  Footer: 'footer, [role=contentinfo]',
  Aside: 'aside, [role=complementary]',
  'Main content': 'main, [role=main]',
  Form: 'form, search, [role=form], [role=search]',
  Section: 'section, [role=region]',
};
const FRAME = Object.values(KINDS).slice(0, 4).join();
const LANDMARK = Object.values(KINDS).join();
const MAIN = KINDS['Main content'];
const PROSE = 'p, h1, h2, h3, h4, h5, h6, ul, ol, dl, pre, table, img, svg, canvas, video, picture';
const MIN_BLOCK_HEIGHT = 120;

const heightOf = (element: Element): number => element.getBoundingClientRect().height;

const childrenOf = (parent: Element): Element[] =>
  [...parent.children].flatMap((child) => (getComputedStyle(child).display === 'contents' ? childrenOf(child) : child));

function isMajor(element: Element, parent: Element): boolean {
  if (element.querySelector(MAIN) && element.checkVisibility()) return true;
  const box = element.getBoundingClientRect();
  const isOffScreen = box.right <= 0 || box.left >= innerWidth;
  if (!isShown(element) || isOffScreen || element.matches('[aria-hidden=true], [inert]')) return false;
  if (element.matches(LANDMARK) || element.querySelector(FRAME)) return box.height >= 16;
  const isDecoration = /absolute|fixed/.test(getComputedStyle(element).position) && !squash(element.textContent);
  return (
    !isDecoration && !element.matches(PROSE) && box.height >= MIN_BLOCK_HEIGHT && box.width >= parent.clientWidth / 2
  );
}

/** An element is one zone, unless it only wraps others. */
function split(element: Element, pageHeight: number): Element[] {
  const isShell = element === document.body || element.querySelector(MAIN) !== null;
  const holdsSections = !element.matches(KINDS.Section) && element.querySelector(KINDS.Section) !== null;
  const isMostOfPage = heightOf(element) > pageHeight * 0.6 && !element.matches(KINDS.Section);
  const mayWrap = !element.matches(FRAME) && (element.matches(MAIN) || holdsSections || isMostOfPage);
  if (!isShell && !mayWrap) return [element];

  const parts = childrenOf(element)
    .filter((child) => isMajor(child, element))
    .flatMap((child) => split(child, pageHeight));
  const covered = parts.reduce((sum, part) => sum + heightOf(part), 0);
  // Splitting must not lose the loose content between the parts.
  const keepsContent = parts.length > 1 && covered >= heightOf(element) * 0.6;
  const holdsMain = element.querySelector(MAIN) !== null && parts.length > 0;
  return keepsContent || holdsMain ? parts : [element];
}

function pathOf(element: Element): string {
  const parent = element.parentElement;
  return parent
    ? `${pathOf(parent)}${CSS.escape(element.localName)}:nth-of-type(${siblingsOfType(element).indexOf(element) + 1})>`
    : ':root>';
}

const zoneAt = (path: string): Element | null => document.querySelector(path.slice(0, -1));

function labelOf(element: Element): string {
  const landmark = Object.entries(KINDS).find(([, selector]) => element.matches(selector))?.[0];
  const kind = element === document.body ? 'Page' : (landmark ?? 'Section');
  const heading = [...element.querySelectorAll('h1, h2, h3, [role=heading]')].find(isShown);
  const words = squash(shownText(heading) || element.ariaLabel || shownText(element));
  return words ? `${kind}: ${words.length > 60 ? `${words.slice(0, 59)}…` : words}` : kind;
}

export function findZones(): FoundZone[] {
  return split(document.body, mainScroller().scrollHeight).map((element) => ({
    path: pathOf(element),
    label: labelOf(element),
    height: heightOf(element),
  }));
}

/** Scrolls a zone to just below any pinned bar. False when this viewport does not show it. */
export async function revealZone(path: string): Promise<boolean> {
  const element = zoneAt(path);
  if (!element || (element !== document.body && !isShown(element))) return false;
  const scroller = mainScroller();
  // Not drawn at the top first: that would cost as much as the picture.
  scroller.scrollTo({ top: 0, left: 0, behavior: 'instant' });
  if (element.getBoundingClientRect().bottom <= screenArea().height || screenArea().offsetTop > 0) await scrollPage(0);
  if (element.getBoundingClientRect().bottom > screenArea().height) {
    element.scrollIntoView({ block: 'start', behavior: 'instant' });
    const covered = pinnedHeight() - element.getBoundingClientRect().top;
    if (covered > 0) scroller.scrollBy({ top: -covered, behavior: 'instant' });
  }
  await afterScroll();
  return true;
}

/** The part of a zone that is on screen, in page coordinates. */
export function zoneClip(path: string) {
  const element = zoneAt(path);
  if (!element) return null;
  const view = screenArea();
  const whole = new DOMRect(view.offsetLeft, view.offsetTop, view.width, view.height);
  const box = element === document.body ? whole : element.getBoundingClientRect();
  const left = Math.max(box.left, whole.left);
  const top = Math.max(box.top, whole.top);
  const width = Math.floor(Math.min(box.right, whole.right) - left);
  const height = Math.floor(Math.min(box.bottom, whole.bottom) - top);
  if (width < 8 || height < 8) return null;
  const x = Math.round(left - whole.left + view.pageLeft);
  const y = Math.round(top - whole.top + view.pageTop);
  return { x, y, width, height, scale: view.scale };
}
