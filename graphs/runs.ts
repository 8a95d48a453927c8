import { withConfig } from '../runtime/config.ts';
// Starting, resuming and forking the run of any workflow.
import { InputError } from '../runtime/errors.ts';
import { continueRun, type Finished, type RunOptions, startRun } from '../runtime/journal/run.ts';
import { DEFAULT_OUT, existingRunDir, locateRun } from '../runtime/journal/store.ts';
import { execute } from '../runtime/workflow/execute.ts';
import { createFork, type ForkOptions } from '../runtime/workflow/fork.ts';
import { type Loaded, loadWorkflow, reloadWorkflow, runnable } from '../runtime/workflow/load.ts';
import { awaitedQuestion } from '../runtime/workflow/question.ts';
import { openRecord, type RunRecord } from '../runtime/workflow/record.ts';
import { replay } from '../runtime/workflow/replay.ts';
import { specOf } from '../runtime/workflow/start.ts';
import type { ResumeChoices, Values, Workflow } from '../runtime/workflow/types.ts';
import { WORKFLOWS, workflowOf } from './registry.ts';

type Given<Result extends object> = { workflow?: string | Workflow<Result> | undefined };

export function startWorkflow<Result extends object>(loaded: Loaded<Result>, inputs: Values, given: RunOptions) {
  const options = withConfig(given);
  const { workflow, source } = loaded;
  if (WORKFLOWS.has(workflow.kind)) {
    throw new InputError(`"${workflow.kind}" is the name of one of Stagecraft's own workflows. Give yours another.`);
  }
  return startRun(specOf(loaded, inputs, options), options, (run) => execute(runnable(workflow, source), run));
}

/** Runs a workflow, or the YAML file or module that holds one. */
export const runWorkflow = async <Result extends object = Values>(
  workflow: string | Workflow<Result>,
  { inputs = {}, ...options }: RunOptions & { inputs?: Values } = {},
): Promise<Finished<Result>> => startWorkflow(await loadWorkflow(workflow), inputs, options);

/** The workflow that a run follows, with its code. */
export async function workflowToRun(record: RunRecord, given?: string | Workflow<object>): Promise<Workflow<object>> {
  const workflow = record.isUsers ? await reloadWorkflow(record, given) : workflowOf(record);
  if (workflow) return workflow;
  throw new InputError(`Run ${record.id} is of the kind "${record.kind}". Resume it from the program that began it.`);
}

/** Goes on with a run. `workflow` is needed where its module has moved, or where a program began it from a value. */
export async function resumeWorkflow<Result extends object = Values>(
  runId: string,
  options: RunOptions & ResumeChoices & Given<Result> = {},
): Promise<Finished<Result>> {
  const record = openRecord(existingRunDir(options.out ?? DEFAULT_OUT, runId));
  // A slip of the pen should leave the run waiting as it was.
  if (options.answer !== undefined && !record.isFinished) awaitedQuestion(record.events, options.answer);
  const workflow = record.isFinished ? undefined : await workflowToRun(record, options.workflow);
  // A finished run's body is never called.
  return continueRun(runId, options, (run) => execute(workflow as Workflow<Result>, run, options));
}

/** Makes a new run that keeps all before a step of another, and returns its id. The parent is only read. */
export async function prepareFork(parent: string, options: ForkOptions & Given<object>): Promise<string> {
  const record = openRecord(locateRun(options.out ?? DEFAULT_OUT, parent));
  const workflow = await workflowToRun(record, options.workflow);
  return createFork(workflow, record, replay(workflowOf(record) ?? workflow, record), options);
}

/** Forks a run, and goes on with today's prompts and settings. With `until` it throws `Paused` after that step. */
export const forkRun = async <Result extends object = Values>(parent: string, options: ForkOptions & Given<Result>) =>
  resumeWorkflow(await prepareFork(parent, options), options);
