import { hostname } from 'node:os';
import fs from 'fs-extra';
import lockfile from 'proper-lockfile';
import { z } from 'zod';
import { codeOf, FaultError } from './errors.ts';
import { toJson, writeAtomic } from './files.ts';

/** How long a holder on another machine may go without a heartbeat. */
const STALE_MS = 60_000;
const PATIENT = { retries: 600, factor: 1, minTimeout: 50 };

const Owner = z.object({ pid: z.int(), host: z.string() });

export interface Lock {
  /** Throws once another process has taken the lock over. */
  assertHeld(): void;
  release(): Promise<void>;
}

export class LockedError extends FaultError {}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Runs a short piece of work while no other process does so for `path`, waiting its turn. */
export async function exclusively<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  const release = await lockfile.lock(path, { realpath: false, stale: 5000, retries: PATIENT, onCompromised() {} });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

/** Takes a long-held lock or throws LockedError. A holder that died on this machine is replaced at once. */
export function acquireLock(path: string, what: string): Promise<Lock> {
  const ownerFile = `${path}.owner`;
  // The gate keeps two processes from both clearing a dead holder's lock.
  return exclusively(`${path}.gate`, async () => {
    const owner = Owner.safeParse(fs.readJsonSync(ownerFile, { throws: false })).data;
    if (!owner || (owner.host === hostname() && !isAlive(owner.pid))) fs.removeSync(`${path}.lock`);

    let lost = false;
    const onCompromised = () => {
      lost = true;
    };
    const unlock = await lockfile.lock(path, { realpath: false, stale: STALE_MS, onCompromised }).catch((error) => {
      if (codeOf(error) !== 'ELOCKED') throw error;
      throw new LockedError(`${what} is in use by process ${owner?.pid} on ${owner?.host}.`);
    });
    writeAtomic(ownerFile, toJson({ pid: process.pid, host: hostname() }));
    return {
      assertHeld() {
        if (lost) throw new FaultError(`This process lost its lock on ${what}.`);
      },
      async release() {
        if (lost) return;
        await exclusively(`${path}.gate`, async () => {
          await unlock();
          fs.removeSync(ownerFile);
        });
      },
    };
  });
}
