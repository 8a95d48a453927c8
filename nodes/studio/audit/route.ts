import { EXIT, messageOf } from '../../../runtime/errors.ts';
import { canonical } from '../../../runtime/hash.ts';
import { ofType, stepKey } from '../../../runtime/journal/events.ts';
import { standingReceipts } from '../../../runtime/journal/evidence.ts';
import { accept } from '../finish/accept.ts';
import { review } from '../finish/review.ts';
import { shortlist } from '../finish/shortlist.ts';
import { applyUpdate, EMPTY_STATE } from '../recorded.ts';
import type { State, Update } from '../state.ts';
import { decide } from '../steps/decide.ts';
import type { StudioStep } from '../studio.ts';
import { END_OF_RUN } from '../workflow/routes.ts';
import { type Check, differs, type Moment } from './check.ts';
import { FINISH_CHECKS } from './finish-checks.ts';
import { LOOP_CHECKS } from './loop-checks.ts';
import type { RecordedStudio } from './record.ts';

const CHECKS: Record<string, Check> = { ...LOOP_CHECKS, ...FINISH_CHECKS };
const BRANCHING: Record<string, StudioStep> = { decide, shortlist, review, accept };

/** The one step that may set each part of the state that a verdict rests on. */
const SET_BY: Record<string, string> = {
  hasBrowser: 'probe',
  budget: 'plan',
  slot: 'assign',
  candidates: 'explore',
  selected: 'select',
  build: 'build',
  scan: 'preflight',
  evaluation: 'evaluate',
  decided: 'decide',
  current: 'decide',
  selection: 'shortlist',
  reviewed: 'review',
  corrected: 'correct',
  confirmed: 'confirm',
  acceptance: 'accept',
  changes: 'accept',
};

/** Otherwise a later receipt could overwrite what an earlier check has passed. */
function overreach({ receipt: { step, update }, before }: Moment): string[] {
  const { iterations = {}, ...fields } = update as Update;
  const own = Object.keys({ ...fields, ...iterations[before.current] }).filter((key) => (SET_BY[key] ?? step) !== step);
  const others = Object.entries(iterations).flatMap(([n, part]) =>
    Number(n) === before.current ? [] : Object.keys(part).filter((key) => key in SET_BY),
  );
  return [...own, ...others].map((key) => `it sets "${key}", which is not its to set`);
}

function problemsAt(moment: Moment): string[] {
  const found = [...overreach(moment), ...(CHECKS[moment.receipt.step]?.(moment) ?? [])];
  return found.filter((problem) => problem !== false);
}

function endProblems({ events }: RecordedStudio, { acceptance }: State): string[] {
  const [end, ...more] = ofType(events, 'run-finished');
  const { accepted, finalStatus } = acceptance ?? {};
  const exitCode = finalStatus === 'quality-floor-met' ? EXIT.ok : EXIT.notGoodEnough;
  const recorded = { accepted: end?.result.accepted, finalStatus: end?.result.finalStatus, exitCode: end?.exitCode };
  return [
    more.length > 0 && 'the journal goes on after the run had finished',
    differs("the run's result", recorded, { accepted, finalStatus, exitCode }, 'its acceptance'),
  ].filter((problem) => problem !== false);
}

/** Walks the run's own workflow from its start, and works each step's result out again from the evidence before it. */
export function routeProblems(studio: RecordedStudio): string[] {
  const receipts = standingReceipts(studio.events);
  const problems: string[] = [];
  let state = EMPTY_STATE;
  for (let step = studio.workflow.start; step !== END_OF_RUN; ) {
    const receipt = receipts.get(stepKey({ step, iteration: state.current })) ?? receipts.get(step);
    if (!receipt) return [...problems, `the workflow leads to the ${step} step, and the journal has no receipt for it`];
    const key = stepKey(receipt);
    receipts.delete(key);
    try {
      const moment = { studio, receipt, before: state, after: applyUpdate(state, receipt.update) };
      problems.push(...problemsAt(moment).map((problem) => `${key}: ${problem}`));
      state = moment.after;
      const { next, on } = studio.workflow.steps[step] ?? {};
      const outcome = BRANCHING[step]?.(studio).outcome?.(state) ?? '';
      step = next ?? on?.[outcome] ?? canonical(outcome);
    } catch (error) {
      // A rewritten receipt can have any shape.
      return [...problems, `${key}: it cannot be worked out again, because ${messageOf(error)}`];
    }
  }
  return [...problems, ...endProblems(studio, state)];
}
