import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { DamageError } from '../errors.ts';
import { canonical, sha256 } from '../hash.ts';
import { spendOf } from '../models/spend.ts';
import { type EventOf, JOURNAL_VERSION, type JournalEvent, projectName, stepKey } from './events.ts';
import { standingReceipts } from './evidence.ts';
import { JOURNAL_FILE, readJournal } from './journal.ts';

export const SUMMARY_FILE = 'run.json';

/** What a run's last event says of it. Any other event means that it is running, or was killed. */
const STATUS: Record<string, string> = { 'run-finished': 'finished', blocked: 'paused', failed: 'stopped' };

/** The event that began a run. A fork has its own id and time, and all else from its first ancestor. */
export function startOf(events: readonly JournalEvent[]): EventOf<'run-started'> {
  const [first] = events;
  if (first?.type !== 'run-started')
    throw new DamageError(
      `${JOURNAL_FILE} is missing or holds no start event. If the run was stopped before it began, give its command again`,
    );
  const fork = events.findLast((event) => event.type === 'forked');
  return fork ? { ...first, runId: fork.runId, at: fork.at } : first;
}

/** The view of a journal that run.json and `runs` show. */
export function summarise(events: readonly JournalEvent[]) {
  const start = startOf(events);
  const last = events.at(-1) ?? start;
  const fork = events.findLast((event) => event.type === 'forked');
  return {
    version: 1,
    runId: start.runId,
    kind: start.kind,
    name: projectName(events),
    ...(fork && { fork: { parent: fork.parent, head: fork.head, from: fork.from } }),
    status: STATUS[last.type] ?? 'unfinished',
    startedAt: start.at,
    updatedAt: last.at,
    message: last.type === 'blocked' || last.type === 'failed' ? last.message : null,
    steps: [...standingReceipts(events).values()].map((receipt) => ({
      step: stepKey(receipt),
      summary: receipt.summary,
    })),
    spend: spendOf(events),
    result: last.type === 'run-finished' ? last.result : null,
    journalHead: last.hash,
  };
}
export type Summary = ReturnType<typeof summarise>;

/** Only what every release works out alike from a finished run's journal. */
const Figures = z.object({
  status: z.literal('finished'),
  kind: z.string(),
  result: z.unknown(),
  spend: z.object({ calls: z.number(), inputTokens: z.number(), outputTokens: z.number(), usd: z.number().nullable() }),
});

/** Stagecraft never reads figures from run.json, but people and scripts do. A kill can leave it unfinished, or absent. */
export function summaryProblems(dir: string, events: readonly JournalEvent[]): string[] {
  const stored = Figures.safeParse(fs.readJsonSync(join(dir, SUMMARY_FILE), { throws: false })).data;
  const actual = Figures.safeParse(summarise(events)).data;
  if (!stored || !actual) return [];
  if (actual.spend.usd === null) actual.spend.usd = stored.spend.usd;
  return canonical(stored) === canonical(actual) ? [] : [`${SUMMARY_FILE} does not agree with the journal`];
}

/** Lines that match their hashes and follow each other were checked against the schema when they were written. */
function readChain(journal: string): JournalEvent[] | undefined {
  const lines = journal.split('\n').slice(0, -1);
  const events: JournalEvent[] = lines.map((line) => JSON.parse(line));
  const isWhole = events.every(
    ({ v, seq, prev, hash }, index) =>
      v <= JOURNAL_VERSION &&
      seq === index + 1 &&
      (index === 0 || prev === events[index - 1]?.hash) &&
      sha256(lines[index]?.replace(`"hash":"${hash}",`, '') ?? '') === hash,
  );
  return isWhole ? events : undefined;
}

/** A run's events, for long lists, at a fraction of the cost of `readJournal`. */
export function skimJournal(dir: string): JournalEvent[] {
  try {
    const events = readChain(fs.readFileSync(join(dir, JOURNAL_FILE), 'utf8'));
    if (events) return events;
  } catch {
    // The full reader says what is wrong.
  }
  return readJournal(dir).events;
}

export const readSummary = (dir: string): Summary => summarise(skimJournal(dir));
