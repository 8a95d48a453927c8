// Economy mode: one confirmed input pays for at most one request, however often and from wherever it is submitted.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { FaultError } from '../../../runtime/errors.ts';
import { toJson, writeAtomic } from '../../../runtime/files.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { acquireLock, type Lock, LockedError } from '../../../runtime/lock.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import type { Extracted } from '../components.ts';
import { flawsIn } from '../outputs/guard.ts';
import { isExtracted, localOutputs } from '../stages.ts';
import type { Adjustment, BrainResult } from '../state.ts';
import { readStored } from '../stored.ts';
import { Pack, packPath } from './pack.ts';
import { outputsTask, writerRole } from './roles.ts';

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

async function askOnce(item: Extracted, context: StepContext, id: string): Promise<BrainResult> {
  try {
    const draft = await askRole(context, writerRole(), item, { ...outputsTask(id), singleShot: true });
    const flaws = flawsIn(draft, item.strategy);
    if (flaws.length === 0) return { ...item, outputs: { source: 'model', fallbackReason: null, ...draft } };
    const local = localOutputs(
      item,
      `The model's draft failed the quality gate: ${flaws.map(({ field, flaw }) => `${field} ${flaw}`).join('; ')}.`,
    );
    const replaced = flaws.map(
      ({ field, flaw }): Adjustment => ({
        component: 'output-generator',
        field: `outputs.${field}`,
        before: draft[field],
        after: local.outputs?.[field],
        reason: `It ${flaw}.`,
      }),
    );
    return { ...local, adjustments: [...local.adjustments, ...replaced] };
  } catch (error) {
    if (!(error instanceof FaultError) || context.run.signal.aborted) throw error;
    return localOutputs(item, `The model call failed. ${error.message}`);
  }
}

export async function generateOnce(
  item: BrainResult,
  context: StepContext,
  id: string,
  regenerate: boolean,
): Promise<BrainResult> {
  if (!isExtracted(item) || !item.readyForOutputs) return item;
  const { run } = context;
  const path = packPath(run.out, item.input);
  const save = (result?: BrainResult) => {
    const adjustments = result?.adjustments.slice(item.adjustments.length) ?? [];
    writeAtomic(
      path,
      toJson({
        v: 1,
        runId: run.id,
        at: new Date().toISOString(),
        outputs: result?.outputs ?? null,
        adjustments,
      } satisfies Pack),
    );
  };

  fs.ensureDirSync(join(run.out, 'packs'));
  const lock = await waitForLock(path, run.signal);
  try {
    // A pack made since this run began answers a regeneration too: it came from a twin submission.
    const isWanted = (pack: Pack) => !regenerate || pack.at >= (run.journal.events[0]?.at ?? '');
    const found = fs.existsSync(path) ? readSaved(path, regenerate) : undefined;
    const saved = found && isWanted(found) ? found : undefined;
    if (saved?.outputs) {
      run.journal.append({
        type: 'notice',
        message: `Reused the outputs saved by run ${saved.runId}; no request was sent.`,
      });
      return { ...item, outputs: saved.outputs, adjustments: [...item.adjustments, ...saved.adjustments] };
    }
    if (saved && saved.runId !== run.id) {
      return localOutputs(item, `Run ${saved.runId} stopped during its model call, which was possibly billed.`);
    }
    save();
    const callsBefore = run.journal.events.length;
    const result = await askOnce(item, context, id).catch((error) => {
      // A spend cap or a bad setting stopped it before anything was paid for.
      const wasSent = run.journal.events
        .slice(callsBefore)
        .some((event) => event.type === 'call-intent' && event.estimate);
      if (!wasSent && !saved) found ? writeAtomic(path, toJson(found)) : fs.removeSync(path);
      throw error;
    });
    save(result);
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
