import pMap from 'p-map';

/** After a throw no more work starts, and what has started ends first: none may outlive the run's lock. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const errors: unknown[] = [];
  const results = await pMap(
    items,
    (item) => (errors.length > 0 ? undefined : work(item).catch((error) => void errors.push(error))),
    { concurrency },
  );
  if (errors.length > 0) throw errors[0];
  return results as Result[];
}
