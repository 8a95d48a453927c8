import { describe, expect, test } from 'vitest';
import { COMPONENTS, ownerOf } from '../../nodes/brain/components.ts';
import { ground } from '../../nodes/brain/live/grounding.ts';
import { withReading } from '../../nodes/brain/stages.ts';
import { afterExtraction, extractionOf, opened, PITCH, read } from './support.ts';

/** The pipeline on an extraction as a model might give it. */
const guarded = (fields, { confirm = false, text = PITCH, quotes = [] } = {}) =>
  afterExtraction(
    ground(withReading(opened(text, confirm), { extraction: extractionOf(fields), facts: [], proposals: [] }), quotes),
  );

const changesTo = ({ adjustments }, field) => adjustments.filter((adjustment) => adjustment.field === field);

describe('attribution', () => {
  test('there are eleven components, and a field belongs to the one responsible for it', () => {
    expect(Object.keys(COMPONENTS)).toHaveLength(11);
    const persona = (field) => COMPONENTS[ownerOf(field)].persona;
    expect(
      [
        'problem',
        'strategicBet',
        'visionCandidate',
        'recommendedNextQuestion',
        'needsFollowUpBeforeVision',
        'criticalUnknownsLater',
        'outputs.vision',
      ].map(persona),
    ).toEqual([
      'Miss Moneypenny',
      'Miss Moneypenny',
      'Supernanny',
      'Louis Theroux',
      'The Rock',
      'Arnold J. Rimmer',
      'Homer Simpson',
    ]);
  });

  test('an ingredient cleared because the outputs are ready goes to the readiness controller', () => {
    const result = guarded({}, { confirm: true });
    expect(changesTo(result, 'targetIngredient')).toEqual([
      {
        component: 'readiness',
        field: 'targetIngredient',
        before: 'buyer',
        after: null,
        reason: expect.stringContaining('ready'),
      },
    ]);
    expect(result.nextQuestion).toBeNull();
  });

  test.each([
    ['pricing', { targetIngredient: 'pricing', recommendedNextQuestion: 'What will you charge?' }],
    ['api', { recommendedNextQuestion: 'Which API will it offer?' }],
    ['implementation', { recommendedNextQuestion: 'What is your tech stack?' }],
  ])('one cleared because it is about %s goes to the mode rules, even when outputs are ready', (topic, fields) => {
    for (const confirm of [false, true]) {
      const result = guarded(fields, { confirm });
      expect(changesTo(result, 'targetIngredient')[0]).toMatchObject({ component: 'mode-rules', after: null });
      expect(result.strategy.criticalUnknownsLater).toEqual([topic]);
      expect(result.nextQuestion).toBe(confirm ? null : 'Who would pay for it: piano tuners, or someone else?');
    }
  });

  test('the personas stay out of what a founder reads', () => {
    const { summary, outputs, nextQuestion } = read(PITCH);
    for (const { persona } of Object.values(COMPONENTS))
      expect(JSON.stringify([summary, outputs, nextQuestion])).not.toContain(persona);
  });
});

describe('vision shaping', () => {
  const shaped = (future) => read(PITCH, false, { future });

  test.each([
    'Tunewell becomes normal',
    'A scheduling app for piano tuners',
    'Our app reminds owners of a tuning',
    'For tuners, a full diary',
    'Tuners can keep bookings becomes normal',
    'Booking is a bit easier',
  ])('"%s" is no vision, so the future is asked for and none is made up', (future) => {
    const { strategy, nextQuestion } = shaped(future);
    expect(strategy).toMatchObject({ visionCandidate: null, needsFollowUpBeforeVision: true });
    expect(nextQuestion).toBe('If this works, what is true for piano tuners that is not true today?');
    expect(read(PITCH, true, { future }).outputs.vision).toMatch(/^Still open: what is true for piano tuners/);
  });

  test.each(['by using reminders', 'through our app', 'thanks to Tunewell'])('the closing "%s" is left out', (how) => {
    expect(changesTo(shaped(`Piano tuners keep a full diary ${how}`), 'visionCandidate')).toMatchObject([
      { component: 'vision-shaper', after: 'Piano tuners keep a full diary.' },
    ]);
  });

  test.each([
    'A full diary becomes normal.',
    'Tuners sleep through the night.',
    'No tuner loses a booking by forgetting to call.',
    'Tuners spend less time using the phone.',
    'Every tuner is paid by Friday. Nobody chases.',
  ])('"%s" is kept whole', (future) => {
    expect(shaped(future).strategy.visionCandidate).toBe(future);
  });
});

