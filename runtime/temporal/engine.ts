// Hands each job to Temporal as one standalone activity. The parent's journal does what a workflow would.
import type { ActivityHandle } from '@temporalio/client';
import type { Ending, Engine } from '../children/job.ts';
import { Interrupted, messageOf } from '../errors.ts';
import { hashValue } from '../hash.ts';
import type { Run } from '../journal/run.ts';
import { startOf } from '../journal/summary.ts';
import { ACTIVITY, loadTemporal, temporalFault } from './sdk.ts';
import { ticketFiles } from './tickets.ts';

/** For workers that die or are stopped. A run that stops by itself is the parent's to go on with. */
const RETRY = { initialInterval: 500, backoffCoefficient: 2, maximumInterval: 10_000, maximumAttempts: 10 };
/** Temporal wants a limit. A dead worker is found by its heartbeat, long before this. */
const LONGEST_ATTEMPT = '7 days';
const PATIENCE_MS = 15_000;
const GRPC_UNIMPLEMENTED = 12;

export async function withTemporal<T>(run: Run, use: (engine: Engine) => Promise<T>): Promise<T> {
  const { sdk, connection: target, namespace, taskQueue, heartbeatMs } = await loadTemporal('client');
  const fault = (error: unknown): never => {
    if (run.signal.aborted) throw new Interrupted();
    const isOld = sdk.isGrpcServiceError(Object(error).cause) && Object(error).cause.code === GRPC_UNIMPLEMENTED;
    const cause = isOld
      ? 'it needs standalone activities: server 1.31 or later, with activity.enableStandalone'
      : error;
    throw temporalFault(target.address, cause);
  };
  const connection = await sdk.Connection.connect({ ...target, connectTimeout: 5000 }).catch(fault);
  const client = new sdk.Client({ connection, namespace });
  const parent = startOf(run.journal.events).hash;
  const ticketOf = (runId: string) => hashValue([parent, runId]).slice(0, 32);

  /** Why Temporal gave the activity up, if it did. After a stop on request, the worker winds down by itself. */
  async function outcomeOf(handle: ActivityHandle): Promise<string | undefined> {
    try {
      return void (await client.withAbortSignal(run.signal, () => handle.result()));
    } catch (error) {
      if (error instanceof sdk.ActivityExecutionFailedError) return messageOf(error.cause ?? error);
      if (error instanceof sdk.ActivityNotFoundError) return error.message;
      if (!run.signal.aborted) return fault(error);
      ticketFiles(run.out, handle.activityId).withdraw();
      await client.withDeadline(Date.now() + 3000, () => handle.cancel('stopped')).catch(fault);
      throw new Interrupted();
    }
  }

  async function warnIfNoWorker(): Promise<void> {
    const queue = { namespace, taskQueue: { name: taskQueue }, taskQueueType: 2 };
    const { pollers } = await connection.workflowService.describeTaskQueue(queue);
    const message = `No worker has asked for work on the task queue "${taskQueue}". Start "stagecraft worker".`;
    if (pollers.length === 0) run.journal.append({ type: 'notice', message });
  }
  const reminder = setTimeout(() => warnIfNoWorker().catch(() => {}), PATIENCE_MS);

  const engine: Engine = {
    async settle(runIds) {
      for (const ticket of runIds.map(ticketOf)) {
        if (ticketFiles(run.out, ticket).wasPosted()) await outcomeOf(client.activity.getHandle(ticket));
      }
    },
    async run(job): Promise<Ending> {
      const ticket = ticketOf(job.runId);
      const files = ticketFiles(run.out, ticket);
      files.post(job);
      const timing = { heartbeatTimeout: heartbeatMs, startToCloseTimeout: LONGEST_ATTEMPT, retry: RETRY } as const;
      const options = { id: ticket, taskQueue, args: [ticket], idConflictPolicy: 'USE_EXISTING', ...timing } as const;
      const failure = await outcomeOf(await client.activity.start(ACTIVITY, options).catch(fault));
      const ending = files.ending();
      files.remove();
      const cause = failure ?? 'its answer is not in this output folder';
      return ending ?? { status: 'stopped', message: `No worker could finish it: ${cause}` };
    },
  };
  try {
    return await use(engine);
  } finally {
    clearTimeout(reminder);
    await connection.close();
  }
}
