import { workflowOf } from '../../graphs/registry.ts';
import { resumeWorkflow, workflowToRun } from '../../graphs/runs.ts';
import { InputError } from '../../runtime/errors.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { existingRunDir, listRuns } from '../../runtime/journal/store.ts';
import { startOf } from '../../runtime/journal/summary.ts';
import { commandLine, printError } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import { openRecord } from '../../runtime/workflow/record.ts';
import type { ResumeChoices } from '../../runtime/workflow/types.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';
import { entryFor } from './list.ts';

/** A batch is resumed as a whole, though one of its runs was active later than it. */
function lastRun(out: string): string | undefined {
  const ids = listRuns(out);
  const [last] = ids;
  const parent = last && startOf(readJournal(existingRunDir(out, last)).events).options.parent;
  return ids.find((id) => id === parent) ?? last;
}

/** They are only named: resuming one unasked could spend money on a run that was given up. */
function nameUnfinished(out: string): void {
  const ids = listRuns(out).filter((id) => !['finished', 'damaged'].includes(entryFor(out, id).status));
  if (ids[0] === undefined) return;
  const next = commandLine(['resume', ids[0]], out);
  printError(
    `The last run is finished, and ${plural(ids.length, 'earlier run')} did not finish. For the latest: ${next}`,
  );
}

export async function resume(
  named: string | undefined,
  flags: RunFlags & ResumeChoices & { last?: boolean; workflow?: string | undefined },
): Promise<void> {
  if ((named === undefined) === !flags.last) throw new InputError('Name one run to resume: its id, or --last.');
  const runId = named ?? lastRun(flags.out);
  if (!runId) throw new InputError(`There are no runs in ${flags.out}.`);

  const record = openRecord(existingRunDir(flags.out, runId));
  const { answer, choose, adoptPrompts, workflow: file } = flags;
  // A finished run is only shown, which needs none of a user's code.
  const workflow = (record.isFinished && workflowOf(record)) || (await workflowToRun(record, file));
  await finish(flags, workflow, (options) =>
    resumeWorkflow(runId, { ...options, answer, choose, adoptPrompts, workflow: file }),
  );
  if (flags.last && record.isFinished) nameUnfinished(flags.out);
}
