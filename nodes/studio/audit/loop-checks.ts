import { z } from 'zod';
import { Finding } from '../../../browser/types.ts';
import { canonical, hashValue } from '../../../runtime/hash.ts';
import { ofType } from '../../../runtime/journal/events.ts';
import { losses } from '../../../runtime/journal/evidence.ts';
import { differs } from '../../../runtime/workflow/audit.ts';
import { applyWaivers, Waivers } from '../../site/waivers.ts';
import { eligibleIn, factsOf, rivalOf } from '../facts.ts';
import { INPUT } from '../options.ts';
import { betterOf, ORDERS } from '../roles/comparer.ts';
import { Preference, Scores } from '../roles/replies.ts';
import { capScores, isFullyRendered, openPrimary } from '../scoring.ts';
import { type Comparison, from, iterationOf, type Scan, type State } from '../state.ts';
import { DIRECTION_FILES, slotFor } from '../steps/choose-direction.ts';
import { looksTheSame } from '../steps/compare.ts';
import { iterationDir, siteOf } from '../studio.ts';
import { applyTable } from '../workflow/decision-table.ts';
import { type Check, hashIn, type Moment } from './check.ts';
import type { RecordedStudio } from './record.ts';

const Observed = z.object({
  scores: Scores,
  zones: z.array(z.object({ id: z.string(), scores: Scores })),
  failsVisitor: z.boolean().nullable().default(null),
});
const Evidence = Observed.extend({
  cappedScores: Scores,
  interactions: z.array(z.object({ viewport: z.string(), action: z.object({ type: z.string() }) })),
});

/** A reply is respelt before it is kept, so only its letters are compared. */
const letters = (text = '') => text.replace(/[^\p{L}\p{N}]/gu, '');

const methodOf = ({ run, options }: RecordedStudio) =>
  run.input(INPUT.direction) ? 'pinned' : options.attended ? 'attended' : 'seeded';

const wasLost = ({ studio, receipt }: Moment, iteration: number) =>
  losses(studio.record.events).some((loss) => loss.iteration === iteration && loss.seq < receipt.seq);

/** The builds that could ship at that moment. */
export const eligibleAt = (moment: Moment) => eligibleIn(moment.before, (iteration) => wasLost(moment, iteration));

const plan: Check = ({ studio: { options, workflow }, after }) => {
  const wanted = options.budget ?? from('plan', after.planned).budgetClass;
  const { minBuilds, maxBuilds, pivots } = workflow.budgets.explicit;
  const granted =
    typeof wanted === 'string'
      ? workflow.budgets[wanted]
      : { builds: Math.max(minBuilds, Math.min(maxBuilds, wanted)), pivots };
  const expected = after.hasBrowser ? [granted.builds, options.intent === 'extend' ? 0 : granted.pivots] : [1, 0];
  return [
    differs('the budget of builds and pivots', [after.budget?.builds, after.budget?.pivots], expected, 'the workflow'),
  ];
};

const assign: Check = ({ studio, after }) => {
  const n = after.current;
  const { seed } = studio.options;
  const slot = methodOf(studio) === 'seeded' ? slotFor(seed, n) : null;
  const file = `${iterationDir(n)}/${DIRECTION_FILES.assignment}`;
  const first = studio.record.events.find(
    (event) =>
      'step' in event &&
      event.iteration === n &&
      (event.step === 'explore' || (event.step === 'assign' && event.type === 'completed')),
  );
  return [
    differs('the slot', iterationOf(after).slot, slot, 'the seed'),
    differs(
      file,
      studio.record.json(file, z.object({ seed: z.string(), slot: z.int().nullable() })),
      { seed, slot },
      'the seed',
    ),
    first?.type !== 'completed' && 'the slot was committed only after the directions were asked for',
  ];
};

const explore: Check = ({ studio, receipt, after }) => {
  if (methodOf(studio) === 'pinned') return [];
  const reply = studio.record.replyTo(
    receipt,
    'visual-director',
    z.object({ directions: z.array(z.object({ name: z.string() })) }),
  );
  const names = (directions: readonly { name: string }[] = []) => directions.map(({ name }) => letters(name));
  const recorded = names(iterationOf(after).candidates);
  return reply
    ? [differs('the order of directions', recorded, names(reply.directions), "the Visual Director's reply")]
    : [];
};

const select: Check = ({ studio, receipt, after }) => {
  const { selected, candidates } = iterationOf(after);
  const method = methodOf(studio);
  const answer = ofType(studio.record.events, 'answered').findLast(
    ({ question, seq }) => question === `direction ${after.current}` && seq < receipt.seq,
  );
  const slot = { pinned: 1, attended: Number(answer?.answer), seeded: slotFor(studio.options.seed, after.current) }[
    method
  ];
  const source = { pinned: 'the pinned direction', attended: "the user's answer", seeded: 'the seed' }[method];
  return [
    differs('the selected slot', [selected?.method, selected?.slot], [method, slot], source),
    method !== 'pinned' &&
      differs('the selected direction', letters(selected?.name), letters(candidates?.[slot - 1]?.name), source),
  ];
};

const build: Check = ({ receipt, after }) => [
  differs("the tree's hash", iterationOf(after).build?.treeHash, hashIn(receipt, siteOf(after.current)), 'the tree'),
];

