import type { JournalEvent } from '../../runtime/journal/events.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import { applyUpdate } from '../../runtime/workflow/state.ts';
import { REDUCERS, type State, StudioState } from './state.ts';

/** A Studio run's state, from its receipts alone. It needs neither the project nor a browser. */
export function stateOf(events: readonly JournalEvent[]): State {
  const state = [...standingReceipts(events).values()].reduce(
    (all, { update }) => applyUpdate({ reducers: REDUCERS }, all, update),
    StudioState.parse({}),
  );
  // A build keeps its receipt even when, after damage, the run no longer reaches it.
  const reached = Object.entries(state.iterations).filter(([n]) => Number(n) <= state.current);
  return { ...state, iterations: Object.fromEntries(reached) };
}
