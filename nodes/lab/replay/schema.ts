import { z } from 'zod';
import { ModelRequest } from '../../../runtime/models/types.ts';
import { StoredCaller } from '../suite/schema.ts';

/** The first variant of a role's run. It is what the others are held against, and no part of the gate. */
export const STORED = 'stored';

/** One task that a role was given in an earlier run. */
export const Replay = z.object({
  caller: StoredCaller,
  thread: z.string(),
  /** As it would be sent today. */
  request: ModelRequest,
  was: z.object({
    system: z.string(),
    text: z.string(),
    model: z.string(),
    calls: z.int(),
    tokens: z.number(),
    usd: z.number().nullable(),
  }),
  /** A task with tools needs its page or its files, so a fork of the run in `dir` does the step again. */
  fork: z.object({ dir: z.string(), step: z.string(), visit: z.int(), prompts: z.string().optional() }).optional(),
});
export type Replay = z.infer<typeof Replay>;
