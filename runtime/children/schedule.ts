// Takes a run's children to their ends, several at once, under the parent's cap.
import { FaultError, Interrupted, Paused } from '../errors.ts';
import { stepKey } from '../journal/events.ts';
import { standingReceipts } from '../journal/evidence.ts';
import type { Run } from '../journal/run.ts';
import { step } from '../journal/step.ts';
import { spentText, tokenCap, unpricedStop } from '../models/cap.ts';
import { dollars } from '../models/spend.ts';
import { bullets, clip, plural } from '../text.ts';
import { SharedBudget } from './budget.ts';
import type { Child, Ending, Engine } from './job.ts';
import { childId, readChildren } from './stored.ts';

const STEP = 'child';
/** So many runs in a row that stop have one cause, such as a wrong key, and the rest would only meet it too. */
const FAULTS_IN_AN_OUTAGE = 3;
const MAX_LISTED = 10;

type Open = Exclude<Ending, { status: 'finished' }>;
type Entry = { runId: string; number: number; child: Child };

/** Says in a few words how a child came out. */
export type Describe = (result: Record<string, unknown>) => string;

class Unfinished {
  constructor(readonly ending: Open) {}
}

/** Only a child that finishes leaves a receipt. Otherwise its ending is returned. */
async function attempt(run: Run, engine: Engine, entry: Entry, maxUsd: number, describe: Describe) {
  const { runId, number, child } = entry;
  const node = step<null, { runId: string }>(run, STEP, {
    iteration: () => number,
    async run(_, context) {
      const ending = await engine.run({ v: 1, runId, child, overrides: { ...run.overrides, maxUsd } });
      if (ending.status !== 'finished') throw new Unfinished(ending);
      context.say(`${child.label}: ${describe(ending.result)}`);
      return { runId };
    },
  });
  try {
    return void (await node(null));
  } catch (error) {
    if (error instanceof Unfinished) return error.ending;
    throw error;
  }
}

function stopFor(open: ReadonlyMap<string, Open>, left: string): Paused | FaultError {
  const lines = [...open].slice(0, MAX_LISTED).map(([runId, { message }]) => `${runId}: ${clip(message, 600)}`);
  const message = `${left}\n${bullets(lines)}`;
  const waiting = [...open].flatMap(([runId, end]) => (end.status === 'paused' ? [{ runId, ...end.details }] : []));
  const [first] = waiting;
  return first && waiting.length === open.size
    ? new Paused(message, { waitingFor: first.waitingFor, waiting })
    : new FaultError(message);
}

/** The ids of the children that have finished, and the stop that the parent owes its user if some have not. */
export async function runChildren(run: Run, engine: Engine, concurrency: number, describe: Describe) {
  const entries = readChildren(run).map((child, index) => ({
    runId: childId(run.id, index),
    number: index + 1,
    child,
  }));
  const finished = () => {
    const receipts = standingReceipts(run.journal.events);
    return entries.filter(({ number }) => receipts.has(stepKey({ step: STEP, iteration: number })));
  };
  const idsOf = (some: readonly Entry[]) => some.map(({ runId }) => runId);
  const done = new Set(finished());
  const queue = entries.filter((entry) => !done.has(entry));
  await engine.settle?.(idsOf(queue));

  const budget = new SharedBudget(run, idsOf(entries));
  const running = new Set<Promise<void>>();
  const open = new Map<string, Open>();
  const errors: unknown[] = [];
  let width = concurrency;
  let faults = 0;
  let capped: string | undefined;

  async function work(entry: Entry, ways: number, hasAll: boolean): Promise<void> {
    const ending = await attempt(run, engine, entry, budget.lend(entry.runId, ways), describe);
    budget.recount(entry.runId);
    faults = ending?.status === 'stopped' ? faults + 1 : 0;
    const isShort = ending?.status === 'paused' && ending.details.waitingFor === 'spend-cap';
    const spent = { usd: budget.spent('usd'), tokens: budget.spent('tokens') };
    if (spent.tokens > tokenCap(run.config, budget.cap - spent.usd)) {
      capped = unpricedStop(run.config, budget.cap - spent.usd, 'It is reached');
    } else if (isShort && hasAll) {
      capped = `The next call would cross the cap of ${dollars(budget.cap)} for all the runs; ${spentText(spent)} is spent. Resume with a higher --max-usd.`;
    } else if (isShort) {
      // What is left goes to fewer runs, so that it finishes some instead of leaving all half done.
      width = Math.max(1, width - 1);
      queue.unshift(entry);
    } else if (ending) {
      open.set(entry.runId, ending);
      if (ending.status === 'stopped')
        run.journal.append({ type: 'notice', message: `${entry.runId} stopped: ${clip(ending.message, 300)}` });
    }
  }

  for (;;) {
    const mayStart = !capped && errors.length === 0 && faults < FAULTS_IN_AN_OUTAGE && running.size < width;
    const entry = mayStart ? queue.shift() : undefined;
    if (entry) {
      const ways = Math.min(width - running.size, queue.length + 1);
      const task: Promise<void> = work(entry, ways, ways === 1 && running.size === 0)
        .catch((error) => void errors.push(error))
        .finally(() => running.delete(task));
      running.add(task);
    } else if (running.size > 0) await Promise.race(running);
    else break;
  }
  if (run.signal.aborted) throw new Interrupted();
  if (errors.length > 0) throw errors[0];

  const runIds = idsOf(finished());
  if (runIds.length === entries.length) return { runIds, stop: undefined };
  const left = `${runIds.length} of ${plural(entries.length, 'run')} finished.`;
  return { runIds, stop: capped ? new Paused(`${left} ${capped}`, { waitingFor: 'spend-cap' }) : stopFor(open, left) };
}
