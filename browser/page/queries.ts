// Where the page's own styles say that its layout changes.
import { breakpointsIn } from '../breakpoints.ts';
import { everyRule } from './rules.ts';
import { everyElement, forget, kindOf, styleOf } from './tree.ts';

let containers: Element[] = [];
let thresholds: number[] = [];

/** The media queries, each as often as it has rules. Also notes the container queries, for `containerAnswers`. */
export function findQueries(): { media: string[]; unread: string[]; hasContainers: boolean } {
  const { rules, unread } = everyRule();
  const media = rules.flatMap(({ rule }) =>
    [rule.parentRule as CSSMediaRule | null, rule.parentStyleSheet].flatMap((outer) => outer?.media?.mediaText || []),
  );
  thresholds = [
    ...new Set(rules.flatMap(({ rule }) => breakpointsIn((rule as CSSContainerRule).containerQuery ?? ''))),
  ];
  const all = thresholds.length > 0 ? everyElement().filter((each) => /size/.test(styleOf(each).containerType)) : [];
  containers = [...new Map(all.map((each) => [`${kindOf(each)} ${each.clientWidth}`, each])).values()];
  return { media, unread, hasContainers: containers.length > 0 };
}

/** Differs between two widths when a container query does. */
export function containerAnswers(): string {
  forget();
  const answersOf = (container: Element) => {
    const { paddingLeft, paddingRight } = styleOf(container);
    const width = container.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    return thresholds.filter((threshold) => width >= threshold).length;
  };
  return containers.map(answersOf).join();
}
