import { describe, expect, test } from 'vitest';
import { flawsIn } from '../../nodes/brain/outputs/guard.ts';
import { labelledPitches, read } from './support.ts';

const hasStem = (texts, stems) =>
  texts.some((text) => stems.some((stem) => ` ${text.toLowerCase()}`.includes(` ${stem}`)));

describe.each(labelledPitches())('$id', ({ input, expect: label }) => {
  const result = read(input);

  test('is triaged as labelled, and is learned from only if serious', () => {
    expect(result.triage).toMatchObject({
      inputQuality: label.inputQuality,
      promptInjectionBlocked: label.inputQuality === 'malicious',
      shouldUseForLearning: label.inputQuality === 'serious',
    });
    expect(result.outputs !== null).toBe(['serious', 'sensitive'].includes(label.inputQuality));
  });

  if (label.inputQuality !== 'serious') return;

  test('names the labelled parties and problem, and keeps the output rules', () => {
    const { stakeholders, problem } = result.strategy;
    const found = { ...stakeholders, buyers: stakeholders.customers, problem: [problem] };
    for (const field of ['users', 'buyers', 'supplySide', 'problem'].filter((name) => label[name].length > 0)) {
      expect(hasStem(found[field], label[field]), `${field}: ${found[field]}`).toBe(true);
    }
    const names = Object.values(stakeholders).flat();
    expect(names.filter((name) => label.notStakeholders.some((other) => name.toLowerCase().endsWith(other)))).toEqual(
      [],
    );
    expect(flawsIn(result.outputs, result.strategy)).toEqual([]);
  });
});
