// The page's style rules, as far as they can be read from here.
import { everyRoot } from './tree.ts';

export interface Rules {
  rules: { rule: CSSRule; root: Document | ShadowRoot }[];
  /** The addresses of sheets from other origins, which keep their rules to themselves. */
  unread: string[];
}

let known: Rules | undefined;

function readRules(): Rules {
  const found: Rules = { rules: [], unread: [] };
  for (const root of everyRoot()) {
    const read = (parent: { cssRules?: CSSRuleList; href?: string | null } | null) => {
      try {
        for (const rule of parent?.cssRules ?? []) {
          found.rules.push({ rule, root });
          read('styleSheet' in rule ? (rule as CSSImportRule).styleSheet : (rule as CSSGroupingRule));
        }
      } catch {
        found.unread.push(parent?.href ?? '');
      }
    };
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) read(sheet);
  }
  return found;
}

/** Nested rules too. They are read once, after the page has loaded. */
export const everyRule = (): Rules => (known ??= readRules());
