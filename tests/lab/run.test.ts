import { parse as parseCsv } from 'csv-parse/sync';
import fs from 'fs-extra';
import { parse as parseHtml } from 'parse5';
import { SaxesParser } from 'saxes';
import { expect, it, onTestFinished, vi } from 'vitest';
import { rescoreLab } from '../../graphs/lab.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { recompact } from '../../nodes/lab/report/compact.ts';
import { readBaseline } from '../../nodes/lab/stored.ts';
import { listTree } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { PITCH } from '../brain/support.ts';
import { jsonl, pitches } from './replies.ts';
import { lab, lasting } from './support.ts';

const REPORTS = 'cases.csv compact.json dashboard.md junit.xml report.html report.json report.md summary.md'.split(' ');
const suite = (users) => jsonl([...pitches(2), { id: 'picky', input: PITCH, expect: { users } }]);

it('meets the gate on the curated cases, from any folder, and writes every report', async () => {
  const space = lab();
  const { code, result, stderr } = await space.cli('lab', 'run', '--json', '--run-id', 'run');
  expect(code, stderr).toBe(0);
  expect([result.errored, result.gate.passed]).toEqual([0, true]);
  expect(result.total).toBeGreaterThanOrEqual(21);
  expect(space.report().groups.map(({ group }) => group)).toEqual(['golden', 'judge-judy', 'real-world-benchmarks']);
  expect(listTree(result.reports)).toEqual(REPORTS);
  expect(verifyRun('run', { out: space.out() }).problems).toEqual([]);
  const stored = listTree(space.path()).map(space.read).join('');
  expect(stored).toContain('Campsite owners');
  expect(stored).not.toContain('Not-A-Real-Pass1');
});

it('exits 2 for a filter that matches nothing, and leaves no run', async () => {
  const space = lab();
  const { code, stderr } = await space.cli('lab', 'run', '--group', 'goldne');
  expect([code, stderr]).toEqual([2, expect.stringContaining('Did you mean "golden"?')]);
  expect(fs.existsSync(space.out())).toBe(false);
});

it.each([
  [{ cases: ['c1', 'c9'] }, 'id "c9"'],
  [{ limit: 0 }, '--limit'],
  [{ repeat: 1.5 }, '--repeat'],
  [{ batch: true }, 'needs --live'],
  [{ prompts: '.' }, 'needs --live'],
  [{ baseline: 'gone.json' }, 'no file gone.json'],
  [{ baseline: packagePath('package.json') }, 'not a Lab report'],
  [{ baseline: packagePath('tests/data/lab/v1/baseline.json') }, 'nothing to compare'],
])('refuses %j', async (options, message) => {
  const stop = await lab({ 'cases.jsonl': suite('tuner') }).run(options);
  expect(stop).toMatchObject({ exitCode: 2, message: expect.stringContaining(message) });
});

it('takes floors from the settings, and refuses one for no score', async () => {
  const withGate = (gate) => lab({ 'cases.jsonl': suite('tuner'), 'stagecraft.yaml': `lab: {gate: ${gate}}` });
  const space = withGate('{visionQuality: 12}');
  expect((await space.run()).result.gate.checks).toContainEqual(
    expect.objectContaining({ name: 'visionQuality', limit: 12 }),
  );
  expect((await withGate('{visionQualty: 12}').run()).message).toContain('Did you mean "visionQuality"?');
});

it('fails on an unmet label, reruns only that case, and rescores it for free once the label is mended', async () => {
  const space = lab({ 'cases.jsonl': suite('pilot') });
  expect(await space.run()).toMatchObject({ exitCode: 1, result: { total: 3, passed: 2, failed: 1 } });
  expect(JSON.parse(space.file('run', 'compact.json'))).toMatchObject({
    cases: [{ id: 'picky' }],
    topFailures: expect.arrayContaining([expect.objectContaining({ mode: 'missed-stakeholder', cases: 1 })]),
    highSeverityFailures: [{ case: 'picky' }],
  });
  expect((await space.run({ runId: 'again', failed: 'run', fixtures: undefined })).result.total).toBe(1);

  fs.writeFileSync(space.at('cases.jsonl'), suite('tuner').replace('Sample 1', 'Another'));
  const notices = [];
  const onEvent = ({ type, message }) => type === 'notice' && notices.push(message);
  expect((await rescoreLab('run', { out: space.out(), runId: 'mended', onEvent })).exitCode).toBe(0);
  expect(notices).toEqual([expect.stringContaining('stored labels are used: c1.')]);
  expect((await space.run({ runId: 'none', failed: 'mended' })).exitCode).toBe(2);
});

it('promotes a baseline only on purpose, and exits 1 on a regression against it', async () => {
  const space = lab({ 'cases.jsonl': suite('tuner') });
  await space.run();
  expect(await space.cli('lab', 'baseline', 'run')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("add --baseline lab-baseline.json to this run's command"),
  });
  fs.writeFileSync(space.at('cases.jsonl'), suite('pilot'));
  await space.run({ runId: 'worse' });
  const { code, result } = await space.cli('lab', 'compare', 'lab-baseline.json', 'worse', '--json');
  expect([code, result.changed.fixtures.edited]).toEqual([1, ['picky']]);
  expect(result.cases).toMatchObject([{ id: 'picky', change: 'regressed', newFailures: ['missed-stakeholder'] }]);
  expect(await space.cli('lab', 'baseline', 'worse')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--force'),
  });
});

