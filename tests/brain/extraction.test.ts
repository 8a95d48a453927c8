import { describe, expect, test } from 'vitest';
import { FIELDS, fieldsOf } from '../../nodes/brain/fields.ts';
import { Extraction, Field } from '../../nodes/brain/state.ts';
import { extractLocally } from '../../nodes/brain/strategy-extractor.ts';
import { answered, PITCH, read } from './support.ts';

const fieldOf = ({ strategy, proposals }, id) => fieldsOf(strategy, proposals).find((field) => field.id === id);

test('the schema is strict, and what the pitch does not say stays empty', () => {
  expect(Extraction.parse(extractLocally(PITCH).extraction)).toMatchObject({
    stakeholders: { users: ['piano tuners'], customers: [], economicBuyers: [] },
    productName: 'Tunewell',
    productCategory: 'scheduling app',
    problem: 'Piano tuners lose two bookings a week because reminders live in a paper diary.',
    rawVisionCandidate: 'Every piano is tuned on time.',
    currentAlternative: null,
    differentiator: null,
  });
});

describe('a guess', () => {
  const pitch =
    'Patients miss their doses and end up in hospital. Pharmacists have a busy counter.\nFuture: Every dose is taken.';

  test('is a question, and --confirm does not confirm it', () => {
    const result = read(pitch, true);
    expect(result).toMatchObject({ strategy: { stakeholders: { users: [] } }, summary: null, outputs: null });
    expect(fieldOf(result, 'user')).toMatchObject({ state: 'proposed', value: 'pharmacists' });
    expect(result.nextQuestion).toBe('Is this who would use it: “pharmacists”?');
  });

  test('enters the outputs once the founder gives it as their own', () => {
    const result = read(pitch, true, { user: fieldOf(read(pitch), 'user').value });
    expect(fieldOf(result, 'user').state).toBe('stated');
    expect(result.outputs.positioning).toMatch(/^This is for pharmacists\./);
  });
});

test.each([
  ['We sell to music shops.', 'stated', 'music shops'],
  ['Music shops would pay.', 'stated', 'music shops'],
  ['The shop owner signs the contract.', 'stated', 'the shop owner'],
  ['Maybe music shops would pay?', 'proposed', 'music shops'],
  ['Owners pay for the tuning as usual.', 'missing', null],
  ['Tuners sell to schools.', 'missing', null],
  ['We never sell to schools.', 'missing', null],
  ['The shop saves hours of admin.', 'missing', null],
])('who pays, after "%s", is %s', (aside, state, value) => {
  expect(fieldOf(read(`${PITCH} ${aside}`), 'buyer')).toMatchObject({ state, value });
});

test("a competitor's sentence and name do not become the founder's", () => {
  const { strategy } = read(
    'Teachers lose Sundays to marking. Copycheck only detects plagiarism. We draft the feedback.',
  );
  expect(strategy).toMatchObject({
    productName: null,
    productDescriptionCandidate: 'We draft the feedback.',
    problem: 'Teachers lose Sundays to marking.',
  });
});

test('an answer may name the product, and what people do today is offered as the alternative', () => {
  const result = answered({
    product: 'A floor mat called Hoofprint.',
    problem: 'Cows go lame. Today they score by eye.',
  });
  expect(result.strategy).toMatchObject({ productName: 'Hoofprint', productCategory: 'floor mat' });
  expect(fieldOf(result, 'alternative')).toMatchObject({ state: 'proposed', value: 'Today they score by eye.' });
});

test.each([
  ['We make a floor mat called Hoofprint that spots lame cows.', 'Hoofprint'],
  ["I'm building an ear tag called Moolog.", 'Moolog'],
  ['We tried a floor mat called Hoofprint that never worked.', null],
])('a product of any kind is named by the one who makes it: %s', (text, name) => {
  expect(read(`Dairy farmers miss lame cows. ${text}`).strategy.productName).toBe(name);
});

test('a trouble that is denied is not the problem', () => {
  const { strategy } = read('Nurses do not lose time on forms. Porters wait hours for a free lift.');
  expect(strategy.problem).toBe('Porters wait hours for a free lift.');
});

test.each([
  ['Not the attorneys. Paralegals.', { users: ['paralegals'] }],
  ['Ski patrollers (the resort buys it)', { users: ['ski patrollers'], economicBuyers: ['the resort'] }],
  [
    'We sell to councils but the people using it are librarians.',
    { users: ['librarians'], economicBuyers: ['councils'] },
  ],
  ['Our users are crews. Our customers are contractors.', { users: ['crews'], economicBuyers: ['contractors'] }],
  [
    'Translators and the agencies that hire them.',
    { users: ['translators', 'the agencies that hire them'], economicBuyers: [] },
  ],
  ['Pub and cafe owners', { users: ['pub and cafe owners'], economicBuyers: [] }],
  ['Teachers who deal with parents, governors and inspectors', { users: ['teachers who deal with parents'] }],
  [
    '- script supervisors\n- costume designers\n- the studio pays',
    { users: ['script supervisors', 'costume designers'], economicBuyers: ['the studio'] },
  ],
  [
    'Two sides: bakers who need an oven, and cafes whose kitchens stand empty.',
    { users: ['bakers who need an oven'], supplySide: ['cafes whose kitchens stand empty'] },
  ],
])('the Customer answer %j gives each party its part', (customer, stakeholders) => {
  expect(answered({ customer }).strategy.stakeholders).toMatchObject(stakeholders);
});

describe('a heading', () => {
  test.each(Field.options)('states the %s, the last one wins, and "none" takes it back', (id) => {
    const under = (...texts) =>
      fieldOf(read([PITCH, ...texts.map((text) => `${FIELDS[id].heading}: ${text}`)].join('\n'), false), id);
    expect(under('old harpists', 'young organists')).toMatchObject({
      state: 'stated',
      value: expect.stringMatching(/^young organists\.?$/i),
    });
    expect(under('old harpists', "I don't know").value).toMatch(/old harpists/i);
    expect(under('old harpists', 'none')).toMatchObject({ state: 'missing', value: null });
  });

  test.each([
    'Users: tuners\nProblem: Bookings get lost.',
    '## Users\n\ntuners\n\n## Problem\n- Bookings get lost.',
    '**USERS:** tuners\r\n\r\n**PROBLEM:** Bookings get lost.',
    'Q: Who is it for?\nA: tuners\nQ: What goes wrong?\nA: Bookings get lost.',
    '- users - tuners\n- problem - bookings get lost',
  ])('is read as people type it: %j', (text) => {
    expect(read(text).strategy).toMatchObject({ stakeholders: { users: ['tuners'] }, problem: 'Bookings get lost.' });
  });
});

test('a pitch that an editor has wrapped reads as one that it has not', () => {
  const wrapped = PITCH.replace(' paper diary', '\npaper diary');
  expect(read(wrapped).outputs).toEqual(read(PITCH).outputs);
});
