/**
 * Remembers a pure function's latest results, which callers must not change. The same few thousand words come up in
 * every pitch, and each stage reads again the phrases of the one before.
 */
export function remembered<T>(size: number, compute: (text: string) => T): (text: string) => T {
  // Two generations, so that what is still in use survives when the older one is dropped.
  let [recent, older] = [new Map<string, T>(), new Map<string, T>()];
  return (text) => {
    const known = recent.get(text);
    if (known !== undefined || recent.has(text)) return known as T;
    const value = older.has(text) ? (older.get(text) as T) : compute(text);
    if (recent.size >= size) [recent, older] = [new Map(), recent];
    recent.set(text, value);
    return value;
  };
}
