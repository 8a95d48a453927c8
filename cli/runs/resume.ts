import { InputError } from '../../runtime/errors.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { continueRun } from '../../runtime/journal/run.ts';
import { existingRunDir, listRuns } from '../../runtime/journal/store.ts';
import { startOf } from '../../runtime/journal/summary.ts';
import { finish } from '../finish.ts';
import { type ResumeFlags, RUN_KINDS } from '../kinds.ts';
import type { RunFlags } from '../options.ts';

export async function resume(
  named: string | undefined,
  flags: RunFlags & ResumeFlags & { last?: boolean },
): Promise<void> {
  if ((named === undefined) === !flags.last) throw new InputError('Name one run to resume: its id, or --last.');
  const runId = named ?? listRuns(flags.out)[0];
  if (!runId) throw new InputError(`There are no runs in ${flags.out}.`);

  const start = startOf(readJournal(existingRunDir(flags.out, runId)).events);
  const kind = await RUN_KINDS[start.kind]?.();
  if (!kind)
    throw new InputError(`Run ${runId} is of the kind "${start.kind}". Resume it from the program that began it.`);
  await finish(flags, kind, (options) => continueRun(runId, options, (run) => kind.resume(run, flags)));
}
