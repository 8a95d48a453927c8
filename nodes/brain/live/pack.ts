import { join } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../../../runtime/hash.ts';
import { Adjustment, Outputs } from '../state.ts';

/** What `--live` made from one confirmed input. It is first written with no outputs, so a crash in mid-call shows. */
export const Pack = z.object({
  v: z.literal(1),
  runId: z.string(),
  at: z.iso.datetime(),
  outputs: Outputs.nullable(),
  adjustments: z.array(Adjustment),
});
export type Pack = z.infer<typeof Pack>;

export const packPath = (out: string, input: string): string => join(out, 'packs', `${sha256(input)}.json`);
