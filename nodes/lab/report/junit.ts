import junit, { type Builder } from 'junit-report-builder';
import { groupBy } from '../../../runtime/lists.ts';
import { clip } from '../../../runtime/text.ts';
import type { Summary } from './summary.ts';
import type { Row } from './survey.ts';
import { misses, problemsOf } from './tables.ts';

/** XML 1.0 cannot hold these, even escaped. */
const legal = (text: string): string => text.replace(/[^\P{Cc}\n\t]|\p{Cs}|[\uFFFE\uFFFF]/gu, '\uFFFD');

/** A test for each case, and one for the gate, which can fail when every case passes. */
export function junitXml(summary: Summary, rows: readonly Row[]): string {
  // Its types describe an ES module, but what is loaded is its CommonJS build.
  const builder = (junit as unknown as Builder).newBuilder();
  const addSuite = (name: string, tests: readonly { name: string; status: Row['status']; problems: string[] }[]) => {
    const suite = builder.testSuite().name(legal(name));
    for (const { name: testName, status, problems } of tests) {
      const test = suite.testCase().className(legal(name)).name(legal(testName));
      if (status === 'passed') continue;
      test[status === 'failed' ? 'failure' : 'error'](legal(clip(problems[0] ?? '', 300)));
      test.stacktrace(legal(clip(problems.join('\n'), 4000)));
    }
  };
  for (const [group, own] of groupBy(rows, (row) => row.group)) {
    addSuite(
      group,
      own.map((row) => ({ name: row.name, status: row.status, problems: problemsOf(row) })),
    );
  }
  const problems = [...misses(summary), ...(summary.comparison?.regressed ? ['It is worse than the baseline.'] : [])];
  addSuite('brain-lab', [{ name: 'gate', status: problems.length > 0 ? 'failed' : 'passed', problems }]);
  return builder.build();
}
