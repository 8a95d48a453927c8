/** The tokens that a group has, with their names still typed. */
export const entriesOf = <K extends string, V>(group: Partial<Record<K, V>>): [K, V][] =>
  Object.entries(group).filter(([, value]) => value !== undefined) as [K, V][];

export const mapGroup = <K extends string, V, R>(
  group: Partial<Record<K, V>>,
  convert: (value: V, name: K) => R,
): Record<string, R> => Object.fromEntries(entriesOf(group).map(([name, value]) => [name, convert(value, name)]));

/** The first name in a group whose value passes. */
export const nameIn = <V>(group: Record<string, V>, matches: (value: V) => boolean): string | undefined =>
  Object.entries(group).find(([, value]) => matches(value))?.[0];
