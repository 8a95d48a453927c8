import { blocks, list, text } from '../../../runtime/report/markdown.ts';
import { tableMarkdown } from '../../../runtime/report/table.ts';
import type { ReviewFinding } from '../state.ts';
import type { Report, TargetResult } from './result.ts';
import * as words from './words.ts';

function findingItem(finding: ReviewFinding): string {
  const where = [words.sourceOf(finding), words.firstOf(finding.places, 5)].filter(Boolean).join(', ');
  const details = [
    where && `Where: ${where}`,
    finding.fix && `Fix: ${finding.fix}`,
    words.alsoOn(finding),
    words.waiverOf(finding),
  ];
  const tags = [words.weightOf(finding), ...words.tagsOf(finding)].join(', ');
  return [
    `- **${text(finding.rule)}** (${tags}): ${text(finding.message)}`,
    ...details.flatMap((detail) => (detail ? `  - ${text(detail)}` : [])),
  ].join('\n');
}

function targetBlocks(result: TargetResult): string[] {
  const heading = `## ${text(result.target)}: ${words.standingOf(result).label}`;
  if (result.error) return [heading, text(result.error)];
  return [
    heading,
    result.findings.length === 0
      ? 'No findings.'
      : result.findings
          .filter(({ sameAs }) => !sameAs)
          .map(findingItem)
          .join('\n'),
    ...words.repeatsOf(result).map(text),
    ...result.lenses.map(({ lens, summary }) => `**${lens}:** ${text(summary)}`),
    ...[...result.notes, ...words.skippedNote(result, 20)].map((note) => `> ${text(note)}`),
  ];
}

function fixBlocks({ fix, targets }: Report): string[] {
  if (!fix) return [];
  const outcomes = targets.flatMap(({ target, confirmation }) => [
    ...(confirmation?.regressions ?? []).map((said) => `Worse on ${target}: ${said}`),
    ...(confirmation?.resolved ?? []).map(({ rule, message }) => `Resolved on ${target} (${rule}): ${message}`),
  ]);
  return [
    `## ${words.FIX_LABEL[fix.status]}`,
    text(fix.reason),
    fix.summary && `The fixer's account: ${text(fix.summary)}`,
    fix.patch ? `The patch is ${fix.patch} in the run's folder. It changes ${text(fix.files.join(', '))}.` : '',
    list(outcomes),
  ];
}

export const reportMarkdown = (report: Report): string =>
  blocks([
    `# Stagecraft review: ${words.headlineOf(report).label}`,
    ...words.caveatsOf(report),
    tableMarkdown(words.overviewOf(report)),
    ...fixBlocks(report),
    ...report.targets.flatMap(targetBlocks),
    text([`Run ${report.runId}`, report.cost].filter(Boolean).join(': ')),
  ]);
