import { describe, expect, test } from 'vitest';
import { read } from './support.ts';

const strategyOf = (text: string) => read(text).strategy;
const outputsOf = (text: string) => read(text).outputs;

describe('the bet names what is given up', () => {
  test.each([
    ['Florists chase unpaid invoices every Friday.', 'Florists will stop chasing unpaid invoices every Friday once'],
    ['Florists lose a fifth of their stock.', 'Florists will no longer accept losing a fifth of their stock once'],
    ['Florists cannot find drivers in May.', 'Florists will no longer accept being unable to find drivers in May once'],
    ['The average florist wastes a third of its stock.', 'Florists will stop wasting a third of their stock once'],
    ['Florists run out of roses in February.', 'Florists will no longer accept running out of roses in February once'],
    [
      'Petal is an app for florists. Couriers charge a 40% markup.',
      'Florists will no longer accept couriers who charge a 40% markup once',
    ],
  ])('%s', (text, opening) => {
    expect(outputsOf(text).strategicBet).toContain(opening);
  });

  test('and never what someone else does', () => {
    const { strategicBet } = outputsOf('Florists only take cash because terminals are costly and take months to get.');
    expect(strategicBet).not.toContain('taking months');
  });

  test('and never the harmless half of a problem', () => {
    const { strategicBet, positioning } = outputsOf('Florists book six drivers, and the vans never arrive.');
    expect(strategicBet).not.toContain('booking');
    expect(positioning).toContain('the vans never arrive');
  });
});

describe('positioning', () => {
  test('gives a problem with its own subject its own sentence', () => {
    expect(outputsOf('Late frosts cost vineyards millions. Brisa warns vineyards a day ahead.').positioning).toBe(
      'For vineyards, Brisa warns them a day ahead. It answers one problem: late frosts cost them millions.',
    );
  });

  test.each([
    ['lets tailors in Ghana order cloth in minutes', 'For tailors in Ghana, Zuri lets them order cloth'],
    ['helps swimmers aged 8-12 learn turns faster', 'For swimmers aged 8-12, Zuri helps them learn turns'],
  ])('names the audience once: %s', (does, opening) => {
    expect(outputsOf(`Zuri ${does}.`).positioning).toContain(opening);
  });

  test('treats a noun with a clause on it as a thing', () => {
    expect(
      outputsOf('Zuri is an app for curators.\nProblem: crates of lost prints nobody can find').positioning,
    ).toContain('curators who face crates of lost prints nobody can find');
  });
});

describe('what the product does', () => {
  test.each([
    [
      'Brisa makes sensors that detect frost and call the grower.',
      'Brisa offers sensors that detect frost and call the grower.',
    ],
    ['We warn growers about frost.', 'The product warns growers about frost.'],
    ['Growers dread paper forms. Brisa replaces them with one tap.', 'Brisa replaces paper forms with one tap.'],
    ['Brisa is an app for growers. It tracks your harvest.', "Brisa is an app that tracks growers' harvest."],
    ['Brisa warns growers. We serve 900 growers across Spain and Italy.', 'Brisa warns growers.'],
    ['We insure crops in a day and have paid out $2M.', 'The product insures crops in a day.'],
    ['Brisa is a camera that records matches.', 'Brisa is a camera that records matches.'],
    [
      'Brisa handles frost alerts, crop records and pump issues for growers.',
      'Brisa handles frost alerts, crop records and pump issues for growers.',
    ],
    ['Brisa partners with banks to give growers cheap loans.', 'Brisa gives growers cheap loans.'],
    ['Brisa lets banks and credit unions insure crops.', 'Brisa lets banks and credit unions insure crops.'],
    [
      'Brisa recruits, vets and schedules relief drivers for dairies.',
      'Brisa recruits, vets and schedules relief drivers for dairies.',
    ],
  ])('%s', (text, description) => {
    expect(strategyOf(text).productDescriptionCandidate).toBe(description);
  });

  test('is not the thing that goes wrong', () => {
    const { productCategory } = strategyOf('A pump that fails in July ruins the crop. Brisa warns growers early.');
    expect(productCategory).toBeNull();
  });
});

test.each([
  ['At Radiant, we build software for florists.', 'Radiant'],
  ['Florists waste stock. Harbour counts it and tells them what to order. Big chains rely on Harbour.', 'Harbour'],
  ['Florists upload a photo and Stemwise prices the bouquet.', 'Stemwise'],
])('the name in "%s"', (text, name) => {
  expect(strategyOf(text).productName).toBe(name);
});

describe('the problem', () => {
  test.each([
    [
      'We serve rural bakeries. Staff at these bakeries waste hours on orders.',
      'staff at rural bakeries waste hours on orders',
    ],
    ['Florists have no idea where their vans are.', 'florists have no idea where their vans are'],
    ['Stop wasting hours on rotas. Zuri plans shifts for florists.', 'wasting hours on rotas'],
    ['Zuri lets tailors get a loan in a day instead of six weeks.', 'the time it takes to get a loan'],
    ['Zuri makes it easy for tailors to send invoices.', 'the effort it takes to send invoices'],
    ['Zuri is an app for tailors. Tailors in Accra rely on Zuri.', null],
    ['Zuri measures clients for tailors, removing the need for home visits.', 'home visits'],
    ['Zuri helps tailors send invoices.', null],
  ])('%s', (text, problem) => {
    expect(strategyOf(text).problem).toBe(problem);
  });

  test('that is read from a promise is marked as inferred, and a duration is no alternative', () => {
    const { facts, strategy } = read('Zuri lets tailors get a loan in a day instead of six weeks.');
    expect(facts.find(({ field }) => field === 'problem').basis).toBe('inferred');
    expect(strategy.currentAlternative).toBeNull();
  });
});

test.each([
  ['Two thirds of van drivers cannot park safely.', 'Van drivers can park safely.'],
  [
    'Zuri is an app for tailors. Lenders charge 60% interest.',
    'Tailors no longer have to put up with lenders that charge 60% interest.',
  ],
  [
    'Editors get 90 pitches a day and cannot read them all.',
    'It is no longer normal that editors get 90 pitches a day and cannot read them all.',
  ],
  [
    'Zuri drafts quotes so your tailors do not have to. Tailors lose evenings to quotes.',
    'Tailors no longer lose evenings to quotes.',
  ],
])('the vision of "%s" stands alone', (text, vision) => {
  expect(outputsOf(text).vision).toBe(vision);
});

describe('stakeholders', () => {
  test.each([
    'We connect retired plumbers with landlords who need small repairs.',
    'We connect landlords with retired plumbers who need work.',
  ])('the side in need of the service is the user: %s', (text) => {
    expect(strategyOf(text).stakeholders).toMatchObject({ users: ['landlords'], supplySide: ['retired plumbers'] });
  });

  test('whoever subscribes pays', () => {
    const { stakeholders } = strategyOf('Zuri teaches teenagers to cook. Parents subscribe for $5 a month.');
    expect(stakeholders).toMatchObject({ users: ['teenagers'], economicBuyers: ['parents'] });
  });

  test('whoever lets the users down is not one of them', () => {
    expect(strategyOf('Banks will not lend to tailors. Zuri gives tailors credit.').stakeholders.users).toEqual([
      'tailors',
    ]);
  });
});
