import { groupBy } from '../../../runtime/lists.ts';
import { html } from '../../../runtime/markup.ts';
import { clip } from '../../../runtime/text.ts';
import type { Summary } from './summary.ts';
import type { Row } from './survey.ts';
import { misses, problemsOf } from './tables.ts';

/** XML 1.0 cannot hold these, even escaped. */
const ILLEGAL = /[^\P{Cc}\n\t]|\p{Cs}|[\uFFFE\uFFFF]/gu;

interface Test {
  name: string;
  status: Row['status'];
  problems: string[];
}

function countsOf(tests: readonly Test[]) {
  const count = (status: Test['status']) => tests.filter((test) => test.status === status).length;
  return html`tests="${tests.length}" failures="${count('failed')}" errors="${count('errored')}" skipped="0"`;
}

function testCase(suite: string, { name, status, problems }: Test) {
  const tag = status === 'failed' ? 'failure' : 'error';
  const problem =
    status !== 'passed' &&
    html`<${tag} message="${clip(problems[0] ?? '', 300)}">${clip(problems.join('\n'), 4000)}</${tag}>`;
  return html`    <testcase classname="${suite}" name="${name}">${problem}</testcase>\n`;
}

/** A test for each case, and one for the gate, which can fail when every case passes. */
export function junitXml(summary: Summary, rows: readonly Row[]): string {
  const problems = [...misses(summary), ...(summary.comparison?.regressed ? ['It is worse than the baseline.'] : [])];
  const suites: [string, Test[]][] = [
    ...groupBy(rows, ({ group }) => group).map(([group, own]): [string, Test[]] => [
      group,
      own.map((row) => ({ name: row.name, status: row.status, problems: problemsOf(row) })),
    ]),
    ['brain-lab', [{ name: 'gate', status: problems.length > 0 ? 'failed' : 'passed', problems }]],
  ];
  // The template escapes with numeric references, which XML shares with HTML.
  return html`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${countsOf(suites.flatMap(([, tests]) => tests))}>
${suites.map(([name, tests]) => html`  <testsuite name="${name}" ${countsOf(tests)}>\n${tests.map((test) => testCase(name, test))}  </testsuite>\n`)}</testsuites>
`.markup.replace(ILLEGAL, '\uFFFD');
}
