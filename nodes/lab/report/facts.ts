import { CALLS } from '../../../runtime/journal/calls.ts';
import { type EventOf, type JournalEvent, ofType } from '../../../runtime/journal/events.ts';
import type { Run } from '../../../runtime/journal/run.ts';
import { startOf } from '../../../runtime/journal/summary.ts';
import { groupBy } from '../../../runtime/lists.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import { some } from '../../../runtime/text.ts';
import type { RunFacts, Setup } from '../record.ts';

const lastIntent = (events: readonly JournalEvent[]) => ofType(events, 'call-intent').at(-1);

function tallyOf(threads: readonly JournalEvent[][]) {
  const { calls, inputTokens, outputTokens, usd, estimated } = spendOf(threads.flat());
  const cached = threads.filter((events) => lastIntent(events)?.backend === 'cache').length;
  return { calls: calls - cached, cached, inputTokens, outputTokens, usd, estimated };
}

const OWN_CALLS =
  'The target sends requests or starts programs by itself. If any of them is paid for, it is neither counted nor capped: only calls through "ask" are.';

const noted = new WeakSet<Run>();

export function noteOwnCalls(run: Run): void {
  if (noted.has(run)) return;
  noted.add(run);
  run.journal.append({ type: 'notice', message: OWN_CALLS });
}

/** A target chooses its own models and system prompts, so they are known only afterwards. */
function usedBy(events: readonly JournalEvent[]): Pick<Setup, 'prompts' | 'models'> {
  const roles = groupBy(ofType(events, 'call-intent'), ({ role }) => role).sort(([a], [b]) => a.localeCompare(b));
  const each = (value: (intent: EventOf<'call-intent'>) => string) =>
    Object.fromEntries(roles.map(([role, own]) => [role, some([...new Set(own.map(value))].sort())]));
  return {
    prompts: each(({ promptHash }) => promptHash.slice(0, 12)),
    models: each(({ model, backend }) => model ?? backend),
  };
}

/** What the journal knows of the run as a whole, with the calls of its children. */
export function factsOf({ id, journal }: Run, setup: Setup, ofChildren: readonly JournalEvent[][]): RunFacts {
  const { events } = journal;
  const threads = [...journal.view(CALLS).threads.values(), ...ofChildren];
  const byModel = groupBy(threads, (own) => lastIntent(own)?.model ?? 'unknown').sort(([a], [b]) => a.localeCompare(b));
  const isTarget = !!setup.target && !setup.rescoredFrom;
  const hasOwnCalls = ofType(events, 'notice').some(({ message }) => message === OWN_CALLS);
  const notes = hasOwnCalls && { notes: [...(setup.notes ?? []), OWN_CALLS] };
  return {
    v: 1,
    runId: id,
    setup: isTarget ? { ...setup, ...usedBy(threads.flat()), ...notes } : setup,
    spend: {
      ...tallyOf(threads),
      ...(isTarget && (threads.length === 0 || hasOwnCalls) && { usd: null }),
      byModel: Object.fromEntries(byModel.map(([model, own]) => [model, tallyOf(own)])),
    },
    batches: ofType(events, 'batch-created').map(({ wave, batchId }) => ({ stage: wave, id: batchId })),
    possiblyBilled: spendOf(threads.flat()).possiblyBilled,
    timing: { startedAt: startOf(events).at, finishedAt: new Date().toISOString() },
  };
}
