import fs from 'fs-extra';
import { pitchFrom } from '../../nodes/brain/coach/questions.ts';
import { intake, openCase } from '../../nodes/brain/intake.ts';
import * as stages from '../../nodes/brain/stages.ts';
import { packagePath } from '../../runtime/package.ts';

export const dataPath = (...parts) => packagePath('tests', 'data', 'brain', ...parts);

/** Model-written, model-labelled pitches. A label lists stems, of which a right answer has one. */
export const labelledPitches = () =>
  fs.readFileSync(dataPath('pitches.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);

export const opened = (text, confirm = true, clarifications = {}) =>
  openCase(intake({ name: 'pitch', text, clarifications }), confirm);

export const afterExtraction = (item) => stages.outputs(stages.summary(stages.followUp(stages.guardrails(item))));

/** The free pipeline on one pitch. */
export const read = (text, confirm = true, clarifications = {}) =>
  afterExtraction(stages.extraction(opened(text, confirm, clarifications)));

/** The free pipeline on the five answers. */
export const answered = (answers, clarifications = {}) =>
  read(pitchFrom({ ...ANSWERS, ...answers }), true, clarifications);

export const PITCH =
  'Piano tuners lose two bookings a week because reminders live in a paper diary. ' +
  'Tunewell is a scheduling app that reminds owners when a tuning is due. ' +
  'Our vision is that every piano is tuned on time.';

export const ANSWERS = {
  customer: 'Choir leaders who run rehearsals on their own. The choir pays.',
  problem: 'They lose twenty minutes of every rehearsal handing out paper scores.',
  future: 'Every singer arrives at rehearsal already knowing their part.',
  difference: "We record each part from the leader's own voice.",
  product: 'A phone app that plays each singer their own line.',
};

/** What a model might write for PITCH. It keeps every rule. */
export const DRAFT = {
  vision: 'No piano goes out of tune because somebody forgot to call.',
  positioning: 'For piano tuners who keep a paper diary, Tunewell is the scheduler that brings owners back on time.',
  productDescription: 'A scheduling app that tells owners when their next tuning is due.',
  strategicBet: 'Tuners will give up the paper diary once a reminder wins back one booking a week.',
  evidenceNeeded: ['Pilot tuners rebook most reminded owners within a month.', 'Five tuners pay after the pilot.'],
  productStrategy: 'Win sole traders first, by importing their diaries for them.',
  valueProposition: 'Tuners keep a full week without making a single reminder call.',
};

/** A reply to the outputs request that quotes no facts, so that the free reading stands. */
export const WRITTEN = { facts: [], ...DRAFT };

export const NOBODY = {
  users: [],
  customers: [],
  economicBuyers: [],
  beneficiaries: [],
  supplySide: [],
  influencers: [],
  operators: [],
};

/** What a model might extract from PITCH. */
export const extractionOf = ({ stakeholders = {}, ...fields } = {}) => ({
  visionScope: 'product',
  stakeholders: { ...NOBODY, users: ['piano tuners'], ...stakeholders },
  productName: 'Tunewell',
  productCategory: 'scheduling app',
  capability: 'reminds owners when a tuning is due',
  productDescriptionCandidate: 'Tunewell is a scheduling app that reminds owners when a tuning is due.',
  problem: 'piano tuners lose two bookings a week',
  currentAlternative: 'a paper diary',
  differentiator: null,
  rawVisionCandidate: 'Every piano is tuned on time',
  strategicBet: null,
  evidence: [],
  criticalUnknownsNow: ['buyer', 'difference', 'evidence'],
  criticalUnknownsLater: [],
  targetIngredient: 'buyer',
  recommendedNextQuestion: 'Who would pay for Tunewell?',
  readyForSummary: true,
  readyForOutputs: false,
  ...fields,
});
