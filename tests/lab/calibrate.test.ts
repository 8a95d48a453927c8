import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { kappa, spearman, wilson } from '../../runtime/statistics.ts';
import { jsonl } from './replies.ts';
import { suiteLab } from './suite-support.ts';

async function calibrating(name, labels, files = {}, suite = {}) {
  const lab = await suiteLab(suite, { [name]: labels, ...files });
  const calibrate = (given = {}) =>
    lab.run({ suite: undefined, labels: lab.at(name), rubric: 'NEEDS sorry', ...given });
  const figures = (runId?) =>
    Object.fromEntries(lab.report(runId).calibration.measures.map(({ name, value }) => [name, value]));
  return { ...lab, calibrate, figures };
}

it('gives the textbook values', () => {
  const counts = [
    [20, 1, 1],
    [5, 1, 0],
    [10, 0, 1],
    [15, 0, 0],
  ];
  expect(kappa(counts.flatMap(([count, ...rating]) => Array(count).fill(rating)))).toBeCloseTo(0.4);
  expect(spearman([106, 100, 86, 101, 99, 103, 97, 113, 112, 110], [7, 27, 2, 50, 28, 29, 20, 12, 6, 17])).toBeCloseTo(
    -29 / 165,
  );
  expect(spearman([1, 2, 2, 3], [1, 2, 3, 3])).toBeCloseTo(5 / 6);
  expect(wilson(0.8, 10).map((end) => end.toFixed(3))).toEqual(['0.490', '0.943']);
});

it('holds a rubric to verdicts, in the request that a suite makes, and never shows the judge a label', async () => {
  const rows = [
    [8, 'sorry', 'Yes'],
    [2, 'pardon', 'pass'],
    [1, 'sorry, no', 'FAIL'],
    [9, 'no', 'no'],
  ].flatMap(([count, text, label]) => Array.from({ length: count }, (_, n) => `${text} ${n};${label};my remark`));
  const suite = {
    prompts: ['SAY sorry 0'],
    tests: [{}],
    defaultTest: { assert: [{ type: 'llm-rubric', value: 'NEEDS sorry' }] },
  };
  const lab = await calibrating('labels.csv', ['Output;Label;Note', ...rows, 'later;;'].join('\r\n'), {}, suite);
  const args = ['lab', 'calibrate', '--labels', 'labels.csv', '--rubric', 'NEEDS sorry'];
  const { code, stdout } = await lab.cli(...args, '--live', '--run-id', 'run');
  expect([code, lab.figures()]).toEqual([0, { kappa: 0.7, agreement: 0.85, falsePasses: 0.1, falseFails: 0.2 }]);
  expect(stdout).toMatch(/Cohen's kappa +0\.7 +0\.\d+ to [\d.]+ +20/);
  expect(lab.report().calibration.worst.map(({ id }) => id)).toEqual(['row 9', 'row 10', 'row 11']);
  expect(lab.fresh().filter(({ text }) => /remark|FAIL|Yes/.test(text))).toEqual([]);
  expect((await lab.calibrate({ runId: 'strict', live: false, min: 0.8 })).exitCode).toBe(1);
  await lab.run({ runId: 'suite' });
  expect(lab.fresh().map(({ text }) => text)).toEqual(['SAY sorry 0']);
});

it("ranks pictures with a role's own prompt and model, and shows the one that it got most wrong", async () => {
  const grey = (level) => jpeg.encode({ width: 8, height: 8, data: Buffer.alloc(256, level) }, 100).data;
  const levels = [20, 60, 100, 140, 180, 220];
  const files = Object.fromEntries(levels.map((level) => [`${level}.jpg`, grey(level)]));
  const labels = `file,score\n${levels.map((level) => `${level}.jpg,${level === 20 ? 9.5 : level / 30}`).join('\n')}`;
  const lab = await calibrating('scores.csv', labels, {
    ...files,
    'stagecraft.yaml': 'roles: { evaluator: { model: gpt-5 } }',
  });
  lab.model.answer = ({ rawBody }) => {
    const { data } = PNG.sync.read(Buffer.from(/base64,([^"]+)/.exec(rawBody)[1], 'base64'));
    return { json: { reason: 'Bright.', pass: true, score: data[0] / 255 } };
  };
  await lab.cli('lab', 'calibrate', '--labels', 'scores.csv', '--role', 'evaluator', '--live', '--run-id', 'run');
  expect(lab.figures()).toEqual({ spearman: 0.143 });
  expect(lab.report().calibration.worst[0]).toMatchObject({ id: '20.jpg', label: '9.5, rank 1 of 6' });
  expect(lab.server.requests[0]).toMatchObject({ model: 'gpt-5', text: expect.stringMatching(/originality/i) });
  expect(lab.file('run', 'report.html')).toMatch(/no better than chance.*<img alt="20.jpg"/s);
});

it('asks a pair in both orders, and exposes a judge that goes by the order', async () => {
  const pairs = Array.from({ length: 6 }, (_, n) => ({
    v: 1,
    id: `p${n}`,
    a: `good ${n}`,
    b: `poor ${n}`,
    label: 'b',
  }));
  const mended = pairs.map((pair, n) => (n % 2 ? { ...pair, label: 'a' } : { ...pair, a: pair.b, b: pair.a }));
  const lab = await calibrating('labels.jsonl', jsonl([...pairs, ...mended]));
  await lab.calibrate({ rubric: 'CHOOSE 0' });
  expect(lab.figures()).toEqual({ pairKappa: 0, pairAgreement: 0, flips: 1, firstWins: 1 });
  lab.model.answer = ({ text }) => ({
    json: { reason: 'Good.', best: Number(text.indexOf('\ngood') > text.indexOf('\npoor')) },
  });
  await lab.calibrate({ runId: 'fair', rubric: 'The better one.' });
  expect(lab.figures('fair')).toEqual({ pairKappa: 1, pairAgreement: 1, flips: 0, firstWins: 0.5 });
  expect(lab.server.requests).toHaveLength(24);
});

it('draws pairs from scores', async () => {
  const lab = await calibrating('labels.csv', 'output,label\nn1,1\nn2,2\nn3,3\nn4,3');
  await lab.calibrate({ rubric: 'CHOOSE 0', pairs: 50 });
  const { cases } = lab.report();
  expect(cases).toHaveLength(5);
  for (const { input, expect: label } of cases) expect(label).toBe(input.outputs[0] > input.outputs[1] ? 'a' : 'b');
});

it.each([
  ['output;label\nx;7,5', {}, 'line 2: the label "7,5" is not pass, fail or a number such as 7.5'],
  ['a,b,label\nx,y,pass', {}, 'is not a, b or tie'],
  ['output,lable\nx,pass', {}, 'it has no "label"'],
  ['picture,label\ngone.png,pass', {}, 'gone.png as a PNG or JPEG picture'],
  ['output,label\nx,pass', { rubric: 'Is it {{label}}?' }, 'the judge cannot be shown'],
  ['output,label\nx,pass', { rubric: undefined }, 'Name the judge'],
  ['output,label\nx,pass', { live: false }, 'Add --live'],
])('refuses %j', async (labels, options, message) => {
  const lab = await calibrating('labels.csv', labels);
  expect(await lab.calibrate(options)).toMatchObject({ exitCode: 2, message: expect.stringContaining(message) });
});
