import { InputError, messageOf } from '../../runtime/errors.ts';
import { ofType } from '../../runtime/journal/events.ts';
import { adoptInputs, changedInputs, storedInputs } from '../../runtime/journal/inputs.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { backendName } from '../../runtime/models/choose.ts';
import { loadRecording } from '../../runtime/models/recording.ts';
import { readText } from '../../runtime/text.ts';
import { INPUT } from './options.ts';
import { promptsOfRun, tidy } from './prepare.ts';
import { assertRecorded } from './replaying.ts';
import type { Studio } from './studio.ts';
import { ROLE_NAMES } from './workflow/boundary-table.ts';

export interface ResumeChoices {
  /** Go on with the prompts as they are now, not as the run stored them. */
  adoptPrompts?: boolean | undefined;
  /** The direction, 1 to 3, that an attended run is waiting for. */
  choose?: number | undefined;
  /** The answer to the Planner's question. An empty one leaves the matter to its assumptions. */
  answer?: string | undefined;
}

const AWAITED = { direction: 'a choice of direction', answer: 'an answer' };

function recordAnswer({ journal }: Run, to: keyof typeof AWAITED, answer: string): void {
  const waiting = ofType(journal.events, 'blocked').at(-1);
  const { question, waitingFor } = waiting?.details ?? {};
  const answered = ofType(journal.events, 'answered').some(({ seq }) => seq > (waiting?.seq ?? 0));
  if (typeof question !== 'string' || waitingFor !== to || answered)
    throw new InputError(`This run is not waiting for ${AWAITED[to]}.`);
  if (to === 'direction' && !/^[123]$/.test(answer)) throw new InputError('Choose direction 1, 2 or 3.');
  journal.append({ type: 'answered', question, answer });
}

/** A resume can switch to replay, or to another recording. */
function assertReplayFits(studio: Studio): void {
  const { run, options } = studio;
  if (!ROLE_NAMES.some((name) => backendName(run, studio.role(name)) === 'replay') || !run.overrides.recording) return;
  const inputs = [...storedInputs(run.journal.events).keys()].map((name) => [name, run.input(name)]);
  assertRecorded(loadRecording(run.overrides.recording), Object.fromEntries(inputs), options.seed);
}

/** Journals what the user brings to a resume, and names what has changed on disk since the run began. */
export function noteResume(studio: Studio, choices: ResumeChoices): void {
  const { run, options, workflow } = studio;
  assertReplayFits(studio);
  if (choices.choose !== undefined) recordAnswer(run, 'direction', String(choices.choose));
  const { answer } = choices;
  if (answer !== undefined) recordAnswer(run, 'answer', answer.trim() && tidy(answer, 'The answer').trim());
  const notice = (message: string) => run.journal.append({ type: 'notice', message });
  const prompts = () => promptsOfRun(workflow, options);

  if (choices.adoptPrompts) {
    const changed = changedInputs(run, prompts());
    const names = Object.keys(changed);
    if (names.length > 0) adoptInputs(run, changed);
    notice(names.length > 0 ? `Adopted for the calls still to come: ${names.join(', ')}.` : 'No prompt has changed.');
  }

  const { briefFile, workflowFile } = options;
  const sources: [read: () => Record<string, string>, hint: string][] = [
    [
      () => ({ [INPUT.brief]: tidy(briefFile ? readText(briefFile) : (run.input(INPUT.brief) ?? ''), 'The brief') }),
      '',
    ],
    [() => ({ [INPUT.workflow]: readText(workflowFile) }), ''],
    [prompts, ' "resume --adopt-prompts" takes the new text.'],
  ];
  for (const [read, hint] of sources) {
    try {
      const names = Object.keys(changedInputs(run, read())).join(', ');
      if (names) notice(`Changed since the run began: ${names}. The run goes on from its own copy.${hint}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notice(`${messageOf(error)} The run goes on from its own copy.`);
    }
  }
}
