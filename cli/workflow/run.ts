import { prepareFork, startWorkflow } from '../../graphs/runs.ts';
import { InputError } from '../../runtime/errors.ts';
import { readStandardInput } from '../../runtime/text.ts';
import type { ForkOptions } from '../../runtime/workflow/fork.ts';
import { loadWorkflow } from '../../runtime/workflow/load.ts';
import { InputFile } from '../../runtime/workflow/start.ts';
import type { Values } from '../../runtime/workflow/types.ts';
import { finish } from '../finish.ts';
import type { RunFlags } from '../options.ts';
import { resume } from '../runs/resume.ts';

/** A name that is given several times makes a list. "@@" begins a text that starts with "@". */
async function inputsOf(given: readonly string[]): Promise<Values> {
  const inputs = new Map<string, unknown[]>();
  for (const pair of given) {
    const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new InputError(`Write --input NAME=TEXT or --input NAME=@FILE, and not "${pair}".`);
    const isFile = /^@[^@]/.test(text);
    const value =
      text === '@-' ? await readStandardInput() : isFile ? new InputFile(text.slice(1)) : text.replace(/^@@/, '@');
    inputs.set(name.trim(), [...(inputs.get(name.trim()) ?? []), value]);
  }
  return Object.fromEntries([...inputs].map(([name, values]) => [name, values.length === 1 ? values[0] : values]));
}

export async function run(file: string, flags: RunFlags & { input?: string[] }): Promise<void> {
  const loaded = await loadWorkflow(file);
  const inputs = await inputsOf(flags.input ?? []);
  await finish(flags, loaded.workflow, (options) => startWorkflow(loaded, inputs, options));
}

export const fork = async (parent: string, flags: RunFlags & ForkOptions & { workflow?: string }): Promise<void> =>
  resume(await prepareFork(parent, flags), flags);
