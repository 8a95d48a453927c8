// The tables and sentences that the Markdown, HTML and terminal reports share. All of it is plain text.

import { costText, describeSpend } from '../../../runtime/models/spend.ts';
import { signed, type Table, table, toned } from '../../../runtime/report/table.ts';
import { clip, plural, some } from '../../../runtime/text.ts';
import { calibrationTables, readingOf as judgeReading } from '../calibration/figures.ts';
import type { Comparison } from '../compare.ts';
import { describeMiss } from '../gate.ts';
import { isBrain } from '../record.ts';
import { OVERALL } from '../verdict.ts';
import type { Summary } from './summary.ts';
import { asText, type Brief } from './survey.ts';
import { variantTable } from './variants.ts';

export const isGood = ({ gate, comparison, calibration }: Summary): boolean =>
  gate.passed && !comparison?.regressed && (!calibration || judgeReading(calibration).isGood);

export const labName = ({ setup }: Summary): string => (isBrain(setup) ? 'Brain Lab' : 'Lab');

export function headline({ gate, comparison, unanswered, calibration }: Summary): string {
  if (unanswered > 0) return 'Not finished';
  if (!gate.passed) return 'Gate not met';
  if (comparison?.regressed) return 'Worse than the baseline';
  return calibration ? judgeReading(calibration).headline : 'Gate met';
}

/** A comparison that an earlier release stored has no such list. */
export const deletions = (comparison: Comparison | null): string[] =>
  comparison?.deleted?.length
    ? [
        `${plural(comparison.deleted.length, 'case')} of the baseline ${comparison.deleted.length > 1 ? 'are' : 'is'} gone: ${clip(comparison.deleted.join(', '), 80)}. If that is meant, make a new baseline.`,
      ]
    : [];

export const misses = ({ gate, comparison }: Summary): string[] => [
  ...gate.checks.filter(({ ok }) => !ok).map(describeMiss),
  ...deletions(comparison),
];

export function countsLine({ total, passed, failed, errored, passedWithCorrections, calibration }: Summary): string {
  if (calibration) return `${total - errored} of ${plural(total, 'label')} judged`;
  const corrected = passedWithCorrections > 0 ? ` (${passedWithCorrections} with corrections)` : '';
  const rest = Object.entries({ failed, errored }).map(([status, count]) => (count > 0 ? `, ${count} ${status}` : ''));
  return `${passed} of ${plural(total, 'case')} passed${corrected}${rest.join('')}`;
}

const MODES = {
  free: 'The free Brain, so no prompt was tested',
  live: 'The live Brain',
  batch: 'The live Brain, in batches',
  target: 'Target',
  suite: 'Suite',
  role: 'The',
  calibration: 'Labels in',
};

