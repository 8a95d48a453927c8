import { join } from 'node:path';
import { z } from 'zod';
import { inputHash } from '../intake.ts';
import { Outputs } from '../state.ts';
import { Written } from './tasks.ts';

const stamp = { runId: z.string(), at: z.iso.datetime() };

/** What came of the one request for a confirmed input. It is first written with neither, so a crash in mid-call shows. */
const PackV2 = z.object({ v: z.literal(2), ...stamp, reply: Written.nullable(), failure: z.string().nullable() });

/** Version 1 kept the outputs alone, and the local ones when the call had failed. */
const PackV1 = z.object({ v: z.literal(1), ...stamp, outputs: Outputs.nullable() });

export const Pack = z.discriminatedUnion('v', [PackV1, PackV2]);
export type Pack = z.infer<typeof Pack>;

export const packPath = (out: string, input: string): string => join(out, 'packs', `${inputHash(input)}.json`);
