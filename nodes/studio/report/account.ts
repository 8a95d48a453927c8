import { ofType } from '../../../runtime/journal/events.ts';
import { describeSpend, spendOf } from '../../../runtime/models/spend.ts';
import { findingText } from '../../site/evidence.ts';
import { rolesCalled } from '../finish/accept.ts';
import { controlOf } from '../finish/control.ts';
import { heldOf } from '../finish/correction.ts';
import { TIER_LABELS } from '../finish/shortlist.ts';
import { finalOf } from '../finish/verdict.ts';
import { describeScan } from '../scan.ts';
import { from, type State } from '../state.ts';
import { describeComparison } from '../steps/compare.ts';
import { describeDecision } from '../steps/decide.ts';
import { selectedOf } from '../steps/direct.ts';
import { describeChange } from '../steps/preflight.ts';
import type { Studio } from '../studio.ts';
import { headlineOf, REPLAY_LABEL } from './labels.ts';

/** Whose judgement the verdict rests on. */
function labelOf(cast: ReturnType<typeof rolesCalled>): string {
  if (cast.some(({ backend }) => backend === 'replay')) return REPLAY_LABEL;
  const judges = cast
    .filter(({ role }) => role === 'evaluator' || role === 'reviewer')
    .map(({ backend, model }) => (model ? `a model (${model})` : `whoever answered through ${backend}`));
  if (judges.length === 0) return 'No build was scored or reviewed.';
  return `The scores and the review are the judgement of ${[...new Set(judges)].join(' and ')}. Code applied the gate and made the decisions.`;
}

/** What both reports say, gathered once so that they cannot disagree. */
export function accountOf(studio: Studio, state: State) {
  const { events, head } = studio.run.journal;
  const acceptance = from('accept', state.acceptance);
  const final = acceptance.tree ? finalOf(state) : undefined;
  const cast = rolesCalled(events);
  const { confirmed, reviewed } = state;
  const correction =
    confirmed &&
    (confirmed.wins ? 'The corrected copy won.' : `The corrected copy lost. ${confirmed.reasons.join(' ')}`);

  const facts: [string, string | undefined][] = [
    ['Run', studio.run.id],
    [
      'Final tree',
      final && `${final.path}, from build ${final.iteration} (tier ${final.tier}: ${TIER_LABELS[final.tier]})`,
    ],
    ['Tree hash', final?.hash],
    ['Mechanical snapshot', final && `${final.scan.id}: ${describeScan(final.scan)}`],
    [
      'Viewports, as measured',
      final?.scan.captures.map(({ viewport }) => `${viewport.measuredWidth}×${viewport.measuredHeight}`).join(' and '),
    ],
    ['Intent', state.baseline && `${studio.options.intent}. ${studio.options.intentReason}`],
    ['Patch', state.changes?.patch ?? undefined],
    ['Seed', studio.options.seed],
    ['Asked of the user', state.asked && `${state.asked.question} Answer: ${state.asked.answer}`],
    ['Budget', `${state.current} of ${state.budget?.builds} builds used (${state.budget?.name})`],
    ['Cost', describeSpend(spendOf(events))],
    ['Journal head at this report', head],
  ];

  return {
    ...acceptance,
    name: from('plan', state.planned).name,
    headline: headlineOf(acceptance),
    replayed: cast.some(({ backend }) => backend === 'replay'),
    label: labelOf(cast),
    assumptions: from('plan', state.planned).assumptions,
    final,
    cast,
    control: controlOf(state, events),
    facts: facts.filter((fact): fact is [string, string] => fact[1] !== undefined),
    review: [
      reviewed && `${reviewed.verdict === 'pass' ? 'Passed' : 'Held'}. ${reviewed.summary}`,
      ...heldOf(state),
      correction,
    ].filter((line) => line !== undefined),
    waivers: (final?.scan.findings ?? []).flatMap((finding) =>
      finding.waiver ? [`${findingText(finding)} Waived in ${finding.waiver.authority}: ${finding.waiver.reason}`] : [],
    ),
    notes: [
      ...new Set(ofType(events, 'notice').map(({ message }) => message)),
      ...ofType(events, 'invalidated').map(({ step, reason }) => `The ${step} step was set aside, because ${reason}.`),
      ...ofType(events, 'set-aside').map(({ reason }) => `The record of a call was set aside, because ${reason}.`),
      ...ofType(events, 'reply-rejected').map(
        ({ role, step, cause }) => `A reply of the ${role} was sent back at ${step} (${cause}).`,
      ),
    ],
    builds: Object.entries(state.iterations).map(([n, iteration]) => {
      const { evaluation, scan, change, compared, decided } = iteration;
      const loss = studio.lossOf(Number(n));
      return {
        ...iteration,
        number: Number(n),
        direction: selectedOf(state, Number(n)).name,
        gate: scan ? describeScan(scan) : 'not scanned',
        remarks: [
          ...(loss ? [`Ineligible: ${loss}.`] : []),
          ...(evaluation?.complete === false && !loss ? [`Not evaluated. ${evaluation.reason}`] : []),
          ...(compared ? [`Seen ${describeComparison(compared)}.`] : []),
          ...(evaluation?.complete && evaluation.failsVisitor
            ? ["The Evaluator found its idea in the visitor's way."]
            : []),
          ...(change ? [`${describeChange(change)}.`] : []),
        ],
        decision: decided ? describeDecision(decided) : '',
      };
    }),
  };
}
export type Account = ReturnType<typeof accountOf>;
