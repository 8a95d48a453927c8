import { InputError } from '../../runtime/errors.ts';
import { storedInputs } from '../../runtime/journal/inputs.ts';
import { backendName } from '../../runtime/models/choose.ts';
import { loadRecording } from '../../runtime/models/recording.ts';
import { readText } from '../../runtime/text.ts';
import { noteChanges } from '../../runtime/workflow/execute.ts';
import { awaitedQuestion } from '../../runtime/workflow/question.ts';
import type { ResumeChoices } from '../../runtime/workflow/types.ts';
import { INPUT } from './options.ts';
import { tidy } from './prepare.ts';
import { assertRecorded } from './replaying.ts';
import type { Studio } from './studio.ts';
import { ROLE_NAMES } from './workflow/boundary-table.ts';

/** A resume can switch to replay, or to another recording. */
function assertReplayFits(studio: Studio): void {
  const { run, options } = studio;
  if (!ROLE_NAMES.some((name) => backendName(run, studio.role(name)) === 'replay') || !run.overrides.recording) return;
  const inputs = [...storedInputs(run.journal.events).keys()].map((name) => [name, run.input(name)]);
  assertRecorded(loadRecording(run.overrides.recording), Object.fromEntries(inputs), options.seed);
}

/** Journals the user's choice of direction, and names what has changed on disk since the run began. */
export function noteResume(studio: Studio, { choose, answer }: ResumeChoices): void {
  const { run, options } = studio;
  assertReplayFits(studio);
  if (answer?.trim()) tidy(answer, 'The answer');
  if (choose !== undefined) {
    const question = awaitedQuestion(run.journal.events, String(choose), 'direction', 'a choice of direction');
    if (![1, 2, 3].includes(choose)) throw new InputError('Choose direction 1, 2 or 3.');
    run.journal.append({ type: 'answered', question, answer: String(choose) });
  }
  const { briefFile, workflowFile } = options;
  if (briefFile) noteChanges(run, () => ({ [INPUT.brief]: tidy(readText(briefFile), 'The brief') }));
  noteChanges(run, () => ({ [INPUT.workflow]: readText(workflowFile) }));
}
