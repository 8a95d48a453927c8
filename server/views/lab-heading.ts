// What a list shows of a Lab run, and which others it may be set beside.
import { z } from 'zod';
import { comparableKey } from '../../nodes/lab/compare.ts';
import { isBrain, Setup } from '../../nodes/lab/record.ts';
import { Scores } from '../../nodes/lab/verdict.ts';
import { hashValue } from '../../runtime/hash.ts';
import { ofType } from '../../runtime/journal/events.ts';
import type { StoredRun } from './folder.ts';

const Scored = z.object({ total: z.int(), passed: z.int(), scores: Scores });

export const setupIn = ({ start }: StoredRun): Setup | undefined => Setup.safeParse(start.options.setup).data;

/** Equal for runs that can be compared: Lab runs of one thing on one set of fixtures, and others of one workflow. */
export function familyOf(run: StoredRun): string {
  const setup = setupIn(run);
  return setup ? comparableKey(setup) : run.start.kind;
}

export function scoresOf(run: StoredRun) {
  const setup = setupIn(run);
  const result = Scored.safeParse(ofType(run.events, 'run-finished')[0]?.result).data;
  if (!setup || !result) return null;
  return {
    ...result,
    /** A comparison pairs cases, but a chart of means needs the same selection of them too. */
    series: hashValue([comparableKey(setup), setup.available, result.total / setup.repeat]).slice(0, 12),
    cases: result.total / setup.repeat / (setup.variants?.length ?? 1),
    /** The kind of run, started in the workspace, that it can be the baseline of. */
    baselineFor:
      isBrain(setup) && setup.fixtures.length === 0 && !setup.shard ? (setup.mode === 'free' ? 'free' : 'live') : null,
  };
}
