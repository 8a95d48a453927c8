// Takes jobs from Temporal. A retry is the same job again, and so a resume from the run's journal.
import { setTimeout as sleep } from 'node:timers/promises';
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

type Files = ReturnType<typeof ticketFiles>;

const BEAT_MS = 500;

/** Temporal keeps a failure's text, so it is one of these and never an error's own. */
const FAILURES = {
  unseen: 'The worker does not see the job. Its --out must be the same shared folder, and its release the same.',
  stopped: 'The worker was told to stop.',
  broken: 'The worker met an error, which is in its log.',
};

function failure(kind: keyof typeof FAILURES): Error {
  return Object.assign(new Error(FAILURES[kind]), { stack: '' });
}

/**
 * A worker that was only slow has missed its heartbeat but still holds the run. It carries on, since stopping
 * would throw away calls that are paid for, and the retry waits here for its ending or its lock.
 */
async function endingOf(job: Job, files: Files, context: Context, options: WorkerOptions): Promise<Ending> {
  const { out, signal, body, report } = options;
  for (let tries = 0; ; tries += 1) {
    try {
      return files.ending() ?? (await workOn(job, { out, signal }, body));
    } catch (error) {
      if (!(error instanceof LockedError) || context.cancellationSignal.aborted) throw error;
      if (tries === 0) report({ status: 'waiting', runId: job.runId, message: error.message });
    }
    await sleep(BEAT_MS);
    if (signal.aborted) throw new Interrupted();
  }
}

async function doJob(ticket: string, context: Context, options: WorkerOptions): Promise<void> {
  const { report } = options;
  const files = ticketFiles(options.out, ticket);
  const [stamp, job] = [files.stamp(), files.job()];
  if (!job) {
    report({ status: 'refused', message: FAILURES.unseen });
    throw failure('unseen');
  }
  const { runId } = job;
  const unwanted = new AbortController();
  const beat = setInterval(() => {
    context.heartbeat();
    if (context.cancellationDetails?.cancelRequested || files.stamp() !== stamp) unwanted.abort(new Interrupted());
  }, BEAT_MS);
  try {
    report({ status: context.info.attempt > 1 ? 'retrying' : 'started', runId });
    const signal = AbortSignal.any([options.signal, unwanted.signal]);
    const ending = await endingOf(job, files, context, { ...options, signal });
    if (files.stamp() === stamp) files.end(ending);
    report({ status: ending.status, runId, ...('message' in ending && { message: ending.message }) });
  } catch (error) {
    report({ status: 'left', runId, message: messageOf(error) });
    throw failure(error instanceof Interrupted ? 'stopped' : 'broken');
  } finally {
    clearInterval(beat);
  }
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