it('resumes a run of several shards to the same report', async () => {
  const space = lab({ 'cases.jsonl': jsonl(pitches(205)) });
  await space.run({ runId: 'whole' });
  const stop = new AbortController();
  const onEvent = ({ type, step, iteration }) =>
    type === 'started' && step === 'outputs' && iteration === 2 && stop.abort();
  expect((await space.run({ signal: stop.signal, onEvent })).exitCode).toBe(130);
  expect((await space.resume()).result.total).toBe(205);
  expect(lasting(space.report())).toEqual(lasting(space.report('whole')));
});

it('keeps hostile text as text in every report, and on the terminal', async () => {
  const id = '=cmd|"/c"!<img src=x onerror=alert(1)>';
  const text = '</script><script>alert(1)</script> ]]> | [link](http://localhost/) \u001b]0;title\u0007\n# Heading';
  const fixture = {
    id,
    group: `<b>\u0001&`,
    note: text,
    input: `@SUM(1) ${PITCH} ${text}`,
    expect: { problem: ['<i>]]>\u001b[2Jzz'] },
  };
  const space = lab({ 'cases.jsonl': jsonl([fixture]) });
  const { code, stdout } = await space.cli('lab', 'run', '--run-id', 'run', '--fixtures', 'cases.jsonl');
  expect([code, stdout.includes('\u001b'), stdout.includes(id)]).toEqual([1, false, true]);

  const nodes = (node) => [node, ...(node.childNodes ?? []).flatMap(nodes)];
  const page = nodes(parseHtml(space.file('run', 'report.html')));
  expect(page.filter(({ tagName }) => ['script', 'img', 'a'].includes(tagName))).toHaveLength(1);
  expect(page.some(({ value }) => value === id)).toBe(true);

  const tests = [];
  const xml = new SaxesParser();
  xml.on('opentag', ({ name, attributes }) => name === 'testcase' && tests.push(attributes.name));
  xml.write(space.file('run', 'junit.xml')).close();
  expect(tests).toEqual([id, 'gate']);

  for (const name of ['report.md', 'dashboard.md', 'summary.md']) {
    expect(space.file('run', name)).toContain('onerror');
    expect(space.file('run', name)).not.toMatch(/(?<!\\)<|(?<!\\)\]\(|^# Heading|(?<!\\)\|"|[^\P{Cc}\n]/mu);
  }
  const [row] = parseCsv(space.file('run', 'cases.csv'), { bom: true, columns: true });
  expect([row.id, row.input.slice(0, 8)]).toEqual([`'${id}`, "'@SUM(1)"]);
});

it('makes the same compact files again from a full report', async () => {
  const space = lab({ 'cases.jsonl': suite('pilot') });
  await space.run();
  const files = recompact('run', space.out(), space.at('again')).map((path) => fs.readFileSync(path, 'utf8'));
  expect(files).toEqual([space.file('run', 'compact.json'), space.file('run', 'dashboard.md')]);
});

it('opens the stored report, baseline and stopped run of format 1', async () => {
  const stored = (name) => packagePath('tests/data/lab/v1', name);
  const space = lab();
  const options = { out: space.out(), baseline: stored('baseline.json') };
  expect((await rescoreLab(stored('report.json'), options)).result).toMatchObject({ total: 2, errored: 0 });
  expect(readBaseline(stored('report.json'), space.out())).toEqual(readBaseline(stored('baseline.json'), space.out()));
  fs.copySync(stored('stopped-run'), space.path());
  expect((await space.resume()).result).toMatchObject({ total: 2, errored: 0 });
  fs.writeJsonSync(space.at('new.json'), { ...fs.readJsonSync(stored('baseline.json')), v: 2 });
  expect(() => readBaseline(space.at('new.json'), space.out())).toThrow('format version 2');
});

it('watches a target, without keys, and refuses to watch what would spend', async () => {
  const target = (answer) =>
    `export default () => process.env.OPENAI_API_KEY ?? '${answer}';\nexport const scorers = { same: (c) => c.output === c.expect };`;
  const files = { 'cases.csv': 'id,input,expect\na,x,right', 'task.ts': target('wrong') };
  const space = lab(files, { OPENAI_API_KEY: 'sk-test-must-not-arrive' });
  const { child, done } = space.start(
    'lab',
    'run',
    '--watch',
    '--json',
    '--fixtures',
    'cases.csv',
    '--target',
    'task.ts',
  );
  onTestFinished(() => void child.kill());
  let printed = '';
  child.stdout.on('data', (text) => (printed += text));
  await vi.waitFor(() => expect(printed).toContain('"passed":0'), { timeout: 60_000 });
  fs.writeFileSync(space.at('task.ts'), target('right'));
  await vi.waitFor(() => expect(printed).toContain('"passed":1'), { timeout: 60_000 });
  child.kill('SIGINT');
  expect((await done).code).toBe(0);
  expect(await space.cli('lab', 'run', '--watch', '--live')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('never spends'),
  });
});
