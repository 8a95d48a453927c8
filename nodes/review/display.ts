import { join, resolve } from 'node:path';
import colors from 'picocolors';
import { applyLine, commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { clip } from '../../runtime/text.ts';
import type { Show } from '../../runtime/workflow/types.ts';
import type { Report, TargetResult } from './report/result.ts';
import { readReport } from './report/result.ts';
import * as words from './report/words.ts';
import { blocks, type ReviewFinding } from './state.ts';
import { describeFindings } from './verdict.ts';

const PAINT = { good: colors.green, warn: colors.yellow, bad: colors.red };
const WEIGHT_PAINT = { primary: colors.red, advisory: colors.yellow, waived: colors.dim };
const INDENT = ' '.repeat(12);

/** A page's words on one line, so that they can pass neither for a line of ours nor for a command to a CI runner. */
const line = (text: string): string =>
  plain(text)
    .replace(/\s+/g, ' ')
    .replace(/[\u202A-\u202E\u2066-\u2069]/g, '')
    .replace(/##(?=\w*\[)/g, '# #')
    .trim()
    .replace(/^::/, ': :');

/** Folded to the width of a terminal. A log keeps whole lines, which can be searched. */
function indented(text: string): string[] {
  const width = process.stdout.isTTY ? Math.min(process.stdout.columns, 120) - INDENT.length : 0;
  const parts = width >= 30 ? text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'g')) : null;
  return (parts ?? [text]).map((part) => INDENT + part);
}

function findingLines(finding: ReviewFinding): string[] {
  const weight = words.weightOf(finding);
  const head = `  ${WEIGHT_PAINT[weight](weight.padEnd(8))}  ${colors.bold(line(finding.rule))}`;
  const tags = colors.dim(`(${words.tagsOf(finding).join(', ')})`);
  const where = [...new Set([words.sourceOf(finding), words.firstOf(finding.places, 3)])].filter(Boolean).join('  ');
  const isUrgent = blocks(finding) && finding.baseline !== 'known';
  const details = [
    line(finding.message),
    where && `at ${clip(line(where), 200)}`,
    isUrgent && finding.fix && `Fix: ${clip(line(finding.fix), 240)}`,
    line(words.alsoOn(finding)),
    line(words.waiverOf(finding)),
  ];
  return [`${head} ${tags}`, ...details.flatMap((detail) => (detail ? indented(detail) : []))];
}

function targetLines(result: TargetResult): string[] {
  const { target, error, findings, notes } = result;
  const { label, tone } = words.standingOf(result);
  const head = `${colors.bold(PAINT[tone](label))}  ${colors.bold(line(target))}`;
  if (error) return [head, ...error.split('\n').map((part) => `  ${line(part)}`)];
  return [
    `${head}  ${colors.dim(describeFindings(findings))}`,
    ...findings.filter(({ sameAs }) => !sameAs).flatMap(findingLines),
    ...words.repeatsOf(result).map((repeat) => `  ${line(repeat)}`),
    ...[...notes, ...words.skippedNote(result, 3)].map((note) => colors.dim(`  note: ${line(note)}`)),
  ];
}

function fixLines({ fix, targets }: Report): string[] {
  if (!fix) return [];
  const outcomes = targets.flatMap(({ target, confirmation }) => {
    const resolved = words.countRules(confirmation?.resolved ?? []);
    const worse = (confirmation?.regressions ?? []).map((said) => `worse on ${target}: ${said}`);
    return [...(resolved ? [`resolved on ${target}: ${resolved}`] : []), ...worse];
  });
  const files = fix.status === 'applied' ? `Changed: ${words.firstOf(fix.files, 8)}.` : 'Your files are unchanged.';
  return [
    `${colors.bold(`${words.FIX_LABEL[fix.status]}.`)} ${line(`${fix.reason} ${files}`)}`,
    ...outcomes.map((outcome) => `  ${line(outcome)}`),
  ];
}

export function describeReport(report: Report, dir: string, out: string): string {
  const { targets, fix, cost, runId } = report;
  const { label, tone } = words.headlineOf(report);
  const patch = fix?.patch && join(dir, fix.patch);
  const rows = {
    Report: `${shortPath(join(dir, 'report.html'))}  ${colors.dim('(also .json, .md, .sarif)')}`,
    [fix?.status === 'confirmed' ? 'Apply' : 'Patch']:
      patch && (fix.status === 'confirmed' ? applyLine(resolve(fix.applyIn), patch) : shortPath(patch)),
    Cost: cost,
    Verify: commandLine(['verify', runId], out),
  };
  const paragraphs = [
    ...targets.map(targetLines),
    fixLines(report),
    [
      ...(targets.length > 1
        ? [`${colors.bold(PAINT[tone](`${label}.`))}${tone === 'good' ? '' : ` ${words.tallyOf(report)}.`}`]
        : []),
      ...words.caveatsOf(report),
    ],
    Object.entries(rows).flatMap(([name, value]) => (value ? `  ${name.padEnd(8)}${value}` : [])),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? `\n${lines.join('\n')}` : [])).join('\n');
}

export const showReview: Show<object> = ({ runId, dir }, { json, out }) => {
  const report = readReport(dir);
  if (!json) return print(describeReport(report, dir, out));
  for (const line of report.targets) printJson({ ...line, fix: report.fix, version: report.version, runId, dir });
};
