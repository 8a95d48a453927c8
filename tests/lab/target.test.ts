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