describe("a model's extraction", () => {
  test('loses a job title that the pitch never gave', () => {
    const result = guarded({ stakeholders: { economicBuyers: ['Head of Operations'] } });
    expect(result.strategy.stakeholders.economicBuyers).toEqual([]);
    expect(changesTo(result, 'stakeholders')).toMatchObject([{ component: 'strategy-extractor' }]);
  });

  test('keeps a reworded value whose quotation is in the pitch, and loses one whose quotation is not', () => {
    const fields = { problem: 'Work slips away', differentiator: 'It is free' };
    const quotes = [
      { value: fields.problem, quote: 'LOSE two\nbookings, a week', basis: 'stated' },
      { value: fields.differentiator, quote: 'Tunewell is free', basis: 'stated' },
    ];
    const { strategy, facts } = guarded(fields, { quotes });
    expect(strategy).toMatchObject({ problem: 'Work slips away', differentiator: null });
    const { start, end } = facts.find(({ field }) => field === 'problem');
    expect(PITCH.slice(start, end)).toBe('lose two bookings a week');
  });

  test('is given a description before the gates, if it has none', () => {
    const { adjustments } = guarded({ productDescriptionCandidate: null, capability: null, readyForSummary: false });
    const fields = adjustments.map(({ field }) => field);
    expect(adjustments[0]).toMatchObject({
      component: 'strategy-extractor',
      after: 'A scheduling app for piano tuners.',
    });
    expect(fields.indexOf('readyForSummary')).toBeGreaterThan(0);
  });

  test('cannot open a gate', () => {
    expect(guarded({ readyForOutputs: true })).toMatchObject({
      readyForSummary: true,
      readyForOutputs: false,
      outputs: null,
    });
    expect(guarded({ problem: null }, { confirm: true })).toMatchObject({
      readyForSummary: false,
      summary: null,
      outputs: null,
    });
  });

  test('keeps its one question, but not two', () => {
    expect(guarded({}).nextQuestion).toBe('Who would pay for Tunewell?');
    expect(guarded({ recommendedNextQuestion: 'Who pays? And why?' }).nextQuestion).toMatch(
      /^Who would pay for it[^?]*\?$/,
    );
  });
});

describe('the summary', () => {
  test('comes before the outputs, which wait for confirmation', () => {
    const { summary, outputs, readyForSummary, readyForOutputs } = read(PITCH, false);
    expect(summary.text).toMatch(/^Here's what I think you are building\. Product: Tunewell is a scheduling app/);
    expect({ outputs, readyForSummary, readyForOutputs }).toEqual({
      outputs: null,
      readyForSummary: true,
      readyForOutputs: false,
    });
  });

  test('a clarification closes its own question, and the standing assumption stays in view', () => {
    const open = ({ summary }) => summary.openQuestions.map(({ ingredient }) => ingredient);
    const clarified = read(PITCH, false, { buyer: 'Music shops', future: 'No piano is forgotten' });
    expect(open(read(PITCH, false))).toEqual(['buyer', 'alternative', 'difference', 'evidence']);
    expect(open(clarified)).toEqual(['alternative', 'difference', 'evidence']);
    expect(clarified.strategy).toMatchObject({
      visionCandidate: 'No piano is forgotten.',
      stakeholders: { economicBuyers: ['music shops'] },
    });
    expect(clarified.summary.assumptions.at(-1)).toMatch(/^The problem is common enough/);
  });
});
