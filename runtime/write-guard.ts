// Keeps a process that has lost a run's lock from writing over the files of the process that took it.
import { resolve, sep } from 'node:path';

/** The folders that this process has locked, each with the check that it still holds the lock. */
const guarded = new Map<string, () => void>();

/** Returns the function that ends the guard. */
export function guardWrites(folder: string, assertHeld: () => void): () => void {
  const prefix = resolve(folder) + sep;
  guarded.set(prefix, assertHeld);
  return () => void guarded.delete(prefix);
}

export function assertMayWrite(path: string): void {
  const absolute = resolve(path) + sep;
  for (const [prefix, assertHeld] of guarded) if (absolute.startsWith(prefix)) assertHeld();
}
