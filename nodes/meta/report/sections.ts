// The report in words and tables, for the terminal and the page alike. All of it is plain text.
import { type Cost, costText } from '../../../runtime/models/spend.ts';
import { type Cell, signed, type Table } from '../../../runtime/report/table.ts';
import { clip, plural } from '../../../runtime/text.ts';
import { ALIKE, type Estimate } from './figures.ts';
import { isSmallSample, type Proposal } from './proposals.ts';
import type { MetaReport } from './report.ts';

/** `note` says how to read the table, or stands in for it when it has no rows. */
export type Section = Table & { note: string };

const section = (title: string, head: string[], rows: Cell[][], note: string, ifEmpty: string): Section => ({
  ...{ title, head, rows },
  note: rows.length > 0 ? note : ifEmpty,
});

export const duration = (seconds: number): string =>
  seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
export const price = (cost: Cost): string => costText(cost) ?? 'unknown';

const estimated = ({ mean, interval }: Estimate, show: (value: number) => string = String): Cell =>
  mean === null ? null : show(mean) + (interval ? ` (${interval.map(show).join(' to ')})` : '');

const listed = (ids: readonly string[]) =>
  ids.slice(0, 6).join(', ') + (ids.length > 6 ? ` and ${ids.length - 6} more` : '');

export function sampleLines({ runs, damaged, studioRuns }: MetaReport): string[] {
  const idsWhere = (holds: (run: MetaReport['runs'][number]) => boolean) =>
    runs.filter(holds).map(({ runId }) => runId);
  const replayed = idsWhere((run) => run.replayed);
  const open = idsWhere(({ status }) => status !== 'finished');
  const live = idsWhere((run) => run.kind === 'studio' && !run.replayed).length;
  return [
    `Read ${plural(runs.length, 'run')}, ${studioRuns} of the Studio.`,
    isSmallSample(live) &&
      `With ${plural(live, 'live Studio run')}, these figures describe what happened and predict nothing.`,
    replayed.length > 0 && `Replayed, so in the figures but behind no proposal: ${listed(replayed)}.`,
    open.length > 0 && `Unfinished, and counted as far as they got: ${listed(open)}.`,
    ...damaged.map(({ runId, problem }) => `Damaged, and left out: ${runId} (${clip(problem, 200)}).`),
  ].filter((line) => typeof line === 'string');
}

export function sectionsOf({ roles, inflation, pivots, refinements, findings, rejections, likeness }: MetaReport) {
  return [
    section(
      'Cost and time by role',
      ['Role', 'Back end', 'Runs', 'Calls', 'Tokens in', 'Tokens out', 'Cost', 'Time'],
      roles.map((row) => [
        ...[row.role, row.backend, row.runs, row.calls, row.inputTokens, row.outputTokens],
        ...[price(row), duration(row.seconds)],
      ]),
      "Time runs from each request to its reply, so a hand-off's includes the wait.",
      'No role was asked.',
    ),
    section(
      'First-build score inflation',
      ['Builds', 'Scored', 'Mean score', 'Lost to caps', 'Over every floor', 'Contradicted'],
      Object.entries({ First: inflation.first, Later: inflation.later })
        .filter(([, { builds }]) => builds > 0)
        .map(([name, row]) => [
          name,
          row.builds,
          estimated(row.score),
          estimated(row.lostToCaps),
          row.passed,
          row.refuted,
        ]),
      "The Evaluator's own scores. A pass is contradicted by a weak zone, a primary finding or the reviewer's hold. From five values on, brackets hold a 95% interval.",
      'No build was scored.',
    ),
    section(
      'Pivots and refinements',
      ['Move', 'Made', 'Paid off', 'Mean gain', 'In the final direction', 'Looked the same'],
      Object.entries({ Pivot: pivots, Refinement: refinements })
        .filter(([, { count }]) => count > 0)
        .map(([name, row]) => [
          ...[name, row.count, `${row.paidOff} of ${row.measured}`, estimated(row.gain, signed)],
          ...[row.shipped, row.lookedTheSame],
        ]),
      `${pivots.count === 0 ? 'No run pivoted. ' : ''}A move paid off if it led to a higher capped score than the best before it.`,
      'No run pivoted or refined.',
    ),
    section(
      'Recurring findings',
      ['Rule', 'Severity', 'Runs', 'Builds', 'Open at the end', 'Example'],
      findings.map((row) => [
        row.rule,
        row.severity,
        row.runs.length,
        row.builds,
        row.openAtTheEnd,
        clip(row.example, 160),
      ]),
      'Open mechanical findings, the most widespread first. Waived ones are left out.',
      'No build had an open finding.',
    ),
    section(
      'Boundary and other rejections',
      ['Role', 'Cause', 'Sent back', 'Tasks', 'Runs', 'Example'],
      rejections.map((row) => [row.role, row.cause, row.count, row.tasks, row.runs.length, clip(row.example, 160)]),
      rejections.some(({ cause }) => cause === 'boundary')
        ? 'A boundary rejection is a leak that was stopped.'
        : 'None was for a boundary.',
      'No reply was sent back.',
    ),
    section(
      'How alike the runs look',
      ['Closest runs', 'In common', 'Likeness', 'Layout', 'Palette'],
      likeness.closest.map((pair) => [pair.runs.join(' and '), pair.shared, pair.likeness, pair.layout, pair.palette]),
      `Of each final site's first screen, from 0 to 1. ${
        likeness.pairs > 0
          ? `Over ${plural(likeness.pairs, 'pair')} with another brief or seed the mean is ${likeness.mean}, with ${likeness.alike} at ${ALIKE} or more.`
          : 'These runs share a brief and a seed, so they are meant to look alike.'
      }`,
      'It takes two runs with a final site.',
    ),
  ];
}

export const NO_PROPOSAL = 'The live runs give no ground for a change.';

export const groundsOf = ({ evidence, runs, test }: Proposal): string[] => [
  evidence + (runs.length > 0 ? ` See ${listed(runs)}.` : ''),
  ...(test ? [`To test it: meta compare BRIEF... ${test}`] : []),
];

export const strengthOf = ({ strength, sample }: Proposal): string => `${strength}, from ${plural(sample, 'run')}`;
