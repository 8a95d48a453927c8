// The workflows that Stagecraft ships, by the kind that their runs record.
import { forRun } from '../runtime/workflow/execute.ts';
import { fromOutline } from '../runtime/workflow/outline.ts';
import type { RunRecord } from '../runtime/workflow/record.ts';
import type { Workflow } from '../runtime/workflow/types.ts';
import { brain } from './brain.ts';
import { designSystem } from './design-system.ts';
import { lab } from './lab.ts';
import { meta } from './meta.ts';
import { prompt } from './prompt.ts';
import { review } from './review.ts';
import { roadmap } from './roadmap.ts';
import { studio } from './studio.ts';

export const WORKFLOWS: ReadonlyMap<string, Workflow<object>> = new Map(
  [studio, brain, lab, review, designSystem, meta, prompt, roadmap].map((workflow): [string, Workflow<object>] => [
    workflow.kind,
    workflow,
  ]),
);

/** The workflow that a run follows, for reading: no user's code is loaded. Undefined for a run made with `startRun` alone. */
export function workflowOf(record: RunRecord): Workflow<object> | undefined {
  if (record.isUsers) return fromOutline(record);
  const workflow = WORKFLOWS.get(record.kind);
  return workflow && forRun(workflow, record);
}
