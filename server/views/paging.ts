export const PAGE_SIZE = 25;

/** A page past the end is the last one, since a list can shrink under its reader. */
export function pageOf<T>(all: readonly T[], wanted = 1) {
  const pages = Math.max(1, Math.ceil(all.length / PAGE_SIZE));
  const page = Math.min(wanted, pages);
  return { total: all.length, page, pages, items: all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE) };
}

export const searchable = (text: string): string => text.normalize().toLowerCase();

/** Every word of the search must be in the text, which is `searchable` already. */
export function matcherFor(search = ''): (text: string) => boolean {
  const words = searchable(search).split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}
