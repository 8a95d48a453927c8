// Reading a run's files for people to see. A file is believed only while it has the hash that the journal gives it.
import { dirname, join, relative, resolve, sep } from 'node:path';
import fs from 'fs-extra';
import { DamageError } from '../errors.ts';
import { hashFile } from '../files.ts';
import type { JournalEvent } from './events.ts';
import { JOURNAL_FILE, readJournal } from './journal.ts';
import { SUMMARY_FILE } from './summary.ts';

/** Each file's hash, by the last event that vouches for it. */
export function vouchedFiles(events: readonly JournalEvent[]): Map<string, string> {
  const hashes = new Map<string, string>();
  for (const event of events) {
    if ('dropped' in event) for (const path of event.dropped) hashes.delete(path);
    if ('artifacts' in event) for (const { path, sha256 } of event.artifacts) hashes.set(path, sha256);
  }
  return hashes;
}

export const altered = (path: string): DamageError =>
  new DamageError(`${path} has changed since its run wrote it. "verify" lists all damage.`);

/** Undefined for a folder that is no run, though a file in it may have the journal's name. */
function eventsIn(dir: string): JournalEvent[] | undefined {
  try {
    return fs.existsSync(join(dir, JOURNAL_FILE)) ? readJournal(dir).events : undefined;
  } catch (error) {
    if (fs.existsSync(join(dir, SUMMARY_FILE))) throw error;
    return undefined;
  }
}

/** Returns a path that a user gave, unless it is a run's file and has been altered. A copy kept elsewhere is the user's own. */
export function unaltered(file: string): string {
  for (let dir = dirname(resolve(file)); dir !== dirname(dir); dir = dirname(dir)) {
    const expected = vouchedFiles(eventsIn(dir) ?? []).get(relative(dir, file).replaceAll(sep, '/'));
    if (expected && fs.existsSync(file) && hashFile(file) !== expected) throw altered(file);
  }
  return file;
}
