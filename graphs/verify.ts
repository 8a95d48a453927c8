import { studioProblems } from '../nodes/studio/verify.ts';
import { DEFAULT_OUT, existingRunDir } from '../runtime/journal/store.ts';
import { verifyJournal } from '../runtime/journal/verify.ts';

/** Checks a finished run of any kind against its journal. It reads only, and needs no browser, key or network. */
export function verifyRun(
  runId: string,
  { out = DEFAULT_OUT }: { out?: string } = {},
): { ok: boolean; problems: string[] } {
  const dir = existingRunDir(out, runId);
  const { events, problems } = verifyJournal(dir);
  const [start] = events;
  if (start?.type === 'run-started' && start.kind === 'studio') problems.push(...studioProblems(dir, out, events));
  return { ok: problems.length === 0, problems };
}
