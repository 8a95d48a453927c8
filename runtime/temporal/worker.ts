// Takes jobs from Temporal. A retry is the same job again, and so a resume from the run's journal.
import type { Context } from '@temporalio/activity';
import { type Ending, type Job, workOn } from '../children/job.ts';
import { Interrupted, messageOf } from '../errors.ts';
import type { RunBody } from '../journal/run.ts';
import { LockedError } from '../lock.ts';
import { ACTIVITY, loadTemporal, temporalFault } from './sdk.ts';
import { ticketFiles } from './tickets.ts';

export interface WorkerOptions {
  out: string;
  concurrency: number;
  /** Stops the worker. Its runs are left for another to resume. */
  signal: AbortSignal;
  body: RunBody<object>;
  /** Hears what the worker does. It must not throw. */
  report(news: { status: string; runId?: string; message?: string }): void;
}

const BEAT_MS = 500;

/** Temporal keeps a failure's text, so it is one of these and never an error's own. */
const FAILURES = {
  unseen: 'The worker does not see the job. Its --out must be the same shared folder, and its release the same.',
  locked: 'Another process holds the run.',
  stopped: 'The worker was told to stop.',
  broken: 'The worker met an error, which is in its log.',
};

function failure(kind: keyof typeof FAILURES): Error {
  return Object.assign(new Error(FAILURES[kind]), { stack: '' });
}

async function doJob(ticket: string, context: Context, { out, signal, body, report }: WorkerOptions): Promise<void> {
  const beat = setInterval(() => context.heartbeat(), BEAT_MS);
  let job: Job | undefined;
  try {
    const files = ticketFiles(out, ticket);
    job = files.job();
    if (job) {
      report({ status: context.info.attempt > 1 ? 'retrying' : 'started', runId: job.runId });
      const place = { out, signal: AbortSignal.any([signal, context.cancellationSignal]) };
      const ending: Ending = await workOn(job, place, body);
      files.end(ending);
      return report({
        status: ending.status,
        runId: job.runId,
        ...('message' in ending && { message: ending.message }),
      });
    }
  } catch (error) {
    report({ status: 'left', runId: job?.runId, message: messageOf(error) });
    if (error instanceof Interrupted) throw failure('stopped');
    throw failure(error instanceof LockedError ? 'locked' : 'broken');
  } finally {
    clearInterval(beat);
  }
  report({ status: 'refused', message: FAILURES.unseen });
  throw failure('unseen');
}

/** Returns once `signal` has stopped it. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { sdk, connection: target, namespace, taskQueue } = await loadTemporal('worker');
  const fault = (error: unknown): never => {
    throw temporalFault(target.address, error);
  };
  // The SDK would otherwise take over Ctrl-C, and log each failure with its own words.
  sdk.Runtime.install({
    shutdownSignals: [],
    logger: new sdk.DefaultLogger('ERROR'),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' } } },
  });
  const connection = await sdk.NativeConnection.connect(target).catch(fault);
  try {
    const worker = await sdk.Worker.create({
      ...{ connection, namespace, taskQueue },
      maxConcurrentActivityTaskExecutions: options.concurrency,
      // A cancellation arrives only in answer to a heartbeat.
      maxHeartbeatThrottleInterval: 1000,
      // The context is handed in as an argument, which spares a third package.
      interceptors: {
        activity: [
          (context) => ({ inbound: { execute: (input, next) => next({ ...input, args: [input.args[0], context] }) } }),
        ],
      },
      activities: { [ACTIVITY]: (ticket: string, context: Context) => doJob(ticket, context, options) },
    }).catch(fault);
    const running = worker.run();
    if (options.signal.aborted) worker.shutdown();
    options.signal.addEventListener('abort', () => worker.getState() === 'RUNNING' && worker.shutdown());
    options.report({ status: 'ready', message: `Waiting for work on "${taskQueue}" at ${target.address}.` });
    await running.catch(fault);
  } finally {
    await connection.close();
  }
}
