// The body of any workflow's run, at its start and on every resume.
import { EXIT, InputError, messageOf } from '../errors.ts';
import { ofType } from '../journal/events.ts';
import { adoptInputs, changedInputs } from '../journal/inputs.ts';
import type { Outcome, Run } from '../journal/run.ts';
import { type StepContext, step } from '../journal/step.ts';
import { project } from '../roles/role.ts';
import { RECEIPT } from './outline.ts';
import { recordAnswer } from './question.ts';
import { receiptHtml } from './receipt.ts';
import { RunRecord } from './record.ts';
import { initialState } from './state.ts';
import type { ResumeChoices, Workflow } from './types.ts';
import { Boundaries } from './withheld.ts';

/** The definition that one run follows. */
export const forRun = <Result extends object>(workflow: Workflow<Result>, record: RunRecord) =>
  (workflow.forRun?.(record) ?? workflow) as Workflow<Result>;

/** Names the inputs that differ on disk from the run's own copies. */
export function noteChanges(run: Run, read: () => Record<string, string>, hint = ''): void {
  const notice = (message: string) => run.journal.append({ type: 'notice', message });
  try {
    const names = Object.keys(changedInputs(run, read())).join(', ');
    if (names) notice(`Changed since the run began: ${names}. The run goes on from its own copy.${hint}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notice(`${messageOf(error)} The run goes on from its own copy.`);
  }
}

function notePrompts(run: Run, read: () => Record<string, string>, adopt: boolean | undefined) {
  if (!adopt) return noteChanges(run, read, ' "resume --adopt-prompts" takes the new text.');
  const changed = changedInputs(run, read());
  const names = Object.keys(changed).join(', ');
  if (names) adoptInputs(run, changed);
  run.journal.append({
    type: 'notice',
    message: names ? `Adopted for the calls still to come: ${names}.` : 'No prompt has changed.',
  });
}

/** Takes a run through its workflow's graph. Steps that have a receipt are not done again. */
export async function execute<Result extends object>(
  definition: Workflow<Result>,
  run: Run,
  choices: ResumeChoices = {},
): Promise<Outcome<Result>> {
  const { events } = run.journal;
  const record = new RunRecord(run.dir, events);
  const workflow = forRun(definition, record);
  const settings = workflow.settings?.(record);
  const resources = workflow.open ? await workflow.open(run, settings) : settings;
  try {
    if (events.some(({ type }) => type === 'resumed')) {
      workflow.resume?.(resources, choices, run);
      if (choices.answer !== undefined) recordAnswer(run, choices.answer.trim());
      const overlay = ofType(events, 'forked')
        .slice(-1)
        .flatMap(({ prompts }) => prompts ?? []);
      const { prompts } = workflow;
      if (prompts) notePrompts(run, () => prompts(settings, overlay), choices.adoptPrompts);
    }
    const initial = initialState(workflow, record, settings);
    const boundaries = new Boundaries(workflow, record, initial);
    // Most commands read a definition without running it, and LangGraph is slow to load.
    const { invokeGraph } = await import('./compile.ts');
    const session = { workflow, run, record, settings, resources, boundaries, visits: new Map() };
    const state = await invokeGraph(session, initial);
    const result =
      typeof workflow.result === 'function'
        ? await workflow.result(state, resources)
        : (project(state, workflow.result) as Result);
    if (typeof result !== 'object' || !result || Array.isArray(result))
      throw new InputError('A workflow\'s "result" must be an object.');
    const exitCode = workflow.exitCode?.(result, resources) ?? EXIT.ok;
    if (record.isUsers) {
      const write = (_: unknown, context: StepContext) => {
        context.write(RECEIPT, receiptHtml(session, result, exitCode));
        return {};
      };
      await step(run, '(receipt)', { run: write })({ result, exitCode });
    }
    return { exitCode, result };
  } finally {
    if (workflow.open) await (resources as { close?(): unknown } | undefined)?.close?.();
  }
}
