// The list of runs. Filters look at each run.json, and only the rows of one page have their whole journal read.
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import fs from 'fs-extra';
import { z } from 'zod';
import { messageOf } from '../../runtime/errors.ts';
import { JOURNAL_FILE, readJournal } from '../../runtime/journal/journal.ts';
import { summarise } from '../../runtime/journal/summary.ts';
import { below, fileIn, folderOf, isRunning, openRun, type RunStatus, stampOf } from './folder.ts';
import { type Heading, headingOf } from './heading.ts';
import { matcherFor, pageOf, searchable } from './paging.ts';
import { remembering } from './remembering.ts';

const TAIL_BYTES = 16_384;
const RUNS_BETWEEN_BREATHS = 50;

const Digest = z.object({
  kind: z.string(),
  status: z.enum(['unfinished', 'paused', 'stopped', 'finished']),
  steps: z.array(z.object({ summary: z.string() })),
  updatedAt: z.string(),
  journalHead: z.string(),
});

function endsWith(journal: string, hash: string): boolean {
  const fd = fs.openSync(journal, 'r');
  try {
    const tail = Buffer.allocUnsafe(TAIL_BYTES);
    const length = fs.readSync(fd, tail, { position: Math.max(0, fs.fstatSync(fd).size - TAIL_BYTES) });
    return tail.subarray(tail.lastIndexOf('\n', length - 2) + 1, length).includes(`"hash":"${hash}"`);
  } finally {
    fs.closeSync(fd);
  }
}

/** run.json is only a view, so it is believed while it names the journal's last event, and no longer. */
function digestOf(out: string, id: string) {
  const dir = folderOf(out, id);
  const journal = fileIn(dir, JOURNAL_FILE);
  const view = below(dir, 'run.json');
  const stored = Digest.safeParse(view && fs.readJsonSync(view, { throws: false })).data;
  try {
    const { kind, status, steps, updatedAt } =
      stored && endsWith(journal, stored.journalHead) ? stored : Digest.parse(summarise(readJournal(dir).events));
    return {
      kind,
      status,
      updatedAt,
      words: searchable([id, ...steps.slice(0, 4).map(({ summary }) => summary)].join(' ')),
    };
  } catch {
    const updatedAt = fs.statSync(journal).mtime.toISOString();
    return { kind: stored?.kind ?? '', status: 'damaged' as const, updatedAt, words: searchable(id) };
  }
}

const digests = remembering<ReturnType<typeof digestOf>>(20_000);
const headings = remembering<Heading>(500);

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
  page?: number | undefined;
}

/** The most recently active first. */
export async function listOf(out: string, { kind, status, search, page }: RunFilter) {
  const root = join(out, 'runs');
  const entries: Entry[] = [];
  for (const [index, id] of (fs.existsSync(root) ? fs.readdirSync(root) : []).entries()) {
    const entry = entryOf(out, id);
    if (entry) entries.push(entry);
    if (index % RUNS_BETWEEN_BREATHS === 0) await breathe();
  }
  const matches = matcherFor(search);
  const found = entries
    .filter((entry) => (!kind || entry.kind === kind) && (!status || entry.status === status) && matches(entry.words))
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  const { items, ...place } = pageOf(found, page);
  const rows: RunRow[] = [];
  for (const entry of items) rows.push(await breathe(rowOf(out, entry)));
  return { ...place, items: rows, kinds: [...new Set(entries.map((entry) => entry.kind))].filter(Boolean).sort() };
}
