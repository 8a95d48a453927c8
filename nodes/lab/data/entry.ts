export const MAX_FILE_BYTES = 50_000_000;

/** One item as its file has it, before any check. */
export interface Entry {
  value: unknown;
  /** The file and line of a part of it. Asked only to report a problem, so it may be slow. */
  where(path?: readonly PropertyKey[]): string;
}

/** How to read one file. */
export interface Reading {
  /** Whether the value at a path is text even where it looks like a number, as an id is. */
  isText?(path: readonly PropertyKey[]): boolean;
  /** Hears what the user should know, though it stops nothing. */
  note?(message: string): void;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const partOf = ({ value, where }: Entry, key: string | number): Entry => ({
  value: Object(value)[key],
  where: (path = []) => where([key, ...path]),
});

/** The items of a list. Anything else is a list of one. */
export const itemsOf = (entry: Entry): Entry[] =>
  Array.isArray(entry.value) ? entry.value.map((_, index) => partOf(entry, index)) : [entry];
