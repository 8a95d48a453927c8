// Starting and resuming from the browser. A request picks among fixed choices, and names no command and no path.

import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { productOf } from '../../nodes/brain/session/exports.ts';
import { readSession } from '../../nodes/brain/session/store.ts';
import { BUDGET_CLASSES } from '../../nodes/studio/workflow/workflow.ts';
import { newRunId } from '../../runtime/journal/store.ts';
import { makeScratch, removeScratch } from '../../runtime/scratch.ts';
import { HttpError } from '../http.ts';
import { type OpenRun, openRun } from '../views/folder.ts';
import { waitingOf } from '../views/waiting.ts';
import type { Workspace } from '../workspace.ts';
import { launcherOf } from './launcher.ts';
import { termsOf } from './terms.ts';

/** It is also the run's title, until the Planner has named it. */
const briefFor = (name?: string | null) => `A landing page for ${name || 'the product'}, as PRODUCT.md describes it.`;

const CONSULTANT_MAY_COST =
  'The consultant in your settings may be paid for. Take it out, or start the workspace with "stagecraft serve --live".';

export const MaxUsd = z.number().positive().max(10_000).optional();

export const StudioRequest = z
  .strictObject({
    brief: z.string().optional(),
    visionId: z.string().optional(),
    backend: z.enum(['handoff', 'openai', 'anthropic', 'google']).default('handoff'),
    attended: z.boolean().default(false),
    budget: z.enum(BUDGET_CLASSES).optional(),
    seed: z.string().trim().min(1).max(200).optional(),
    maxUsd: MaxUsd,
  })
  .refine(({ brief, visionId }) => brief?.trim() || visionId, 'Give a brief, or a vision to start from.');

export async function startStudio(workspace: Workspace, request: z.infer<typeof StudioRequest>): Promise<string> {
  const { out, config } = workspace;
  const { brief, visionId, backend, attended, budget, seed, maxUsd } = request;
  const mayCost = backend !== 'handoff' || workspace.settings().consultant !== undefined;
  if (mayCost && backend === 'handoff' && !workspace.live) throw new HttpError(403, CONSULTANT_MAY_COST);
  const runId = newRunId('studio');
  // The run takes its own copy before it writes its first event.
  const scratch = makeScratch('vision');
  try {
    const session = visionId ? readSession(out, visionId) : undefined;
    const vision = session && join(scratch, 'PRODUCT.md');
    if (vision) fs.writeFileSync(vision, productOf(out, session));
    await launcherOf(workspace).launch({
      runId,
      command: ['studio', 'run'],
      flags: { 'run-id': runId, brief: '-', vision, config, backend, attended, budget, seed },
      stdin: brief?.trim() ? brief : briefFor(session?.name),
      paid: mayCost ? { maxUsd } : null,
    });
    return runId;
  } finally {
    removeScratch(scratch);
  }
}

export const ResumeRequest = z.strictObject({
  /** The pause that `choose` or `answer` is for. */
  pause: z.int().optional(),
  choose: z.int().min(1).max(3).optional(),
  answer: z.string().max(100_000).optional(),
  maxUsd: MaxUsd,
});

export async function resumeRun(
  workspace: Workspace,
  runId: string,
  request: z.infer<typeof ResumeRequest>,
  makeWayFor: (run: OpenRun) => unknown,
) {
  const { pause, choose, answer, maxUsd } = request;
  const launcher = launcherOf(workspace);

  if (openRun(workspace.out, runId).status !== 'running') await launcher.woundDown(runId);
  const run = openRun(workspace.out, runId);
  if (run.status === 'running' || run.status === 'finished') throw new HttpError(409, `This run is ${run.status}.`);

  const answering = choose !== undefined ? 'direction' : answer !== undefined ? 'answer' : undefined;
  const waiting = waitingOf(run);
  if (answering && (waiting?.for !== answering || waiting.pause !== pause))
    throw new HttpError(409, 'The run is not waiting for this answer. It may have been given somewhere else.');

  const { mayCost, capUsd } = termsOf(run);
  await makeWayFor(run);
  await launcher.launch({
    runId,
    command: ['resume', runId],
    flags: { choose, answer },
    paid: mayCost ? { maxUsd: maxUsd ?? capUsd } : null,
  });
}
