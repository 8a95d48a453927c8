// What can be done to a run. `strike` does the harm, and `mend` is what a user would do before resuming.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import { vi } from 'vitest';
import { codeOf } from '../../../runtime/errors.ts';
import { descendantsOf } from '../../support/processes.ts';

const MOUNT = ['--map-root-user', '--mount', 'sh', '-c', 'mount -t tmpfs -o size=16m tmpfs "$0" && echo && cat'];

export const canMount = () => spawnSync('unshare', [...MOUNT, tmpdir()], { input: '' }).status === 0;

/** Puts a small file system at `dir`, in a mount namespace that only this trial's commands enter. */
export async function ownDisk(dir) {
  fs.ensureDirSync(dir);
  const holder = spawn('unshare', [...MOUNT, dir], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(holder.stdout, 'data');
  return {
    enter: (cwd) => ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials', `--wd=${cwd}`],
    path: `/proc/${holder.pid}/root${dir}`,
    close: () => holder.stdin.end(),
  };
}

function fill({ out }) {
  const filler = join(out, 'filler');
  try {
    fs.writeFileSync(filler, Buffer.alloc(17 << 20));
  } catch (error) {
    if (codeOf(error) !== 'ENOSPC') throw error;
  }
  // One page stays free, so that a larger write is cut short rather than refused.
  fs.truncateSync(filler, fs.statSync(filler).size - 4096);
}

function remount({ disk, dir }, mode) {
  const [command, ...args] = disk.enter(dir);
  const mount = [...args, 'mount', '-o', `remount,bind,${mode}`, join(dir, 'harness-output')];
  // It is busy for an instant when the lock is being refreshed in the background.
  return vi.waitFor(() => execFileSync(command, mount, { stdio: 'pipe' }), { timeout: 10_000 });
}

/** All of it, since the command that starts a browser may be only a script. Some of it may go by itself meanwhile. */
function killBrowser({ child }) {
  const pids = descendantsOf(child.pid);
  if (pids.length > 0) spawnSync('sh', ['-c', `kill -9 ${pids.join(' ')}`]);
}

/** Under a fault with `says`, a command must finish, or exit 3 with that message. */
export const FAULTS = {
  kill: { strike: ({ child }) => child.kill('SIGKILL') },
  'full-disk': {
    needsDisk: true,
    strike: fill,
    mend: ({ out }) => fs.removeSync(join(out, 'filler')),
    says: /The disk is full/,
  },
  'read-only': {
    needsDisk: true,
    // A file system cannot turn read-only while a file is open for writing, as one may be at any other point.
    afterEventsOnly: true,
    strike: (trial) => remount(trial, 'ro'),
    mend: (trial) => remount(trial, 'rw'),
    says: /read-only/,
  },
  browser: { strike: killBrowser, says: /browser/ },
};
