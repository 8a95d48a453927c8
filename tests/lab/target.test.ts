import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { rescoreLab } from '../../graphs/lab.ts';
import { packagePath } from '../../runtime/package.ts';
import { jsonl } from './replies.ts';
import { lab } from './support.ts';

const TASK = `
export default async (input: string): Promise<string> => {
  if (input === 'throw') throw new Error('It broke.');
  if (input === 'hang') await new Promise(() => setInterval(() => {}, 1000));
  console.log('noise');
  return input.toUpperCase();
};`;
const SCORERS = `
export const threshold = 0.5;
export const scorers = {
  exact: ({ output, expect }) => output === expect,
  short: async ({ output }) => ({ score: output === 'ODD' ? 7 : 1 / output.length, reason: 'Too long.' }),
};`;
const cases = (...inputs) => jsonl(inputs.map((input) => ({ id: input, input, expect: input.toUpperCase() })));

it('scores a TypeScript function, and tells its errors and timeouts from a broken scorer', async () => {
  const space = lab({
    'task.ts': TASK + SCORERS,
    'cases.jsonl': cases('ab', 'abcd', 'throw', 'hang', 'odd'),
    'stagecraft.yaml': 'lab: {timeoutSeconds: 1}',
  });
  const args = ['--target', 'task.ts', '--fixtures', 'cases.jsonl', '--run-id', 'run', '--json'];
  const { code, result } = await space.cli('lab', 'run', ...args);
  expect([code, result]).toMatchObject([
    1,
    { total: 5, passed: 1, failed: 1, errored: 3, scores: { exact: 40, short: 15 } },
  ]);
  expect(space.report().cases.slice(1)).toMatchObject([
    { failures: [{ mode: 'short', message: 'Too long.' }] },
    { error: { stage: 'target', message: 'It broke.' } },
    { error: { stage: 'target', message: expect.stringContaining('within 1 s') } },
    { error: { stage: 'judge' } },
  ]);

  fs.writeFileSync(
    space.at('new.ts'),
    'export default () => null;\nexport const scorers = { some: (c) => !!c.output };',
  );
  const rescored = await rescoreLab('run', space.options({ target: space.at('new.ts') }));
  expect(rescored.result).toMatchObject({ passed: 3, errored: 2 });
});

it('runs the example graph', async () => {
  const example = (name) => packagePath('examples', 'lab', name);
  const { exitCode, result } = await lab().run({ target: example('router.ts'), fixtures: [example('tickets.csv')] });
  expect([exitCode, result.total, result.scores.team]).toEqual([0, 4, 100]);
});

it("keeps a target out of the Lab's own graph", async () => {
  const space = lab({
    'peek.mjs': `const storage = () => globalThis[Symbol.for('ls:tracing_async_local_storage')];
export default () => ({ isRealWayIn: !!storage(), found: !!storage()?.getStore() });
export const scorers = { any: () => true };`,
    'cases.jsonl': cases('a'),
  });
  await space.run({ target: space.at('peek.mjs') });
  expect(space.report().cases[0].output).toEqual({ isRealWayIn: true, found: false });
});

it('fails on a fall against the baseline, though the gate is met', async () => {
  const module = (score) =>
    `export default (x) => x;\nexport const threshold = 0;\nexport const scorers = { s: () => ${score} };`;
  const space = lab({ 'a.mjs': module(0.9), 'b.mjs': module(0.8), 'cases.jsonl': cases(...'abcde') });
  await space.run({ target: space.at('a.mjs') });
  const worse = await space.run({ runId: 'worse', target: space.at('b.mjs'), baseline: 'run' });
  expect(worse).toMatchObject({ exitCode: 1, result: { regressed: true, gate: { passed: true } } });
});

