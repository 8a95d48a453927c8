import { DamageError } from '../errors.ts';
import type { JournalEvent } from './events.ts';
import { findDamage } from './evidence.ts';
import { JOURNAL_FILE, readJournal } from './journal.ts';
import { startOf } from './summary.ts';

/** The step after which a fork stopped because it was told to, if that is where its journal ends. */
export function pausedOnPurpose(events: readonly JournalEvent[]): string | undefined {
  const last = events.at(-1);
  const until = last?.type === 'blocked' && events.some(({ type }) => type === 'forked') && last.details.until;
  return typeof until === 'string' ? until : undefined;
}

/** The checks that hold for every kind of run: the chain, a terminal event, and each hashed file. */
export function verifyJournal(dir: string): { events: JournalEvent[]; problems: string[] } {
  try {
    const { events, torn } = readJournal(dir);
    startOf(events);
    const problems = findDamage(dir, events).map(({ problem }) => problem);
    if (torn.length > 0) problems.push(`${JOURNAL_FILE}, line ${events.length + 1}: it is cut short`);
    if (events.at(-1)?.type !== 'run-finished' && !pausedOnPurpose(events)) {
      problems.push(`${JOURNAL_FILE} has no terminal event: the run is unfinished, or its end was removed`);
    }
    return { events, problems };
  } catch (error) {
    if (error instanceof DamageError) return { events: [], problems: [error.message] };
    throw error;
  }
}
