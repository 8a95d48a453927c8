// Keeps a process that has lost a run's lock from writing over the files of the process that took it.
import { resolve, sep } from 'node:path';

/** The folders that this process has locked, each with the check that it still holds the lock. */
const fences = new Map<string, () => void>();

/** Returns the function that takes the fence down. */
export function fence(folder: string, assertHeld: () => void): () => void {
  const prefix = resolve(folder) + sep;
  fences.set(prefix, assertHeld);
  return () => void fences.delete(prefix);
}

export function assertMayWrite(path: string): void {
  const absolute = resolve(path) + sep;
  for (const [prefix, assertHeld] of fences) if (absolute.startsWith(prefix)) assertHeld();
}
