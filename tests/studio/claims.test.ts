// The pages and their verdicts are model-written and model-labelled.
import { describe, expect, it } from 'vitest';
import { claimDefects } from '../../nodes/studio/claims/check.ts';

const primary = (page, { source = '', files = [], ...more } = {}) =>
  claimDefects({ page, brief: source, sources: [source], moreSources: () => files, isOperate: false, ...more })
    .filter(({ severity }) => severity === 'primary')
    .map(({ rule, cause }) => `${rule} ${cause}`);

describe('a claim that no source holds', () => {
  it.each([
    ['From $29/month', 'price $29'],
    ['Pro\n€\n49\nper seat', 'price €49'],
    ['Nur 12,50 € im Monat', 'price 12,50 €'],
    ['Just fifteen dollars', 'price 15 dollars'],
    ['99.9% uptime', 'statistic 99.9%'],
    ['40%\nless time on paperwork', 'statistic 40%'],
    ['Close your books 3x faster', 'statistic 3x'],
    ['Join 12,000+ happy bakers', 'statistic 12,000+'],
    ['2M\nmessages a day', 'statistic 2M'],
    ['340\nboats serviced', 'statistic 340'],
    ['Used in 45 countries', 'statistic 45'],
    ['Rated 4.9/5 by walkers', 'statistic 4.9/5'],
    ['4.9\nAverage rating', 'statistic 4.9'],
    ['“Fantastic service!”\nSarah, Leeds', 'testimonial Fantastic service!'],
    ['Nine out of ten members renew', 'statistic 9 out of 10'],
    ['Saves you 5 hours a week', 'statistic 5'],
    ['Uptime\n99.99%', 'statistic 99.99%'],
    ['Team\n49\n/month', 'price 49'],
    ['Example ticket\nAdult\n£4.00\nPro\n£49\nper month', 'price £49'],
    ['Example ticket\nAdult\n£4.00\nPricing\nPro\n£49', 'price £49'],
    ['Example savings\nA café\nWaste\n£900', 'price £900'],
    ['Loved by thousands of cooks', 'statistic thousands'],
    ['Our award-winning rye', 'promise award-winning'],
    ['In good company\nKitchens that we bake for.\nThyme\nThe Bell', 'customer Thyme', 'customer The Bell'],
    ['Lena Roth\nOwner, Café Roth\n“Not one stale roll.”', 'testimonial Not one stale roll.'],
    ['★★★★★\nThe crust is a small daily miracle.\nEmma W.', 'testimonial The crust is a small daily miracle.'],
    ['30-day money-back guarantee', 'promise 30'],
    ['SOC 2 certified', 'promise SOC 2'],
    ['Trusted by teams at Northwind.', 'customer Northwind'],
    ['TRUSTED BY\nGlobex\nInitech\nPricing', 'customer Globex', 'customer Initech'],
    ['“It changed how we work.”\nMaya Chen, Head of Ops', 'testimonial It changed how we work.'],
    ['"Best bread in the whole town" — A regular', 'testimonial Best bread in the whole town'],
    ['I got my weekends back at last.\nMC\nMaya Chen\nFounder, Loaf', 'testimonial I got my weekends back at last.'],
  ])('is found in %j', (page, ...causes) => {
    const source = 'A bakery with 3 ovens, open 12 hours a day at 29 Mill Lane.';
    expect(primary(page, { source })).toEqual(causes.map((cause) => `unsourced-claim ${cause}`));
  });

  it.each([
    '© 2026 Saltmarsh. Since 1987.\n2025 members meeting',
    '1\nCustomers pick a job\n02\nMembers collect the box\nStep 2 of 4\n3 / 10',
    'Open 9:00–17:30, 24/7 online\nNext boat in 25 minutes\n12/05/2026\n7.30pm',
    'Call 0117 496 0123 or (555) 010-4477\n221 Baker Street\n1600 Adams Avenue',
    '100% cotton\n£0 to join\nZoom 50%\n0%\n25%\n50%\nHumidity',
    'Table for 12 people\nUp to 20 guests\n3 tools in the box\n1,200 mm shelves\n4K video\n18+ only',
    '404\nPage not found\nVersion 2.4.1\n1440×900\nOrder #10482\n2 in 1 shampoo',
    'Trusted by Bristol families\nLoved by walkers across Devon.\nOur customers\nPricing\nContact',
    'Choose “Put up a shelf this weekend” and go.\n“Which drill do I even need?”\nHow It Works',
    'Route 66 stores\nUsed by Tuesday, or frozen.\n14 October\nMembers evening',
    'Your budget\nUnder $1,000\n$1,000 – $5,000\ncurl -d n=2 $1 --retry 3\nWe are not SOC 2 certified',
    'March\n28\nMembers meeting\n12 questions guests ask\nOur customers\nDentists\nSchools',
    '“Can I freeze the loaves?”\nYes, for a month.\n“Sam, your order is ready.”\nText Alert',
    'Sample receipt\nRye\n£4.00\nTotal £4.00',
    'Example payslip\nThis week\n40 hours × £14\n£560\nTips\n£100\nBefore deductions\n£660',
    'Ledger\n560.00\nRefunds',
    'For example, a £40 order\nExample invoice\n$1,250.00',
  ])('is not seen in %j', (page) => expect(primary(page)).toEqual([]));

  it.each([
    ['$1,200.00 a year', 'It costs USD 1200.'],
    ['12k+ walkers', 'We carried 12,438 passengers.'],
    ['Over 1.2 million downloads', '1,200,000 installs so far'],
    ['90% renew', 'Nine in ten members renew.'],
    ['40 clients', 'We have forty customers.'],
    ['£0.50', 'Dogs travel for 50p.'],
    ['$144 billed yearly', 'The plan is $12 a month.'],
    ['Total: £13.50', 'A crossing is £4.50.'],
    ['$12.50\n$12\n.50', 'Lunch is $12.50.'],
    ['50% less waste\n2× more loaves', 'Waste fell by half. Output doubled.'],
    ['14-day free trial\n12-month warranty', 'The trial is two weeks. It is guaranteed for a year.'],
    ['500+ members\n99.9% uptime', 'We have 587 members. Uptime is 99.93%.'],
    ['£18\nSave 20%\nTwo tickets: £30', 'Tickets are £12-18. Usually £15, or £12 for members.'],
    ['SOC2\nTrusted by thousands', 'We hold SOC 2, and serve 3,400 cafés.'],
    ['“It gave us Fridays back.”\nDr. Ana Ruiz, Owner', "Ana Ruiz's verdict: it gave us Fridays back."],
    ['Pro $49', '| Plan | Price |\n| Pro | 49 |'],
    ['“Changed how we work”\n— Maya C.', 'Maya Chen told us: "It has changed how we work, truly."'],
    ['We bake every loaf by hand.\nAnna Berg, Founder', 'Anna Berg runs the bakery.'],
  ])('is not %j, when a source says %j', (page, source) => expect(primary(page, { source })).toEqual([]));

  it('can be held by a file of the project, and not by an assumption, another currency or another speaker', () => {
    expect(primary('$19.99', { files: ['{ "priceCents": 1999 }'] })).toEqual([]);
    expect(primary('$19', { source: '- Assumption: people will pay $19.' })).toHaveLength(1);
    expect(primary('$19', { source: 'It costs £19.' })).toHaveLength(1);
    expect(primary('“It changed how we work”\n— Tom Hale', { source: 'Maya: it changed how we work' })).toHaveLength(1);
  });

  it('lets data pass on a working screen, and still not a boast', () => {
    const page = 'Revenue\n$48,210\n12% above last week\nTrusted by 9,000 teams';
    const rules = (text) =>
      claimDefects({ page: text, brief: '', sources: [], moreSources: () => [], isOperate: true });
    expect(rules(page).map(({ severity }) => severity)).toEqual(['primary', 'advisory', 'advisory']);
    expect(rules(`Showing sample data\nOverview\n${page}`).map(({ cause }) => cause)).toEqual(['statistic 9,000']);
  });
});

