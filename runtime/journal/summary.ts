import { DamageError } from '../errors.ts';
import { spendOf } from '../models/spend.ts';
import { type EventOf, type JournalEvent, stepKey } from './events.ts';
import { standingReceipts } from './evidence.ts';
import { JOURNAL_FILE } from './journal.ts';

/** What a run's last event says of it. Any other event means that it is running, or was killed. */
const STATUS: Record<string, string> = { 'run-finished': 'finished', blocked: 'paused', failed: 'stopped' };

export function startOf(events: readonly JournalEvent[]): EventOf<'run-started'> {
  const [first] = events;
  if (first?.type !== 'run-started') throw new DamageError(`${JOURNAL_FILE} is missing or holds no start event`);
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
