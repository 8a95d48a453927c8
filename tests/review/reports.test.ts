import { join } from 'node:path';
import fs from 'fs-extra';
import { beforeAll, expect, it } from 'vitest';
import { parseTags } from '../../browser/source/html.ts';
import { readBaseline } from '../../nodes/review/baseline.ts';
import { describeReport } from '../../nodes/review/display.ts';
import { reportHtml } from '../../nodes/review/report/html.ts';
import { reportMarkdown } from '../../nodes/review/report/markdown.ts';
import { readReport } from '../../nodes/review/report/result.ts';
import { reportSarif } from '../../nodes/review/report/sarif.ts';
import { packagePath } from '../../runtime/package.ts';
import { workspace } from '../support/workspace.ts';
import { linesOf, review } from './support.ts';

/** A run with lenses, a fix, a waiver and a baseline that stopped before its last step, and the report it then made. */
const SAMPLE = packagePath('tests', 'data', 'review', 'v1');
const ws = workspace();
const dir = ws.out('runs', 'sample');
let resumed: Awaited<ReturnType<typeof ws.cli>>;

beforeAll(async () => {
  fs.copySync(join(SAMPLE, 'runs'), ws.out('runs'));
  resumed = await ws.cli('resume', 'sample', '--json');
});

it('finishes a run that format 1 stored, and opens its report', async () => {
  const stored = fs.readJsonSync(join(SAMPLE, 'report.json'));
  expect(resumed.code).toBe(2);
  expect(linesOf(resumed)).toMatchObject(stored.targets.map((target) => ({ ...target, fix: stored.fix, version: 1 })));
  expect((await ws.cli('verify', 'sample')).code).toBe(0);
  expect(readReport(SAMPLE)).toMatchObject(stored);
  expect(readBaseline(join(SAMPLE, 'report.json')).targets[0].findings).toHaveLength(4);
});

it('makes one self-contained page, with marks where the findings are, that passes review itself', {
  tags: 'extended',
}, async () => {
  const tags = parseTags(fs.readFileSync(join(dir, 'report.html'), 'utf8')).map(({ attributes }) => attributes);
  const addresses = tags.flatMap(({ src, href }) => src ?? href ?? []);
  const ids = tags.flatMap(({ id }) => (id ? `#${id}` : []));
  expect(addresses.filter((address) => !address.startsWith('data:') && !ids.includes(address))).toEqual([]);
  // The third finding's box is at 80,150 and 800×130, on a screen of 1440×900.
  expect(tags.find(({ id }) => id === 'page-1-3-desktop').style).toBe(
    'left:5.56%;top:16.67%;width:55.56%;height:14.44%',
  );

  const { result } = await review(ws, join(dir, 'report.html'));
  expect([result.verdict, result.findings]).toEqual(['ready', []]);
});

it('names the pictures that it has no room for', () => {
  const page = reportHtml(readReport(SAMPLE), dir, 0);
  expect(page).not.toContain('data:image');
  expect(page).toContain('targets/1/desktop-1.png');
});

it('gives code scanning a place, a standing and a waiver for each finding', () => {
  const plan = { cwd: '/repo/my web', repository: '/repo', targets: [{ kind: 'file' }, { kind: 'invalid' }] };
  const [{ results, tool, invocations }] = reportSarif(readReport(SAMPLE), plan, plan.targets).runs;
  const rows = results.map(({ ruleId, level, baselineState, locations: [{ physicalLocation: at }] }) =>
    [ruleId, level, baselineState, `${at.artifactLocation.uri}:${at.region.startLine}`].join(' '),
  );
  expect(rows).toEqual([
    'button-name error unchanged my%20web/site/index.html:6',
    'contrast error unchanged my%20web/site/index.html:5',
    'lens-hierarchy warning new my%20web/site/index.html:1',
    'page-load error  gone.html:1',
  ]);
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(invocations[0].executionSuccessful).toBe(false);
  expect(invocations[0].toolExecutionNotifications.at(-1).message.text).toContain('console-error is waived');
});

it('keeps what a page or a model wrote as text in every report', () => {
  const hostile = '"><script>x()</script>\u001b]0;title\u0007\u001b[2J\n::error::x\n# Ready | [a](b) @ann http://a {0}';
  const OUTSIDE = /^(target|message|fix|selector|summary|reason|error|file)$/;
  const spoil = (key, value) => {
    if (/^(places|notes|skipped|regressions|files)$/.test(key)) return value.map(() => hostile);
    return typeof value === 'string' && OUTSIDE.test(key) ? hostile : value;
  };
  const sample = readReport(SAMPLE);
  sample.targets[0].notes = sample.targets[0].skipped = sample.targets[0].confirmation.regressions = ['a'];
  for (const finding of sample.targets[0].findings) finding.fix = 'a';
  const spoilt = JSON.parse(JSON.stringify(sample), spoil);

  const elements = (report) => parseTags(reportHtml(report, dir)).map(({ name }) => name);
  expect(elements(spoilt)).toEqual(elements(sample));

  const markdown = reportMarkdown(spoilt);
  expect(markdown.split('\n')).toHaveLength(reportMarkdown(sample).split('\n').length);
  expect(markdown).not.toMatch(/(?<!\\)[<[]|Ready \||@ann|http:\/\/|[^\P{Cc}\n]/u);

  const terminal = describeReport(spoilt, dir, 'out');
  expect(terminal).toContain('<script>');
  for (const sequence of ['\u001b]', '\u001b[2J', '\u0007']) expect(terminal).not.toContain(sequence);
  expect(terminal).not.toMatch(/^\s*::/m);

  const [result] = reportSarif(spoilt, { cwd: '/', repository: '/' }, []).runs[0].results;
  expect(result.message.text).toContain('\\[a\\](b) @ann http://a {{0}}');
});
