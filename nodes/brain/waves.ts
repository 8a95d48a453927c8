// Applies a stage to every case of a shard, as one journalled step.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import fs from 'fs-extra';
import { z } from 'zod';
import { FaultError, isSystemError, messageOf, StagecraftError } from '../../runtime/errors.ts';
import { Artifact } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { ProviderError } from '../../runtime/models/types.ts';
import type { AdmittedPitch } from './intake.ts';
import type { Settings } from './plan.ts';
import { BrainResult } from './state.ts';

export const SHARD_SIZE = 200;

/** One case's part in a wave. `id` is its number in the run. */
export interface Job<T> {
  id: string;
  run(context: StepContext): Promise<T>;
}

/** Does the jobs of a wave, and returns their results in order. When it throws, no job may still be running. */
export type Scheduler = <T>(context: StepContext, jobs: readonly Job<T>[]) => Promise<T[]>;

const oneByOne: Scheduler = async (context, jobs) => {
  const results = [];
  for (const job of jobs) results.push(await job.run(context));
  return results;
};

/** The waves of the shard that is under way. Each file holds only the fields that its wave changed. */
export const WaveState = z.object({ waves: z.array(Artifact).default([]) });
export type WaveState = z.infer<typeof WaveState>;

/** From 1, and 0 before the first. */
export const shardOf = ({ waves }: WaveState): number => Number(/\d+/.exec(waves[0]?.path ?? '0'));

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

/** The cases are the sum of their waves' files. */
export function readCases(dir: string, paths: readonly string[]): BrainResult[] {
  const files = paths.map((path) => WaveFile.parse(fs.readJsonSync(join(dir, path))).changes);
  return (files[0] ?? []).map((_, index) =>
    BrainResult.parse(Object.assign({}, ...files.map((changes) => changes[index]))),
  );
}

/** A run's pitches, and the pace at which they go through the stages. */
export class Waves {
  /** Saves reading back the wave that was just written. */
  #latest: { path: string | undefined; cases: BrainResult[] } = { path: undefined, cases: [] };

  constructor(
    private readonly dir: string,
    private readonly pitches: readonly AdmittedPitch[],
    readonly settings: Settings,
    private readonly shardSize = SHARD_SIZE,
    private readonly scheduler = oneByOne,
  ) {}

  idOf(shard: number, index: number): string {
    return String((shard - 1) * this.shardSize + index + 1);
  }

  pitchesOf(shard: number): AdmittedPitch[] {
    return this.pitches.slice((shard - 1) * this.shardSize, shard * this.shardSize);
  }

  casesOf({ waves }: WaveState): BrainResult[] {
    const paths = waves.map(({ path }) => path);
    if (this.#latest.path !== paths.at(-1)) this.#latest = { path: paths.at(-1), cases: readCases(this.dir, paths) };
    return this.#latest.cases;
  }

  async write(state: WaveState, context: StepContext, make: () => Promise<BrainResult[]>): Promise<WaveState> {
    // Free stages never wait, so without this neither Ctrl-C nor the lock's heartbeat would get a turn.
    await setImmediate();
    const before = this.casesOf(state);
    const cases = await make();
    const text = JSON.stringify({ v: 1, changes: cases.map((item, index) => changesBetween(before[index], item)) });
    const path = context.write(`waves/${context.iteration}-${context.step}.json`, text);
    this.#latest = { path, cases };
    return { waves: [...state.waves, { path, sha256: sha256(text) }] };
  }

  apply(stage: Stage, state: WaveState, context: StepContext): Promise<WaveState> {
    const jobs = this.casesOf(state).map((item, index) => {
      const id = this.idOf(shardOf(state), index);
      return { id, run: (own: StepContext) => attempt(stage, item, own, id) };
    });
    return this.write(state, context, () => this.scheduler(context, jobs));
  }
}
