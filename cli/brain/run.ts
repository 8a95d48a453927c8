import { brain, runBrain } from '../../graphs/brain.ts';
import type { BrainOptions } from '../../nodes/brain/plan.ts';
import { InputError } from '../../runtime/errors.ts';
import { readStandardInput, readText } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';

type Flags = RunFlags & Omit<BrainOptions, 'pitches'>;

async function readPitch(file: string) {
  if (file !== '-') return { name: file, text: readText(file) };
  return { name: 'standard input', text: await readStandardInput() };
}

export async function runPitches(files: string[], flags: Flags): Promise<void> {
  if (files.filter((file) => file === '-').length > 1)
    throw new InputError('Standard input (-) can be read only once.');
  const pitches = await Promise.all(files.map(readPitch));
  const { confirm, live, regenerate } = flags;
  await finish(flags, brain, (options) => runBrain({ ...options, pitches, confirm, live, regenerate }));
}
