import type { Mark } from '../page/marks.ts';
import { isPhone, PHONE_BELOW, type Tab } from '../tab.ts';
import { ascending, breakpointsOf, containerCrossings, edgeBetween, widthsToTry } from './widths.ts';

const MAX_CONTAINER_WIDTHS = 12;

export type Sighting = Mark & { width: number };

export const keyOf = ({ rule, cause }: Mark): string => `${rule} ${cause}`;

/** The layout of one page at many widths, measured by resizing the tabs that already show it. */
export class Layouts {
  readonly #marks = new Map<number, Mark[]>();
  readonly #containers = new Map<number, number[]>();
  #breakpoints: number[] = [];

  constructor(private readonly tabs: readonly [Tab, ...Tab[]]) {}

  /** A phone's width goes to a phone's tab. */
  tabFor(width: number): Tab {
    return this.tabs.find(({ viewport }) => isPhone(viewport) === isPhone({ width })) ?? this.tabs[0];
  }

  async #at(width: number): Promise<Tab> {
    const tab = this.tabFor(width);
    await tab.resize(width);
    return tab;
  }

  async #measureAt(widths: readonly number[], withContainers: boolean): Promise<void> {
    for (const width of widths) {
      if (this.#marks.has(width)) continue;
      const tab = await this.#at(width);
      this.#marks.set(width, await tab.call('markLayout', null));
      if (withContainers) this.#containers.set(width, await tab.call('containerWidths'));
    }
  }

  /** A guess that misses narrows the stretch for the next one. */
  async #followContainers(thresholds: readonly number[]): Promise<void> {
    for (let left = MAX_CONTAINER_WIDTHS; left > 0; ) {
      const seen = [...this.#containers].sort(([a], [b]) => a - b);
      const guesses = seen.flatMap((from, index) => {
        const to = seen[index + 1] ?? from;
        // Each tab knows its own containers.
        return this.tabFor(from[0]) === this.tabFor(to[0]) ? containerCrossings(from, to, thresholds) : [];
      });
      const next = ascending(guesses).slice(0, left);
      if (next.length === 0) return;
      await this.#measureAt(next, true);
      left -= next.length;
    }
  }

  /** Every cause that was seen, with the widths that it was seen at. */
  async measure(): Promise<Sighting[][]> {
    const own = this.tabs.map(({ viewport }) => viewport.width);
    const queries = await Promise.all(this.tabs.map(breakpointsOf));
    this.#breakpoints = ascending(queries.flatMap(({ breakpoints }) => breakpoints));
    const thresholds = ascending(queries.flatMap((each) => each.thresholds));
    const hasContainers = thresholds.length > 0;
    const planned = [...widthsToTry(this.#breakpoints, own), ...(hasContainers ? [PHONE_BELOW - 1, PHONE_BELOW] : [])];
    // From wide to narrow, since scripts fold things away as a window shrinks, and seldom unfold them.
    await this.#measureAt([...own, ...ascending(planned).reverse()], hasContainers);
    await this.#followContainers(thresholds);

    const causes = new Map<string, Sighting[]>();
    for (const width of ascending(this.#marks.keys()))
      for (const mark of this.#marks.get(width) ?? [])
        causes.set(keyOf(mark), [...(causes.get(keyOf(mark)) ?? []), { ...mark, width }]);
    return [...causes.values()];
  }

  /** The stretches of widths in which one cause shows, with their ends found by bisection. */
  async rangesOf(sightings: readonly Sighting[]): Promise<[number, number][]> {
    const tried = ascending(this.#marks.keys());
    const shows = (width: number) => sightings.some((each) => each.width === width);
    const edge = async (seen: Sighting, beyond: number | undefined) => {
      const holds = async (width: number) => {
        const marks = await (await this.#at(width)).call('markLayout', seen.rule === 'overflow' ? [] : seen.places);
        return marks.some((mark) => keyOf(mark) === keyOf(seen));
      };
      return edgeBetween(seen.width, beyond ?? seen.width, holds, this.#breakpoints);
    };
    const ranges: [number, number][] = [];
    let from = 0;
    for (const seen of sightings) {
      const [below, above] = [-1, 1].map((side) => tried[tried.indexOf(seen.width) + side]);
      if (below === undefined || !shows(below)) from = await edge(seen, below);
      if (above === undefined || !shows(above)) ranges.push([from, await edge(seen, above)]);
    }
    return ranges;
  }
}
