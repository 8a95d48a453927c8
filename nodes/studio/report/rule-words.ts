import type { Decision, Facts } from '../workflow/decision-table.ts';
import type { Workflow } from '../workflow/workflow.ts';

/** Each predicate of the decision table in words: when it is false, and when it is true. */
const FLAGS: Record<string, [string, string]> = {
  evaluated: ['this build has no complete evaluation', 'this build is evaluated'],
  earlierEvaluated: ['no earlier build has one', 'an earlier build is evaluated'],
  primaryOpen: ['no primary finding is open', 'a primary finding is open'],
  floorsMet: ['a criterion is under its floor', 'every criterion meets its floor'],
  buildsRemain: ['no builds remain', 'builds remain'],
  pivotRemains: ['no pivot remains', 'a pivot remains'],
  failsVisitor: ['the direction serves its visitor', "the direction itself gets in its visitor's way"],
  refineHelped: ['side by side, the REFINE was no better', 'the REFINE helped'],
  pinned: ['the direction is not pinned', 'the direction is pinned'],
};

/** Why a decision was made, by the row of the run's own table that made it. */
export function ruleInWords({ row, rule, facts }: Decision & { facts: Facts }, { decisions }: Workflow): string {
  const when = row === null ? undefined : decisions[row - 1]?.when;
  if (!when) return rule === 'rebuild-damaged' ? 'The build was damaged, so it is made again.' : 'No builds remain.';
  const { originalityAtMost, originalityStalled: stalled, ...flags } = when;
  const clauses = [
    ...(originalityAtMost === undefined ? [] : [`originality is ${originalityAtMost} or less`]),
    ...(stalled ? [`originality stayed under ${stalled.under} and barely moved over ${stalled.builds} builds`] : []),
    ...Object.entries(flags).flatMap(([name, wanted]) => FLAGS[name]?.[Number(wanted)] ?? []),
  ];
  const otherwise = [
    ...(facts.evaluated && !facts.floorsMet ? ['a criterion is under its floor'] : []),
    'no earlier row holds',
  ];
  const text = new Intl.ListFormat('en-GB').format(clauses.length > 0 ? clauses : otherwise);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
