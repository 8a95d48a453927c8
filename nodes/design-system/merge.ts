import type { PageStyles } from '../../browser/styles.ts';
import { canonical } from '../../runtime/hash.ts';
import { mapGroup } from './groups.ts';

function sum<T extends { weight: number }>(lists: readonly T[][]): T[] {
  const totals = new Map<string, T>();
  for (const entry of lists.flat()) {
    const key = canonical({ ...entry, weight: 0 });
    totals.set(key, { ...entry, weight: entry.weight + (totals.get(key)?.weight ?? 0) });
  }
  return [...totals.values()].sort((a, b) => b.weight - a.weight);
}

/** Several pages as one, under the title of the first. */
export function mergePages([first, ...rest]: readonly PageStyles[]): PageStyles {
  if (!first) throw new RangeError('No page was measured.');
  const pages = [first, ...rest];
  const all = <T extends { weight: number }>(pick: (page: PageStyles) => T[]) => sum(pages.map(pick));
  const fonts = new Map(pages.flatMap(({ fonts }) => fonts).map((font) => [canonical({ ...font, data: '' }), font]));
  return {
    title: first.title,
    colors: mapGroup(first.colors, (_, use) => all(({ colors }) => colors[use])) as PageStyles['colors'],
    grounds: all(({ grounds = [] }) => grounds),
    type: all(({ type }) => type),
    phoneType: all(({ phoneType }) => phoneType),
    radii: all(({ radii }) => radii),
    spacing: all(({ spacing }) => spacing),
    widths: all(({ widths }) => widths),
    shadows: all(({ shadows }) => shadows),
    looks: all(({ looks }) => looks),
    fonts: [...fonts.values()],
  };
}
