// The calls of suites, targets and graders. Each goes through the port, and an equal request is paid for once.
import { setMaxListeners } from 'node:events';
import { InputError, Paused } from '../../../runtime/errors.ts';
import { hashValue } from '../../../runtime/hash.ts';
import { threadEvents } from '../../../runtime/journal/calls.ts';
import { ofType } from '../../../runtime/journal/events.ts';
import type { Run } from '../../../runtime/journal/run.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { groupBy } from '../../../runtime/lists.ts';
import { lruCache } from '../../../runtime/memo.ts';
import type { Backend, Caller } from '../../../runtime/models/backend.ts';
import { cacheFor } from '../../../runtime/models/cache.ts';
import { backendFor, backendName } from '../../../runtime/models/choose.ts';
import { callModel, type Slot } from '../../../runtime/models/port.ts';
import { isApi } from '../../../runtime/models/providers.ts';
import { type ModelReply, type ModelRequest, ProviderError } from '../../../runtime/models/types.ts';
import { firstAttempt, threadOf } from '../../../runtime/roles/attempts.ts';
import { inParallel } from '../in-parallel.ts';
import type { Plan } from '../plan.ts';
import { outageBreaker } from './schedulers.ts';
import { slotsOf } from './slots.ts';

export interface Question {
  caller: Caller;
  request: ModelRequest;
  /** Tells apart deliberate repeats of a request. */
  sample: number;
  /** A reply that cannot be used is kept out of the cache, so that the next run asks again. */
  isUsable?(text: string): boolean;
}

/** `usd` and `latencyMs` are those of the call that first gave the reply, also when it comes from the cache. */
export type Answered = Pick<ModelReply, 'text' | 'finish'> & {
  model: string | null;
  usd: number | null;
  latencyMs: number | null;
};
export type Reply = Answered | { outage: string };

export type AskAll = (questions: readonly Question[]) => Promise<Reply[]>;
export type BackendFor = (caller: Caller) => Backend;

export const keyOf = ({ caller, request, sample }: Question): string =>
  hashValue([caller.name, caller.settings, request, sample]).slice(0, 24);

const timed = (backend: Backend): Backend => ({
  ...backend,
  async send(delivery) {
    const start = performance.now();
    const answer = await backend.send(delivery);
    return { ...answer, reply: { latencyMs: Math.round(performance.now() - start), ...answer.reply } };
  },
});

/** Who answers what the cache cannot. */
export function liveBackends(run: Run, { live }: Plan): BackendFor {
  if (!live)
    return () => {
      throw new InputError('A reply that is not in the cache would have to be paid for. Start a run with --live.');
    };
  setMaxListeners(0, run.signal);
  const guarded = outageBreaker();
  const known = lruCache<Backend>(100);
  return (caller) =>
    known(JSON.stringify(caller), () => {
      const backend = backendFor(run, caller);
      // A hand-off or a recording has its reply ready.
      return guarded(isApi(backend.name) || backend.name === 'command' ? timed(backend) : backend);
    });
}

const caches = new WeakMap<Run, ReturnType<typeof lruCache<ReturnType<typeof cacheFor> | undefined>>>();

/** Only an API's replies are kept. A caller's settings are worked out once in a run, as its back end is. */
function cacheOf(run: Run, caller: Caller) {
  const known = caches.get(run) ?? lruCache(100);
  caches.set(run, known);
  return known(JSON.stringify(caller), () =>
    isApi(backendName(run, caller)) ? cacheFor(run.out, run, caller) : undefined,
  );
}

/** A question with its `keyOf`. */
type Keyed = readonly [key: string, question: Question];

