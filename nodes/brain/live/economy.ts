// Economy mode: one confirmed input pays for at most one request, however often and from wherever it is submitted.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { FaultError } from '../../../runtime/errors.ts';
import { toJson, writeAtomic } from '../../../runtime/files.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { acquireLock, type Lock, LockedError } from '../../../runtime/lock.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { readStored } from '../../../runtime/stored.ts';
import type { Extracted } from '../components.ts';
import { isExtracted } from '../stages.ts';
import type { BrainResult } from '../state.ts';
import { Pack, packPath } from './pack.ts';
import { resultOfPack, withFailure } from './reply.ts';
import { writerRole } from './roles.ts';
import { outputsTask } from './tasks.ts';

const POLL_MS = 100;

async function waitForLock(path: string, signal: AbortSignal): Promise<Lock> {
  for (;;) {
    try {
      return await acquireLock(path, 'This generation');
    } catch (error) {
      if (!(error instanceof LockedError)) throw error;
      await sleep(POLL_MS, undefined, { signal });
    }
  }
}

async function askOnce(item: Extracted, context: StepContext, id: string) {
  try {
    return {
      reply: await askRole(context, writerRole(), item, { ...outputsTask(id), singleShot: true }),
      failure: null,
    };
  } catch (error) {
    if (!(error instanceof FaultError) || context.run.signal.aborted) throw error;
    return { reply: null, failure: `The model call failed. ${error.message}` };
  }
}

export async function generateOnce(
  item: BrainResult,
  context: StepContext,
  id: string,
  regenerate: boolean,
): Promise<BrainResult> {
  if (!isExtracted(item) || !item.confirmed || item.triage.inputQuality === 'vague') return item;
  const { run } = context;
  const path = packPath(run.out, item.input);

  fs.ensureDirSync(join(run.out, 'packs'));
  const lock = await waitForLock(path, run.signal);
  try {
    const found = fs.existsSync(path) ? readSaved(path, regenerate) : undefined;
    const earlier = found && resultOfPack(item, found);
    // A pack made since this run began answers a regeneration too: it came from a twin submission.
    const saved = found && (!regenerate || found.at >= (run.journal.events[0]?.at ?? '')) ? found : undefined;
    if (saved && earlier) {
      run.journal.append({
        type: 'notice',
        message: `Reused the outputs saved by run ${saved.runId}; no request was sent.`,
      });
      return earlier;
    }
    // A version 1 pack was left by another request than today's, so the journal would not stop a second one.
    if (saved && (saved.runId !== run.id || saved.v === 1))
      return withFailure(item, `Run ${saved.runId} stopped during its model call, which was possibly billed.`);

    // Outputs that were paid for give way only to others that a model wrote.
    const isPaidFor = earlier?.outputs?.source === 'model';
    const pending = { v: 2, runId: run.id, at: new Date().toISOString(), reply: null, failure: null } as const;
    if (!isPaidFor) writeAtomic(path, toJson(pending));
    const callsBefore = run.journal.events.length;
    const answer = await askOnce(item, context, id).catch((error) => {
      // A spend cap or a bad setting stopped it before anything was paid for.
      const wasSent = run.journal.events
        .slice(callsBefore)
        .some((event) => event.type === 'call-intent' && event.estimate);
      if (!wasSent && !saved) found ? writeAtomic(path, toJson(found)) : fs.removeSync(path);
      throw error;
    });
    const pack = { ...pending, at: new Date().toISOString(), ...answer };
    const result = resultOfPack(item, pack) ?? item;
    if (!isPaidFor || result.outputs?.source === 'model') writeAtomic(path, toJson(pack));
    return result;
  } finally {
    await lock.release();
  }
}

/** A damaged pack is never a reason to pay again unasked. */
function readSaved(path: string, regenerate: boolean): Pack | undefined {
  try {
    return readStored(path, Pack, 'saved generation (--regenerate replaces it)');
  } catch (error) {
    if (regenerate) return undefined;
    throw error;
  }
}
