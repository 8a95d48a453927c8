import { describe, expect, test } from 'vitest';
import { Extraction, ROLES } from '../../nodes/brain/state.ts';
import { extractLocally } from '../../nodes/brain/strategy-extractor.ts';
import { labelledPitches, NOBODY, PITCH, read } from './support.ts';

const extract = (text) => extractLocally(text).extraction;
const cast = (text) => extract(text).stakeholders;

test('the extraction is strict: a scope, seven roles, two lists of unknowns and two gates', () => {
  const extraction = Extraction.parse(extract(`${PITCH} It costs £9 a month.`));
  expect(Object.keys(extraction.stakeholders)).toEqual([...ROLES]);
  expect(extraction).toMatchObject({
    visionScope: 'product',
    productName: 'Tunewell',
    productCategory: 'scheduling app',
    capability: 'reminds owners when a tuning is due',
    problem: 'piano tuners lose two bookings a week because reminders live in a paper diary',
    criticalUnknownsNow: ['future', 'buyer', 'difference', 'evidence'],
    criticalUnknownsLater: ['pricing'],
    readyForSummary: true,
    readyForOutputs: false,
  });
  expect(Extraction.safeParse({ ...extraction, rationale: 'x' }).success).toBe(false);
});

test('every value has a fact, and every stated name is the very span that it cites', () => {
  const readings = labelledPitches()
    .map(({ input }) => read(input))
    .filter(({ strategy }) => strategy);
  expect(readings.length).toBeGreaterThan(20);
  for (const { input, facts, strategy } of readings) {
    const valuesOf = (field) => facts.filter((fact) => fact.field === field).map(({ value }) => value);
    for (const role of ROLES) expect(valuesOf(`stakeholders.${role}`)).toEqual(strategy.stakeholders[role]);
    for (const field of ['productName', 'productCategory', 'capability', 'problem', 'currentAlternative']) {
      expect(valuesOf(field)).toEqual(strategy[field] ? [strategy[field]] : []);
    }
    for (const { field, value, start, end } of facts) {
      expect(input.slice(start, end).trim()).not.toBe('');
      if (field.startsWith('stakeholders.')) expect(input.slice(start, end).toLowerCase()).toBe(value.toLowerCase());
    }
  }
});

test('what the pitch does not say stays empty, and becomes the next question', () => {
  const result = read('Orbit is a shared workspace for landscape architects.');
  expect(result.strategy).toMatchObject({ problem: null, currentAlternative: null, strategicBet: null, evidence: [] });
  expect(result).toMatchObject({ readyForSummary: false, outputs: null });
  expect(result.nextQuestion).toBe('What goes wrong for landscape architects today, and what does it cost them?');
});

describe('stakeholders', () => {
  test.each([
    'Haulio connects shippers with carriers.',
    'Shippers wait days for a quote. Carriers list their empty trucks on our marketplace.',
    'Shippers cannot find a truck. Carriers drive home empty. We match them.',
  ])('a marketplace has two sides: %s', (text) => {
    expect(cast(text)).toMatchObject({ users: ['shippers'], supplySide: ['carriers'] });
  });

  test('the user, the buyer and the beneficiary of care are told apart', () => {
    const text = 'Midwives lose paper notes between visits. Mothers benefit but never use it. The hospital pays.';
    expect(cast(text)).toMatchObject({ users: ['midwives'], economicBuyers: ['hospital'], beneficiaries: ['mothers'] });
  });

  test('an organisation that gains time is the buyer, not whoever pays for its service', () => {
    const text =
      'Instructors waste evenings on logbooks. Students pay for lessons as usual. The school saves hours of admin.';
    const { strategy, summary } = read(text);
    expect(strategy.stakeholders).toMatchObject({ customers: ['school'], economicBuyers: ['school'] });
    expect(summary.assumptions).toContain('Schools pay, since they gain time or capacity.');
  });

  test('a stated payer outweighs that', () => {
    const text =
      'Instructors waste evenings on logbooks. The school saves hours of admin. Students would pay for the app.';
    expect(cast(text).economicBuyers).toEqual(['students']);
  });

  test('one party may hold several roles', () => {
    const { users, customers, economicBuyers } = cast('Beekeepers lose hives every winter. Beekeepers would buy it.');
    expect([users, customers, economicBuyers]).toEqual([['beekeepers'], ['beekeepers'], ['beekeepers']]);
  });

  test('influencers and operators are found', () => {
    const text = 'Growers lose fruit to frost. Agronomists recommend it. It is installed by electricians.';
    expect(cast(text)).toMatchObject({ influencers: ['agronomists'], operators: ['electricians'] });
  });

  test('a party that is ruled out holds no role, and an unknown payer stays unknown', () => {
    const text = "It's not for landlords. It's for renters, who wait months for repairs. No idea who pays.";
    expect(cast(text)).toEqual({ ...NOBODY, users: ['renters'] });
  });

  test('general words and software suggest no industry and no job title', () => {
    expect(cast('A messaging platform and service with an AI assistant.')).toEqual(NOBODY);
  });
});

test.each([
  [
    'Ledgerly is a billing platform for dental clinics that automates invoices.',
    'Ledgerly',
    'dental clinics',
    'automates invoices',
  ],
  ['We help wedding florists predict demand.', null, 'wedding florists', 'help wedding florists predict demand'],
  [
    'Restock forecasts your sales. Online sellers run out of stock.',
    'Restock',
    'online sellers',
    'forecasts their sales',
  ],
  [
    'WHO\nbranch librarians\n\nProduct: a scanner that finds misfiled books',
    null,
    'branch librarians',
    'finds misfiled books',
  ],
])('a self-description is read: %s', (text, productName, user, capability) => {
  expect(extract(text)).toMatchObject({ productName, capability, stakeholders: { users: [user] } });
});

test('a problem that is only implied is marked as inferred', () => {
  const { facts } = extractLocally('We help clinics eliminate duplicate bookings.');
  expect(facts).toContainEqual(
    expect.objectContaining({ field: 'problem', value: 'duplicate bookings', basis: 'inferred' }),
  );
});

test('hard-wrapped lines, Windows line ends and curly quotes change nothing', () => {
  const text = "Piano tuners can't fill their week because the reminders all live in a paper diary that nobody reads.";
  const typed = text.replace("'", '’').replace('live in', 'live\r\nin');
  expect(read(typed).outputs).toEqual(read(text).outputs);
});
