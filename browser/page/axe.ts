import type Axe from 'axe-core';
import { isShown, shownText, squash } from './dom.ts';
import { elementsInScope } from './scope.ts';
import { placeOf } from './tree.ts';

declare const axe: typeof Axe;

/** One element that breaks one rule. */
export interface Violation {
  rule: string;
  help: string;
  tags: string[];
  impact: string | null;
  place: string;
  summary: string;
  /** It may well be meant, and harm nobody. */
  isDoubtful: boolean;
}

const MAX_PLACES_PER_RULE = 100;

export const hasAxe = (): boolean => typeof axe !== 'undefined';

/** True inside a frame that is on show and of the page's own origin. */
export const isShownFrame = (): boolean => frameElement !== null && isShown(frameElement);

/** The name leaves out only part of the label, such as a count or a key's hint, or the label is no word. */
function isNamedInPart(element: Element): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  const hints = [...element.querySelectorAll('kbd')].flatMap((hint) => wordsOf(hint.textContent));
  const label = wordsOf(shownText(element)).filter((word) => !hints.includes(word));
  return !element.ariaLabel || label.length === 0 || wordsOf(element.ariaLabel).some((word) => label.includes(word));
}

export const runAxe = (tags: string[], without: string[]): Promise<Violation[]> =>
  violationsIn(document, {
    runOnly: tags,
    rules: Object.fromEntries(without.map((rule) => [rule, { enabled: false }])),
  });

const unnamedInScope = (): Element[] =>
  elementsInScope()
    .filter(
      (each) =>
        each.matches('img:not([alt]), input, select, textarea') ||
        (each.matches('a, button, [role]') && !squash(each.ariaLabel || shownText(each))),
    )
    .filter((each) => each.ownerDocument === document && isShown(each));

/** Spares axe-core's start, which reads the whole page. */
export const mayLackNames = (): boolean => unnamedInScope().length > 0;

export const runAxeInScope = (rules: string[]): Promise<Violation[]> =>
  violationsIn({ include: unnamedInScope() }, { runOnly: { type: 'rule', values: rules } });

async function violationsIn(context: Axe.ElementContext, options: Axe.RunOptions): Promise<Violation[]> {
  const { violations, incomplete } = await axe.run(context, {
    ...options,
    resultTypes: ['violations'],
    iframes: false,
    // Preloading makes requests of axe's own, which would be taken for the page's.
    preload: false,
    elementRef: true,
    selectors: false,
  });
  const crashed = incomplete.find((result) => result.error);
  if (crashed) throw new Error(`axe-core's rule ${crashed.id} failed: ${crashed.error?.message}`);
  return violations.flatMap(({ id, help, tags, impact, nodes }) =>
    nodes.slice(0, MAX_PLACES_PER_RULE).map((node) => ({
      rule: id,
      help,
      tags,
      impact: node.impact ?? impact ?? null,
      place: placeOf(node.element ?? document.documentElement),
      summary: node.failureSummary ?? '',
      isDoubtful: id === 'label-content-name-mismatch' && !!node.element && isNamedInPart(node.element),
    })),
  );
}
