import { join } from 'node:path';
import { z } from 'zod';
import { workflowOf } from '../../graphs/registry.ts';
import { Setup } from '../../nodes/lab/record.ts';
import { applyCommand } from '../../runtime/shell.ts';
import { RunRecord } from '../../runtime/workflow/record.ts';
import { edgesOf as allEdges, type Edge } from '../../runtime/workflow/routes.ts';
import { END } from '../../runtime/workflow/shape.ts';
import { costByRole } from '../views/calls.ts';
import { previewsOf } from '../views/contents.ts';
import type { OpenRun } from '../views/folder.ts';
import { graphOf } from '../views/graph.ts';
import { headingOf } from '../views/heading.ts';
import { pitchesOf } from '../views/pitches.ts';
import { reviewOf } from '../views/review.ts';
import { studioOf } from '../views/studio.ts';
import { termsOf, waitingOf } from '../views/waiting.ts';

const Overhauled = z.object({ applyIn: z.string(), patch: z.string() });

function edgesOf({ dir, events }: OpenRun): Edge[] | undefined {
  try {
    const workflow = workflowOf(new RunRecord(dir, events));
    return workflow && allEdges(workflow).filter(({ to }) => to !== END);
  } catch {
    // A damaged copy of its workflow must not hide a run.
    return undefined;
  }
}

/** Broken settings must not hide a run. Its resume will name them. */
function resumeTerms(run: OpenRun) {
  if (run.status === 'running' || run.status === 'finished') return null;
  try {
    return termsOf(run);
  } catch {
    return { mayCost: false, capUsd: 0 };
  }
}

/** All that a run's page shows at once. The long lists have routes of their own. */
export async function detailOf(run: OpenRun) {
  const { kind } = run.start;
  const last = run.events.at(-1);
  const overhaul = last?.type === 'run-finished' ? Overhauled.safeParse(last.result).data : undefined;
  return {
    ...headingOf(run),
    events: run.events.length,
    journalHead: last?.hash ?? '',
    graph: graphOf(run, edgesOf(run)),
    waiting: waitingOf(run),
    resume: resumeTerms(run),
    roles: costByRole(run.events),
    previews: previewsOf(run),
    pitches: run.status === 'finished' ? pitchesOf(run) : [],
    isLab: Setup.safeParse(run.start.options.setup).success,
    studio: kind === 'studio' ? studioOf(run) : null,
    review: kind === 'review' ? reviewOf(run) : null,
    applyCommand: overhaul ? applyCommand(overhaul.applyIn, join(run.dir, overhaul.patch)) : null,
    result: last?.type === 'run-finished' ? JSON.stringify(last.result, null, 2) : null,
  };
}
