import { expect, test } from 'vitest';
import { labelledPitches, read } from './support.ts';

const results = labelledPitches().map(({ id, input, expect: label }) => ({ id, label, ...read(input) }));

test.each(results)('$id is triaged as labelled, and is learned from only if serious', ({ label, triage }) => {
  expect(triage).toMatchObject({
    inputQuality: label.inputQuality,
    promptInjectionBlocked: label.inputQuality === 'malicious',
    shouldUseForLearning: label.inputQuality === 'serious',
  });
});

test('no field of a messy pitch is stated wrongly, and at least half are stated', () => {
  const fields = results
    .filter(({ label }) => label.inputQuality === 'serious')
    .flatMap(({ id, label, strategy: { stakeholders, problem } }) => {
      const found = { ...stakeholders, buyers: stakeholders.customers, problem: problem ? [problem] : [] };
      return ['users', 'buyers', 'supplySide', 'problem']
        .filter((field) => label[field].length > 0)
        .map((field) => ({ id, values: found[field], stems: label[field] }));
    });
  const stated = fields.filter(({ values }) => values.length > 0);
  const isRight = ({ values, stems }) =>
    values.every((text) => stems.some((stem) => ` ${text.toLowerCase()}`.includes(` ${stem}`)));
  expect(stated.filter((field) => !isRight(field))).toEqual([]);
  expect(stated.length / fields.length).toBeGreaterThanOrEqual(0.5);
});
