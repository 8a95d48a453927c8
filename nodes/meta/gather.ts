import { join } from 'node:path';
import { DamageError, messageOf } from '../../runtime/errors.ts';
import { findLiveDamage } from '../../runtime/journal/evidence.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { existingRunDir, listRuns } from '../../runtime/journal/store.ts';
import { startOf } from '../../runtime/journal/summary.ts';
import { type Digest, digestOf } from './digest.ts';

export interface Gathered {
  runs: Digest[];
  damaged: { runId: string; problem: string }[];
}

/** Whatever keeps one run from being read costs that run alone. */
export function readRuns(out: string, runIds: readonly string[]): Gathered {
  const gathered: Gathered = { runs: [], damaged: [] };
  for (const runId of runIds) {
    try {
      const dir = join(out, 'runs', runId);
      const { events } = readJournal(dir);
      // Of other kinds, only the journal is read.
      const [damage] = startOf(events).kind === 'studio' ? findLiveDamage(dir, events) : [];
      if (damage) throw new DamageError(damage.problem);
      gathered.runs.push(digestOf(runId, dir, events));
    } catch (error) {
      gathered.damaged.push({ runId, problem: messageOf(error) });
    }
  }
  return gathered;
}

function parentOf(out: string, runId: string): unknown {
  try {
    return startOf(readJournal(join(out, 'runs', runId)).events).options.parent;
  } catch {
    // A damaged run that is named like a child is worth naming as damaged.
    return runId.replace(/-\d+$/, '');
  }
}

/** The named runs with their children, or else every run. */
export function gather(out: string, named: readonly string[]): Gathered {
  const all = listRuns(out).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  for (const runId of named) existingRunDir(out, runId);
  const childrenOf = (parent: string) =>
    all.filter((id) => id.startsWith(`${parent}-`) && parentOf(out, id) === parent);
  return readRuns(out, named.length > 0 ? [...new Set(named.flatMap((id) => [id, ...childrenOf(id)]))] : all);
}
