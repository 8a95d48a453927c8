import type Axe from 'axe-core';
import { isShown } from './dom.ts';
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
}

const MAX_PLACES_PER_RULE = 100;

/** True inside a frame that is on show and of the page's own origin. */
export const isShownFrame = (): boolean => frameElement !== null && isShown(frameElement);

export async function runAxe(tags: string[], without: string[]): Promise<Violation[]> {
  const rules = Object.fromEntries(without.map((rule) => [rule, { enabled: false }]));
  const { violations, incomplete } = await axe.run(document, {
    runOnly: tags,
    rules,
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
    })),
  );
}
