import { meta, runBatch } from '../../graphs/meta.ts';
import type { BatchOptions } from '../../nodes/meta/batch/plan.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';

type BatchFlags = RunFlags & Omit<BatchOptions, 'briefs' | 'product'> & { vision?: string };
type CompareFlags = BatchFlags & { without?: string; withPrompts?: string; withWorkflow?: string };

export async function batch(briefs: readonly string[], { vision, ...flags }: BatchFlags): Promise<void> {
  const product = vision === undefined ? undefined : (await import('../../nodes/brain/product.ts')).readVision(vision);
  await finish(flags, meta, (given) => runBatch({ ...flags, ...given, briefs, product }));
}

export const compare = (briefs: readonly string[], { without, withPrompts, withWorkflow, ...flags }: CompareFlags) => {
  const isControlAlone = flags.control && (without ?? withPrompts ?? withWorkflow) === undefined;
  return batch(briefs, {
    ...flags,
    against: isControlAlone ? undefined : { without, prompts: withPrompts, workflow: withWorkflow },
  });
};
