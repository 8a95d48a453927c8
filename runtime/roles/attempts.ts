// Which of the attempts in a journal belong to the task that is being asked now.
import { basename } from 'node:path';
import { hashValue, sha256 } from '../hash.ts';
import { threadEvents } from '../journal/calls.ts';
import { type EventOf, ofType, type Position, stepKey } from '../journal/events.ts';
import { withdrawnAt } from '../journal/evidence.ts';
import type { StepContext } from '../journal/step.ts';
import { withdrawHandoff } from '../models/handoff.ts';
import type { Content } from './tool.ts';

export const threadOf = (at: Position, task: string, item?: string): string =>
  [stepKey(at), task, item].filter((part) => part !== undefined).join('/');

const timesAsked = new WeakMap<StepContext, Map<string, number>>();

/** A step that gives the same task again, as in a loop of its own, starts another thread. */
export function nextThread(context: StepContext, task: string, item?: string): string {
  const thread = threadOf(context, task, item);
  const counts = timesAsked.get(context) ?? new Map<string, number>();
  const count = (counts.get(thread) ?? 0) + 1;
  timesAsked.set(context, counts.set(thread, count));
  return count === 1 ? thread : `${thread}~${count}`;
}

export const taskHashOf = (role: string, content: readonly Content[], replySchema: unknown): string =>
  hashValue([
    role,
    replySchema,
    content.map((item) => (typeof item === 'string' ? item : [item.label, sha256(item.png)])),
  ]);

interface Asked {
  thread: string;
  prompt: string;
  taskHash: string;
  /** It has no tools, page or folder, so its request is all that its reply rests on. */
  selfContained: boolean;
}

/** The first attempt that may answer this task. Earlier ones were made for another request, or are damaged. */
export function firstAttempt(context: StepContext, asked: Asked): number {
  const { run, since } = context;
  const { events } = run.journal;
  const history = threadEvents(run.journal, asked.thread);
  const intents = ofType(history, 'call-intent');
  const last = intents.at(-1);
  if (!last) return 1;

  const promptHash = sha256(asked.prompt);
  // Prompts that the user adopts are for the calls still to come, so a conversation under way goes on.
  const adoptedAt = () => events.findLast(({ type }) => type === 'inputs-adopted')?.seq ?? 0;
  const asksOtherwise = (intent: EventOf<'call-intent'>) =>
    (intent.taskHash ?? asked.taskHash) !== asked.taskHash ||
    (intent.promptHash !== promptHash && intent.seq > adoptedAt());
  const isWithdrawn = (intent: EventOf<'call-intent'>) =>
    intent.seq <= since &&
    !(
      asked.selfContained &&
      intent.taskHash &&
      intent.promptHash === promptHash &&
      intent.seq > withdrawnAt(events, context)
    );

  const stale = intents.findLast((intent) => asksOtherwise(intent) || isWithdrawn(intent));
  if (stale?.attempt === last.attempt) {
    withdrawHandoff(run, basename(last.folder));
    if (last.seq > since) {
      const message = `The ${last.role} is asked again, because its request has changed since ${last.folder}.`;
      run.journal.append({ type: 'notice', message });
    }
  }
  return (stale?.attempt ?? 0) + 1;
}
