import { hex, type Rgba } from '../color.ts';
import { areaOf } from '../rect.ts';
import { isHighlighted, isInWidget } from './borrowed.ts';
import { canBeSeen } from './clipping.ts';
import { parseColor } from './paint.ts';
import { colorOf } from './repaint.ts';
import { findRuns, isPictorial } from './runs.ts';
import { boxOf, closest, everyElement, placeOf, styleOf } from './tree.ts';

export type Role = 'text colour' | 'background' | 'button fill' | 'body font' | 'heading font' | 'radius';

/** A value that the page uses in one role. Each role's heaviest comes first. */
export interface Usage {
  role: Role;
  value: string;
  color: Rgba | null;
  places: string[];
  isDominant: boolean;
}

const BUTTONS = 'button, a[href], [role=button], input[type=submit]';
/** The browser styles these itself, unless the page says otherwise. */
const OWN_LOOK = 'input, select, textarea, code, pre, kbd, samp, mark';
const MAX_VALUES_PER_ROLE = 30;
const MAX_PLACES = 10;

const isSitesOwn = (element: Element): boolean =>
  !isPictorial(element) && !closest(element, OWN_LOOK) && !isInWidget(element) && !isHighlighted(element);

export const parseColors = (colors: string[]): Rgba[] =>
  colors.filter((color) => CSS.supports('color', color)).map(parseColor);

export function findUsages(): Usage[] {
  const tally = new Map<string, Omit<Usage, 'places' | 'isDominant'> & { weight: number; elements: Set<Element> }>();
  const add = (role: Role, value: string | Rgba, element: Element, weight: number) => {
    const color = typeof value === 'string' ? null : value;
    // Reading a nearly transparent colour back loses its hue.
    if (color && color[3] < 0.5) return;
    const name = color ? hex(color) : String(value);
    const entry = tally.get(role + name) ?? { role, value: name, color, weight: 0, elements: new Set() };
    entry.weight += weight;
    tally.set(role + name, { ...entry, elements: entry.elements.add(element) });
  };
  for (const run of findRuns()) {
    const { element, text } = run;
    if (!isSitesOwn(element)) continue;
    add('text colour', parseColor(colorOf(run)), element, text.length);
    const family = styleOf(element).fontFamily.split(',')[0]?.replace(/["']/g, '').trim() ?? '';
    add(closest(element, 'h1, h2, h3') ? 'heading font' : 'body font', family, element, text.length);
  }
  for (const element of everyElement()) {
    const { backgroundColor, borderTopLeftRadius, borderTopStyle } = styleOf(element);
    const fill = parseColor(backgroundColor);
    if (fill[3] === 0 || borderTopStyle === 'outset' || !isSitesOwn(element) || !canBeSeen(element)) continue;
    const box = boxOf(element);
    add(element.matches(BUTTONS) ? 'button fill' : 'background', fill, element, areaOf(box));
    const radius = Number.parseFloat(borderTopLeftRadius);
    const isPill =
      borderTopLeftRadius.includes('%') || radius * 2 >= Math.min(box.right - box.left, box.bottom - box.top);
    if (radius > 0 && !isPill) add('radius', `${Math.round(radius)}px`, element, 1);
  }
  const ranks = new Map<Role, number>();
  return [...tally.values()]
    .sort((a, b) => b.weight - a.weight)
    .flatMap(({ role, value, color, elements }) => {
      const rank = ranks.get(role) ?? 0;
      ranks.set(role, rank + 1);
      if (rank >= MAX_VALUES_PER_ROLE) return [];
      return { role, value, color, places: [...elements].slice(0, MAX_PLACES).map(placeOf), isDominant: rank === 0 };
    });
}
