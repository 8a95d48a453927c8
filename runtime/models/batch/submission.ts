// The life of a batch in the journal: planned, created, settled. At each point a resume knows what is left to do.
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, Paused } from '../../errors.ts';
import { type EventOf, ofType } from '../../journal/events.ts';
import type { Run } from '../../journal/run.ts';
import type { Batch, BatchApi } from './api.ts';

const ENDED = ['completed', 'failed', 'expired', 'cancelled'];

export interface BatchPlan {
  /** The waves of the run, in order. */
  waves: readonly string[];
  /** Put on each new batch beside its wave, and required of each supplied one. */
  metadata: Record<string, string>;
  /** Batches of an earlier run, which stand in for the first waves. */
  supplied: readonly string[];
  /** Between looks at a batch. Null pauses the run instead. */
  pollMs: number | null;
}

/** Checks all supplied batches before any is used, and journals them as if this run had created them. */
export async function adoptSupplied(run: Run, api: BatchApi, plan: BatchPlan): Promise<void> {
  const known = new Set(ofType(run.journal.events, 'batch-created').map(({ batchId }) => batchId));
  if (plan.supplied.every((id) => known.has(id))) return;
  const adopted: { batchId: string; wave: string }[] = [];
  for (const batchId of plan.supplied) {
    const { stage: wave = '', ...metadata } = (await api.retrieve(batchId)).metadata ?? {};
    for (const [key, value] of Object.entries(plan.metadata)) {
      if (metadata[key] === value) continue;
      const found = metadata[key] === undefined ? 'missing' : `"${metadata[key]}"`;
      throw new InputError(`Batch ${batchId} does not belong to this run: its ${key} is ${found}, not "${value}".`);
    }
    // A wave has several batches when its failed lines were sent again.
    const previous = adopted.at(-1)?.wave;
    const next = plan.waves[plan.waves.indexOf(previous ?? '') + 1];
    if (wave !== next && wave !== previous) {
      throw new InputError(
        `Batch ${batchId} is the "${wave}" wave, but ${next ? `"${next}" comes next` : 'no wave is left'}. Give ids in the order ${plan.waves.join(', ')}, from the first, with none left out.`,
      );
    }
    adopted.push({ batchId, wave });
  }
  for (const batch of adopted) {
    if (!known.has(batch.batchId)) run.journal.append({ type: 'batch-created', ...batch, fileId: null });
  }
}

/** The wave's batches whose results are not yet in the run. */
export function unsettled({ journal: { events } }: Run, wave: string) {
  const settled = new Set(ofType(events, 'batch-settled').map(({ batchId }) => batchId));
  return ofType(events, 'batch-created').filter((batch) => batch.wave === wave && !settled.has(batch.batchId));
}

/** The list may lag behind a creation, so a batch counts as never made only once it has had two polls' time to show. */
async function findAgain(run: Run, api: BatchApi, { wave, fileId, at }: EventOf<'batch-intent'>) {
  const pollMs = run.config.lab.pollSeconds * 1000;
  const deadline = Math.min(Date.parse(at), Date.now()) + 2 * pollMs;
  for (let looks = 0; ; looks += 1) {
    const left = deadline - Date.now();
    const batch = await api.findByFile(fileId);
    if (batch || left <= 0) return batch;
    if (looks === 0) {
      const message = `The ${wave} batch may already exist. Watching the list for ${Math.ceil(left / 1000)} s before sending it again.`;
      run.journal.append({ type: 'notice', message });
    }
    await sleep(Math.min(left, pollMs / 6), undefined, { signal: run.signal });
  }
}

/** Journals the file before the batch exists. Creation has no idempotency key, so the file is how it is found again. */
export async function submit(run: Run, api: BatchApi, plan: BatchPlan, wave: string, jsonl: () => string) {
  const { journal } = run;
  const created = new Set(ofType(journal.events, 'batch-created').map(({ fileId }) => fileId));
  const earlier = ofType(journal.events, 'batch-intent').findLast((e) => e.wave === wave && !created.has(e.fileId));
  const fileId = earlier?.fileId ?? (await api.upload(jsonl()));
  let batch = earlier && (await findAgain(run, api, earlier));
  if (!batch) {
    // Each try has its own intent, since the wait for a lagging list counts from the latest.
    journal.append({ type: 'batch-intent', wave, fileId });
    batch = await api.create(fileId, { ...plan.metadata, stage: wave });
  }
  journal.append({ type: 'batch-created', wave, batchId: batch.id, fileId });
  journal.append({ type: 'notice', message: `The ${wave} wave is batch ${api.quote(batch.id)}.` });
}

export async function awaitEnd(run: Run, api: BatchApi, plan: BatchPlan, wave: string, id: string): Promise<Batch> {
  for (;;) {
    const batch = await api.retrieve(id);
    if (ENDED.includes(batch.status)) return batch;
    if (plan.pollMs === null) {
      const batchIds = ofType(run.journal.events, 'batch-created').map(({ batchId }) => batchId);
      const message = `The ${wave} wave is waiting for batch ${id}, which may take up to 24 hours.`;
      throw new Paused(message, { waitingFor: 'batch', wave, batchIds });
    }
    await sleep(plan.pollMs, undefined, { signal: run.signal });
  }
}
