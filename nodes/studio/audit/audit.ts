// What the Studio adds to `verify`: each step's result is worked out again from the evidence before it.
import { ofType } from '../../../runtime/journal/events.ts';
import { plural } from '../../../runtime/text.ts';
import { differs } from '../../../runtime/workflow/audit.ts';
import type { RunRecord } from '../../../runtime/workflow/record.ts';
import type { Audit } from '../../../runtime/workflow/types.ts';
import { controlOf } from '../finish/control.ts';
import { exitCodeOf } from '../result.ts';
import type { State, Update } from '../state.ts';
import type { Settings } from '../studio.ts';
import { sourceLeaks } from './boundary-scan.ts';
import type { Check, Moment } from './check.ts';
import { FINISH_CHECKS } from './finish-checks.ts';
import { LOOP_CHECKS } from './loop-checks.ts';
import { RecordedStudio } from './record.ts';

const CHECKS: Record<string, Check> = { ...LOOP_CHECKS, ...FINISH_CHECKS };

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
  compared: 'compare',
  decided: 'decide',
  current: 'decide',
  selection: 'shortlist',
  reviewed: 'review',
  corrected: 'correct',
  confirmed: 'confirm',
  acceptance: 'accept',
  changes: 'accept',
  control: 'control',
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

export function auditStudio(record: RunRecord, settings: Settings): Audit<State> {
  const studio = new RecordedStudio(record, settings);
  const count = (name: string) =>
    new Set(ofType(record.events, 'completed').flatMap(({ step, iteration }) => (step === name ? [iteration] : [])))
      .size;
  return {
    visit: (visit) => [
      ...overreach({ ...visit, studio }),
      ...(CHECKS[visit.receipt.step]?.({ ...visit, studio }) ?? []),
    ],
    requests: (requests) => sourceLeaks(studio, requests),
    end(state) {
      const { accepted, finalStatus } = state.acceptance ?? {};
      const [end] = ofType(record.events, 'run-finished');
      const recorded = {
        accepted: end?.result.accepted,
        finalStatus: end?.result.finalStatus,
        exitCode: end?.exitCode,
      };
      return [
        differs(
          'the verdict on the control',
          Object(end?.result.control).winner,
          controlOf(state, [])?.winner,
          'its comparison',
        ),
        differs(
          "the run's result",
          recorded,
          { accepted, finalStatus, exitCode: exitCodeOf({ finalStatus }) },
          'its acceptance',
        ),
      ];
    },
    checked: [
      `${plural(count('assign'), 'choice')} of direction, from the seed or the user's word`,
      `${plural(count('decide'), 'decision')}, from the observations, the findings and the run's own workflow`,
      ...(count('accept') > 0 ? ['the selection and the acceptance'] : []),
    ],
  };
}
