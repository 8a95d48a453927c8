import { resolve } from 'node:path';
import { workflowToRun } from '../../graphs/runs.ts';
import { InputError } from '../../runtime/errors.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { runWorker, type WorkerOptions } from '../../runtime/temporal/worker.ts';
import { plain, print, printJson } from '../../runtime/terminal.ts';
import { execute } from '../../runtime/workflow/execute.ts';
import { RunRecord } from '../../runtime/workflow/record.ts';
import type { CommonFlags } from '../options.ts';
import { supervise } from '../supervise.ts';

const MAX_CONCURRENCY = 64;

const body = async (run: Run) => execute(await workflowToRun(new RunRecord(run.dir, run.journal.events)), run);

export async function worker(flags: CommonFlags & { concurrency: number }): Promise<void> {
  const { concurrency, json } = flags;
  if (!(Number.isInteger(concurrency) && concurrency >= 1 && concurrency <= MAX_CONCURRENCY))
    throw new InputError(`--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`);
  const out = resolve(flags.out);
  const report: WorkerOptions['report'] = (news) => {
    if (json) printJson(news);
    else print(plain([news.status.padEnd(9), news.runId, news.message].filter(Boolean).join(' ')));
  };
  await supervise(flags, ({ signal = new AbortController().signal }) =>
    runWorker({ out, concurrency, signal, body, report }),
  );
}
