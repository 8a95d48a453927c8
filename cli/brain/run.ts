import { join } from 'node:path';
import { resumeBrain, runBrain } from '../../graphs/brain.ts';
import { FIELDS } from '../../nodes/brain/fields.ts';
import type { BrainOptions, SavedResults } from '../../nodes/brain/plan.ts';
import { readResults } from '../../nodes/brain/results.ts';
import { type BrainResult, Field } from '../../nodes/brain/state.ts';
import { InputError } from '../../runtime/errors.ts';
import type { Finished } from '../../runtime/journal/run.ts';
import { commandLine, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { readStandardInput, readText } from '../../runtime/text.ts';
import type { RunKind } from '../kinds.ts';
import type { CommonFlags, RunFlags } from '../options.ts';
import { supervise } from '../supervise.ts';
import { describeResult } from './display.ts';

type Flags = RunFlags & Omit<BrainOptions, 'pitches'>;

async function readPitch(file: string) {
  if (file !== '-') return { name: file, text: readText(file) };
  return { name: 'standard input', text: await readStandardInput() };
}

/** What takes a pitch that has no outputs yet further. */
function nextMove(
  { strategy, readyForSummary }: BrainResult,
  again: (...flags: string[]) => string,
  out: string,
): string {
  if (readyForSummary && strategy?.rawVisionCandidate) return `If the summary is right: ${again('--confirm')}`;
  const field = Field.safeParse(strategy?.targetIngredient).data;
  const how = field
    ? `Add your answer to the pitch, on a line that starts "${FIELDS[field].heading}:",`
    : 'Reword the pitch';
  return `${how} and run it again, or be guided: ${commandLine(['brain'], out)}`;
}

function show({ runId, dir, result }: Finished<SavedResults>, flags: CommonFlags): void {
  for (const [index, item] of readResults(dir, result.files).entries()) {
    const file = shortPath(join(dir, result.files[index] ?? ''));
    if (flags.json) {
      printJson({ ...item, runId, file });
      continue;
    }
    const again = (...more: string[]) =>
      commandLine(['brain', 'run', item.name === 'standard input' ? '-' : item.name, ...more], flags.out);
    print(`${index > 0 ? '\n' : ''}${describeResult(item)}\n\nSaved in ${file}`);
    if (item.outputs) print(`To design a site from it: ${commandLine(['studio', 'run', '--vision', file], flags.out)}`);
    else if (!item.error) print(nextMove(item, again, flags.out));
  }
}

export async function runPitches(files: string[], flags: Flags): Promise<void> {
  if (files.filter((file) => file === '-').length > 1)
    throw new InputError('Standard input (-) can be read only once.');
  const pitches = await Promise.all(files.map(readPitch));
  const { confirm, live, regenerate } = flags;
  const finished = await supervise(flags, (options) => runBrain({ ...options, pitches, confirm, live, regenerate }));
  show(finished, flags);
  process.exitCode = finished.exitCode;
}

/** For `resume`. */
export const brainKind: RunKind<SavedResults> = { resume: resumeBrain, show };
