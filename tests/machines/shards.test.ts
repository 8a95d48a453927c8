import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { mergeLab } from '../../graphs/lab.ts';
import { verifyJournal } from '../../runtime/journal/verify.ts';
import { packagePath } from '../../runtime/package.ts';
import { lab, lasting, liveLab } from '../lab/support.ts';

const merge = (space, reports, given = {}) =>
  mergeLab(reports, { out: space.out(), runId: 'merged', ...given }).catch((error) => error);

it('merged shards give the reports of an unsharded run, and nothing but a whole set merges', async () => {
  const space = lab();
  const suite = { fixtures: [packagePath('fixtures')], limit: 8, repeat: 2 };
  await space.run({ ...suite, runId: 'base' });
  await space.run({ ...suite, baseline: 'base' });
  for (const index of [1, 2, 3]) await space.run({ ...suite, shard: `${index}/3`, runId: `s${index}` });
  await space.run({ ...suite, limit: 7, shard: '3/3', runId: 'other' });
  expect(['s1', 's2', 's3'].map((runId) => space.report(runId).total)).toEqual([6, 6, 4]);

  const refusal = async (...reports) => (await merge(space, reports)).message;
  expect(await refusal('s1', 's3')).toContain('Shard 2/3 is missing');
  expect(await refusal('s1', 's2', 's2', 's3')).toContain('Shard 2/3 is given twice');
  expect(await refusal('s1', 's2', 'other')).toContain('they differ in selected cases');
  expect(await refusal('run')).toContain('run is not a shard');

  // As CI hands it over: one file, away from its run.
  fs.moveSync(space.out('runs', 's2', 'reports', 'report.json'), space.at('2.json'));
  const merged = await space.cli(
    'lab',
    'merge',
    's3',
    '2.json',
    's1',
    '--baseline',
    'base',
    '--run-id',
    'merged',
    '--json',
  );
  expect(merged).toMatchObject({ code: 0, result: { total: 16, regressed: false } });
  const whole = lasting(space.report());
  expect(lasting(space.report('merged'))).toEqual({ ...whole, comparison: { ...whole.comparison, after: 'merged' } });
  for (const name of ['cases.csv', 'report.md'])
    expect(space.file('merged', name).replaceAll('merged', 'run')).toBe(
      space.file('run', name).replaceAll('merged', 'run'),
    );
  expect(verifyJournal(space.out('runs', 'merged')).problems).toEqual([]);
});

it('a merge adds up what live shards spent', async () => {
  const space = await liveLab({ cases: 2 });
  for (const [runId, shard] of Object.entries({ run: undefined, s1: '1/2', s2: '2/2' }))
    await space.run({ runId, shard, cache: false });
  await merge(space, ['s1', 's2']);
  const [whole, merged] = [space.report(), space.report('merged')];
  expect(merged.spend).toMatchObject({
    calls: 8,
    inputTokens: whole.spend.inputTokens,
    usd: expect.closeTo(whole.spend.usd, 5),
  });
  expect([merged.scores, merged.modelJudge]).toEqual([whole.scores, whole.modelJudge]);
});

it.each([
  [{ shard: '0/2' }, '--shard is I/N'],
  [{ shard: '3/2' }, '--shard is I/N'],
  [{ shard: '1/2' }, '1 case cannot fill 2 shards'],
  [{ shard: '1/1', baseline: 'x' }, 'Give --baseline to "lab merge"'],
  [{ shards: 2 }, '--shards is for --engine temporal'],
])('refuses %j', async (options, message) => {
  const stop = await lab({ 'cases.jsonl': '{"id": "a", "input": "A pitch."}' }).run(options);
  expect([stop.exitCode, stop.message]).toEqual([2, expect.stringContaining(message)]);
});
