// The page's style rules, as far as they can be read from here.
import { everyRoot } from './tree.ts';

export interface Rules {
  rules: { rule: CSSRule; root: Document | ShadowRoot }[];
  /** A sheet from another origin keeps its rules to itself. */
  isComplete: boolean;
}

let known: Rules | undefined;

function readRules(): Rules {
  const found: Rules = { rules: [], isComplete: true };
  for (const root of everyRoot()) {
    const read = (parent: { cssRules?: CSSRuleList } | null) => {
      try {
        for (const rule of parent?.cssRules ?? []) {
          found.rules.push({ rule, root });
          read('styleSheet' in rule ? (rule as CSSImportRule).styleSheet : (rule as CSSGroupingRule));
        }
      } catch {
        found.isComplete = false;
      }
    };
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) read(sheet);
  }
  return found;
}

/** Nested rules too. They are read once, after the page has loaded. */
export const everyRule = (): Rules => (known ??= readRules());