/** A call is named after its request, so a resume finds its reply in whatever order the calls are made. */
export async function askOne(
  context: StepContext,
  [taskHash, question]: Keyed,
  useCache: boolean,
  own: BackendFor,
  slot?: Slot,
): Promise<Reply> {
  const { run, step, iteration } = context;
  const { caller, request, sample, isUsable } = question;
  run.signal.throwIfAborted();
  const thread = threadOf(context, request.task, taskHash);
  const history = () => threadEvents(run.journal, thread);
  const attempt = firstAttempt(context, { thread, prompt: request.system, taskHash, selfContained: true });
  const site = { step, iteration, thread, attempt, taskHash, turn: 0 };
  const entry = cacheOf(run, caller)?.(request, sample);
  const isAnswered = ofType(history(), 'call-answered').some((event) => event.attempt === attempt);
  const cached = useCache ? entry?.backend() : undefined;
  try {
    const { reply } = await callModel(run, cached ?? own(caller), { site, request, folders: {}, slot });
    const { text, finish, latencyMs = null, firstUsd } = reply;
    const { model = null, backend } = ofType(history(), 'call-intent').at(-1) ?? {};
    const usd = (backend === 'cache' ? firstUsd : ofType(history(), 'call-answered').at(-1)?.usd) ?? null;
    // The settings may have changed since an earlier process got the reply.
    if (!cached && !isAnswered && (isUsable?.(text) ?? true))
      entry?.save(text, { finish, latencyMs: reply.latencyMs, firstUsd: usd ?? undefined });
    return { text, finish, model, usd, latencyMs };
  } catch (error) {
    if (error instanceof ProviderError && !run.signal.aborted) return { outage: error.message };
    throw error;
  }
}

async function askDirectly(context: StepContext, plan: Plan, own: BackendFor, questions: readonly Keyed[]) {
  const replies = new Map<string, Reply>();
  const slots = slotsOf(plan.concurrency);
  // Whoever answers hand-offs can then take all the requests in one go.
  let handedOff: Paused | undefined;

  // Twice as many are under way as are in flight, so that no slot stands empty while a disk is flushed.
  await inParallel(questions, plan.concurrency > 1 ? 2 * plan.concurrency : 1, async (question) => {
    const slot = slots.next();
    try {
      replies.set(question[0], await askOne(context, question, plan.cache, own, slot));
    } catch (error) {
      if (error instanceof Paused && error.details.waitingFor !== 'spend-cap') handedOff ??= error;
      else throw slots.close(error);
    } finally {
      slot.release();
    }
  });
  if (handedOff) throw handedOff;
  return replies;
}

/** A batch holds the requests for one model. All are submitted before the run waits for any. */
async function askInBatches(context: StepContext, plan: Plan, questions: readonly Keyed[]) {
  const { run } = context;
  const { batchWave } = await import('../../../runtime/models/batch/wave.ts');
  const pollMs = plan.wait ? run.config.lab.pollSeconds * 1000 : null;
  const groups = groupBy(questions, ([, { caller }]) => hashValue([caller.name, caller.settings]));
  const send = (wait: number | null) => (index: number) => {
    const jobs = (groups[index]?.[1] ?? []).map(([name, question]) => ({
      name,
      run: async (own: BackendFor) => [name, await askOne(context, [name, question], plan.cache, own)] as const,
    }));
    const batchPlan = { waves: [], metadata: { harness: 'lab-suite' }, supplied: [], pollMs: wait };
    return batchWave(run, batchPlan, `${context.step}-${index + 1}`, jobs);
  };
  const indices = [...groups.keys()];
  if (groups.length > 1) {
    await inParallel(indices, 1, (index) =>
      send(null)(index).catch((error) => {
        if (!(error instanceof Paused && error.details.waitingFor === 'batch')) throw error;
      }),
    );
  }
  return (await inParallel(indices, 1, send(pollMs))).flat();
}

export function askingAll(context: StepContext, plan: Plan, own: BackendFor): AskAll {
  return async (questions) => {
    const keyed = questions.map((question): Keyed => [keyOf(question), question]);
    const distinct = [...new Map(keyed)];
    const replies = new Map(
      plan.batch ? await askInBatches(context, plan, distinct) : await askDirectly(context, plan, own, distinct),
    );
    return keyed.map(([key]) => replies.get(key) as Reply);
  };
}
