import { expect, it } from 'vitest';
import { compare } from '../../nodes/lab/compare.ts';
import { meanInterval } from '../../runtime/statistics.ts';

const item = (id, overallScore, status = 'passed') => ({
  id,
  fixtureHash: 'h',
  status,
  scores: { overallScore },
  failures: [],
});
const report = (cases, setup = {}) => ({
  runId: 'r',
  setup: { mode: 'live', prompts: {}, models: {}, versions: {}, ...setup },
  cases,
});
const scored = (scores) => report(scores.map((score, index) => item(`c${index}`, score)));

it('gives the same interval each time, close to the textbook one', () => {
  // 0 to 99: a mean of 49.5 and a standard error of 2.887.
  const values = Array.from({ length: 100 }, (_, index) => index);
  const [low, high] = meanInterval(values);
  expect(Math.abs(low - (49.5 - 1.96 * 2.887))).toBeLessThan(0.5);
  expect(Math.abs(high - (49.5 + 1.96 * 2.887))).toBeLessThan(0.5);
  expect(meanInterval(values)).toEqual([low, high]);
  expect(meanInterval([1, 2])).toBeNull();
});

it('pairs by case, so that a small steady fall shows through a wide spread, and noise does not', () => {
  const before = scored([20, 95, 40, 70, 60, 85]);
  expect(compare(before, scored([18, 94, 37, 69, 58, 84]))).toMatchObject({
    regressed: true,
    scores: [{ change: 'worse' }],
  });
  expect(compare(before, scored([25, 88, 44, 64, 62, 84]))).toMatchObject({
    regressed: false,
    scores: [{ change: 'unclear' }],
  });
  expect(compare(before, before)).toMatchObject({ regressed: false, cases: [], scores: [{ change: 'same' }] });
});

it('counts repeats as one case, which regresses when most of them fail', () => {
  const repeats = (...statuses) => report(statuses.map((status) => item('a', status === 'passed' ? 100 : 40, status)));
  const steady = repeats('passed', 'passed', 'passed');
  expect(compare(steady, repeats('passed', 'failed', 'passed'))).toMatchObject({
    paired: 1,
    regressed: false,
    scores: [{ delta: -20 }],
  });
  expect(compare(steady, repeats('errored', 'failed', 'passed')).regressed).toBe(true);
});

it('doubts a run in which a compared case met an outage, and no other', () => {
  const cases = [{ ...item('a', 0, 'errored'), error: { outage: true } }, item('b', 90)];
  const whole = report([item('a', 50), item('b', 90)]);
  const doubts = ['In run r, the provider left 1 of 2 cases unanswered.'];
  expect(compare(report(cases), whole)).toMatchObject({ regressed: false, doubts });
  expect(compare(whole, report(cases)).doubts).toEqual(doubts);
  expect(compare(report(cases), report([item('b', 90)])).doubts).toEqual([]);
  expect(compare(report([item('a', 0, 'errored')]), whole).doubts).toEqual([]);
});

it('names what changed', () => {
  const before = report([item('a', 1), item('b', 1)], {
    prompts: { outputs: '1', judge: '1' },
    models: { outputs: 'x' },
  });
  const after = report([{ ...item('a', 1), fixtureHash: 'new' }, item('c', 1)], {
    prompts: { outputs: '2', judge: '1' },
    models: { outputs: 'y' },
  });
  expect(compare(before, after).changed).toEqual({
    prompts: [{ name: 'outputs', before: '1', after: '2' }],
    models: [{ name: 'outputs', before: 'x', after: 'y' }],
    versions: [],
    fixtures: { added: ['c'], removed: ['b'], edited: ['a'] },
  });
});
