// Turns options into a run of kind `meta`. Every child is checked here, before anything is spent.
import { basename } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { checkEngine, EngineName } from '../../../runtime/children/engines.ts';
import type { Child } from '../../../runtime/children/job.ts';
import { childrenInput } from '../../../runtime/children/stored.ts';
import { InputError } from '../../../runtime/errors.ts';
import type { RunOptions } from '../../../runtime/journal/run.ts';
import { DEFAULT_OUT, newRunId } from '../../../runtime/journal/store.ts';
import { loadPrompt } from '../../../runtime/prompts.ts';
import { prepareStudio } from '../../studio/prepare.ts';
import { briefFiles, MAX_RUNS, parseSeeds } from './briefs.ts';
import { type Variant, variantWithout } from './layers.ts';
import { PAIR_PROMPT } from './pairs.ts';

export interface BatchOptions extends RunOptions, Variant {
  /** Files, or folders of them. */
  briefs: readonly string[];
  seeds?: string | undefined;
  budget?: string | undefined;
  project?: string | undefined;
  target?: string | undefined;
  start?: string | undefined;
  product?: string | undefined;
  offline?: boolean | undefined;
  /** Sets every run against one plain prompt. */
  control?: boolean | undefined;
  concurrency?: number | undefined;
  engine?: string | undefined;
  /** What variant B changes. With it, every brief and seed is run twice. */
  against?: (Variant & { without?: string | undefined }) | undefined;
}

export const BatchPlan = z.object({
  v: z.literal(1),
  engine: EngineName,
  concurrency: z.int(),
  /** One for each child, in order. */
  cells: z.array(z.object({ brief: z.string(), seed: z.string(), variant: z.enum(['A', 'B']).nullable() })),
  /** Null for a plain batch. `inputs` are the names of those that differ between the variants. */
  change: z.object({ label: z.string(), inputs: z.array(z.string()) }).nullable(),
  /** Whose page each is set against, blind. */
  against: z.enum(['A', 'control']).optional(),
});
export type BatchPlan = z.infer<typeof BatchPlan>;

const DEFAULT_SEEDS = '1,2,3';
const DEFAULT_CONCURRENCY = { local: 1, temporal: 4 };
const MAX_CONCURRENCY = 64;

function variantB({ against = {}, workflow, prompts, project = '.', out = DEFAULT_OUT }: BatchOptions) {
  const label = [
    against.workflow && `with the workflow ${against.workflow}`,
    against.prompts && `with the prompts in ${against.prompts}`,
    against.without && `without ${against.without}`,
  ]
    .filter(Boolean)
    .join(', ');
  if (!label)
    throw new InputError(
      'Say how B differs: --without LAYER, --with-prompts DIR or --with-workflow FILE. Or give --control.',
    );
  const base = { workflow: against.workflow ?? workflow, prompts: against.prompts ?? prompts };
  return { label, variant: against.without ? variantWithout(against.without, base, project, out) : base };
}

function differences([a, b]: readonly Child[], label: string): string[] {
  const inputs = Object.keys({ ...a?.inputs, ...b?.inputs }).filter((name) => a?.inputs[name] !== b?.inputs[name]);
  if (inputs.length > 0) return inputs;
  throw new InputError(
    `B (${label}) has the same workflow and prompts as A, so there is nothing to compare. A prompt folder holds files at the package's paths, such as DIR/agents/studio/builder.md.`,
  );
}

export async function planBatch(options: BatchOptions) {
  const {
    out = DEFAULT_OUT,
    against,
    workflow,
    prompts,
    runId = newRunId(against || options.control ? 'compare' : 'batch'),
  } = options;
  if (against && options.control)
    throw new InputError('Compare with the control, or with a variant, and not with both.');
  const engine = await checkEngine(options.engine);
  const { concurrency = DEFAULT_CONCURRENCY[engine] } = options;
  if (!(Number.isInteger(concurrency) && concurrency >= 1 && concurrency <= MAX_CONCURRENCY))
    throw new InputError(`--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`);
  for (const folder of [prompts, against?.prompts]) {
    if (folder !== undefined && !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`There is no prompt folder ${folder}.`);
  }
  const [files, seeds] = [briefFiles(options.briefs), parseSeeds(options.seeds ?? DEFAULT_SEEDS)];
  const variants = against ? (['A', 'B'] as const) : [null];
  const count = files.length * seeds.length * variants.length;
  if (count > MAX_RUNS) throw new InputError(`That would be ${count} runs, over the limit of ${MAX_RUNS}.`);

  const b = against && variantB(options);
  const nameOf = (file: string) =>
    files.some((other) => other !== file && basename(other) === basename(file)) ? file : basename(file);
  // A pair runs back to back, so that a cap or a provider's bad hour falls on both variants alike.
  const grid = files.flatMap((file) => seeds.flatMap((seed) => variants.map((variant) => ({ file, seed, variant }))));
  const children: Child[] = [];
  for (const { file, seed, variant } of grid) {
    const own = variant === 'B' ? b?.variant : { workflow, prompts };
    const prepared = await prepareStudio({ ...options, ...own, brief: { file }, seed, publish: false });
    const label = [nameOf(file), `seed ${seed}`, variant].filter(Boolean).join(', ');
    children.push({ ...prepared, label, kind: 'studio', options: { ...prepared.options, parent: runId } });
  }
  const plan: BatchPlan = {
    ...{ v: 1, engine, concurrency },
    cells: grid.map(({ file, seed, variant }) => ({ brief: nameOf(file), seed, variant })),
    change: b ? { label: b.label, inputs: differences(children, b.label) } : null,
    against: b ? 'A' : options.control ? 'control' : undefined,
  };
  // The judge's prompt is taken from neither variant's folder, so that no change can mark its own work.
  const judge = b && { [PAIR_PROMPT]: loadPrompt(PAIR_PROMPT, options.project) };
  return { runId, spec: { kind: 'meta', options: plan, inputs: { ...childrenInput(out, runId, children), ...judge } } };
}
