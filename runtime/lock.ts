import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import lockfile from 'proper-lockfile';
import { z } from 'zod';
import { codeOf, FaultError } from './errors.ts';
import { toJson, writeAtomic } from './files.ts';
import { guardWrites } from './write-guard.ts';

/** How long a holder on another machine may go without a heartbeat. */
const STALE_MS = 60_000;
const RETRY_MS = 50;

/** `token` tells one holding from the next, which a process id cannot do across machines or containers. */
const Owner = z.object({ pid: z.int(), host: z.string(), token: z.string().optional() });

/** Locks that this process has not released. Work that lost its lock may still be winding down. */
const unreleased = new Set<string>();

export interface Lock {
  /** Throws once another process has taken the lock over. */
  assertHeld(): void;
  release(): Promise<void>;
}

export class LockedError extends FaultError {}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

const ownerOf = (path: string) => Owner.safeParse(fs.readJsonSync(`${path}.owner`, { throws: false })).data;

/** Read before every write, so it is compared as text and not parsed. */
function claimIn(ownerFile: string): string | undefined {
  try {
    return fs.readFileSync(ownerFile, 'utf8');
  } catch {
    return undefined;
  }
}

const isGone = (owner: z.infer<typeof Owner> | undefined): boolean =>
  !owner || (owner.host === hostname() && !isAlive(owner.pid));

/** Whether a living process holds the lock. The heartbeat counts too, since a dead holder's pid can be reused. */
export const isLocked = (path: string): boolean =>
  lockfile.checkSync(path, { realpath: false, stale: STALE_MS }) && !isGone(ownerOf(path));

/** Tries again while the lock is another's. Any other failure, such as a read-only disk, will not pass by waiting. */
async function inTurn<T>(take: () => Promise<T>, patienceMs: number): Promise<T> {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      return await take();
    } catch (error) {
      const isTaken = error instanceof LockedError || codeOf(error) === 'ELOCKED';
      if (!isTaken || waited >= patienceMs) throw error;
      await sleep(RETRY_MS);
    }
  }
}

/** Runs a short piece of work while no other process does so for `path`, waiting its turn. */
export async function exclusively<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  const release = await inTurn(() => lockfile.lock(path, { realpath: false, stale: 5000, onCompromised() {} }), 30_000);
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

/**
 * Takes a long-held lock or throws LockedError. A holder that died on this machine is replaced at once.
 * A lock named `.run` stands for its whole folder: once it is lost, no file there can be written.
 */
export function acquireLock(path: string, what: string): Promise<Lock> {
  const ownerFile = `${path}.owner`;
  // The gate keeps two processes from both clearing a dead holder's lock.
  return exclusively(`${path}.gate`, async () => {
    const owner = ownerOf(path);
    const inUse = () => new LockedError(`${what} is in use by process ${owner?.pid} on ${owner?.host}.`);
    if (unreleased.has(resolve(path))) throw inUse();
    if (isGone(owner)) fs.removeSync(`${path}.lock`);

    let lost = false;
    const onCompromised = () => {
      lost = true;
    };
    const unlock = await lockfile.lock(path, { realpath: false, stale: STALE_MS, onCompromised }).catch((error) => {
      throw codeOf(error) === 'ELOCKED' ? inUse() : error;
    });
    const claim = toJson({ pid: process.pid, host: hostname(), token: randomUUID() });
    writeAtomic(ownerFile, claim);

    // A process that was frozen wakes before its heartbeat's timer does, so only the disk can say.
    const isHeld = () => !lost && claimIn(ownerFile) === claim;
    const assertHeld = () => {
      if (!isHeld()) throw new LockedError(`This process lost its lock on ${what}.`);
    };
    const unguard = basename(path) === '.run' ? guardWrites(dirname(path), assertHeld) : undefined;
    unreleased.add(resolve(path));
    return {
      assertHeld,
      async release() {
        unguard?.();
        unreleased.delete(resolve(path));
        if (!isHeld()) return;
        await exclusively(`${path}.gate`, async () => {
          if (!isHeld()) return;
          await unlock();
          fs.removeSync(ownerFile);
          // On a full or read-only disk the lock is left to go stale, and the error to report is the work's.
        }).catch(() => unlock().catch(() => {}));
      },
    };
  });
}

/** As `exclusively`, for work that may take many seconds without a pause for its heartbeat. */
export async function whenFree<T>(path: string, what: string, work: () => T | Promise<T>): Promise<T> {
  const lock = await inTurn(() => acquireLock(path, what), 2 * STALE_MS);
  try {
    return await work();
  } finally {
    await lock.release();
  }
}
