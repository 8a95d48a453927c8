// Prices a live run by rehearsing it: the real requests, answered from the cache or else by the free Brain.

import { type Outcome, type Run, type RunBody, type RunOptions, startRun } from '../../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../../runtime/journal/store.ts';
import type { Backend } from '../../../runtime/models/backend.ts';
import { cacheFor } from '../../../runtime/models/cache.ts';
import { type Connection, connectionOf } from '../../../runtime/models/connection.ts';
import type { CallPolicy } from '../../../runtime/models/policy.ts';
import { BATCH_PRICE_FACTOR } from '../../../runtime/models/prices.ts';
import { CHARS_PER_TOKEN, estimateOf } from '../../../runtime/models/spend.ts';
import type { ModelRequest } from '../../../runtime/models/types.ts';
import { makeScratch, removeScratch } from '../../../runtime/scratch.ts';
import { type BrainResult, Draft, Extraction } from '../../brain/state.ts';
import type { Scheduler } from '../../brain/waves.ts';
import { inParallel } from '../in-parallel.ts';
import { type Plan, trialAt, trialsOf } from '../plan.ts';
import type { Planned } from '../prepare.ts';
import { readReport } from '../stored.ts';
import { workOf } from '../subjects.ts';
import { JudgeReply } from './model-judge.ts';
import { add, emptyTally, rehearseWork, type Stages } from './rehearsal.ts';
import { byWave, WAVES } from './waves.ts';

/** About as long as a real one. */
const standInVerdict = () => ({
  reasoning: 'x'.repeat(500),
  scores: Object.fromEntries(Object.keys(JudgeReply.shape.scores.shape).map((name) => [name, 100])),
  verdict: 'pass',
});

/** Where the free Brain has nothing to give, the reply is null, and the rehearsal of that case ends. */
function standIn(task: string, { strategy, summary, outputs }: BrainResult): unknown {
  if (task === 'extraction') return Extraction.strip().safeParse(strategy).data ?? null;
  if (task === 'summary') return summary && { summary: summary.text, suggestedName: summary.suggestedName };
  return task === 'outputs' ? (Draft.strip().safeParse(outputs).data ?? null) : standInVerdict();
}

const answering = (text: string): Backend => ({
  name: 'rehearsal',
  model: null,
  isolation: 'No model was asked.',
  paid: false,
  takesFolders: false,
  maxRetries: 0,
  send: async () => ({ reply: { finish: 'complete', text, toolCalls: [], usage: null } }),
});

/** Takes a run through the Brain's steps. With a `scheduler`, that answers the models' part. */
export type Rehearse = (run: Run, plan: Plan, scheduler?: Scheduler) => Promise<Outcome<object>>;

/** The Brain's results, from a run that is thrown away. */
function thrownAway({ config, signal }: RunOptions, body: RunBody<object>) {
  const out = makeScratch('dry-run');
  return startRun({ kind: 'lab' }, { out, config, signal }, body)
    .then(({ dir }) => readReport(dir, out).cases.map(({ result }) => result))
    .catch((error) => {
      // There will be no run to resume.
      throw Object.assign(error, { runId: undefined });
    })
    .finally(() => removeScratch(out));
}

/**
 * `unforeseenCalls` are those that follow only if a model reads more in a pitch than the rules do.
 * `ceilingUsd` is the price of all the calls, those too, if every reply ran to maxOutputTokens.
 */
export async function estimateRun({ plan, settings }: Planned, options: RunOptions, rehearse: Rehearse) {
  const work = await workOf(plan, settings.config, options.signal ?? new AbortController().signal);
  const { mode, models } = plan.setup;
  const stages: Stages = work
    ? await rehearseWork(plan, work, options.out ?? DEFAULT_OUT, settings)
    : byWave((_, name) => ({ model: models[name] ?? null, ...emptyTally() }));
  const isBatch = mode === 'batch';
  let unforeseenCalls = 0;

  if (isBatch || mode === 'live') {
    const free = await thrownAway(options, (run) => rehearse(run, plan));
    const { config } = settings;
    const priced = (usd: number | null) => usd && usd * (isBatch ? BATCH_PRICE_FACTOR : 1);
    const ceilingOf = ({ model, maxOutputTokens }: Connection, request: ModelRequest) =>
      priced(estimateOf(request, model, config, maxOutputTokens).usd);
    // The cases whose reading is a stand-in, and every call that was rehearsed.
    const guessed = new Map<number, ModelRequest>();
    const reached = new Set<string>();
    const policyFor = (index: number): CallPolicy => ({
      prompts: plan.prompts,
      oneAttempt: true,
      backendFor(caller, request) {
        const tally = stages[request.task] ?? emptyTally();
        const entry = cacheFor(options.out ?? DEFAULT_OUT, settings, caller)(request, trialAt(plan, index).repeat);
        const cached = plan.cache && !isBatch ? entry.backend() : undefined;
        const text = JSON.stringify(standIn(request.task, free[index] as BrainResult));
        reached.add(`${request.task} ${index}`);
        if (!cached && request.task === 'extraction') guessed.set(index, request);
        if (cached || Object.keys(WAVES).indexOf(request.task) < plan.batchIds.length) {
          tally.cached += 1;
          return cached ?? answering(text);
        }
        const connection = connectionOf(settings, caller);
        const likely = estimateOf(request, connection.model, config, Math.ceil(text.length / CHARS_PER_TOKEN));
        tally.calls += 1;
        tally.tokens += likely.tokens;
        tally.usd = add(tally.usd, priced(likely.usd));
        tally.ceilingUsd = add(tally.ceilingUsd, ceilingOf(connection, request));
        return answering(text);
      },
    });
    const scheduler: Scheduler = (context, jobs) =>
      inParallel(jobs, 1, (job) => job.run({ ...context, calls: policyFor(Number(job.id) - 1) }));
    await thrownAway(options, (run) => rehearse(run, plan, scheduler));

    for (const [index, request] of guessed) {
      for (const [name, wave] of Object.entries(WAVES)) {
        const tally = stages[name];
        if (!tally || reached.has(`${name} ${index}`) || (name === 'outputs' && !free[index]?.confirmed)) continue;
        unforeseenCalls += 1;
        tally.ceilingUsd = add(tally.ceilingUsd, ceilingOf(connectionOf(settings, wave.role()), request));
      }
    }
  }

  const all = Object.values(stages);
  const sum = (key: keyof ReturnType<typeof emptyTally>) => all.map((stage) => stage[key]).reduce(add, 0);
  return {
    dryRun: true,
    mode,
    total: trialsOf(plan).length,
    ...{ calls: sum('calls'), cached: sum('cached'), tokens: sum('tokens') },
    unforeseenCalls,
    // What a target spends is its own affair.
    usd: mode === 'target' ? null : sum('usd'),
    ceilingUsd: mode === 'target' ? null : sum('ceilingUsd'),
    stages,
  };
}
