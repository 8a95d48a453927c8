import type { JournalEvent } from '../../runtime/journal/events.ts';
import { standingReceipts } from '../../runtime/journal/evidence.ts';
import type { State, Update } from './state.ts';

export const EMPTY_STATE: State = { current: 1, iterations: {} };

/** The state after one more receipt, as the graph's reducers would leave it. */
export function applyUpdate(state: State, { iterations = {}, ...fields }: Update): State {
  const parts = Object.entries(iterations).map(([n, part]) => [n, { ...state.iterations[n], ...part }]);
  return { ...state, ...fields, iterations: { ...state.iterations, ...Object.fromEntries(parts) } };
}

/** A Studio run's state, from its receipts alone. It needs neither the project nor a browser. */
export function stateOf(events: readonly JournalEvent[]): State {
  const state = [...standingReceipts(events).values()].reduce(
    (all, { update }) => applyUpdate(all, update),
    EMPTY_STATE,
  );
  // A build keeps its receipt even when, after damage, the run no longer reaches it.
  const reached = Object.entries(state.iterations).filter(([n]) => Number(n) <= state.current);
  return { ...state, iterations: Object.fromEntries(reached) };
}
