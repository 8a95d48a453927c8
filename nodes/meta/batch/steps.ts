import { z } from 'zod';
import { withEngine } from '../../../runtime/children/engines.ts';
import { runChildren } from '../../../runtime/children/schedule.ts';
import type { Outcome, Run, RunBody } from '../../../runtime/journal/run.ts';
import { step } from '../../../runtime/journal/step.ts';
import { BatchPlan } from './plan.ts';
import { type BatchResult, batchResult, exitCodeOf } from './result.ts';
import { contactSheet } from './sheet.ts';

export const SHEET = 'contact-sheet.html';

export const BatchState = z.object({ finished: z.array(z.string()), result: z.custom<BatchResult>().optional() });
type BatchState = z.infer<typeof BatchState>;

/** `studio` is the Studio's graph. */
export function batchSteps(run: Run, studio: RunBody<object>) {
  const plan = BatchPlan.parse(run.options);
  let stop: Error | undefined;
  return {
    async studios(): Promise<BatchState> {
      const ran = await withEngine(run, plan.engine, studio, (engine) =>
        runChildren(run, engine, plan.concurrency, ({ finalStatus }) => String(finalStatus)),
      );
      stop = ran.stop;
      if (stop && ran.runIds.length === 0) throw stop;
      return { finished: ran.runIds };
    },
    sheet: step<BatchState, Pick<BatchState, 'result'>>(run, 'sheet', {
      run({ finished }, context) {
        const { entries, result } = batchResult(run.out, run.id, plan, finished);
        context.write(SHEET, contactSheet(run.id, result, entries));
        if (stop) context.say(`${SHEET}, of the runs that have finished`);
        return { result };
      },
    }),
    /** A batch that stops short has still drawn a sheet of what it has. */
    outcomeOf({ result }: BatchState): Outcome<BatchResult> {
      if (stop || !result) throw stop ?? new TypeError('The graph ended before its sheet.');
      return { exitCode: exitCodeOf(result), result };
    },
  };
}
