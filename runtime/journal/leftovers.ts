// What a killed process leaves behind.
import { join } from 'node:path';
import fs from 'fs-extra';
import { sweepScratch } from '../scratch.ts';
import type { JournalEvent } from './events.ts';

/** An atomic write goes first to the file's name with a 32-bit number, or ".draft", after it. */
const DRAFT_SUFFIX = /\.(\d{5,10}|draft)$/;

/** Files here were named by someone else, and may be in use before any event lists them. */
const FOREIGN = /(^|\/)node_modules$|^calls\/[^/]+\/tree$/;

/** Removes half-written files from a run, and temporary folders. Only the holder of the run's lock may call it. */
export function removeLeftovers(dir: string, events: readonly JournalEvent[]): void {
  if (events.length > 0) sweepScratch();
  const vouched = new Set(
    events.flatMap((event) => ('artifacts' in event ? event.artifacts.map(({ path }) => path) : [])),
  );
  const folders = [''];
  for (const folder of folders) {
    for (const entry of fs.readdirSync(join(dir, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (entry.isDirectory() && !FOREIGN.test(path)) folders.push(`${path}/`);
      else if (entry.isFile() && DRAFT_SUFFIX.test(path) && !vouched.has(path)) fs.removeSync(join(dir, path));
    }
  }
}

/** Removes the half-written copies of some files in a folder, which the caller has locked. */
export function removeDraftsOf(folder: string, names: readonly string[]): void {
  for (const name of fs.readdirSync(folder)) {
    if (DRAFT_SUFFIX.test(name) && names.includes(name.replace(DRAFT_SUFFIX, ''))) fs.removeSync(join(folder, name));
  }
}
