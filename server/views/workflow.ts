// The workflow that a run follows. Nothing here loads a user's code.

import { WORKFLOWS, workflowOf } from '../../graphs/registry.ts';
import { RunRecord } from '../../runtime/workflow/record.ts';
import type { Workflow } from '../../runtime/workflow/types.ts';
import { inputOf } from './files.ts';
import type { StoredRun } from './folder.ts';

/** A record that gives no altered input. */
export const recordOf = (run: StoredRun): RunRecord =>
  Object.assign(new RunRecord(run.dir, run.events), { input: (name: string) => inputOf(run, name) });

/** A run must be shown even when its copy of its workflow, or what that reads, is damaged. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** With the run's own routes. Undefined for a run that a program made with `startRun` alone. */
export const followedBy = (record: RunRecord): Workflow<object> | undefined => unlessDamaged(() => workflowOf(record));

/** As `followedBy`, where the routes do not matter. It is quick enough for a list. */
export const definitionOf = (record: RunRecord): Partial<Workflow<object>> | undefined =>
  record.isUsers ? followedBy(record) : WORKFLOWS.get(record.kind);
