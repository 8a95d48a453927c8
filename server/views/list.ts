// The list of runs. Filters look at skimmed journals, and only the rows of one page are opened in full.

import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import fs from 'fs-extra';
import { z } from 'zod';
import { messageOf } from '../../runtime/errors.ts';
import { JOURNAL_FILE } from '../../runtime/journal/journal.ts';
import { skimJournal, startOf, summarise } from '../../runtime/journal/summary.ts';
import { lruCache } from '../../runtime/memo.ts';
import { folderOf, isRunning, openRun, type RunStatus, stampOf } from './folder.ts';
import { type Heading, headingOf, titleOf } from './heading.ts';
import { familyOf } from './lab-heading.ts';
import { matcherFor, pageOf, searchable } from './paging.ts';
import { pitchesOf } from './pitches.ts';

/** A run's first steps name its subject. */
const STEPS_SEARCHED = 4;
const RUNS_BETWEEN_BREATHS = 50;

const Status = z.enum(['unfinished', 'paused', 'stopped', 'finished']);

/** What the filters need to know of a run. */
function digestOf(out: string, id: string) {
  const dir = folderOf(out, id);
  try {
    const events = skimJournal(dir);
    const { kind, status, steps, updatedAt } = summarise(events);
    const run = { dir, events, start: startOf(events) };
    const names = [id, titleOf(run), ...pitchesOf(run)];
    const words = searchable([...names, ...steps.slice(0, STEPS_SEARCHED).map(({ summary }) => summary)].join(' '));
    return { kind, family: familyOf(run), status: Status.parse(status), updatedAt, words };
  } catch {
    const updatedAt = fs.statSync(join(dir, JOURNAL_FILE)).mtime.toISOString();
    return { kind: '', family: '', status: 'damaged' as const, updatedAt, words: searchable(id) };
  }
}

const digests = lruCache<ReturnType<typeof digestOf>>(20_000);
const headings = lruCache<Heading>(500);

function entryOf(out: string, id: string) {
  try {
    const dir = join(out, 'runs', id);
    const stamp = stampOf(join(dir, JOURNAL_FILE));
    const digest = digests(stamp, () => digestOf(out, id));
    const status: RunStatus = digest.status !== 'unfinished' ? digest.status : isRunning(dir) ? 'running' : 'killed';
    return { ...digest, id, stamp, status };
  } catch {
    // Not a run: a stray file, a link that leads outside, or a folder that was deleted a moment ago.
    return undefined;
  }
}
type Entry = NonNullable<ReturnType<typeof entryOf>>;

function rowOf(out: string, { id, kind, stamp, status, updatedAt }: Entry) {
  try {
    return headings(`${stamp} ${status}`, () => headingOf(openRun(out, id)));
  } catch (error) {
    return { runId: id, kind, status: 'damaged' as const, updatedAt, message: messageOf(error) };
  }
}
export type RunRow = ReturnType<typeof rowOf>;

export interface RunFilter {
  kind?: string | undefined;
  status?: RunStatus | undefined;
  search?: string | undefined;
  /** A run's id. Only those that can be compared with it are listed. */
  like?: string | undefined;
  page?: number | undefined;
}

/** The most recently active first. */
export async function listOf(out: string, { kind, status, search, like, page }: RunFilter) {
  const root = join(out, 'runs');
  const entries: Entry[] = [];
  for (const [index, id] of (fs.existsSync(root) ? fs.readdirSync(root) : []).entries()) {
    const entry = entryOf(out, id);
    if (entry) entries.push(entry);
    if (index % RUNS_BETWEEN_BREATHS === 0) await breathe();
  }
  const matches = matcherFor(search);
  const family = entries.find(({ id }) => id === like)?.family;
  const found = entries
    .filter((entry) => !like || entry.family === family)
    .filter((entry) => (!kind || entry.kind === kind) && (!status || entry.status === status) && matches(entry.words))
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  const { items, ...place } = pageOf(found, page);
  const rows: RunRow[] = [];
  for (const entry of items) rows.push(await breathe(rowOf(out, entry)));
  return { ...place, items: rows, kinds: [...new Set(entries.map((entry) => entry.kind))].filter(Boolean).sort() };
}
