// Where a resting pointer may bring something up.
import { areaOf } from '../../rect.ts';
import { listensForHover } from '../listeners.ts';
import { everyRule } from '../rules.ts';
import { hasWords } from '../runs.ts';
import { boxOf, everyElement } from '../tree.ts';
import { anchorOf, isClosed, isOnShow } from './hidden.ts';

const HOVER = /:not\(:hover\)|(?<!\\):hover/g;
const PSEUDO = /::?(before|after)\b/g;
const SHOWS =
  /[{;]\s*(display|visibility|opacity|(max-)?height|transform|translate|scale|left|right|top|clip|clip-path|content):/;
/** Scripts that bring these up may listen anywhere. */
const USUAL = 'nav li > ul, [role=tooltip]';
const TOOLTIP_HOSTS = '[data-bs-toggle=tooltip], [data-toggle=tooltip], [data-tippy-content]';

function selectorOfRule(rule: CSSRule | null): string {
  if (!rule) return '';
  const [own, outer] = [(rule as CSSStyleRule).selectorText, selectorOfRule(rule.parentRule)];
  return own === undefined ? outer : own.replaceAll(/(?<!\\)&/g, () => `:is(${outer || ':root'})`);
}

function matching(root: ParentNode, selector: string): Element[] {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

function styledOnHover(): Element[] {
  return everyRule().rules.flatMap(({ rule, root }) => {
    if (!(rule as CSSStyleRule).selectorText?.includes(':hover') || !SHOWS.test(rule.cssText)) return [];
    const selector = selectorOfRule(rule).replace(HOVER, ':is(*)');
    const panels = matching(root, selector).filter(
      (each) =>
        !isOnShow(each) &&
        each.parentElement &&
        isOnShow(each.parentElement) &&
        isClosed(each) &&
        hasWords(each.textContent + (each.ariaLabel ?? '')),
    );
    const hosts = selector.search(PSEUDO) < 0 ? [] : matching(root, selector.replace(PSEUDO, ''));
    const mayHaveWords = (host: Element) => /attr\(/.test(rule.cssText) || wordsIn(host, () => true) !== '';
    return [...panels.flatMap((panel) => anchorOf(panel) ?? []), ...hosts.filter(mayHaveWords)];
  });
}

function wordsIn(host: Element, isWanted: (style: CSSStyleDeclaration) => boolean): string {
  const styles = ['::before', '::after'].map((pseudo) => getComputedStyle(host, pseudo)).filter(isWanted);
  return styles.map(({ content }) => /^"(.*\p{L}{2}.*)"$/u.exec(content)?.[1] ?? '').join('');
}

/** The words that the element's `::before` and `::after` show just now. */
export const generatedWords = (host: Element): string =>
  wordsIn(
    host,
    ({ display, visibility, opacity }) => display !== 'none' && visibility === 'visible' && Number(opacity) > 0.1,
  );

export function hoverTargets(): Element[] {
  const describedBy = (tip: Element) =>
    (tip.id && document.querySelector(`[aria-describedby~="${CSS.escape(tip.id)}"]`)) || anchorOf(tip);
  const usual = matching(document, USUAL).filter((each) => each.parentElement?.checkVisibility() && isClosed(each));
  const scripted = everyElement().filter(
    (each) =>
      each.matches(TOOLTIP_HOSTS) ||
      (listensForHover(each) && [...each.children, each.nextElementSibling].some(isClosed)),
  );
  return [...new Set([...styledOnHover(), ...usual.flatMap((each) => describedBy(each) ?? []), ...scripted])].filter(
    (each) => areaOf(boxOf(each)) < (innerWidth * innerHeight) / 3,
  );
}
