// How a Brain run is listed.
import { z } from 'zod';
import { some } from '../../runtime/text.ts';
import type { RunRecord } from '../../runtime/workflow/record.ts';

const Pitches = z.object({ pitches: z.array(z.object({ name: z.string() })) });

/** The names of the pitches that a run read. Any other run has none. */
export const pitchNames = ({ input }: RunRecord): string[] =>
  Pitches.safeParse(JSON.parse(input('pitches.json') ?? 'null')).data?.pitches.map(({ name }) => name) ?? [];

export const heading = {
  title: (record: RunRecord) => some(pitchNames(record), 2),
  mayCost: ({ options }: RunRecord) => (options.models === 'none' ? false : undefined),
};
