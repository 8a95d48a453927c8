import { join } from 'node:path';
import { z } from 'zod';
import { ofType, stepKey } from '../../runtime/journal/events.ts';
import { applyCommand } from '../../runtime/shell.ts';
import { costByRole } from '../views/calls.ts';
import { previewsOf } from '../views/contents.ts';
import { below, type OpenRun } from '../views/folder.ts';
import { graphOf } from '../views/graph.ts';
import { headingOf } from '../views/heading.ts';
import { setupIn } from '../views/lab-heading.ts';
import { pitchesOf } from '../views/pitches.ts';
import { reviewOf } from '../views/review.ts';
import { studioOf } from '../views/studio.ts';
import { waitingOf } from '../views/waiting.ts';
import { recordOf } from '../views/workflow.ts';
import { termsOf } from './terms.ts';

const Overhauled = z.object({ applyIn: z.string(), patch: z.string() });

function forkOf({ events }: OpenRun, out: string) {
  const fork = ofType(events, 'forked').at(-1);
  if (!fork) return null;
  const { parent, from } = fork;
  const iteration = from.visit > 1 ? from.visit : undefined;
  return {
    parent,
    from: stepKey({ step: from.step, iteration }),
    isHere: below(out, join('runs', parent)) !== undefined,
  };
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
export function detailOf(run: OpenRun, out: string) {
  const last = run.events.at(-1);
  const overhaul = last?.type === 'run-finished' ? Overhauled.safeParse(last.result).data : undefined;
  return {
    ...headingOf(run),
    events: run.events.length,
    journalHead: last?.hash ?? '',
    graph: graphOf(run),
    fork: forkOf(run, out),
    isUsers: recordOf(run).isUsers,
    waiting: waitingOf(run),
    resume: resumeTerms(run),
    roles: costByRole(run.events),
    previews: previewsOf(run),
    pitches: run.status === 'finished' ? pitchesOf(run) : [],
    isLab: setupIn(run) !== undefined,
    studio: studioOf(run),
    review: reviewOf(run),
    applyCommand: overhaul ? applyCommand(overhaul.applyIn, join(run.dir, overhaul.patch)) : null,
    result: last?.type === 'run-finished' ? JSON.stringify(last.result, null, 2) : null,
  };
}
