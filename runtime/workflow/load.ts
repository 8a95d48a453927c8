// A user's workflow from its file, and from a run that it began.
import { basename, dirname, extname, resolve } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { InnerPath } from '../files.ts';
import { importModule } from '../module.ts';
import { loadPrompt } from '../prompts.ts';
import { lineAt, readText } from '../text.ts';
import { checkWorkflow, WorkflowError } from './define.ts';
import { noteChanges } from './execute.ts';
import { initialValues, withCode } from './outline.ts';
import type { RunRecord } from './record.ts';
import { promptInput } from './role-step.ts';
import type { Workflow } from './types.ts';
import { parseYamlWorkflow } from './yaml-workflow.ts';

/** Where a user's workflow came from. A run's first event holds it as the option `workflow`. */
const Source = z.object({ file: z.string().nullable(), folder: z.string() });
export type Source = z.infer<typeof Source>;

export interface Loaded<Result extends object = object> {
  workflow: Workflow<Result>;
  source: Source;
  /** The file's text, which the run keeps. */
  text?: string | undefined;
}

export const sourceInput = (file: string): string => `source${extname(file).toLowerCase()}`;
const isYaml = (file: string) => /\.ya?ml$/i.test(file);
export const isPromptFile = (prompt: string): boolean => /^[^\n]*\.(md|txt)$/i.test(prompt) && !/[.!?:] /.test(prompt);

function promptText(prompt: string, folder: string, overlay: readonly string[]): string {
  if (!isPromptFile(prompt)) return prompt.trim();
  const path = prompt.replace(/^\.\//, '');
  const inner = InnerPath.safeParse(path).success ? path : basename(path);
  const file = [...overlay.map((dir) => resolve(dir, inner)), resolve(folder, path)].find((each) =>
    fs.existsSync(each),
  );
  if (!file) throw new InputError(`There is no prompt file ${resolve(folder, path)}.`);
  if (!inner.endsWith('.md')) return readText(file).trim();
  return loadPrompt(inner, [...overlay, inner === path ? folder : dirname(file), folder]);
}

/** Each role's prompt as it is on disk today, by the name of the run's copy. */
export const promptsOf = (
  { roles }: Workflow<object>,
  folder: string,
  overlay: readonly string[] = [],
): Record<string, string> =>
  Object.fromEntries(
    Object.entries(roles).flatMap(([name, { prompt }]) =>
      prompt ? [[promptInput(name), promptText(prompt, folder, overlay)]] : [],
    ),
  );

/** The line of a module on which a path's keys have each been met in turn. */
function lineInModule(text: string, path: readonly PropertyKey[]): number {
  let at = Math.max(0, text.lastIndexOf('defineWorkflow('));
  for (const key of path.filter((part) => typeof part === 'string')) {
    const found = text.slice(at).search(new RegExp(`(?<![\\w-])${key.replace(/\W/g, '.')}['"]?\\s*[:(]`));
    at += Math.max(0, found);
  }
  return lineAt(text, at);
}

async function importWorkflow(file: string): Promise<Workflow> {
  try {
    const { default: exported } = await importModule(file);
    if (typeof exported !== 'object' || !exported || !('views' in exported)) {
      throw new InputError(`${file} is no workflow. It needs: export default defineWorkflow({ … }).`);
    }
    return checkWorkflow(exported as Workflow);
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error;
    const text = readText(file);
    const lines = error.problems.map(
      ({ path, message }) => `${file}, line ${lineInModule(text, path)}: ${path.join('.')}: ${message}`,
    );
    throw new InputError(lines.join('\n'));
  }
}

/** Loads a YAML file or a module. A definition that is already in hand has its prompts in the working folder. */
export async function loadWorkflow<Result extends object>(given: string | Workflow<Result>): Promise<Loaded<Result>> {
  if (typeof given !== 'string') return { workflow: given, source: { file: null, folder: process.cwd() } };
  const file = resolve(given);
  const [text, folder] = [readText(given), dirname(file)];
  if (!isYaml(file) && !/\.[cm]?[jt]s$/i.test(file)) {
    throw new InputError(`${given} is no workflow. Give a .yaml file, or a TypeScript or JavaScript module.`);
  }
  const workflow = isYaml(file) ? await parseYamlWorkflow(text, given, folder) : await importWorkflow(file);
  return { workflow: workflow as Workflow<Result>, source: { file, folder }, text };
}

/** A user's workflow as a run follows it: from the run's stored values and prompts. */
export function runnable<Result extends object>(
  workflow: Workflow<Result>,
  { file, folder }: Source,
): Workflow<Result> {
  return {
    ...workflow,
    initial: initialValues,
    prompts: (_, overlay) => promptsOf(workflow, folder, overlay),
    resume(resources, choices, run) {
      workflow.resume?.(resources, choices, run);
      if (file)
        noteChanges(
          run,
          () => ({ [sourceInput(file)]: readText(file) }),
          isYaml(file) ? '' : ' Its functions are as they are now.',
        );
    },
  };
}

/** The workflow that a user's run began with. `given` stands in for its module. */
export async function reloadWorkflow(record: RunRecord, given?: string | Workflow<object>): Promise<Workflow<object>> {
  const stored = Source.parse(record.options.workflow);
  const { file } = stored;
  if (file && isYaml(file) && typeof given !== 'object') {
    const source = given ? { file: resolve(given), folder: dirname(resolve(given)) } : stored;
    return runnable(await parseYamlWorkflow(record.input(sourceInput(file)) ?? '', file, source.folder), source);
  }
  const module = given ?? (file && fs.existsSync(file) ? file : undefined);
  if (!module) {
    const where = file ? `${file} is gone` : 'a program began it';
    throw new InputError(
      `Run ${record.id} needs its workflow's code, and ${where}. Name the module with --workflow FILE.`,
    );
  }
  const { workflow, source } = await loadWorkflow(module);
  if (workflow.kind !== record.kind)
    throw new InputError(`Run ${record.id} is of the workflow "${record.kind}", not "${workflow.kind}".`);
  return runnable(withCode(record, workflow), source.file ? source : stored);
}
