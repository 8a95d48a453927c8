// Opens a run for reading alone. It takes no lock, so the run may be under way in another process.

import { join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { isInside } from '../../runtime/files.ts';
import type { EventOf, JournalEvent } from '../../runtime/journal/events.ts';
import { JOURNAL_FILE, readJournal } from '../../runtime/journal/journal.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { startOf } from '../../runtime/journal/summary.ts';
import { isLocked } from '../../runtime/lock.ts';
import { lruCache } from '../../runtime/memo.ts';
import { ownerOf } from '../../runtime/workflow/node.ts';

export class Missing extends InputError {}

/** The real path of something below `root`. A link that leads elsewhere is as good as missing. */
export function below(root: string, path: string): string | undefined {
  try {
    const real = fs.realpathSync.native(join(root, path));
    return isInside(fs.realpathSync.native(root), real) ? real : undefined;
  } catch {
    return undefined;
  }
}

export function folderOf(out: string, runId: string): string {
  runDir(out, runId);
  const dir = below(out, join('runs', runId));
  if (!dir || !below(dir, JOURNAL_FILE)) throw new Missing(`There is no run "${runId}" in the output folder.`);
  return dir;
}

/** Changes whenever the file does. */
export function stampOf(path: string): string {
  const { size, ctimeMs } = fs.statSync(path);
  return `${path} ${size} ${ctimeMs}`;
}

export const isRunning = (dir: string): boolean => isLocked(join(dir, '.run'));

export const RUN_STATUSES = ['running', 'paused', 'stopped', 'killed', 'finished', 'damaged'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface OpenRun {
  id: string;
  dir: string;
  start: EventOf<'run-started'>;
  events: readonly JournalEvent[];
  status: Exclude<RunStatus, 'damaged'>;
}

/** Enough of a run to read its files. */
export type StoredRun = Pick<OpenRun, 'dir' | 'start' | 'events'>;

const ENDINGS: Record<string, OpenRun['status']> = { 'run-finished': 'finished', blocked: 'paused', failed: 'stopped' };

/** The name of the step that was begun and has not been completed, if there is one. */
export function currentStep({ events, status }: OpenRun): string | undefined {
  const last = events.findLast((event) => event.type === 'started' || event.type === 'completed');
  if (!last || status === 'finished') return undefined;
  // One item's end is not the end of its fan-out.
  return last.type === 'started' || ownerOf(last.step) !== last.step ? ownerOf(last.step) : undefined;
}

const journals = lruCache<JournalEvent[]>(8);

export function openRun(out: string, id: string): OpenRun {
  const dir = folderOf(out, id);
  // The lock is looked at on both sides of the read, or a run that ends or resumes in between would seem killed.
  const wasHeld = isRunning(dir);
  const events = journals(stampOf(join(dir, JOURNAL_FILE)), () => readJournal(dir).events);
  const start = startOf(events);
  const status = ENDINGS[events.at(-1)?.type ?? ''] ?? (wasHeld || isRunning(dir) ? 'running' : 'killed');
  return { id, dir, start, events, status };
}
