import type { View } from '../journal/journal.ts';
import type { Run } from '../journal/run.ts';

const NOTICES: View<Set<string>> = {
  start: () => new Set(),
  add: (notices, event) => void (event.type === 'notice' && notices.add(event.message)),
};

/** For what holds of every call of a run. */
export function noticeOnce({ journal }: Run, message: string): void {
  if (!journal.view(NOTICES).has(message)) journal.append({ type: 'notice', message });
}
