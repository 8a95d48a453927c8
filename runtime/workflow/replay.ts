// A run's way through its workflow, from its receipts alone.
import { messageOf } from '../errors.ts';
import { stepKey } from '../journal/events.ts';
import { type Receipt, standingReceipts } from '../journal/evidence.ts';
import { nextVisit } from '../journal/step.ts';
import { itemStep } from './node.ts';
import type { RunRecord } from './record.ts';
import { branchOf, outcomeOf, targetOf } from './routes.ts';
import { END } from './shape.ts';
import { applyUpdate, initialState } from './state.ts';
import type { FunctionStep, StepDefinition, Values, Workflow } from './types.ts';

/** One completed step, with the state on either side of it. */
export interface Visit<State = Values> {
  receipt: Receipt;
  /** Which visit to that step this is, from 1. */
  number: number;
  /** The receipts of a fan-out's items. */
  items: Receipt[];
  before: State;
  after: State;
  /** Which way its state leads, where it branches. */
  outcome: string | undefined;
}

export interface Replay {
  visits: Visit[];
  state: Values;
  /** The first step without a receipt, or "end". */
  next: string;
  /** Why the walk could not go on, when a receipt makes no sense. */
  problem?: string;
}

/** Follows the routes from the start, working each decision out again, for as long as there are receipts. */
export function replay(workflow: Workflow<object>, record: RunRecord, settings = workflow.settings?.(record)): Replay {
  const receipts = standingReceipts(record.events);
  const passed = new Set<string>();
  const counts = new Map<string, number>();
  const walked: Replay = { visits: [], state: initialState(workflow, record, settings), next: workflow.routes.start };
  while (walked.next !== END) {
    const { next: name, state: before } = walked;
    const definition = workflow.steps[name] as StepDefinition & Partial<Pick<FunctionStep, 'iteration' | 'receipt'>>;
    const number = (counts.get(name) ?? 0) + 1;
    counts.set(name, number);
    let key = name;
    try {
      key = stepKey(nextVisit(passed, name, definition.iteration?.(before, number)));
      passed.add(key);
      const receipt = receipts.get(key);
      // Each receipt is used once, so only steps without one could go round for ever.
      if (!receipt && (definition.receipt !== false || number > receipts.size + 1)) return walked;
      const after = applyUpdate(workflow, before, receipt?.update ?? {});
      const isOpaque = !branchOf(definition) && !('decisions' in definition);
      const outcome = isOpaque
        ? receipt?.outcome
        : outcomeOf(workflow, name, { state: after, settings, visits: counts });
      const list = 'each' in definition && definition.each ? ((before[definition.each] ?? []) as unknown[]) : [];
      const items = list.flatMap(
        (_, index) => receipts.get(stepKey({ step: itemStep(name, index), iteration: receipt?.iteration })) ?? [],
      );
      if (receipt) walked.visits.push({ receipt, number, items, before, after, outcome });
      const next = targetOf(workflow, name, outcome);
      if (!next) return { ...walked, state: after, problem: `${key}: its outcome "${outcome}" has no route` };
      Object.assign(walked, { state: after, next });
    } catch (error) {
      // A rewritten receipt can have any shape.
      return { ...walked, problem: `${key}: it cannot be worked out again, because ${messageOf(error)}` };
    }
  }
  return walked;
}
