import type Axe from 'axe-core';

declare const axe: typeof Axe;

/** One element that breaks one rule. */
export interface Violation {
  rule: string;
  help: string;
  tags: string[];
  impact: string | null;
  selector: string;
  summary: string;
  /** The colour pair, for a contrast failure. */
  colors: string | null;
}

const MAX_PLACES_PER_RULE = 100;

export async function runAxe(tags: string[]): Promise<Violation[]> {
  // Preloading makes requests of axe's own, which would be taken for the page's.
  const options = { runOnly: tags, resultTypes: ['violations' as const], iframes: false, preload: false };
  const { violations, incomplete } = await axe.run(document, options);
  const crashed = incomplete.find((result) => result.error);
  if (crashed) throw new Error(`axe-core's rule ${crashed.id} failed: ${crashed.error?.message}`);
  return violations.flatMap(({ id, help, tags, impact, nodes }) =>
    nodes.slice(0, MAX_PLACES_PER_RULE).map((node) => {
      const data = node.any[0]?.data;
      return {
        rule: id,
        help,
        tags,
        impact: node.impact ?? impact ?? null,
        selector: node.target.flat().join(' >>> '),
        summary: node.failureSummary ?? '',
        colors: data?.fgColor ? `${data.fgColor} on ${data.bgColor}` : null,
      };
    }),
  );
}
