/** The tokens that a group has, with their names still typed. */
export const entriesOf = <K extends string, V>(group: Partial<Record<K, V>>): [K, V][] =>
  Object.entries(group).filter(([, value]) => value !== undefined) as [K, V][];

export const mapGroup = <K extends string, V, R>(group: Partial<Record<K, V>>, convert: (value: V) => R) =>
  Object.fromEntries(entriesOf(group).map(([name, value]) => [name, convert(value)]));
