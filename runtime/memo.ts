// Results that are kept in memory. Callers must not change them.

/** Keeps the values of the latest `size` keys or more. A promise that fails is forgotten. */
export function lruCache<T>(size: number): (key: string, make: (key: string) => T) => T {
  // Two generations, so that a hit is one look-up, and what is still in use survives when the older one is dropped.
  let [recent, older] = [new Map<string, T>(), new Map<string, T>()];
  return (key, make) => {
    const known = recent.get(key);
    if (known !== undefined || recent.has(key)) return known as T;
    const value = older.has(key) ? (older.get(key) as T) : make(key);
    if (recent.size >= size) [recent, older] = [new Map(), recent];
    recent.set(key, value);
    if (value instanceof Promise) value.catch(() => [recent, older].map((kept) => kept.delete(key)));
    return value;
  };
}

/** A pure function that remembers its latest results. */
export function memoize<T>(size: number, compute: (text: string) => T): (text: string) => T {
  const cached = lruCache<T>(size);
  return (text) => cached(text, compute);
}
