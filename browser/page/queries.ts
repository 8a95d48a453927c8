// Where the page's own styles say that its layout changes.
import { breakpointsIn } from '../breakpoints.ts';
import { everyRule } from './rules.ts';
import { everyElement, kindOf, styleOf } from './tree.ts';

let containers: Element[] = [];

/** The media queries, each as often as it has rules, and the widths at which container queries change. */
export function findQueries(): { media: string[]; unread: string[]; thresholds: number[] } {
  const { rules, unread } = everyRule();
  const media = rules.flatMap(({ rule }) =>
    [rule.parentRule as CSSMediaRule | null, rule.parentStyleSheet].flatMap((outer) => outer?.media?.mediaText || []),
  );
  const thresholds = rules.flatMap(({ rule }) => breakpointsIn((rule as CSSContainerRule).containerQuery ?? ''));
  const all = thresholds.length > 0 ? everyElement().filter((each) => /size/.test(styleOf(each).containerType)) : [];
  containers = [...new Map(all.map((each) => [`${kindOf(each)} ${each.clientWidth}`, each])).values()];
  return { media, unread, thresholds: [...new Set(thresholds)] };
}

/** Of the containers that `findQueries` saw. */
export const containerWidths = (): number[] =>
  containers.map((each) => {
    const { paddingLeft, paddingRight } = styleOf(each);
    return each.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
  });
