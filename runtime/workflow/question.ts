// A question for a person: the pause that asks it, and the answer that a resume brings.
import { z } from 'zod';
import { InputError, Paused } from '../errors.ts';
import { type JournalEvent, ofType } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import type { StepContext } from '../journal/step.ts';
import { describeLeaks } from '../roles/boundary.ts';
import { acceptsText, fromText, isPicture, type JsonSchema, jsonSchemaOf, required } from './fields.ts';
import type { Session } from './session.ts';
import type { AskStep, Values } from './types.ts';

/** What the user has answered to this try at a step. */
export const answerTo = ({ run, since }: StepContext, question: string): string | undefined =>
  ofType(run.journal.events, 'answered').findLast((event) => event.question === question && event.seq > since)?.answer;

/** The question that a run waits on, if `answer` can settle it. Throws otherwise. */
export function awaitedQuestion(
  events: readonly JournalEvent[],
  answer: string,
  waitingFor = 'answer',
  what = 'an answer',
): string {
  const last = events.findLast(({ type }) => type === 'blocked' || type === 'answered');
  const details = last?.type === 'blocked' ? last.details : {};
  if (typeof details.question !== 'string' || details.waitingFor !== waitingFor) {
    throw new InputError(`This run is not waiting for ${what}.`);
  }
  if (details.accepts) fromText(details.accepts as JsonSchema, answer, 'The answer');
  return details.question;
}

export function recordAnswer({ journal }: Run, answer: string): void {
  journal.append({ type: 'answered', question: awaitedQuestion(journal.events, answer), answer });
}

/** A value as a person reads it. */
export function shownValue(value: unknown): string {
  if (isPicture(value)) return `the picture ${value.picture}`;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) {
    // A dash before a number reads as a minus.
    if (value.some((item) => typeof item === 'string')) return value.map((item) => `- ${item}`).join('\n');
    return value.map(shownValue).join(', ') || '(none)';
  }
  return typeof value === 'object' ? JSON.stringify(value, null, 2) : String(value ?? '(not written)');
}

export function askPerson(
  { workflow, boundaries }: Session,
  context: StepContext,
  step: AskStep,
  state: Values,
): Values {
  const { ask: question, shows = [], writes } = step;
  const schema = required(workflow.state[writes] as z.ZodType);
  const accepts = jsonSchemaOf(schema);
  const shown = Object.fromEntries(shows.map((field) => [field, state[field] ?? null]));
  const pause = (refusal?: string) => {
    const fields = shows.map((field) => `${field}:\n${shownValue(state[field]).replace(/^/gm, '  ')}\n`);
    const how = `Resume with --answer, and ${acceptsText(accepts)}.`;
    const message = [...fields, ...(refusal ? [`That answer was not taken. ${refusal}`] : []), question, how].join(
      '\n',
    );
    return new Paused(message, { waitingFor: 'answer', question, shows: shown, accepts, ...(refusal && { refusal }) });
  };

  const answer = answerTo(context, question);
  if (answer === undefined) throw pause();
  const { data, error } = schema.safeParse(fromText(accepts, answer, 'The answer'));
  if (error) throw pause(z.prettifyError(error));
  const [slip] = boundaries.slipsIn(context.step, { [writes]: data });
  if (slip) throw pause(`It held ${describeLeaks(slip.leaks)}, which the ${slip.reader} may never see.`);
  context.say(`${question} ${shownValue(data)}`);
  return { [writes]: data };
}