/** A snapshot is of its tree, is the one on file, and has no waiver that the user did not give. */
export function scanProblems(studio: RecordedStudio, folder: string, { id, method, findings }: Scan, treeHash: string) {
  const file = `${folder}/mechanical-findings.json`;
  const stored = studio.record.json(file, z.object({ findings: z.array(Finding) })).findings;
  const waivers = Waivers.parse(JSON.parse(studio.run.input(INPUT.waivers) ?? '[]'));
  const waived = (all: readonly Finding[]) => all.flatMap(({ rule, status }) => (status === 'waived' ? rule : []));
  const reopened = findings.map((finding) => ({ ...finding, status: 'open' as const }));
  return [
    canonical(stored) !== canonical(z.array(Finding).parse(findings)) &&
      `the findings in the journal are not those in ${file}`,
    differs(
      "the snapshot's id",
      id,
      hashValue({ treeHash, method, findings }).slice(0, 16),
      'its tree with its findings',
    ),
    differs('what is waived', waived(findings), waived(applyWaivers(reopened, waivers)), "the user's list of waivers"),
  ];
}

const preflight: Check = (moment) => {
  const { studio, after } = moment;
  const { scan, build } = iterationOf(after);
  if (!scan) return [!wasLost(moment, after.current) && 'the build has no mechanical snapshot'];
  return scanProblems(studio, iterationDir(after.current), scan, from('build', build).treeHash);
};

const evaluate: Check = ({ studio, receipt, after }) => {
  const { evaluation, scan } = iterationOf(after);
  const file = `${iterationDir(after.current)}/observation.json`;
  const { complete } = studio.record.json(file, z.object({ complete: z.boolean() }));
  if (!evaluation?.complete || !complete)
    return [differs('whether it is complete', evaluation?.complete, complete, file)];

  const { interactions, cappedScores, ...observed } = studio.record.json(file, Evidence);
  const reply = studio.record.replyTo(receipt, 'evaluator', Observed);
  const cap = openPrimary(scan).length > 0 ? studio.workflow.primaryFindingCap : undefined;
  const capped = capScores({ ...observed, zones: observed.zones.map((zone) => ({ ...zone, observation: '' })) }, cap);
  const used = interactions.filter(({ action }) => action.type !== 'resize').map(({ viewport }) => viewport);
  const isSeen = isFullyRendered(scan) && studio.workflow.viewports.every(({ name }) => used.includes(name));
  return [
    !isSeen && 'it counts as complete, though the page was not rendered and used at every viewport',
    reply !== undefined &&
      canonical(reply) !== canonical(observed) &&
      `the scores in ${file} are not those in the Evaluator's reply`,
    differs('whether it fails its visitor', evaluation.failsVisitor, observed.failsVisitor, file),
    differs('the raw score', evaluation.raw, observed.scores, file),
    differs('the capped score', evaluation.capped, capped, 'applying the caps') ||
      differs(`the capped score in ${file}`, cappedScores, capped, 'applying the caps'),
  ];
};

/** What the comparer's two replies come to. Undefined when the record of one was damaged. */
export function betterIn({ studio, receipt }: Moment): Comparison['better'] | undefined {
  const replies = studio.record.repliesTo(receipt);
  const texts = ORDERS.map((order) => {
    const reply = replies.find(({ role, thread }) => role === 'comparer' && thread.endsWith(`/${order}`));
    if (!reply) throw new Error('the comparer did not see both orders');
    return reply.text;
  });
  return texts.includes(undefined)
    ? undefined
    : betterOf(texts.map((text) => Preference.parse(JSON.parse(text ?? '')).better));
}

export const isReplay = ({ record }: RecordedStudio): boolean =>
  ofType(record.events, 'call-intent').some(({ backend }) => backend === 'replay');

const compare: Check = (moment) => {
  const { studio, before, after } = moment;
  const { compared } = iterationOf(after);
  const rival = studio.workflow.roles.comparer && rivalOf(before, eligibleAt(moment), studio.workflow);
  // A replay has no comparison where its recording has none.
  if (!compared) return [rival !== undefined && !isReplay(studio) && `it was not compared with build ${rival}`];
  const better = looksTheSame(iterationOf(before), compared.against) ? null : betterIn(moment);
  return [
    differs('the build that it was set against', compared.against, rival, 'the ranking'),
    better !== undefined && differs('the better build', compared.better, better, "the comparer's replies"),
  ];
};

const decisionIn = ({ before, after }: { before: State; after: State }) =>
  from('decide', iterationOf(after, before.current).decided);

const decide: Check = (moment) => {
  const { studio, before, after } = moment;
  const { facts: claimed, ...decided } = decisionIn(moment);
  const facts = factsOf(before, eligibleAt(moment), studio.workflow, methodOf(studio) === 'pinned');
  // A replay has no build to go on to where its recording has none.
  if (isReplay(studio) && !claimed.buildsRemain) facts.buildsRemain = false;
  const isRebuild =
    wasLost(moment, before.current) && facts.buildsRemain && (!isReplay(studio) || decided.row === null);
  const expected = isRebuild
    ? { decision: 'REFINE', row: null, rule: 'rebuild-damaged' }
    : applyTable(studio.workflow.decisions, facts);
  const goesOn = ['REFINE', 'PIVOT'].includes(decided.decision);
  return [
    differs('the decision', decided, expected, "the run's decision table") ||
      differs('what it rests on', claimed, facts, 'the evidence'),
    differs('the next build', after.current, before.current + Number(goesOn), 'the decision'),
    decided.decision === 'REFINE' &&
      differs("the next build's direction", iterationOf(after).lineage, iterationOf(before).lineage, 'a REFINE'),
  ];
};

export const LOOP_CHECKS = { plan, assign, explore, select, build, preflight, evaluate, compare, decide };
