import { z } from 'zod';
import { type Config, findConfig } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { readText } from '../../runtime/text.ts';
import { parseYaml } from '../../runtime/yaml.ts';
import type { CalibrateOptions } from './calibration/material.ts';

/** With `labels`, the run calibrates a judge. */
export interface LabOptions extends Partial<CalibrateOptions> {
  /** Files, folders or patterns. By default, the three groups in ./fixtures, else the curated ones. */
  fixtures?: readonly string[] | undefined;
  groups?: readonly string[] | undefined;
  cases?: readonly string[] | undefined;
  /** A run id or a report: only the cases that did not pass there. */
  failed?: string | undefined;
  limit?: number | undefined;
  repeat?: number | undefined;
  /** A run id, a report or a baseline file to compare with. */
  baseline?: string | undefined;
  /** A module to evaluate in place of the Brain. */
  target?: string | undefined;
  /** A suite in promptfoo's format to run, in place of the Brain on fixtures. */
  suite?: string | undefined;
  /** With `role`: the runs whose requests it is asked again. */
  from?: readonly string[] | undefined;
  /** Models do every stage, and one more judges. Nothing is paid for without it. */
  live?: boolean | undefined;
  /** A folder of prompts that stand in for ours. */
  prompts?: string | undefined;
  concurrency?: number | undefined;
  /** False pays again for replies that are cached. */
  cache?: boolean | undefined;
  batch?: boolean | undefined;
  batchIds?: readonly string[] | undefined;
  /** False pauses the run at a batch that has not ended. */
  wait?: boolean | undefined;
  /** `2/4` takes the second quarter of the selected cases. */
  shard?: string | undefined;
  /** `temporal` has workers run the cases, as so many `shards`. */
  engine?: string | undefined;
  shards?: number | undefined;
}

export const MAX_SHARDS = 256;
const DEFAULT_LIVE_CASES = 5;
const LIVE_CASES_WITHOUT_A_DOLLAR_CAP = 20;
export const MAX_REPEAT = 20;
const MOST = { limit: 100_000, repeat: MAX_REPEAT, concurrency: 200, shards: MAX_SHARDS };

export const isBatch = ({ batch, batchIds }: LabOptions): boolean => !!batch || batchIds !== undefined;

export function checkOptions(options: LabOptions): void {
  const { live, target, suite, prompts, batchIds = [], wait, shard, shards, baseline } = options;
  const onWorkers = options.engine?.trim().toLowerCase() === 'temporal';
  for (const [name, most] of Object.entries(MOST)) {
    const value = options[name as keyof typeof MOST];
    if (value !== undefined && !(Number.isInteger(value) && value >= 1 && value <= most))
      throw new InputError(`--${name} must be a whole number from 1 to ${most.toLocaleString('en')}.`);
  }
  const problem = [
    suite &&
      (target || options.fixtures?.length) &&
      'A suite names its own tests and providers. Leave out --fixtures and --target.',
    (suite || options.role) &&
      options.batchIds &&
      '--batch-ids is for the Brain. A suite reuses replies through the cache.',
    !options.labels &&
      !options.role !== !options.from?.length &&
      '--role and --from go together: a role, and the runs that asked it.',
    options.role &&
      (target || options.fixtures?.length) &&
      '--role takes its cases from runs. Leave out --fixtures and --target.',
    options.model && !options.role && !options.labels && '--model is for --role. A suite names its own providers.',
    target && prompts && '--prompts replaces our prompts, and a target has its own.',
    !live && isBatch(options) && 'A batch is paid for, so it needs --live.',
    !live &&
      !(suite || options.labels || options.role) &&
      prompts &&
      'The free Brain uses no prompts, so --prompts needs --live. --dry-run shows the price.',
    wait === false && !isBatch(options) && '--no-wait is for --batch.',
    shard !== undefined && baseline && 'A shard is not the whole suite. Give --baseline to "lab merge".',
    shard !== undefined && onWorkers && '--engine temporal makes its own shards. Use --shards N, not --shard.',
    shards !== undefined &&
      !onWorkers &&
      '--shards is for --engine temporal. For one part of a suite, use --shard I/N.',
    onWorkers && isBatch(options) && 'A batch runs at the provider, so workers would only wait. Leave out --engine.',
    batchIds.includes('') && '--batch-ids has a gap. Give the ids from the extraction wave on, with none left out.',
    new Set(batchIds).size < batchIds.length && '--batch-ids names a batch twice.',
  ].find(Boolean);
  if (problem) throw new InputError(problem);
}

/** The default of $10 is nobody's decision, so it does not count. */
export function hasDollarCap({ maxUsd, config }: RunOptions): boolean {
  const file = findConfig(config);
  const Cap = z.object({ maxUsd: z.number().optional() });
  return (maxUsd ?? (file ? parseYaml(readText(file), Cap, file).maxUsd : undefined)) !== undefined;
}

/** How many of the selected cases a live run takes. Cases that were picked one by one are all taken. */
export function liveLimit(options: LabOptions & RunOptions, selected: number, { lab }: Config): number {
  const isPicked = options.cases?.length || options.failed;
  const usual = isPicked ? selected : Math.min(DEFAULT_LIVE_CASES, lab.maxLiveCases);
  const count = Math.min(selected, options.limit ?? usual);
  if (count > lab.maxLiveCases) {
    throw new InputError(
      `A live run takes at most ${lab.maxLiveCases} cases, not ${count}. Lower --limit, or raise lab.maxLiveCases in stagecraft.yaml and give --max-usd.`,
    );
  }
  if (count > LIVE_CASES_WITHOUT_A_DOLLAR_CAP && !hasDollarCap(options))
    throw new InputError(`A live run of more than ${LIVE_CASES_WITHOUT_A_DOLLAR_CAP} cases needs --max-usd.`);
  return count;
}
