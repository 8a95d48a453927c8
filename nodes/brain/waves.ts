// Applies a stage to every case of a shard, as one journalled step.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import fs from 'fs-extra';
import { z } from 'zod';
import { FaultError, isSystemError, messageOf, StagecraftError } from '../../runtime/errors.ts';
import { Artifact } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { type StepContext, step } from '../../runtime/journal/step.ts';
import { ProviderError } from '../../runtime/models/types.ts';
import { type AdmittedPitch, openCase } from './intake.ts';
import { BrainResult } from './state.ts';
import { callsByCase, traceOf, tracePath } from './trace.ts';

export const SHARD_SIZE = 200;

/** One case's part in a wave. `id` is its number in the run. */
export interface Job<T> {
  id: string;
  run(context: StepContext): Promise<T>;
}

/** Does the jobs of a wave, and returns their results in order. When it throws, no job may still be running. */
export type Sweep = <T>(context: StepContext, jobs: readonly Job<T>[]) => Promise<T[]>;

export const oneByOne: Sweep = async (context, jobs) => {
  const results = [];
  for (const job of jobs) results.push(await job.run(context));
  return results;
};

/** How many cases go together, and how a wave gets through them. */
export interface Pace {
  shardSize: number;
  sweep: Sweep;
}

/** Each wave's file holds only the fields that it changed. The cases are the sum of those files. */
export const Shard = z.object({ shard: z.int(), waves: z.array(Artifact) });
export type Shard = z.infer<typeof Shard>;

export const WaveFile = z.object({ v: z.literal(1), changes: z.array(z.record(z.string(), z.unknown())) });

/** `id` is the case's number in the run. A stage that throws fails its own case only. */
export type Stage = (item: BrainResult, context: StepContext, id: string) => BrainResult | Promise<BrainResult>;

const changesBetween = (before: BrainResult | undefined, after: BrainResult) =>
  Object.fromEntries(Object.entries(after).filter(([field, value]) => value !== before?.[field as keyof BrainResult]));

async function attempt(stage: Stage, item: BrainResult, context: StepContext, id: string): Promise<BrainResult> {
  try {
    return item.error ? item : await stage(item, context, id);
  } catch (error) {
    // A pause, a bad setting, a full disk or Ctrl-C concerns the whole run.
    if (isSystemError(error)) throw error;
    if (context.run.signal.aborted || (error instanceof StagecraftError && !(error instanceof FaultError))) throw error;
    const outage = error instanceof ProviderError ? ({ outage: true } as const) : {};
    return { ...item, error: { stage: context.step, message: messageOf(error), ...outage } };
  }
}

export function wavesOf(run: Run, pitches: readonly AdmittedPitch[], { shardSize, sweep }: Pace) {
  const idOf = (shard: number, index: number): string => String((shard - 1) * shardSize + index + 1);
  let latest: { path: string | undefined; cases: BrainResult[] } = { path: undefined, cases: [] };

  function casesOf({ waves }: Shard): BrainResult[] {
    const path = waves.at(-1)?.path;
    if (latest.path !== path) {
      const files = waves.map((wave) => WaveFile.parse(fs.readJsonSync(join(run.dir, wave.path))).changes);
      const cases = (files[0] ?? []).map((_, index) =>
        BrainResult.parse(Object.assign({}, ...files.map((changes) => changes[index]))),
      );
      latest = { path, cases };
    }
    return latest.cases;
  }

  const wave = (name: string, apply: (state: Shard, context: StepContext) => Promise<BrainResult[]>) =>
    step<Shard, Pick<Shard, 'waves'>>(run, name, {
      iteration: ({ shard }) => shard,
      async run(state, context) {
        // Free stages never wait, so without this neither Ctrl-C nor the lock's heartbeat would get a turn.
        await setImmediate();
        const before = casesOf(state);
        const cases = await apply(state, context);
        const text = JSON.stringify({ v: 1, changes: cases.map((item, index) => changesBetween(before[index], item)) });
        latest = { path: context.write(`waves/${state.shard}-${name}.json`, text), cases };
        return { waves: [...state.waves, { path: `waves/${state.shard}-${name}.json`, sha256: sha256(text) }] };
      },
    });

  return {
    casesOf,
    triage: (confirmed: boolean) =>
      wave('triage', async ({ shard }) =>
        pitches
          .slice((shard - 1) * shardSize, shard * shardSize)
          .map((pitch) => openCase(pitch, pitch.confirm ?? confirmed)),
      ),
    each: (name: string, stage: Stage) =>
      wave(name, (state, context) =>
        sweep(
          context,
          casesOf(state).map((item, index) => {
            const id = idOf(state.shard, index);
            return { id, run: (own) => attempt(stage, item, own, id) };
          }),
        ),
      ),
    trace: () =>
      step<Shard, Partial<Shard>>(run, 'trace', {
        iteration: ({ shard }) => shard,
        run(state, context) {
          const cases = casesOf(state);
          const calls = callsByCase(run, new Set(cases.map((_, index) => idOf(state.shard, index))));
          const lines = cases.map(
            (item, index) => `${JSON.stringify(traceOf(item, calls.get(idOf(state.shard, index))))}\n`,
          );
          context.write(tracePath(state.shard), lines.join(''));
          return {};
        },
      }),
  };
}
