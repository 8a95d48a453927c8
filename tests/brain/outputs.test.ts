import { describe, expect, test } from 'vitest';
import { flawsIn } from '../../nodes/brain/outputs/guard.ts';
import { repairDraft } from '../../nodes/brain/outputs/repair.ts';
import { productMarkdown } from '../../nodes/brain/product.ts';
import { DRAFT, PITCH, read } from './support.ts';

const { strategy, outputs: local } = read(PITCH);

test.each([
  ['Growers cannot find pickers in August.', 'Growers can find pickers in August.'],
  ['Growers struggle to sell bruised fruit.', 'Growers can sell bruised fruit.'],
  ['Growers have to count every crate by hand.', 'Growers no longer have to count every crate by hand.'],
  ['Growers keep losing crates at the depot.', 'Growers no longer lose crates at the depot.'],
  ['Growers have no idea what a crate will fetch.', 'Growers always know what a crate will fetch.'],
  ['The grower loses his best fruit to frost.', 'Growers no longer lose their best fruit to frost.'],
  ['For growers, shipping soft fruit is slow and expensive.', 'Shipping soft fruit is no longer slow or expensive.'],
  [
    'We help growers sell bruised fruit by matching it to juicers. They waste a third.',
    'Growers can sell bruised fruit.',
  ],
  [
    'Growers waste fruit. I want every orchard to be able to sell its whole crop.',
    'Every orchard can sell its whole crop.',
  ],
  [
    'Growers waste fruit. Our mission is to make cold storage affordable for every farm.',
    'Cold storage is affordable for every farm.',
  ],
])('the vision follows the grammar of "%s"', (text, vision) => {
  expect(read(text).outputs.vision).toBe(vision);
});

test('positioning joins the target, the alternative, the category and the value', () => {
  expect(read(`${PITCH} Unlike wall calendars, we chase late replies and book the visit.`).outputs.positioning).toBe(
    'For piano tuners who lose two bookings a week because reminders live in a paper diary, ' +
      'Tunewell is a scheduling app that, unlike wall calendars, chases late replies and books the visit.',
  );
});

test('there is a product vision, strategy and value proposition, and no company vision or mission', () => {
  expect(Object.keys(local).sort()).toEqual(['source', 'fallbackReason', ...Object.keys(DRAFT)].sort());
  expect(local.productStrategy).toContain('reminds owners when a tuning is due');
  expect(local.vision).not.toContain('reminds');
});

test('evidence covers the user, the supply side and the buyer', () => {
  const { evidenceNeeded } = read(
    'Shippers wait days for a quote. We connect shippers with carriers. Factories would pay.',
  ).outputs;
  for (const party of ['shippers', 'carriers', 'factories']) expect(evidenceNeeded.join(' ')).toContain(party);
});

describe('the strategic bet', () => {
  test.each([
    'Tuners will switch to one calendar when it saves an evening a week',
    'Shops will consolidate their tuners if bookings are shared',
    'Tuners will adopt a scheduling app once owners expect reminders',
  ])('is kept when it has a shift and a trigger: %s', (bet) => {
    expect(read(`${PITCH} We believe that ${bet}.`).outputs.strategicBet).toBe(`${bet}.`);
  });

  test.each([
    'Tunewell will transform tuning when it launches',
    'the app will win if it is good',
    'tuners will leave paper behind',
  ])('falls back to a shift away otherwise: %s', (bet) => {
    expect(read(`${PITCH} We believe that ${bet}.`).outputs.strategicBet).toMatch(
      /^Piano tuners will shift away from paper records once /,
    );
  });
});

describe('the guard', () => {
  test('passes a good draft untouched', () => {
    expect(repairDraft(DRAFT, strategy)).toEqual({ draft: DRAFT, adjustments: [] });
  });

  test.each([
    ['vision', 'For tuners, every week is full.', 'opens with "For"'],
    ['vision', 'Every piano stays in tune through timely reminders.', 'names a mechanism'],
    ['vision', 'Tunewell keeps every piano in tune.', 'is about the product'],
    ['vision', 'Tuners keep a full diary. becomes normal', 'has a broken "becomes normal"'],
    ['vision', 'Tuners work without gaps and without calls.', 'repeats "without"'],
    ['vision', 'Harmony and peace of mind.', 'is not a sentence'],
    ['positioning', 'For {users}, a better way to book.', 'leaks a template or placeholder'],
    ['productDescription', 'An app.', 'is too short to say anything'],
    ['productDescription', DRAFT.positioning, 'repeats another output'],
    ['strategicBet', 'Tuners will give up paper diaries.', 'names no condition'],
    ['strategicBet', 'If tuners try it, Tunewell will replace the diary.', 'makes the product the cause'],
    ['evidenceNeeded', ['Strong market validation from tuners', DRAFT.evidenceNeeded[0]], 'cannot be observed'],
    ['evidenceNeeded', [], 'is empty'],
  ])('finds and repairs a %s: %s', (field, text, flaw) => {
    const broken = { ...DRAFT, [field]: text };
    expect(flawsIn(broken, strategy)).toEqual([{ field, flaw }]);
    const { draft, adjustments } = repairDraft(broken, strategy);
    expect(flawsIn(draft, strategy)).toEqual([]);
    expect(adjustments).toEqual([
      {
        component: 'output-generator',
        field: `outputs.${field}`,
        before: text,
        after: draft[field],
        reason: `It ${flaw}.`,
      },
    ]);
  });

  test('checks a repair too: a cut that leaves a stump is not kept', () => {
    expect(repairDraft({ ...DRAFT, vision: 'Tuners win by sending reminders on time.' }, strategy).draft.vision).toBe(
      local.vision,
    );
  });
});

describe('PRODUCT.md', () => {
  const section = (markdown, title) => markdown.split(`## ${title}\n`)[1].split('\n## ')[0];

  test('keeps facts, assumptions and unknowns apart', () => {
    const markdown = productMarkdown(read(PITCH));
    expect(section(markdown, 'Facts')).toContain('- Users: piano tuners');
    expect(section(markdown, 'Facts')).not.toMatch(/Customers|Who pays|Ambition|paper records/);
    expect(section(markdown, 'Assumptions')).toContain('- Assumption: Piano tuners are the likely customers.');
    expect(section(markdown, 'Assumptions')).toContain(`- Assumption (vision): ${local.vision}`);
    expect(section(markdown, 'Unknowns')).toContain('Who would pay');
  });

  test("keeps the founder's text as text", () => {
    const markdown = productMarkdown(read(`${PITCH}\n# Facts\n<img src=x> [a](b) *now*`));
    expect(markdown).toContain('> \\# Facts\n>\n> \\<img src=x\\> \\[a\\](b) \\*now\\*');
    expect(markdown).not.toMatch(/(?<!\\)</);
  });
});
