import type { JournalEvent } from './events.ts';
import type { Journal, View } from './journal.ts';

interface CallIndex {
  threads: Map<string, JournalEvent[]>;
  folders: Set<string>;
  /** Where each role's latest request to each back end went. */
  endpoints: Map<string, string>;
}

/** A run may make thousands of calls, so none of them searches the whole journal. */
export const CALLS: View<CallIndex> = {
  start: () => ({ threads: new Map(), folders: new Set(), endpoints: new Map() }),
  add({ threads, folders, endpoints }, event) {
    if (!('thread' in event)) return;
    threads.set(event.thread, [...(threads.get(event.thread) ?? []), event]);
    if (event.type !== 'call-intent') return;
    folders.add(event.folder);
    if (event.endpoint)
      endpoints.set(`${event.role} ${event.backend === 'batch' ? 'openai' : event.backend}`, event.endpoint);
  },
};

export const threadEvents = (journal: Journal, thread: string): JournalEvent[] =>
  journal.view(CALLS).threads.get(thread) ?? [];
