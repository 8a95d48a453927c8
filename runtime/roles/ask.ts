import { FaultError, InputError } from '../errors.ts';
import { threadEvents } from '../journal/calls.ts';
import { ofType } from '../journal/events.ts';
import type { StepContext } from '../journal/step.ts';
import { backendFor } from '../models/choose.ts';
import { strictSchema } from '../models/strict-schema.ts';
import { automated, type ModelRequest } from '../models/types.ts';
import { outsideGraph } from '../outside-graph.ts';
import { tagged } from '../prompts.ts';
import { agentSpan } from '../telemetry/gen-ai.ts';
import { inSpan } from '../telemetry/spans.ts';
import { acceptReply } from './accept-reply.ts';
import { firstAttempt, nextThread, taskHashOf } from './attempts.ts';
import { Rejection } from './rejection.ts';
import { project, type Role, type Task } from './role.ts';
import type { Content } from './tool.ts';
import { converse, toParts } from './tool-loop.ts';

/** A reply goes back once; after that the run stops until it is resumed. */
const ATTEMPTS_PER_ROUND = 2;

/** The role gave no usable reply in its attempts. */
export class Unanswered extends FaultError {}

/** A restart is no fault of the role, and advice may be ignored. */
const isStrike = ({ cause }: { cause: string }) => cause !== 'stale' && cause !== 'advice';

const replySchemaOf = ({ reply }: Pick<Task<never, unknown>, 'reply'>) => (reply ? strictSchema(reply) : null);

interface Attempt {
  thread: string;
  attempt: number;
  taskHash: string;
  prompt: string;
  content: Content[];
  sentBack: string | undefined;
}

async function attemptTask<View, Reply>(
  context: StepContext,
  role: Role,
  task: Task<View, Reply>,
  view: View,
  { thread, attempt, taskHash, prompt, content, sentBack }: Attempt,
): Promise<string> {
  const { run, step, iteration, calls, askedBy } = context;
  const toolkit = (await task.open?.()) ?? {};
  try {
    const tools = (toolkit.tools ?? []).filter(({ name }) => role.tools.includes(name));
    const parts = toParts(run, [...content, ...(toolkit.content ?? [])]);
    if (sentBack) {
      // The earlier reply is not shown again, since it could hold a leak.
      const kept = task.folders?.workspace ? ' The files written so far are still in place.' : '';
      const why = `An earlier reply to this request was sent back.${kept} The reason:\n${sentBack}`;
      parts.push(automated('sent-back', tagged('sent_back', why)));
    }
    const request: ModelRequest = {
      role: role.name,
      task: task.name,
      system: prompt,
      messages: [{ role: 'user', parts }],
      tools: [],
      replySchema: replySchemaOf(task),
    };
    const backend = calls?.backendFor(role, request) ?? backendFor(run, role);
    return await converse({
      asker: { context, role, view, mustNotSee: task.mustNotSee },
      backend,
      site: { step, iteration, thread, attempt, taskHash, askedBy },
      request: {
        ...request,
        tools: tools
          .filter(({ name, onFiles }) => !(onFiles && backend.takesFolders) || backend.needsTools?.includes(name))
          .map(({ name, description, parameters }) => ({ name, description, parameters: strictSchema(parameters) })),
      },
      tools,
      folders: task.folders ?? {},
      maxTurns: task.singleShot ? 1 : (role.maxTurns ?? 20),
      singleShot: task.singleShot,
    });
  } finally {
    await toolkit.close?.();
  }
}

async function askUntilAccepted<View, Reply>(context: StepContext, role: Role, task: Task<View, Reply>, view: View) {
  const { journal } = context.run;
  const { step, iteration, calls } = context;
  const thread = nextThread(context, task.name, task.item);
  const content = task.render(structuredClone(view));
  const prompt = calls?.prompts?.[task.name] ?? task.prompt;
  const taskHash = taskHashOf(role.name, content, replySchemaOf(task));
  const selfContained = !task.open && !task.folders;
  const isFinal = task.singleShot || calls?.oneAttempt;
  const isReplayed = context.run.overrides.backend === 'replay';
  const rejected: { cause: string; reason: string; told: string }[] = [];

  for (let attempt = firstAttempt(context, { thread, prompt, taskHash, selfContained }); ; attempt += 1) {
    const sentBack = rejected.findLast(({ cause }) => cause !== 'stale')?.told;
    const site = { thread, attempt, taskHash, prompt, content, sentBack };
    // A recording would only say the same again.
    const mayAdvise = !isReplayed && !rejected.some(({ cause }) => cause === 'advice' || cause === 'check');
    const recorded = ofType(threadEvents(journal, thread), 'reply-rejected').find((e) => e.attempt === attempt);
    try {
      // A rejected attempt is walked again, from the journal, only for the files that it left.
      if (!recorded || task.folders?.workspace) {
        const text = await attemptTask(context, role, task, view, site);
        if (!recorded) {
          const reply = acceptReply(text, task, mayAdvise);
          calls?.accepted?.(text);
          return reply;
        }
      }
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      if (!recorded) {
        const rejection = { cause: error.kind, reason: error.message, told: error.told };
        journal.append({ type: 'reply-rejected', step, iteration, thread, attempt, role: role.name, ...rejection });
        rejected.push(rejection);
        if (!isFinal && isStrike(rejection) && rejected.filter(isStrike).length % ATTEMPTS_PER_ROUND === 0) {
          throw new Unanswered(
            `The ${role.name} role's reply was rejected twice; both are kept under calls/, and a resume asks again. ${error.message}`,
          );
        }
      }
    }
    if (recorded) rejected.push(recorded);
    if (isFinal) throw new FaultError(`The reply was rejected. ${rejected.at(-1)?.reason}`);
  }
}

/** Gives a role one task, showing it only its projection of `state`, and returns the checked reply. */
export function askRole<State, Read extends keyof State & string, Reply = string>(
  context: StepContext,
  role: Role<Read>,
  state: State,
  task: Task<Pick<State, NoInfer<Read>>, Reply>,
): Promise<Reply> {
  if (!role.writes.includes(task.writes)) {
    throw new InputError(`The ${role.name} role is not granted to write "${task.writes}".`);
  }
  const view = project(state, role.reads);
  return inSpan(
    () => agentSpan(role.name, task.name),
    () => outsideGraph(() => askUntilAccepted(context, role, task, view)),
  );
}
