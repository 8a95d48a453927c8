// Repaints text for a measurement. Highlights change no element's style, so no transition starts and no layout moves.
import { hasFill, parseColor } from './paint.ts';
import { type Run, rangeOf, styleOfRun } from './runs.ts';
import { isInDrawing, lineage, styleOf } from './tree.ts';

/**
 * `hidden` shows what is behind the text. `solid` fills its lines with its own colour, and so shows that colour at full
 * strength through every filter and veil. `marked` fills them with a colour that no page has, to show what is covered.
 */
export type Coat = 'hidden' | 'solid' | 'marked';

const MARKER = '#fe03f9';

let undo: (() => void)[] = [];

export const isPlaceholder = ({ node, element, pseudo }: Run): boolean =>
  !node && !pseudo && element.matches(':placeholder-shown');

export function colorOf(run: Run): string {
  if (isPlaceholder(run)) return getComputedStyle(run.element, '::placeholder').color;
  const style = styleOfRun(run);
  const color = isInDrawing(run.element) ? style.fill : style.webkitTextFillColor;
  const alpha = isInDrawing(run.element) ? style.fillOpacity : run.pseudo && !hasFill(style) ? style.opacity : '1';
  return alpha === '1' ? color : `color-mix(in srgb, ${color} ${Number(alpha) * 100}%, transparent)`;
}

/** The element whose background shows through the letters, in gradient text. */
export const gradientOf = (run: Run): Element | undefined =>
  parseColor(colorOf(run))[3] < 1
    ? lineage(run.element).find((each) => styleOf(each).backgroundClip.includes('text'))
    : undefined;

function override(element: Element, keyframe: Keyframe): void {
  const animation = element.animate([keyframe, keyframe], { duration: 0, fill: 'both' });
  undo.push(() => animation.cancel());
}

function adopt(root: Document | ShadowRoot, css: string): void {
  const view = (root.ownerDocument ?? (root as Document)).defaultView as typeof window;
  const sheet = new view.CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  undo.push(() => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}

/** Limits restyling to the elements concerned, which on a long page is most of the cost. */
const MARK = 'data-stagecraft-coat';
/** A highlight does not reach a field, a pseudo-element or a drawing, whose text is therefore only ever hidden. */
const HIDING_RULES = `[${MARK}~=field], [${MARK}~=field]::placeholder, [${MARK}~="::before"]::before, [${MARK}~="::after"]::after
  { -webkit-text-fill-color: transparent !important } [${MARK}~=drawing] { fill: transparent !important; transition: none !important }`;

export const takesCoat = (run: Run): boolean => run.node !== null && !isInDrawing(run.element);

export function removeCoats(): void {
  for (const step of undo) step();
  undo = [];
}

export function applyCoat(runs: readonly Run[], coat: Coat): void {
  removeCoats();
  const fills = new Map<string, string>();
  for (const run of runs) {
    const { node, element } = run;
    const gradient = gradientOf(run);
    if (gradient) override(gradient, { backgroundImage: 'none', backgroundColor: 'transparent' });
    const mark = run.pseudo ?? (isInDrawing(element) ? 'drawing' : node ? 'text' : 'field');
    element.setAttribute(MARK, `${element.getAttribute(MARK) ?? ''} ${mark}`);
    undo.push(() => element.removeAttribute(MARK));
    if (!node || !takesCoat(run)) continue;
    const fill = { hidden: 'transparent', solid: colorOf(run), marked: MARKER }[coat];
    const name = fills.get(fill) ?? `stagecraft-${fills.size}`;
    fills.set(fill, name);
    const view = node.ownerDocument.defaultView as typeof window;
    const highlight = view.CSS.highlights.get(name) ?? new view.Highlight();
    view.CSS.highlights.set(name, highlight.add(rangeOf(node)));
    undo.push(() => view.CSS.highlights.delete(name));
  }
  const rules = [...fills].map(
    ([fill, name]) => `[${MARK}]::highlight(${name}) { color: transparent; background: ${fill} }`,
  );
  const roots = runs.flatMap(({ element, node }) => [element.getRootNode(), (node ?? element).getRootNode()]);
  for (const root of new Set(roots)) adopt(root as Document | ShadowRoot, [...rules, HIDING_RULES].join('\n'));
}