it('takes an exit or a stray error of the target for the end of its case, and of no other', async () => {
  const space = lab({
    'task.mjs': `import { exit } from 'node:process';
const later = (act) => new Promise(() => setTimeout(act, 5));
const ways = {
  now: () => process.exit(0),
  caught() { try { exit(0); } catch { return 'CAUGHT'; } },
  timer: () => later(() => process.exit(0)),
  thrown: () => later(() => { throw new Error('Stray.'); }),
  after() { setTimeout(() => { process.exitCode = 0; process.exit(); }, 600); return 'AFTER'; },
};
export default (way) => ways[way]();
export const scorers = { exact: ({ output, expect }) => output === expect };`,
    'cases.jsonl': cases('now', 'caught', 'timer', 'thrown', 'after'),
  });
  const args = ['--target', 'task.mjs', '--fixtures', 'cases.jsonl', '--run-id', 'run', '--json'];
  expect((await space.cli('lab', 'run', ...args)).code).toBe(1);
  const exited = 'It called process.exit(0).';
  expect(space.report().cases.map(({ error }) => error?.message)).toEqual([
    exited,
    exited,
    exited,
    'Stray.',
    undefined,
  ]);
});

it("takes a scorer's own verdict over its score", async () => {
  const given = [{ pass: false, score: 1 }, { pass: true, score: 0.5 }, { pass: true }, { pass: 'no', score: 1 }];
  const space = lab({
    'task.mjs': 'export default (x) => x;\nexport const scorers = { s: ({ output }) => output };',
    'cases.jsonl': jsonl(given.map((input, id) => ({ id, input }))),
  });
  await space.run({ target: space.at('task.mjs') });
  expect(space.report().cases.map(({ status }) => status)).toEqual(['failed', 'passed', 'passed', 'errored']);
});

it('fails a run of the whole suite from which cases of the baseline were deleted, but not a selection', async () => {
  const space = lab({
    'task.mjs': 'export default (x) => x;\nexport const scorers = { s: ({ output }) => output !== "bad" };',
    'cases/a.jsonl': cases('a', 'b'),
    'cases/b.jsonl': cases('bad'),
  });
  const run = (runId, given) =>
    space.run({ runId, target: space.at('task.mjs'), fixtures: [space.at('cases')], ...given });
  await run('before', {});
  for (const [n, selection] of [{ cases: ['a'] }, { limit: 1 }, { fixtures: [space.at('cases/a.jsonl')] }].entries())
    expect((await run(`part-${n}`, { baseline: 'before', ...selection })).exitCode).toBe(0);
  fs.removeSync(space.at('cases/b.jsonl'));
  expect(await run('run', { baseline: 'before' })).toMatchObject({ exitCode: 1, result: { regressed: true } });
  expect(space.file('run', 'summary.md')).toContain('1 case of the baseline is gone: bad');
});

it("neither takes a cap that it cannot hold nor calls a target's cost nothing", async () => {
  const space = lab({ 'task.ts': TASK + SCORERS, 'cases.jsonl': cases('ab') });
  const target = space.at('task.ts');
  expect(await space.run({ target, maxUsd: 1 })).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining('--max-usd'),
  });
  expect((await space.run({ target })).result.spend.usd).toBeNull();
});

it('resolves the paths of the tsconfig.json beside a target', async () => {
  const space = lab({
    'app/tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    'app/src/loud.ts': 'export const loud = (text: string) => text.toUpperCase();',
    'app/evals/task.ts': `export { loud as default } from '@/loud';${SCORERS}`,
    'cases.jsonl': cases('ab'),
  });
  expect((await space.run({ target: space.at('app/evals/task.ts') })).result.passed).toBe(1);
});

// By the command: between files, vitest puts back the real `process.exit` that an earlier file's run had guarded.
it('refuses a module that exits as it loads', async () => {
  const space = lab({ 'task.ts': 'process.exit(0);', 'cases.jsonl': cases('a') });
  expect(await space.cli('lab', 'run', '--target', 'task.ts', '--fixtures', 'cases.jsonl')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('could not be loaded: It called process.exit(0)'),
  });
});

it.each([
  ['export default (x) => x;', 'must export "scorers"'],
  ['export default (x) => x; export const scorers = {};', 'no case could fail'],
  ['export const scorers = { a: () => true };', 'default export'],
  ['export default (', 'could not be loaded'],
])('refuses the module %s', async (source, message) => {
  const space = lab({ 'task.ts': source, 'cases.jsonl': cases('a') });
  expect(await space.run({ target: space.at('task.ts') })).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining(message),
  });
});
