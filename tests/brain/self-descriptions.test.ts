import { describe, expect, test } from 'vitest';
import { read } from './support.ts';

const strategyOf = (text: string) => read(text).strategy;
const outputsOf = (text: string) => read(text).outputs;

describe('the users', () => {
  test.each([
    ['Zuri cuts cloth for tailors. Our founders sewed costumes for ten years.', ['tailors']],
    ['Zuri makes looms for young and independent weavers.', ['young and independent weavers']],
    ['Zuri scans archives so that curators can find living donors.', ['curators']],
    ['The city spends $9M on murals, but painters rarely win the work.', ['painters']],
    ['Zuri helps tailors keep books, so they never hunt for a receipt for an inspector.', ['tailors']],
    ['Zuri is an app for Latin American tailors.', ['Latin American tailors']],
    ['We sell to furniture and toy makers.', ['toy makers']],
    ['Human graders miss flaws. Zuri checks cloth for weavers.', ['weavers']],
    ["Zuri is an app built for children's dentists.", ['dentists']],
    ['Zuri is an app for patients with gout.', ['patients with gout']],
    ['potters with one kiln. they forget the timer and a customer gets a cracked mug', ['potters']],
    ['Tailors lose money on bills that theatres never pay.', ['tailors']],
  ])('%s', (text, users) => {
    expect(strategyOf(text).stakeholders.users).toEqual(users);
  });

  test('are not the goods', () => {
    expect(strategyOf('Zuri sells nanofilters to brewers.').stakeholders.users).toEqual(['brewers']);
  });

  test.each([
    'Zuri is an app for design teams. No more mailing proofs to freight agencies and losing weeks.',
    'Design teams lose files. We copy every draft to your warehouse.',
  ])('do not hand the bill to a third party: %s', (text) => {
    expect(strategyOf(text).stakeholders.customers).toEqual(['design teams']);
  });

  test('are matched with the last party described', () => {
    const text =
      'Brides cannot find alterations, shops all close early. There are tailors who work late. We match them.';
    expect(strategyOf(text).stakeholders.supplySide).toEqual(['tailors']);
  });
});

test.each([
  ['Zuri is a suite of plugins for tailors.', 'plugins'],
  ['Zuri is a network of lockers for tailors.', 'network of lockers'],
  ['Zuri is a pattern software company.', 'pattern software'],
  ['Zuri is a tenant screening tool.', 'tenant screening tool'],
  ['Zuri is a dashboard for cloth cutting.', 'dashboard for cloth cutting'],
  ['Zuri is a guild for tailors. We offer a discount card.', 'guild'],
  ['Zuri warns tailors. We are a friendly team of nine.', null],
  ['Zuri guards tailors. We run 500 checks on every order.', null],
])('the kind of product in "%s"', (text, category) => {
  expect(strategyOf(text).productCategory).toBe(category);
});

test.each([
  ['Tailors lose orders. We founded Zuri in 2020.', 'Zuri'],
  ['Steward is administration on autopilot for tailors.', 'Steward'],
  ['Outline is automated pattern-making for tailors.', 'Outline'],
  ['Harbour Works has developed a loom that mends itself.', 'Harbour Works'],
  ['Sable designs and manufactures looms for weavers.', 'Sable'],
  ["Harbour's mission is to help tailors earn more.", 'Harbour'],
  ['Paper forms still account for half of all orders.', null],
])('the name in "%s"', (text, name) => {
  expect(strategyOf(text).productName).toBe(name);
});

test.each([
  ['Zuri is an app. Tailors use Zuri to price suits.', 'Zuri is an app that lets tailors price suits.'],
  ['Tailors lose orders. With our app they log every fitting.', 'lets tailors log every fitting.'],
  ['Tailors lose orders. want to build a kiosk that does the measuring', 'It is a kiosk that does the measuring.'],
  ['Tailors lose orders. Would like to build something that texts clients.', 'The product texts clients.'],
  ['Tailors lose orders. Our app converts any sketch into neat, graded patterns.', 'converts any sketch into neat'],
  ["Harbour is an app for tailors. Harbour's agents take over the ordering.", 'an app that takes over the ordering.'],
  ['Zuri is digitization for tailors. Send a sketch and we return it in a day.', 'a digitization service for tailors.'],
  ['Zuri is banking for tailors. With Zuri, they do both in one tap.', 'what it does is still an open question'],
])('the description of "%s"', (text, description) => {
  expect(outputsOf(`${text}\nProblem: tailors lose orders`).productDescription).toContain(description);
});

