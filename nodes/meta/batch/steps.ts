import { z } from 'zod';
import { withEngine } from '../../../runtime/children/engines.ts';
import { runChildren } from '../../../runtime/children/schedule.ts';
import type { RunBody } from '../../../runtime/journal/run.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import type { FunctionStep } from '../../../runtime/workflow/types.ts';
import { JudgedPair, judgePairs } from './pairs.ts';
import type { BatchPlan } from './plan.ts';
import { type BatchResult, batchResult, entriesOf } from './result.ts';
import { contactSheet } from './sheet.ts';

export const SHEET = 'contact-sheet.html';

export const BatchState = z.object({
  finished: z.array(z.string()).default([]),
  /** Why some runs did not finish. */
  stop: z.custom<Error>().optional(),
  judged: z.array(JudgedPair).optional(),
  result: z.custom<BatchResult>().optional(),
});

/** `studio` is the body of a Studio run. */
type BatchStep = FunctionStep<z.infer<typeof BatchState>, { plan: BatchPlan; studio: RunBody<object> }, BatchPlan>;

export const studios: BatchStep = {
  // Each child has its own journal.
  receipt: false,
  async run(_, { run }, { plan, studio }) {
    const { runIds, stop } = await withEngine(run, plan.engine, studio, (engine) =>
      runChildren(run, engine, plan.concurrency, ({ finalStatus }) => String(finalStatus)),
    );
    if (stop && runIds.length === 0) throw stop;
    return { finished: runIds, stop };
  },
};

export const judge: BatchStep = {
  // Each pair has its own receipt.
  receipt: false,
  async run({ finished, stop }, { run }, { plan }) {
    if (stop || plan.against !== 'A') return {};
    return { judged: await judgePairs(run, entriesOf(run.out, run.id, plan, finished).entries, plan.concurrency) };
  },
};

export const sheet: BatchStep = {
  input: ({ finished, judged }) => ({ finished, judged }),
  run({ finished, stop, judged = [] }, context, { plan }) {
    const { out, id, journal } = context.run;
    const found = entriesOf(out, id, plan, finished);
    const result = batchResult(plan, found, judged, spendOf(journal.events));
    context.write(SHEET, contactSheet(id, result, found.entries));
    if (stop) context.say(`${SHEET}, of the runs that have finished`);
    return { result };
  },
};
