// The page's event listeners. Only the debugger can list them, so it hands them in.
import { lineage } from './tree.ts';

/** The source of each click handler. */
const clicks = new Map<Node, string[]>();
const hovers = new Set<Node>();
/** What the handlers of each node test a click's target against. */
const selectors = new Map<Node, string[]>();

/** A test that is negated looks for clicks outside something. */
const TARGET_TEST = /(!\s*[\w$.?]*)?\.(closest|matches|classList\.contains)\(\s*(['"`])(.+?)\3/g;

export function noteListeners(node: Element, clickSources: string[], hearsHover: boolean): void {
  if (hearsHover) hovers.add(node);
  if (clickSources.length === 0) return;
  clicks.set(node, clickSources);
  const tests = clickSources.flatMap((source) => [...source.matchAll(TARGET_TEST)]);
  selectors.set(
    node,
    tests.flatMap(([, not, method, , name = '']) => (not ? [] : method === 'classList.contains' ? `.${name}` : name)),
  );
}

export const sourcesOf = (node: Node): string[] => clicks.get(node) ?? [];

export const listensForHover = (element: Element): boolean => hovers.has(element);

const outerNodes = (element: Element): Node[] => [...lineage(element).slice(1), element.ownerDocument];

export function hasClickHandler(element: Element): 'own' | 'delegated' | null {
  if (clicks.has(element)) return 'own';
  return outerNodes(element).some((each) => clicks.has(each)) ? 'delegated' : null;
}

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** The selector by which an ancestor's click handler picks this element out. */
export function delegatedAs(element: Element): string | undefined {
  for (const [node, names] of selectors) {
    const name = names.find((each) => matches(element, each));
    if (name && outerNodes(element).includes(node)) return name;
  }
  return undefined;
}