export function setupLine({ setup, total, labelled, spend, possiblyBilled }: Summary): string {
  const taken = total / setup.repeat / (setup.variants?.length ?? 1);
  return [
    isBrain(setup) ? MODES[setup.mode] : `${MODES[setup.mode]} ${setup.target?.path ?? some(setup.fixtures)}`,
    typeof labelled === 'number' && `${labelled} of ${plural(total, 'case')} had labels to score accuracy against`,
    setup.shard && `shard ${setup.shard.index} of ${setup.shard.of}`,
    taken < setup.available && `${taken} of ${setup.available} selected cases`,
    setup.repeat > 1 && `each case ${setup.repeat} times`,
    setup.rescoredFrom && `rescored from ${setup.rescoredFrom}`,
    Object.keys(spend.byModel).length > 0 && describeSpend({ ...spend, possiblyBilled }),
    setup.target && spend.usd === null && spend.calls === 0 && 'cost unknown',
    spend.cached > 0 && `${spend.cached} from the cache`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function scoreTable(summary: Summary): Table[] {
  if (summary.calibration) return calibrationTables(summary);
  if (summary.variants) return variantTable(summary);
  const { scores, gate, modelJudge } = summary;
  const rows = Object.entries(scores).map(([name, score]) => {
    const check = gate.checks.find((candidate) => candidate.name === name);
    const floor = check ? `${check.limit}${check.ok ? '' : ' (missed)'}` : null;
    return [name, score, floor, ...(modelJudge ? [modelJudge.scores[name] ?? null] : [])];
  });
  return table('Scores', ['Score', 'Mean', 'Floor', ...(modelJudge ? ['Model judge'] : [])], rows);
}

export const clusterTable = ({ clusters }: Summary): Table[] =>
  table(
    'Failure clusters',
    [
      'Failure',
      'Severity',
      'Cases',
      'For example',
      ...(clusters.some(({ advice }) => advice) ? ['What would help'] : []),
    ],
    clusters.map(({ mode, severity, cases, examples, advice }) => [
      ...[mode, toned(severity), cases, examples.slice(0, 3).join(', ')],
      ...(advice ? [advice] : []),
    ]),
  );

export function changesOf({ changed }: Comparison): string[] {
  const moves = (kind: string, list: Comparison['changed']['models']) =>
    list.map(({ name, before, after }) => `${kind}${name}: ${before ?? 'none'} → ${after ?? 'none'}`);
  return [
    ...moves('prompt for ', changed.prompts),
    ...moves('model for ', changed.models),
    ...moves('', changed.versions),
    ...Object.entries(changed.fixtures)
      .filter(([, ids]) => ids.length > 0)
      .map(([how, ids]) => `${plural(ids.length, 'fixture')} ${how}: ${clip(ids.join(', '), 200)}`),
  ];
}

export function comparisonTables(comparison: Comparison | null): Table[] {
  if (!comparison) return [];
  const { before, paired, scores, cases } = comparison;
  return [
    ...table(
      `Against ${before}, on ${plural(paired, 'shared case')}`,
      ['Score', 'Before', 'After', 'Difference', '95% interval', 'Reading'],
      scores
        .filter(({ name, change }) => name === OVERALL || change !== 'same')
        .map((score) => [
          ...[score.name, score.before, score.after, signed(score.delta)],
          ...[score.interval?.map(signed).join(' to ') ?? null, toned(score.change)],
        ]),
    ),
    ...table(
      'Cases that differ',
      ['Case', 'Change', 'Overall', 'New failures'],
      cases.map(({ id, change, deltas, newFailures }) => [
        id,
        toned(change),
        signed(deltas[OVERALL] ?? 0),
        newFailures.join(', '),
      ]),
    ),
    ...table(
      'What changed',
      ['Between the two runs'],
      changesOf(comparison).map((change) => [change]),
    ),
  ];
}

export const judgeTables = ({ modelJudge }: Summary): Table[] => [
  ...table(
    'Where the judges disagree',
    ['Case', 'Judge Judy (rules)', 'Judge Saily (model)', 'Its reasoning'],
    modelJudge?.disagreements.map((row) => [row.case, toned(row.status), row.verdict, clip(row.reasoning, 600)]) ?? [],
  ),
  ...table(
    'Judge errors, which count against no case',
    ['Case', 'What went wrong'],
    modelJudge?.errors.map((row) => [row.case, clip(row.message, 300)]) ?? [],
  ),
];

export const unsteadyTable = ({ unsteady }: Summary): Table[] =>
  table(
    'Cases that pass only sometimes',
    ['Case', 'Passed'],
    unsteady.map(({ id, passed, of }) => [id, `${passed} of ${of}`]),
  );

export const bannedTable = ({ bannedPatterns }: Summary): Table[] =>
  table(
    'Banned patterns',
    ['Output', 'Pattern', 'Case', 'Introduced by', 'Text'],
    Object.values(bannedPatterns)
      .flat()
      .map((hit) => [hit.field, hit.pattern, hit.case, hit.introducedBy ?? 'the first draft', clip(hit.text, 200)]),
  );

export const breakdownTables = (summary: Summary): Table[] => [
  ...table(
    'Stages',
    ['Stage', 'Owner', 'Score', 'Failures', 'Errors', 'Corrections'],
    summary.stages.map((row) => [row.stage, row.persona, row.score, row.failures, row.errors, row.corrections]),
  ),
  ...table(
    'Groups',
    ['Group', 'Cases', 'Passed', 'Failed', 'Errored', 'Overall'],
    summary.groups.map((row) => [row.group, row.total, row.passed, row.failed, row.errored, row.overallScore]),
  ),
  ...spendTables(summary),
];

export const spendTables = ({ spend, batches }: Summary): Table[] => [
  ...table(
    'Models',
    ['Model', 'Calls', 'Cached', 'Tokens in', 'Tokens out', 'Cost'],
    Object.entries(spend.byModel).map(([model, row]) => [
      ...[model, row.calls, row.cached, row.inputTokens, row.outputTokens],
      costText(row) ?? 'unknown',
    ]),
  ),
  ...table(
    'Batches',
    ['Wave', 'Id'],
    batches.map(({ stage, id }) => [stage, id]),
  ),
];

export const versionsLine = ({ setup }: Summary): string =>
  Object.entries(setup.versions)
    .map(([name, version]) => `${name} ${version}`)
    .join(', ');

/** A record's filled fields as labelled lines. */
export const linesOf = (record: object | null | undefined): [string, string][] =>
  Object.entries(record ?? {})
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, Array.isArray(value) ? value.map(asText).join(', ') : asText(value)]);

export function readingOf({ extracted }: Brief): [string, string][] {
  if (!extracted) return [];
  const { inputQuality, stakeholders, problem, nextQuestion } = extracted;
  return linesOf({ inputQuality, ...stakeholders, problem, nextQuestion });
}

export const problemsOf = ({ error, failures }: Pick<Brief, 'error' | 'failures'>): string[] => [
  ...(error ? [`error in ${error.stage}: ${error.message}`] : []),
  ...failures.map(({ mode, severity, field, message }) => `${mode} (${severity}, ${field}): ${message}`),
];