test.each([
  ['Zuri is an app for tailors. Most cannot afford a clerk.', 'most tailors cannot afford a clerk'],
  [
    'Zuri is for tailors. Buying cloth means ringing six mills, which takes days.',
    'buying cloth means ringing six mills, which takes days',
  ],
  [
    'Zuri is for tailors. Tailors log in to five shops every morning. It is tedious.',
    'tailors log in to five shops every morning',
  ],
  ['We started Zuri after watching tailors waste cloth every day.', 'tailors waste cloth every day'],
  [
    'Zuri is an app. It helps tailors fix seams quickly. A third of all zips are broken.',
    'a third of all zips are broken',
  ],
  ['Zuri helps tailors fix torn seams remotely.', 'torn seams'],
  ['Zuri makes it easy for tailors to draw, cut and price suits.', 'the effort it takes to draw, cut and price suits'],
  ['Zuri helps tailors open a shop years sooner.', 'the time it takes to open a shop'],
  ['Zuri is the fastest way to price a suit.', 'the time it takes to price a suit'],
  ['Zuri saves tailors 30% on postage.', 'the cost of postage'],
  ['Zuri helps tailors spend less time on forms and more time with clients.', 'the time spent on forms'],
  ['Zuri is an app for tailors. What used to take days now takes minutes.', null],
  ['Zuri is an app for tailors. We know how hard it is to run a shop.', null],
  ['Zuri is cloth at lower cost for tailors.', null],
  ['Tailors lose heart because they have nobody to talk to.', 'tailors lose heart because they have nobody to talk to'],
])('the problem in "%s"', (text, problem) => {
  expect(strategyOf(text).problem).toBe(problem);
});

describe('dictation and notes', () => {
  test.each([
    ['right um basically tailors lose uh half their offcuts', 'tailors lose half their offcuts'],
    ['the thing is tailors lose half their offcuts', 'tailors lose half their offcuts'],
    ['the tailors dont know what shes had', 'the tailors do not know what she has had'],
    ['tailors lose offcuts and cant see where they are', 'tailors lose offcuts and cannot see where they are'],
    ['tailors lose orders cos they work w paper', 'tailors lose orders because they work with paper'],
    [
      'call notes\ntailors waste hours every week hunting for the right thread\nbobbin rack maybe\nask Jo',
      'tailors waste hours every week hunting for the right thread',
    ],
  ])('%s', (text, problem) => {
    expect(strategyOf(text).problem).toBe(problem);
  });

  test('"my aunt\'s a tailor" is no product', () => {
    expect(strategyOf("my aunt's a tailor so she knows it well. tailors lose orders").rawVisionCandidate).toBeNull();
  });
});

describe('the vision', () => {
  test.each([
    ['Tailors hate ironing samples.', 'Tailors no longer have to iron samples.'],
    ['Zuri helps tailors reduce late payments with automated reminders.', 'Tailors can reduce late payments.'],
    [
      'Tailors lose orders. Zuri lets tailors bill any client, and syncs with the till.',
      'Tailors can bill any client.',
    ],
    [
      'Tailors lose orders daily. Zuri runs in email, so there is nothing new to learn.',
      'Tailors no longer lose orders daily.',
    ],
    ['Tailors waste hours on hems, cuffs and patches.', 'Tailors no longer waste hours on hems, cuffs and patches.'],
    [
      'Zuri is for tailors. Pricing a suit takes six hours, most of it sums.',
      'Pricing a suit no longer takes six hours.',
    ],
  ])('%s', (text, vision) => {
    expect(outputsOf(text).vision).toBe(vision);
  });

  test.each([
    ['Zuri is for tailors. Fewer than 1 in 9 adverts sell anything, and each costs $90.', 'no longer sell'],
    ['Zuri is for tailors. One in five sewing machines is broken.', 'machines is no longer'],
    ['Tailors open the box and find out the cloth is damaged.', 'no longer find out'],
    ['Zuri is for tailors. Tailors never find out until the fitting.', 'always find out'],
    ['Tailors do not get paid until the wedding.', 'Tailors get paid until'],
    ['Tailors live two hours from the mill and they miss every sale.', 'no longer live'],
  ])('does not turn the wrong thing round: %s', (text, wrong) => {
    expect(outputsOf(text).vision).not.toContain(wrong);
  });
});

test('the value proposition ends on the problem when the vision only repeats the action', () => {
  expect(
    outputsOf('Zuri helps tailors price a suit on the spot. Tailors lose orders to slow quotes.').valueProposition,
  ).toBe('Zuri helps tailors price a suit on the spot, so that they no longer lose orders to slow quotes.');
});

test.each([
  ['Zuri is for tailors. Tailors should not have to chase debts.', 'For tailors who have to chase debts'],
  ['The average tailor wastes a day a week, and it is getting worse.', 'For tailors who waste a day a week'],
  ['Zuri is for tailors.\nProblem: client churn', 'For tailors who face client churn'],
])('the positioning of "%s"', (text, opening) => {
  expect(outputsOf(text).positioning).toContain(opening);
});
