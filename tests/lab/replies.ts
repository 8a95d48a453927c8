import { extractionOf, PITCH, WRITTEN } from '../brain/support.ts';

/** What a good model would make of PITCH, by task. */
export const REPLIES = {
  extraction: { quotes: [], ...extractionOf() },
  summary: { summary: 'Tunewell reminds owners, so that piano tuners keep their bookings.', suggestedName: 'Tunewell' },
  outputs: WRITTEN,
  judge: {
    reasoning: 'The vision names an outcome.',
    scores: {
      visionQuality: 90,
      outputSeparation: 90,
      strategicBetQuality: 90,
      evidenceSpecificity: 90,
      extractionAccuracy: 90,
    },
    verdict: 'pass',
  },
};

/** Cases c1, c2, … A request tells its case by the sample number. */
export const pitches = (count) =>
  Array.from({ length: count }, (_, index) => ({ id: `c${index + 1}`, input: `${PITCH} (Sample ${index + 1}.)` }));

export const caseOf = (text) => `c${/\(Sample (\d+)\.\)/.exec(text)?.[1]}`;

export const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
