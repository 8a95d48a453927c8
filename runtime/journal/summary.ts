import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { DamageError } from '../errors.ts';
import { sha256 } from '../hash.ts';
import { spendOf } from '../models/spend.ts';
import { type EventOf, type JournalEvent, projectName, stepKey } from './events.ts';
import { standingReceipts } from './evidence.ts';
import { JOURNAL_FILE, readJournal } from './journal.ts';

/** What a run's last event says of it. Any other event means that it is running, or was killed. */
const STATUS: Record<string, string> = { 'run-finished': 'finished', blocked: 'paused', failed: 'stopped' };

export function startOf(events: readonly JournalEvent[]): EventOf<'run-started'> {
  const [first] = events;
  if (first?.type !== 'run-started')
    throw new DamageError(
      `${JOURNAL_FILE} is missing or holds no start event. If the run was stopped before it began, give its command again`,
    );
  return first;
}

/** The view of a journal that run.json and `runs` show. */
export function summarise(events: readonly JournalEvent[]) {
  const start = startOf(events);
  const last = events.at(-1) ?? start;
  return {
    version: 1,
    runId: start.runId,
    kind: start.kind,
    name: projectName(events),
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

const StoredSummary = z.object({
  version: z.literal(1),
  runId: z.string(),
  kind: z.string(),
  name: z.string().nullable().default(null),
  status: z.string(),
  startedAt: z.string(),
  updatedAt: z.string(),
  message: z.string().nullable(),
  steps: z.array(z.object({ step: z.string(), summary: z.string() })),
  spend: z.looseObject({
    calls: z.number(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    usd: z.number().nullable(),
    possiblyBilled: z.array(z.string()),
    estimated: z.boolean().optional(),
  }),
  result: z.record(z.string(), z.unknown()).nullable(),
  journalHead: z.string(),
});

/** Whether a journal is a whole chain that ends in `head`. It hashes the lines without parsing them, at a tenth of the cost. */
function isChainTo(head: string, journal: string): boolean {
  let hash: string | undefined = head;
  for (const line of journal.split('\n').slice(0, -1).reverse()) {
    if (sha256(line.replace(`"hash":"${hash}",`, '')) !== hash) return false;
    hash = /"prev":"(\w{64})"/.exec(line)?.[1];
  }
  return /^0+$/.test(hash ?? '');
}

/** A run's summary, for lists. run.json is only a view, so it is believed while it names the journal's last event. */
export function readSummary(dir: string): Summary {
  const stored = StoredSummary.safeParse(fs.readJsonSync(join(dir, 'run.json'), { throws: false })).data;
  const isCurrent = stored && isChainTo(stored.journalHead, fs.readFileSync(join(dir, JOURNAL_FILE), 'utf8'));
  return isCurrent ? stored : summarise(readJournal(dir).events);
}
