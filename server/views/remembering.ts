/** Keeps the `size` values that were last asked for. A promise that fails is forgotten. */
export function remembering<T>(size: number) {
  const kept = new Map<string, T>();
  return (key: string, make: () => T): T => {
    const value = kept.has(key) ? (kept.get(key) as T) : make();
    kept.delete(key);
    kept.set(key, value);
    if (value instanceof Promise) value.catch(() => kept.delete(key));
    for (const oldest of kept.keys()) if (kept.size > size) kept.delete(oldest);
    return value;
  };
}
