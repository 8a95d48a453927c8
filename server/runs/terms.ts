// What going on with a run would mean for the bill.
import { configOf } from '../../runtime/config.ts';
import { overridesNow } from '../../runtime/journal/run.ts';
import type { RunRecord } from '../../runtime/workflow/record.ts';
import { replay } from '../../runtime/workflow/replay.ts';
import { edgesOf, reachable } from '../../runtime/workflow/routes.ts';
import type { Workflow } from '../../runtime/workflow/types.ts';
import type { OpenRun } from '../views/folder.ts';
import { definitionOf, followedBy, recordOf } from '../views/workflow.ts';

const UNPAID_BACKENDS: readonly (string | undefined)[] = ['handoff', 'replay'];

/** Whether only questions and decision tables lie ahead. */
function isPastItsWork(workflow: Workflow<object>, record: RunRecord): boolean {
  const ahead = [...reachable(edgesOf(workflow), replay(workflow, record).next)];
  return ahead.flatMap((name) => workflow.steps[name] ?? []).every((step) => 'ask' in step || 'decisions' in step);
}

/** `mayCost` is false only when it is certain that nothing would be paid through the model port. */
export function termsOf(run: OpenRun) {
  const overrides = overridesNow(run.events, {});
  const config = configOf(overrides);
  const record = recordOf(run);
  const workflow = followedBy(record);
  const roles = [...Object.values(config.roles), ...Object.values(workflow?.roles ?? {})];
  const backends = overrides.backend
    ? [overrides.backend.trim().toLowerCase()]
    : [config.backend, ...roles.map((role) => role.backend ?? config.backend)];
  const isUnpaid = backends.every((name) => UNPAID_BACKENDS.includes(name));
  const mayCost =
    definitionOf(record)?.mayCost?.(record, config) ??
    !(isUnpaid || (workflow && record.isUsers && isPastItsWork(workflow, record)));
  return { mayCost, capUsd: overrides.maxUsd ?? config.maxUsd };
}
