import { allElements, ownText, shownText, squash } from './dom.ts';

const SPOKEN_ATTRIBUTES = ['alt', 'title', 'placeholder', 'aria-label', 'aria-description', 'aria-valuetext', 'label'];
const NEVER_SHOWN = 'script, style, noscript, template, meta, link';

function generatedText(element: Element): string[] {
  return ['::before', '::after'].map((part) => getComputedStyle(element, part).content.match(/^"(.*)"$/)?.[1] ?? '');
}

/** Every line that the page can show a person, now or after an interaction. */
export function pageText(): string[] {
  // Shown text keeps sentences whole across inline tags. Own text adds closed menus and shadow roots.
  const shown = shownText(document.body);
  const pieces = allElements()
    .filter((element) => !element.matches(NEVER_SHOWN))
    .flatMap((element) => [
      ownText(element),
      ...SPOKEN_ATTRIBUTES.map((name) => element.getAttribute(name)),
      ...generatedText(element),
      element instanceof HTMLInputElement && !/hidden|password|checkbox|radio/.test(element.type) ? element.value : '',
    ]);
  return [...new Set([document.title, ...shown.split('\n'), ...pieces].map(squash))].filter(Boolean);
}
