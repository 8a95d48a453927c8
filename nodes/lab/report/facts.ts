import { CALLS } from '../../../runtime/journal/calls.ts';
import { type JournalEvent, ofType } from '../../../runtime/journal/events.ts';
import type { Run } from '../../../runtime/journal/run.ts';
import { startOf } from '../../../runtime/journal/summary.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import type { RunFacts, Setup } from '../record.ts';
import { groupBy } from './summary.ts';

const lastIntent = (events: readonly JournalEvent[]) => ofType(events, 'call-intent').at(-1);

function tallyOf(threads: readonly JournalEvent[][]) {
  const { calls, inputTokens, outputTokens, usd } = spendOf(threads.flat());
  const cached = threads.filter((events) => lastIntent(events)?.backend === 'cache').length;
  return { calls: calls - cached, cached, inputTokens, outputTokens, usd };
}

/** What the journal knows of the run as a whole. */
export function factsOf({ id, journal }: Run, setup: Setup): RunFacts {
  const { events } = journal;
  const threads = [...journal.view(CALLS).threads.values()];
  const byModel = groupBy(threads, (own) => lastIntent(own)?.model ?? 'unknown').sort(([a], [b]) => a.localeCompare(b));
  return {
    v: 1,
    runId: id,
    setup,
    spend: {
      ...tallyOf(threads),
      ...(setup.target && !setup.rescoredFrom && threads.length === 0 && { usd: null }),
      byModel: Object.fromEntries(byModel.map(([model, own]) => [model, tallyOf(own)])),
    },
    batches: ofType(events, 'batch-created').map(({ wave, batchId }) => ({ stage: wave, id: batchId })),
    possiblyBilled: spendOf(events).possiblyBilled,
    timing: { startedAt: startOf(events).at, finishedAt: new Date().toISOString() },
  };
}
