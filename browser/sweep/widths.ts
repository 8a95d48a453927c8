// Which widths a sweep looks at.
import { breakpointsIn } from '../breakpoints.ts';
import type { Tab } from '../tab.ts';

export const SWEPT = { from: 320, to: 1920 };
/** Where a fault blocks a release. */
export const COMMON = { from: 360, to: 1440 };

export const isWithin = (width: number, { from, to }: typeof SWEPT): boolean => width >= from && width <= to;

const MAX_BREAKPOINTS = 12;
/** Grids and scripts change a layout without a query, so no stretch longer than this goes unseen. */
const MAX_GAP = 220;
/** A layout that lasts longer than this is also looked at where it ends. */
const LONG_STRETCH = 120;

/** The debugger reads the sheets of other origins too, at more cost. */
async function allMediaQueries({ cdp, bounded }: Tab): Promise<string[]> {
  await bounded(cdp.send('DOM.enable').then(() => cdp.send('CSS.enable')));
  const { medias } = await bounded(cdp.send('CSS.getMediaQueries'));
  await bounded(cdp.send('CSS.disable'));
  return medias.map(({ text }) => text);
}

/** The widths at which the page's media queries start a new layout. Those with the most rules are kept. */
export async function breakpointsOf(tab: Tab): Promise<{ breakpoints: number[]; thresholds: number[] }> {
  const { media, unread, thresholds } = await tab.call('findQueries');
  const isComplete = unread.every((address) => tab.activity.failures.some(({ url }) => url === address));
  const uses = new Map<number, number>();
  for (const width of (isComplete ? media : await allMediaQueries(tab)).flatMap(breakpointsIn))
    if (width > SWEPT.from && width <= SWEPT.to) uses.set(width, (uses.get(width) ?? 0) + 1);
  const breakpoints = [...uses].sort((a, b) => b[1] - a[1]).map(([width]) => width);
  return { breakpoints: breakpoints.slice(0, MAX_BREAKPOINTS), thresholds };
}

export const ascending = (widths: Iterable<number>): number[] => [...new Set(widths)].sort((a, b) => a - b);

/** A layout mostly breaks where it is narrowest, and sometimes where it is widest. `known` cost nothing more. */
export function widthsToTry(breakpoints: readonly number[], known: readonly number[]): number[] {
  const starts = ascending([SWEPT.from, COMMON.from, ...known, ...breakpoints, COMMON.to, SWEPT.to]);
  return starts.flatMap((from, index) => {
    const next = starts[index + 1] ?? from;
    const ends = breakpoints.includes(next) && next - from > LONG_STRETCH ? [next - 1] : [];
    const steps = from < COMMON.to ? Math.ceil((next - from) / MAX_GAP) : 1;
    const between = Array.from(
      { length: steps - 1 },
      (_, step) => from + Math.round(((next - from) * (step + 1)) / steps),
    );
    return [from, ...between, ...ends];
  });
}

/**
 * Where between two window widths a container crosses a threshold, taking it to grow evenly with the window. Its
 * width is rounded, so both sides are given with a pixel to spare.
 */
export function containerCrossings(
  [from, before]: [number, number[]],
  [to, after]: [number, number[]],
  thresholds: readonly number[],
): number[] {
  return before.flatMap((start, index) => {
    const end = after[index] ?? start;
    const crossed = to - from > 4 ? thresholds.filter((each) => start < each !== end < each) : [];
    const edges = crossed.map((each) => Math.round(from + ((each - start) / (end - start)) * (to - from)));
    return edges.flatMap((edge) => [edge + 1, edge - 3]).filter((width) => width > from && width < to);
  });
}

/** The last width from `inside` towards `outside` at which `holds`. A breakpoint is the likeliest edge. */
export async function edgeBetween(
  inside: number,
  outside: number,
  holds: (width: number) => Promise<boolean>,
  breakpoints: readonly number[] = [],
): Promise<number> {
  const [low, high] = [Math.min(inside, outside), Math.max(inside, outside)];
  if (high - low <= 1) return inside;
  const middle = breakpoints.includes(high) ? high - 1 : Math.floor((low + high) / 2);
  return (await holds(middle)) ? edgeBetween(middle, outside, holds) : edgeBetween(inside, middle, holds);
}
