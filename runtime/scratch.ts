// Temporary folders. A killed process cannot remove its own, so each is named after its owner and a later one does it.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import { isAlive } from './lock.ts';

const KINDS = ['app', 'browser', 'dry-run', 'font', 'impeccable', 'review', 'vision'] as const;
const OWNED = new RegExp(`^stagecraft-(?:${KINDS.join('|')})-(\\d+)-\\w{6}$`);

/** A folder that cannot be removed now is swept later. */
export function removeScratch(dir: string): void {
  try {
    fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It may be another user's, or a program may still be writing to it.
  }
}

/** Removes the folders of processes that have gone. */
export function sweepScratch(): void {
  for (const name of fs.existsSync(tmpdir()) ? fs.readdirSync(tmpdir()) : []) {
    const owner = Number(OWNED.exec(name)?.[1]);
    if (owner > 0 && !isAlive(owner)) removeScratch(join(tmpdir(), name));
  }
}

/** A new, empty folder, with links in its path resolved. */
export function makeScratch(kind: (typeof KINDS)[number]): string {
  sweepScratch();
  return fs.realpathSync(fs.mkdtempSync(join(tmpdir(), `stagecraft-${kind}-${process.pid}-`)));
}
