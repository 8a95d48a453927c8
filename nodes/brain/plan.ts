// What a run of kind `brain` stores at its start.
import { z } from 'zod';
import { configOf } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { toJson } from '../../runtime/files.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { checkBackend } from '../../runtime/models/choose.ts';
import type { RunRecord } from '../../runtime/workflow/record.ts';
import { AdmittedPitch, intake, type PitchInput } from './intake.ts';
import { writerRole } from './live/roles.ts';

export type BrainOptions = {
  pitches: readonly PitchInput[];
  /** The founder accepts the summary, so outputs may be written. */
  confirm?: boolean | undefined;
  /** A model writes the confirmed outputs, with one request for each pitch. */
  live?: boolean | undefined;
  /** With `live`, pays again for an input that has a saved pack. */
  regenerate?: boolean | undefined;
};

export const Settings = z.object({
  confirm: z.boolean(),
  /** Which stages a model does. `outputs` is economy mode. */
  models: z.enum(['none', 'outputs', 'every-stage']),
  regenerate: z.boolean(),
});
export type Settings = z.infer<typeof Settings>;

export type SavedResults = { files: string[] };

const PITCHES = 'pitches.json';
const StoredPitches = z.object({ v: z.literal(1), pitches: z.array(AdmittedPitch) });

/** Refuses bad input and settings, and redacts, before there is a run to store anything in. */
export function planRun({
  pitches,
  confirm = false,
  live = false,
  regenerate = false,
  ...options
}: BrainOptions & RunOptions) {
  if (pitches.length === 0) throw new InputError('There is no pitch to read.');
  if (regenerate && !(live && confirm))
    throw new InputError('--regenerate pays for new outputs, so it needs --confirm and --live.');
  const admitted = pitches.map(intake);
  const settings: Settings = { confirm, models: live && confirm ? 'outputs' : 'none', regenerate };
  if (settings.models !== 'none') checkBackend({ config: configOf(options), overrides: options }, writerRole());
  return { kind: 'brain', options: settings, inputs: { [PITCHES]: toJson({ v: 1, pitches: admitted }) } };
}

export const readPlan = ({ input, options }: RunRecord) => ({
  pitches: StoredPitches.parse(JSON.parse(input(PITCHES) ?? 'null')).pitches,
  settings: Settings.parse(options),
});
