// Cases that are answered by runs of their own, which share the Lab's cap.
import { SharedBudget } from '../../runtime/children/budget.ts';
import type { Engine } from '../../runtime/children/job.ts';
import { runChildren } from '../../runtime/children/schedule.ts';
import { childId } from '../../runtime/children/stored.ts';
import type { JournalEvent } from '../../runtime/journal/events.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import type { Run } from '../../runtime/journal/run.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { groupBy } from '../../runtime/lists.ts';
import type { Plan } from './plan.ts';

const idsOf = ({ id }: Run, { children = 0 }: Plan): string[] =>
  Array.from({ length: children }, (_, index) => childId(id, index));

/** The events of each task that a run gave a role, apart from what a fork inherited. */
export function threadsIn(events: readonly JournalEvent[]): JournalEvent[][] {
  const own = events.slice(events.findLastIndex(({ type }) => type === 'forked') + 1);
  return groupBy(
    own.filter((event) => 'thread' in event),
    ({ thread }) => thread,
  ).map(([, thread]) => thread);
}

export const childCalls = (run: Run, plan: Plan): JournalEvent[][] =>
  idsOf(run, plan).flatMap((id) => threadsIn(readJournal(runDir(run.out, id)).events));

/** The children have finished before the run makes a call of its own, so its cap is what they have left. */
export function underCap(context: StepContext, plan: Plan): StepContext {
  const { run } = context;
  if (!plan.children) return context;
  const budget = new SharedBudget(run, idsOf(run, plan));
  return { ...context, run: { ...run, overrides: { ...run.overrides, maxUsd: budget.cap - budget.spent('usd') } } };
}

/** The engine gives each child that has nothing more to do a `summary` as its result. */
export async function finishChildren(run: Run, plan: Plan, engine: Engine): Promise<void> {
  const { stop } = await runChildren(run, engine, plan.concurrency, ({ summary }) => String(summary));
  if (stop) throw stop;
}

/** Whether a child stopped because a provider failed it, which says nothing of the case. */
export function isOutage(events: readonly JournalEvent[]): boolean {
  const latest = events.slice(events.findLastIndex(({ type }) => type === 'resumed') + 1);
  return threadsIn(latest).some((thread) => thread.at(-1)?.type === 'call-failed');
}
