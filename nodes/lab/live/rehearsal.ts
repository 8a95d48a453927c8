// Prices a suite or a calibration: its real requests, answered from the cache or else with a stand-in.
import type { Settings } from '../../../runtime/config.ts';
import type { Delivery } from '../../../runtime/models/backend.ts';
import { cacheFor } from '../../../runtime/models/cache.ts';
import { backendName } from '../../../runtime/models/choose.ts';
import { connectionOf } from '../../../runtime/models/connection.ts';
import { BATCH_PRICE_FACTOR } from '../../../runtime/models/prices.ts';
import { isApi } from '../../../runtime/models/providers.ts';
import { CHARS_PER_TOKEN, estimateOf } from '../../../runtime/models/spend.ts';
import { type Plan, trialsOf } from '../plan.ts';
import { forkKey, replayOf } from '../replay/forks.ts';
import type { Work } from '../subjects.ts';
import { type AskAll, keyOf, type Question, type Reply } from './calls.ts';

/** A guess: nothing tells how long the reply to a user's prompt will be. */
const REPLY_TOKENS = 200;

const FORKS = 'forks, as the stored runs went';

export const emptyTally = () => ({
  calls: 0,
  cached: 0,
  tokens: 0,
  usd: 0 as number | null,
  ceilingUsd: 0 as number | null,
});
export type Stages = Record<string, { model: string | null } & ReturnType<typeof emptyTally>>;

export const add = (a: number | null, b: number | null) => (a === null || b === null ? null : a + b);

/** Each stand-in differs from the others, so the graders' calls are the most that there can be. */
export async function rehearseWork(plan: Plan, work: Work, out: string, settings: Settings): Promise<Stages> {
  const stages: Stages = {};
  const replies = new Map<string, Reply>();
  const standIns = new Set<unknown>();

  async function pretend(key: string, { caller, request, sample }: Question): Promise<Reply> {
    const backend = backendName(settings, caller);
    const { model, maxOutputTokens } = isApi(backend)
      ? connectionOf(settings, caller)
      : { model: backend, maxOutputTokens: 0 };
    const name = `${request.task}, ${model}`;
    stages[name] ??= { model, ...emptyTally() };
    const tally = stages[name];
    const cached = plan.cache && isApi(backend) && cacheFor(out, settings, caller)(request, sample).backend();
    if (cached) {
      tally.cached += 1;
      return { ...(await cached.send({} as Delivery)).reply, model, usd: 0, latencyMs: 0 };
    }
    const priced = (tokens: number) => {
      const { usd } = estimateOf(request, model, settings.config, tokens);
      return usd && usd * (plan.batch ? BATCH_PRICE_FACTOR : 1);
    };
    const likely = Math.min(REPLY_TOKENS, maxOutputTokens);
    tally.calls += 1;
    tally.tokens += estimateOf(request, model, settings.config, likely).tokens;
    tally.usd = add(tally.usd, priced(likely));
    tally.ceilingUsd = add(tally.ceilingUsd, priced(maxOutputTokens));
    const text = key.padEnd(likely * CHARS_PER_TOKEN, '.');
    standIns.add(text);
    return { text, finish: 'complete', model, usd: 0, latencyMs: 0 };
  }

  const askAll: AskAll = async (questions) => {
    const own: Reply[] = [];
    for (const question of questions) {
      const key = keyOf(question);
      if (!replies.has(key)) replies.set(key, await pretend(key, question));
      own.push(replies.get(key) as Reply);
    }
    return own;
  };
  const trials = trialsOf(plan);
  const answers = await work.answer(trials, askAll);
  // A transform that cannot read a stand-in says nothing of the real reply.
  await work.grade?.(
    trials,
    answers.map((answer) => (standIns.has(answer.output) ? { ...answer, answerError: null } : answer)),
    askAll,
  );
  for (const trial of plan.replays ? trials : []) {
    const { was } = replayOf(plan, trial);
    if (!forkKey(plan, trial)) continue;
    // What a role will do with its tools cannot be foreseen, so it is taken to do as it did.
    const { calls, tokens, usd } = stages[FORKS] ?? emptyTally();
    stages[FORKS] = {
      model: was.model,
      calls: calls + was.calls,
      cached: 0,
      tokens: tokens + was.tokens,
      usd: add(usd, was.usd || null),
      ceilingUsd: null,
    };
  }
  return stages;
}
