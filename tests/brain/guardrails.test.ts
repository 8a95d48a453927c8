import { describe, expect, test } from 'vitest';
import { COMPONENTS, ownerOf } from '../../nodes/brain/components.ts';
import { ground } from '../../nodes/brain/live/grounding.ts';
import { withReading } from '../../nodes/brain/stages.ts';
import { afterExtraction, extractionOf, opened, PITCH, read } from './support.ts';

/** The pipeline on an extraction as a model might give it. */
const guarded = (fields, { confirm = false, text = PITCH } = {}) =>
  afterExtraction(ground(withReading(opened(text, confirm), { extraction: extractionOf(fields), facts: [] })));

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
      expect(result.nextQuestion).toBe(
        confirm ? null : 'Who would pay for it: piano tuners themselves, or someone else?',
      );
    }
  });

  test('the personas stay out of what a founder reads', () => {
    const { summary, outputs, nextQuestion } = read(PITCH);
    for (const { persona } of Object.values(COMPONENTS))
      expect(JSON.stringify([summary, outputs, nextQuestion])).not.toContain(persona);
  });
});

describe('vision shaping', () => {
  test.each([
    'Tunewell',
    'Tunewell becomes normal',
    'A scheduling app for piano tuners',
    'Our app reminds owners of a tuning',
    'For tuners, a full diary',
    'Tuners lose bookings becomes normal',
    'unknown',
  ])('"%s" is no vision, so the problem is turned round and put to the founder', (rawVisionCandidate) => {
    const { strategy, nextQuestion } = guarded({ rawVisionCandidate });
    expect(strategy).toMatchObject({
      visionCandidate: 'Piano tuners no longer lose two bookings a week.',
      needsFollowUpBeforeVision: true,
    });
    expect(nextQuestion).toBe('Is this the future you are after: “Piano tuners no longer lose two bookings a week”?');
  });

  test.each(['by sending reminders', 'through our app', 'using reminders'])('the mechanism "%s" is cut off', (how) => {
    const result = guarded({ rawVisionCandidate: `Piano tuners keep a full diary ${how}` });
    expect(changesTo(result, 'visionCandidate')).toMatchObject([
      { component: 'vision-shaper', after: 'Piano tuners keep a full diary.' },
    ]);
  });

  test('"becomes normal" stands after a noun phrase', () => {
    expect(guarded({ rawVisionCandidate: 'A full diary becomes normal' }).strategy.visionCandidate).toBe(
      'A full diary becomes normal.',
    );
  });

  test('a vision borrowed from elsewhere is dropped', () => {
    const result = guarded({ rawVisionCandidate: 'Everyone belongs anywhere they travel' });
    expect(changesTo(result, 'rawVisionCandidate')).toMatchObject([{ component: 'vision-shaper', after: null }]);
    expect(result.strategy.visionCandidate).toContain('Piano tuners');
  });
});

describe("a model's extraction", () => {
  test('loses a job title that the pitch never gave', () => {
    const result = guarded({ stakeholders: { economicBuyers: ['Head of Operations'] } });
    expect(result.strategy.stakeholders.economicBuyers).toEqual([]);
    expect(changesTo(result, 'stakeholders')).toMatchObject([{ component: 'strategy-extractor' }]);
  });

  test('has its supply side, its beneficiaries and its buyer put in their places', () => {
    const text =
      'Nurses waste hours finding cover. We connect nurses with carers. Patients benefit but never use it. Patients pay for visits as usual. The clinic saves hours of admin.';
    const stakeholders = { users: ['nurses', 'carers', 'patients'], economicBuyers: ['patients'] };
    expect(guarded({ stakeholders }, { text }).strategy.stakeholders).toMatchObject({
      users: ['nurses'],
      supplySide: ['carers'],
      beneficiaries: ['patients'],
      economicBuyers: ['clinic'],
    });
  });

  test('is given a description before the gates, if it has none', () => {
    const { adjustments } = guarded({ productDescriptionCandidate: null, capability: null, readyForSummary: false });
    const fields = adjustments.map(({ field }) => field);
    expect(adjustments[0]).toMatchObject({
      component: 'strategy-extractor',
      after: 'Tunewell is a scheduling app for piano tuners.',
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
    expect(summary.text).toMatch(/^Here's what I think you are building\. Tunewell is a scheduling app/);
    expect({ outputs, readyForSummary, readyForOutputs }).toEqual({
      outputs: null,
      readyForSummary: true,
      readyForOutputs: false,
    });
  });

  test('a clarification closes its own question, and the standing assumption stays in view', () => {
    const open = ({ summary }) => summary.openQuestions.map(({ ingredient }) => ingredient);
    const clarified = read(PITCH, false, { buyer: 'Music shops', future: 'Every piano is tuned on time' });
    expect(open(read(PITCH, false))).toEqual(['future', 'buyer', 'difference', 'evidence']);
    expect(open(clarified)).toEqual(['difference', 'evidence']);
    expect(clarified.strategy).toMatchObject({
      visionCandidate: 'Every piano is tuned on time.',
      stakeholders: { economicBuyers: ['music shops'] },
    });
    expect(clarified.summary.assumptions.at(-1)).toMatch(/^Enough piano tuners have this problem/);
  });
});
