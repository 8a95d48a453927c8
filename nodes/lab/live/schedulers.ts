// The two ways to get a wave's calls answered: directly, several at once, or as one batch.
import { setMaxListeners } from 'node:events';
import type { Run } from '../../../runtime/journal/run.ts';
import type { Backend, Caller } from '../../../runtime/models/backend.ts';
import { type CacheEntry, cacheFor } from '../../../runtime/models/cache.ts';
import { backendFor, backendName } from '../../../runtime/models/choose.ts';
import type { CallPolicy } from '../../../runtime/models/policy.ts';
import { isApi } from '../../../runtime/models/providers.ts';
import { ProviderError } from '../../../runtime/models/types.ts';
import type { Scheduler } from '../../brain/waves.ts';
import { inParallel } from '../in-parallel.ts';
import { type Plan, trialAt } from '../plan.ts';
import { caseName } from '../record.ts';
import { WAVES } from './waves.ts';

/** This many calls in a row, each after all its retries, are an outage. */
const FAILURES_IN_AN_OUTAGE = 12;

/** One attempt, because a reply that had to be sent back is what an evaluation is there to find. */
function policyFor(run: Run, plan: Plan, id: string, useCache: boolean, own: (caller: Caller) => Backend): CallPolicy {
  let entry: CacheEntry | undefined;
  return {
    prompts: plan.prompts,
    oneAttempt: true,
    backendFor(caller, request) {
      if (!isApi(backendName(run, caller))) return own(caller);
      const found = cacheFor(run.out, run, caller)(request, trialAt(plan, Number(id) - 1).repeat);
      const cached = useCache ? found.backend() : undefined;
      entry = cached ? undefined : found;
      return cached ?? own(caller);
    },
    accepted: (text) => entry?.save(text),
  };
}

/** In an outage, the cases that are left fail at once instead of each waiting out its retries. */
export function outageBreaker() {
  const tries = new Map<string, number>();
  let failed = new Set<string>();
  return (backend: Backend): Backend => ({
    ...backend,
    async send(delivery) {
      if (failed.size >= FAILURES_IN_AN_OUTAGE) {
        const message = `Not sent, because the provider had failed ${failed.size} calls in a row.`;
        throw new ProviderError(message, { retryable: false, possiblyBilled: false });
      }
      try {
        const answer = await backend.send(delivery);
        failed = new Set();
        return answer;
      } catch (error) {
        tries.set(delivery.name, (tries.get(delivery.name) ?? 0) + 1);
        const isLast = (tries.get(delivery.name) ?? 0) > backend.maxRetries;
        if (error instanceof ProviderError && (isLast || !error.facts.retryable)) failed.add(delivery.name);
        throw error;
      }
    },
  });
}

export function directScheduler(run: Run, plan: Plan): Scheduler {
  // Each call in flight listens for Ctrl-C, which Node would take for a leak.
  setMaxListeners(0, run.signal);
  const guarded = outageBreaker();
  const own = (caller: Caller) => guarded(backendFor(run, caller));
  return (context, jobs) => {
    return inParallel(jobs, plan.concurrency, async (job) => {
      run.signal.throwIfAborted();
      return job.run({ ...context, calls: policyFor(run, plan, job.id, plan.cache, own) });
    });
  };
}

/** A batch never reads the cache: it must hold every case, for its id to stand for the wave in a later run. */
export function batchScheduler(run: Run, plan: Plan): Scheduler {
  const { brain = '', prompt = '', schema = '' } = plan.setup.versions;
  const batchPlan = {
    waves: Object.keys(WAVES),
    metadata: { harness: 'vision-brain', brain_version: brain, prompt_version: prompt, schema_version: schema },
    supplied: plan.batchIds,
    pollMs: plan.wait ? run.config.lab.pollSeconds * 1000 : null,
  };
  return async (context, jobs) => {
    const { batchWave } = await import('../../../runtime/models/batch/wave.ts');
    const lines = jobs.map((job) => {
      const { fixture, repeat } = trialAt(plan, Number(job.id) - 1);
      return {
        name: caseName({ id: fixture.id, repeat }),
        run: (own: (caller: Caller) => Backend) =>
          job.run({ ...context, calls: policyFor(run, plan, job.id, false, own) }),
      };
    });
    return batchWave(run, batchPlan, context.step, lines);
  };
}