describe('a claim that an overhaul lost', () => {
  const baseline = `Fares from £4.50\n12,400 walkers carried\nTrusted by Ramblers and Sustrans.
“The calmest ten minutes of my whole week. I never miss it.”\n— Jo Pike\nStep 1 of 3\n© 2019`;

  it('is found, each kind on its own', () => {
    expect(primary('A ferry', { baseline }).map((text) => text.split(' ').slice(0, 2).join(' '))).toEqual(
      ['price', 'statistic', 'customer', 'customer', 'testimonial'].map((kind) => `lost-claim ${kind}`),
    );
  });

  it('is kept by other wording', () => {
    const page = `£4.5 a crossing\n12k+\nwalkers\nSUSTRANS\nRamblers\nThe calmest ten minutes of my whole week.\nJo Pike`;
    expect(primary(page, { baseline })).toEqual([]);
  });

  it('can be retired by the brief, and only in so many words', () => {
    const page = '12,400 walkers carried with Ramblers and Sustrans';
    expect(primary(page, { baseline, source: 'Drop the testimonials. The £4.50 fare is out of date.' })).toEqual([]);
    expect(
      primary(page, { baseline, source: "Drop the carousel but keep the prices. Don't remove quotes." }),
    ).toHaveLength(2);
  });
});

it.each([
  ['Seats cost $6 per seat, or $9 with support.', 'Seats\n15\n$90 a month\n$135', []],
  ['Seats cost $6 per seat.', 'Seats\n15\n$95 a month', ['unsourced-claim price $95']],
  ['It costs $6 per month.', 'Step\n2\n$12', ['unsourced-claim price $12']],
])('a calculator for %j that shows %j has the findings %j', (source, page, findings) =>
  expect(primary(page, { source })).toEqual(findings),
);
