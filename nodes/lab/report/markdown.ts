import { blocks, list, text } from '../../../runtime/report/markdown.ts';
import { tableMarkdown } from '../../../runtime/report/table.ts';
import { clip } from '../../../runtime/text.ts';
import { COMPONENTS } from '../../brain/components.ts';
import { textsOf } from '../judge/text.ts';
import { type CaseRecord, caseName } from '../record.ts';
import { OVERALL } from '../verdict.ts';
import type { Summary } from './summary.ts';
import { asText, type Brief, briefOf } from './survey.ts';
import * as parts from './tables.ts';

const CASES_ON_DASHBOARD = 50;
const CASES_IN_JOB_SUMMARY = 10;

const section = (title: string, lines: readonly (readonly [string, string])[]): string =>
  lines.length > 0 ? `**${title}**\n\n${list(lines.map(([name, value]) => `${name}: ${value}`))}` : '';
const joined = (paragraphs: readonly string[]): string => `${blocks(paragraphs)}\n`;

function opening(summary: Summary): string[] {
  return [
    `# ${parts.labName(summary)}: ${parts.headline(summary).toLowerCase()}`,
    text(`Run ${summary.runId}: ${parts.countsLine(summary)}. ${parts.setupLine(summary)}.`),
    list([...parts.misses(summary), ...(summary.setup.notes ?? [])]),
    ...[
      ...parts.scoreTable(summary),
      ...parts.comparisonTables(summary.comparison),
      ...parts.clusterTable(summary),
      ...parts.judgeTables(summary),
      ...parts.unsteadyTable(summary),
    ].map(tableMarkdown),
  ];
}

const overview = (summary: Summary): string[] => [
  ...opening(summary),
  ...[...parts.bannedTable(summary), ...parts.breakdownTables(summary)].map(tableMarkdown),
  text(parts.versionsLine(summary)),
];

function caseBlocks(item: Brief): string[] {
  const { modelJudge } = item;
  return [
    `### ${text(caseName(item))}`,
    text(`In ${item.group}: ${item.passType}, ${item.scores[OVERALL]}. ${item.note ?? ''}`),
    `> ${text(asText(item.input))}`,
    list(parts.problemsOf(item)),
    section('Read as', parts.readingOf(item)),
    section('Outputs', item.output === undefined ? textsOf(item.outputs ?? {}) : [['output', asText(item.output)]]),
    section('Model judge', modelJudge ? [[modelJudge.verdict, modelJudge.reasoning]] : []),
  ];
}

const rest = (count: number) => (count > 0 ? `${count} more are in compact.json.` : '');

export const dashboardMarkdown = (summary: Summary, notable: readonly Brief[]): string =>
  joined([
    ...overview(summary),
    notable.length > 0 ? '## Cases to look at' : '',
    ...notable.slice(0, CASES_ON_DASHBOARD).flatMap(caseBlocks),
    rest(notable.length - CASES_ON_DASHBOARD),
  ]);

/** Short, for the page of a CI job. */
export function jobSummary(summary: Summary, notable: readonly Brief[]): string {
  const failing = notable.filter(({ status }) => status !== 'passed');
  const lines = failing
    .slice(0, CASES_IN_JOB_SUMMARY)
    .map((item) => clip(`${caseName(item)}: ${parts.problemsOf(item)[0]}`, 400));
  return joined([
    ...opening(summary),
    lines.length > 0 ? `## Cases that did not pass\n\n${list(lines)}` : '',
    rest(failing.length - lines.length),
  ]);
}

export function* fullMarkdown(summary: Summary, cases: Iterable<CaseRecord>): Iterable<string> {
  yield joined([...overview(summary), '## Every case']);
  for (const item of cases) {
    const { expect, result, calls } = item;
    const adjustments = (result?.adjustments ?? []).map(
      ({ component, field, before, after, reason }) =>
        [`${COMPONENTS[component].persona}, ${field}`, `${asText(before)} → ${asText(after)} (${reason})`] as const,
    );
    yield joined([
      ...caseBlocks(briefOf(item)),
      section('Expected', parts.linesOf(typeof expect === 'object' ? expect : { expect })),
      section('Scores', parts.linesOf(item.scores)),
      section('Adjustments', adjustments),
      section(
        'Model replies',
        calls.map(({ stage, model, raw, problem }) => [`${stage}, ${model}`, problem ?? raw ?? '']),
      ),
    ]);
  }
}
