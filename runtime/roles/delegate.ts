// A tool by which one role asks another. The specialist's calls are journalled like any role's, so they resume.
import type { z } from 'zod';
import { InputError } from '../errors.ts';
import { threadEvents } from '../journal/calls.ts';
import { ofType } from '../journal/events.ts';
import type { StepContext } from '../journal/step.ts';
import { backendFor } from '../models/choose.ts';
import type { CallPolicy } from '../models/policy.ts';
import { callFields } from '../models/port.ts';
import { plural } from '../text.ts';
import { askRole, Unanswered } from './ask.ts';
import { threadOf } from './attempts.ts';
import { describeLeaks, type Forbidden, findLeaks, loosenCompounds, stringsOf } from './boundary.ts';
import { leakRejection } from './rejection.ts';
import type { Role, Task } from './role.ts';
import { defineTool, type Tool, ToolError, type ToolUse } from './tool.ts';

export interface Delegation<Question, View, Reply> {
  name: string;
  description: string;
  parameters: z.ZodType<Question>;
  /** It is shown a part of what its asker may read, so it knows nothing that its answer could give away. */
  specialist: Role<keyof View & string>;
  /** Answers allowed in one attempt of the asker. */
  maxUses: number;
  /** What neither the question nor any request may show the specialist. */
  mustNotSee?(): Forbidden;
  calls?: CallPolicy;
  /** Builds the specialist's task and gives it to `ask`. Returns what the asker is told. */
  run(
    question: Question,
    ask: (task: Omit<Task<View, Reply>, 'item' | 'mustNotSee'>) => Promise<Reply>,
  ): Promise<string>;
}

function usesSoFar(tool: string, { asker, site }: ToolUse): number {
  const results = ofType(threadEvents(asker.context.run.journal, site.thread), 'tool-result');
  return results.filter((result) => result.tool === tool && result.attempt === site.attempt && result.ok).length;
}

/** The question as a blind specialist may hear it. One that would leak goes back to its asker. */
function cleared<Question>(question: Question, forbidden: Forbidden | undefined, specialist: string): Question {
  if (!forbidden) return question;
  const respelt = loosenCompounds(question, forbidden);
  const leaks = findLeaks(stringsOf(respelt).join('\n'), forbidden);
  if (leaks.length === 0) return respelt;
  throw new ToolError(`The ${specialist} may not see ${describeLeaks(leaks)}. Ask again in plain words.`);
}

async function consult<Question, View, Reply>(
  { specialist, calls, mustNotSee }: Delegation<Question, View, Reply>,
  task: Task<View, Reply>,
  { asker, site, index }: ToolUse,
): Promise<Reply> {
  const beyond = specialist.reads.filter((field) => !asker.role.reads.includes(field));
  if (beyond.length > 0) {
    throw new InputError(`The ${specialist.name} role reads ${beyond.join(', ')}, which its asker may not read.`);
  }
  const askedBy = callFields(site, asker.role.name).call;
  const context: StepContext = { ...asker.context, askedBy, ...(calls && { calls }) };
  const item = `${askedBy}.${index}`;
  const backend = context.calls ? undefined : backendFor(context.run, specialist);
  if (backend?.covers?.(threadOf(context, task.name, item)) === false) {
    throw new ToolError(`The recording holds no answer of the ${specialist.name}.`);
  }
  const check = (reply: Reply) => {
    const carried = asker.mustNotSee ? findLeaks(stringsOf(reply).join('\n'), asker.mustNotSee()) : [];
    if (carried.length > 0) throw leakRejection(carried, mustNotSee !== undefined, asker.mustNotSee?.().advice);
    return task.check?.(reply) ?? [];
  };
  return askRole(context, specialist, asker.view as View, {
    ...(task as Task<unknown, Reply>),
    item,
    check,
    mustNotSee,
  });
}

/** A specialist that gives no usable answer costs its asker one tool call. A pause or a fault stops both. */
export function delegate<Question, View, Reply>(delegation: Delegation<Question, View, Reply>): Tool {
  const { name, description, parameters, specialist, maxUses } = delegation;
  return defineTool({
    name,
    description: `${description} It answers at most ${plural(maxUses, 'time')}.`,
    parameters,
    doing: `asking the ${specialist.name}`,
    untimed: true,
    async run(question, use) {
      if (usesSoFar(name, use) >= maxUses) {
        throw new ToolError(`The ${specialist.name} has answered ${plural(maxUses, 'time')}. Work with what you know.`);
      }
      const asked = cleared(question, delegation.mustNotSee?.(), specialist.name);
      try {
        return [await delegation.run(asked, (task) => consult(delegation, task, use))];
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        throw new ToolError(`The ${specialist.name} gave no usable answer. Go on without it.`);
      }
    },
  });
}
