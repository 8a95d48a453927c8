import { auditReview } from '../nodes/review/audit.ts';
import { showReview } from '../nodes/review/display.ts';
import { Plan, planReview, type ReviewOptions } from '../nodes/review/plan.ts';
import { readReport } from '../nodes/review/report/result.ts';
import { Review } from '../nodes/review/review.ts';
import { promptsFor, ROLES } from '../nodes/review/roles.ts';
import { ReviewState, type State } from '../nodes/review/state.ts';
import { confirm, reinspect } from '../nodes/review/steps/confirm.ts';
import { copy, fix } from '../nodes/review/steps/fix.ts';
import { inspect } from '../nodes/review/steps/inspect.ts';
import { judge } from '../nodes/review/steps/judge.ts';
import { probe } from '../nodes/review/steps/probe.ts';
import { report, resultOf } from '../nodes/review/steps/report.ts';
import { settle } from '../nodes/review/steps/settle.ts';
import { withConfig } from '../runtime/config.ts';
import { startRun } from '../runtime/journal/run.ts';
import { some } from '../runtime/text.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';

/** inspect, judge, and reinspect with confirm each run once for every target. Far above any list of targets. */
const maxVisits = 100_000;

const pagesIn = ({ found = 0 }: State, { targets }: Plan) => targets.length + found;
const onceJudged = ({ fixRoot }: Plan) => (fixRoot ? 'fix' : 'done');

/** All that is free comes first. */
export const review = defineWorkflow({
  kind: 'review',
  state: ReviewState.shape,
  views: Object.values(ROLES).flatMap(({ reads, writes }) => [...reads, ...writes]),
  roles: ROLES,
  settings: ({ options }) => Plan.parse(options),
  open: (run, plan) => new Review(run, plan),
  steps: {
    probe,
    inspect: {
      ...inspect,
      maxVisits,
      outcome: (state, plan) =>
        state.inspected < pagesIn(state, plan) ? 'more' : plan.live ? 'live' : onceJudged(plan),
    },
    judge: {
      ...judge,
      maxVisits,
      outcome: (state, plan) => (state.judged < pagesIn(state, plan) ? 'more' : onceJudged(plan)),
    },
    copy: { ...copy, outcome: ({ toFix }) => (toFix > 0 ? 'findings' : 'none') },
    fix: { ...fix, outcome: ({ changedFiles }) => (changedFiles > 0 ? 'changed' : 'unchanged') },
    reinspect,
    confirm: {
      ...confirm,
      maxVisits,
      outcome: (state, plan) => (state.confirmed < pagesIn(state, plan) ? 'more' : 'done'),
    },
    settle,
    report,
  },
  routes: {
    start: 'probe',
    probe: 'inspect',
    inspect: { more: 'inspect', live: 'judge', fix: 'copy', done: 'report' },
    judge: { more: 'judge', fix: 'copy', done: 'report' },
    copy: { findings: 'fix', none: 'settle' },
    fix: { changed: 'reinspect', unchanged: 'settle' },
    reinspect: 'confirm',
    confirm: { more: 'reinspect', done: 'settle' },
    settle: 'report',
    report: 'end',
  },
  result: resultOf,
  exitCode: (_, { run }) => readReport(run.dir).exitCode,
  prompts: (plan, overlay) => promptsFor({ ...plan, fix: plan.fixRoot !== null }, overlay),
  audit: auditReview,
  title: ({ options }) =>
    some(
      Plan.parse(options).targets.map(({ target }) => target),
      2,
    ),
  verdict: (_, exitCode) => ({ label: exitCode === 0 ? 'Passed' : 'Did not pass' }),
  mayCost: ({ options: { live, fixRoot } }) => (live || fixRoot ? undefined : false),
  page: 'report.html',
  show: showReview,
});

/** Reviews web pages. `report` is the content of the run's report.json. */
export async function runReview(given: ReviewOptions) {
  const options = withConfig(given);
  const finished = await startRun(planReview(options), options, (run) => execute(review, run));
  return { ...finished, report: readReport(finished.dir) };
}
