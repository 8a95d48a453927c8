// The one way to a run's files. What the journal does not vouch for, as it is now, is never shown.
import fs from 'fs-extra';
import type { z } from 'zod';
import { DamageError } from '../../runtime/errors.ts';
import { hashFile } from '../../runtime/files.ts';
import type { JournalEvent } from '../../runtime/journal/events.ts';
import { findLiveDamage } from '../../runtime/journal/evidence.ts';
import { storedInputs } from '../../runtime/journal/inputs.ts';
import { altered, vouchedFiles } from '../../runtime/journal/vouched.ts';
import { lruCache } from '../../runtime/memo.ts';
import { below, Missing, type StoredRun, stampOf } from './folder.ts';

const vouched = new WeakMap<readonly JournalEvent[], Map<string, string>>();

function hashesOf({ events }: StoredRun): Map<string, string> {
  const hashes = vouched.get(events) ?? vouchedFiles(events);
  vouched.set(events, hashes);
  return hashes;
}

export const hasFile = (run: StoredRun, path: string): boolean => hashesOf(run).has(path);

const found = lruCache<string | null>(5000);

/** The file's real path. */
export function fileIn(run: StoredRun, path: string): string {
  const real = hasFile(run, path) && below(run.dir, path);
  if (!real) throw new Missing(`This run has no file ${path}.`);
  if (found(stampOf(real), () => hashFile(real)) !== hashesOf(run).get(path)) throw altered(path);
  return real;
}

export function jsonIn<T>(run: StoredRun, path: string, schema: z.ZodType<T>): T {
  const { data, error } = schema.safeParse(fs.readJsonSync(fileIn(run, path), { throws: false }));
  if (error) throw new DamageError(`${path} cannot be read. Verifying the run names what is damaged.`);
  return data;
}

/** The run's own copy of an input. Undefined when it has none, or none that can be believed. */
export function inputOf(run: StoredRun, name: string): string | undefined {
  const stored = storedInputs(run.events).get(name);
  try {
    return stored && fs.readFileSync(fileIn(run, stored.path), 'utf8');
  } catch {
    return undefined;
  }
}

/** Refuses a run, or one folder of it, in which a file was changed, removed or added. */
export function assertWhole({ dir, events }: StoredRun, folder = ''): void {
  const damage = findLiveDamage(dir, events).find(({ path }) => path.startsWith(folder && `${folder}/`));
  if (damage) throw new DamageError(`${damage.problem}. Verifying the run lists all damage.`);
}
