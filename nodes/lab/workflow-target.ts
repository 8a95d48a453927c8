// A user's workflow as a target. Each case is a run of it, whose result is the output.
import type { Child, Ending, Job } from '../../runtime/children/job.ts';
import { workOn } from '../../runtime/children/job.ts';
import { childId } from '../../runtime/children/stored.ts';
import { InputError } from '../../runtime/errors.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import type { Run, RunOptions } from '../../runtime/journal/run.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { checkBackend } from '../../runtime/models/choose.ts';
import { execute } from '../../runtime/workflow/execute.ts';
import { type Loaded, runnable } from '../../runtime/workflow/load.ts';
import { roleOf } from '../../runtime/workflow/role-step.ts';
import { specOf } from '../../runtime/workflow/start.ts';
import type { Values, Workflow } from '../../runtime/workflow/types.ts';
import { finishChildren, isOutage } from './children.ts';
import { guarded } from './contain.ts';
import { isRecord } from './data/entry.ts';
import { type Plan, trialAt, trialsOf } from './plan.ts';
import { type Answer, caseName, NO_ANSWER } from './record.ts';
import { asText } from './report/survey.ts';
import type { Subject } from './subjects.ts';

/** A child's stored inputs are texts. */
const ENCODED = '.base64';

const answerFields = ({ steps }: Workflow<object>): string[] =>
  Object.values(steps).flatMap((step) => ('ask' in step ? step.writes : []));

/** A case's `input` holds the workflow's inputs, and what a person would answer. A workflow with one input takes it bare. */
function inputsOf(workflow: Workflow<object>, input: unknown): Values {
  if (!isRecord(input)) return { [workflow.inputs[0] ?? 'input']: input };
  const answered = answerFields(workflow).filter((field) => !workflow.inputs.includes(field));
  return Object.fromEntries(Object.entries(input).filter(([field]) => !answered.includes(field)));
}

export function workflowChildren(plan: Plan, loaded: Loaded, options: RunOptions): Child[] {
  return trialsOf(plan).map(({ fixture: { id, input }, repeat }) => {
    try {
      const spec = specOf(loaded, inputsOf(loaded.workflow, input), options);
      const inputs = Object.entries(spec.inputs ?? {}).map(([name, data]) =>
        typeof data === 'string' ? [name, data] : [name + ENCODED, Buffer.from(data).toString('base64')],
      );
      return {
        label: caseName({ id, repeat }),
        kind: spec.kind,
        options: spec.options ?? {},
        inputs: Object.fromEntries(inputs),
        notices: [],
      };
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(
            `Case "${id}": ${error.message.replace(/--input (\S+)=TEXT/g, 'input.$1').replace(/ For a file.*/, '')}`,
          )
        : error;
    }
  });
}

function decoded(job: Job): Job {
  const inputs = Object.entries(job.child.inputs).map(([name, text]) =>
    name.endsWith(ENCODED) ? [name.slice(0, -ENCODED.length), Buffer.from(text, 'base64')] : [name, text],
  );
  return { ...job, child: { ...job.child, inputs: Object.fromEntries(inputs) } };
}

export function workflowRuns(run: Run, plan: Plan, { workflow, source }: Loaded): Partial<Subject> {
  const eventsOf = (runId: string) => readJournal(runDir(run.out, runId)).events;
  const over = (summary: string): Ending => ({ status: 'finished', result: { summary } });

  /** A list gives the answers in turn, to a question that comes round again. */
  function nextAnswer(runId: string, input: unknown, question: unknown): string | undefined {
    const events = eventsOf(runId);
    const step = workflow.steps[ofType(events, 'blocked').at(-1)?.step ?? ''];
    const given = [step && 'ask' in step ? (Object(input)[step.writes] ?? []) : []].flat();
    const answer = given[ofType(events, 'answered').filter((event) => event.question === question).length];
    return answer === undefined ? undefined : asText(answer);
  }

  async function finish(job: Job, answer?: string): Promise<Ending> {
    const place = { out: run.out, signal: run.signal, onActivity: run.show };
    const ending = await workOn(decoded(job), place, (own) =>
      guarded(() => execute(runnable(workflow, source), own, { answer })),
    );
    if (ending.status === 'finished') return over('finished');
    if (ending.status === 'stopped') return isOutage(eventsOf(job.runId)) ? ending : over(ending.message);
    if (ending.details.waitingFor !== 'answer') return ending;
    const { input } = trialAt(plan, Number(job.runId.split('-').at(-1)) - 1).fixture;
    const next = nextAnswer(job.runId, input, ending.details.question);
    return next === undefined ? over('waits for a person') : finish(job, next);
  }

  function answerOf(runId: string): Answer {
    const last = eventsOf(runId).at(-1);
    if (last?.type === 'run-finished') return { ...NO_ANSWER, runId, output: last.result };
    const step = last?.type === 'blocked' && workflow.steps[last.step ?? ''];
    const message =
      step && 'ask' in step
        ? `It asks "${step.ask}", and the case has no answer left. Give one as input.${step.writes}, or a list of them.`
        : String(Object(last).message);
    return { ...NO_ANSWER, runId, answerError: { stage: 'target', message } };
  }

  return {
    async runChildren() {
      // A key that this shell lacks must not pass for a failure of every case.
      for (const name of Object.keys(workflow.roles)) checkBackend(run, roleOf(workflow, name));
      await finishChildren(run, plan, { run: (job) => finish(job) });
    },
    answer: async ({ first, trials }) => trials.map((_, index) => answerOf(childId(run.id, first + index))),
  };
}
