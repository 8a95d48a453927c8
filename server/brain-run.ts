import { Paused } from '../runtime/errors.ts';
import type { RunOptions } from '../runtime/journal/run.ts';
import { newRunId } from '../runtime/journal/store.ts';
import { dollars } from '../runtime/models/spend.ts';
import { holdBudget } from './daily-limit.ts';
import { HttpError } from './http.ts';
import type { Workspace } from './workspace.ts';

/** Far more than one request for a vision costs, and little enough to leave the rest of the day to other runs. */
const ONE_REQUEST_USD = 0.5;

const CANCELLED = 'The model call was cancelled. A request that had been sent may still be billed.';

/** Runs the Brain in this process. With `live`, its one request comes out of the daily limit. */
export async function brainRun<T>(
  workspace: Workspace,
  { live, cancel }: { live: boolean; cancel: AbortSignal },
  run: (options: RunOptions & { live: boolean; runId: string }) => Promise<T>,
): Promise<T> {
  const { out, config } = workspace;
  const signal = AbortSignal.any([workspace.signal, cancel]);
  const options = { out, config, signal, live, runId: newRunId('brain') };
  if (!live) return run(options);
  const maxUsd = Math.min(ONE_REQUEST_USD, workspace.settings().maxUsd);
  const hold = await holdBudget(workspace, { runId: options.runId, maxUsd });
  try {
    return await run({ ...options, maxUsd: hold.maxUsd });
  } catch (error) {
    if (cancel.aborted) throw new HttpError(409, CANCELLED);
    if (!(error instanceof Paused) || error.details.waitingFor !== 'spend-cap' || hold.maxUsd === maxUsd) throw error;
    throw new HttpError(402, `The ${dollars(hold.maxUsd)} left of the daily limit would not pay for this request.`);
  } finally {
    await hold.release();
  }
}
