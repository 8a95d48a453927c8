import type { Mark } from '../page/marks.ts';
import { isPhone, type Tab } from '../tab.ts';
import { ascending, breakpointsOf, edgeBetween, isWithin, SWEPT, widthsToTry } from './widths.ts';

const MAX_CONTAINER_CHANGES = 6;

export type Sighting = Mark & { width: number };

export const keyOf = ({ rule, cause }: Mark): string => `${rule} ${cause}`;

/** The layout of one page at many widths, measured by resizing the tabs that already show it. */
export class Survey {
  readonly #marks = new Map<number, Mark[]>();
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

  /** The widths on both sides of each change in a container query's answer. */
  async #containerChanges(widths: readonly number[]): Promise<number[]> {
    const answerAt = async (width: number) => (await this.#at(width)).call('containerAnswers');
    const edges: number[] = [];
    for (const [index, start] of widths.entries()) {
      const end = widths[index + 1] ?? start;
      // Each tab knows its own containers.
      if (this.tabFor(start) !== this.tabFor(end)) continue;
      const last = await answerAt(end);
      for (let from = start; edges.length < MAX_CONTAINER_CHANGES; ) {
        const answer = await answerAt(from);
        if (answer === last) break;
        from = 1 + (await edgeBetween(from, end, async (width) => (await answerAt(width)) === answer));
        edges.push(from);
      }
    }
    // A container's width is rounded, so the change may lie a pixel off.
    return edges.flatMap((edge) => [edge - 2, edge + 1]).filter((width) => isWithin(width, SWEPT));
  }

  /** Every cause that was seen, with the widths that it was seen at. */
  async take(): Promise<Sighting[][]> {
    const own = this.tabs.map(({ viewport }) => viewport.width);
    const queries = await Promise.all(this.tabs.map(breakpointsOf));
    this.#breakpoints = ascending(queries.flatMap(({ breakpoints }) => breakpoints));
    const planned = widthsToTry(this.#breakpoints, own);
    const measure = async (widths: number[]) => {
      for (const width of widths)
        if (!this.#marks.has(width)) this.#marks.set(width, await (await this.#at(width)).call('markLayout', null));
    };
    await measure(own);
    // From wide to narrow, since scripts fold things away as a window shrinks, and seldom unfold them.
    await measure(planned.toReversed());
    if (queries.some(({ hasContainers }) => hasContainers))
      await measure(await this.#containerChanges(ascending([...planned, 767, 768])));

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
