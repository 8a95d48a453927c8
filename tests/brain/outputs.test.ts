import { describe, expect, test } from 'vitest';
import { flawsIn } from '../../nodes/brain/outputs/guard.ts';
import { repairDraft } from '../../nodes/brain/outputs/repair.ts';
import { productMarkdown } from '../../nodes/brain/product.ts';
import { answered, DRAFT, PITCH, read } from './support.ts';

const { strategy, outputs: local } = read(PITCH);

describe('the local outputs', () => {
  test("are short phrases in frames, and the founder's own sentences", () => {
    const answers = {
      customer: 'Dairy farmers with 100 to 400 cows. The co-op pays.',
      problem: 'Lame cows are spotted late.',
      future: 'Every lame cow is treated in the first two days.',
      difference: 'Ours is one mat for the whole herd, with nothing to attach to the animal.',
      product: 'A pressure-sensing floor mat for the milking parlour.',
    };
    expect(answered(answers, { alternative: 'leg tags' }).outputs).toEqual({
      source: 'local',
      fallbackReason: null,
      vision: answers.future,
      positioning: `For dairy farmers with 100 to 400 cows, this is a pressure-sensing floor mat. ${answers.difference}`,
      productDescription: answers.product,
      strategicBet:
        'Dairy farmers with 100 to 400 cows will shift away from leg tags once they see that they are better off with a pressure-sensing floor mat.',
      evidenceNeeded: [
        `Interviews with dairy farmers with 100 to 400 cows bring up the problem unprompted: ${answers.problem}`,
        `A pilot shows progress towards the aim: ${answers.future}`,
        'The pilot ends with the co-op agreeing to pay.',
      ],
      productStrategy:
        'Start with dairy farmers with 100 to 400 cows. The alternative to beat is leg tags. Sell to the co-op.',
      valueProposition: `Today's problem for dairy farmers with 100 to 400 cows: ${answers.problem} The aim: ${answers.future}`,
    });
  });

  test('keep a denial, and what is said of a competitor, as they were typed', () => {
    const difference = 'Copycheck only detects plagiarism. We write the feedback, and it never shares student work.';
    expect(answered({ difference }).outputs.positioning).toBe(
      `For choir leaders who run rehearsals on their own, this is a phone app. What sets it apart: ${difference}`,
    );
  });

  test.each(['A camera watches the choir.', 'Send a clip, get notes back.', 'A conductor checks in daily.'])(
    'take no kind of product from the sentence "%s"',
    (product) => {
      expect(answered({ product }).outputs.positioning).toMatch(/^This is for choir leaders who [^.]+\. The product: /);
    },
  );

  test('put an alternative that is no noun phrase after a colon', () => {
    const { strategicBet, productStrategy } = answered({}, { alternative: 'They just ask a friend' }).outputs;
    expect(strategicBet).toContain('shift away from the way they cope today');
    expect(productStrategy).toContain('The alternative to beat: They just ask a friend.');
  });

  test.each(['Parents of children with asthma', 'Football referees aged 14 to 18', 'The agencies that book choirs'])(
    'keep the words without which "%s" is someone else',
    (customer) => {
      expect(answered({ customer }).outputs.strategicBet).toMatch(new RegExp(`^${customer} will shift`));
    },
  );

  test('say what is missing', () => {
    expect(read('Growers lose a third of their fruit to wasps.\nFuture: All the fruit is sold.').outputs).toMatchObject(
      {
        positioning: 'This is for growers. Still open: what sets it apart.',
        productDescription: 'Still open: what the product is and does.',
        productStrategy: 'Start with growers. Still open: who pays.',
      },
    );
  });

  test('are not written until a future is stated, which is asked for', () => {
    expect(read('Growers lose a third of their fruit to wasps.')).toMatchObject({
      readyForSummary: true,
      readyForOutputs: false,
      strategy: { visionCandidate: null },
      outputs: null,
      nextQuestion: 'If this works, what is true for growers that is not true today?',
    });
  });

  test("keep the founder's bet if it has a shift and a trigger, and else shift away", () => {
    const bet = 'Tuners will consolidate their diaries once owners expect reminders.';
    expect(read(`${PITCH} We believe that ${bet}`).outputs.strategicBet).toBe(bet);
    expect(read(PITCH, true, { bet: 'Tunewell will transform tuning' }).outputs.strategicBet).toBe(local.strategicBet);
  });
});

describe('the guard', () => {
  test.each([
    DRAFT.vision,
    'Tuners sleep through the night.',
    'Every tuner is paid by Friday.',
    'No booking slips through the cracks.',
  ])('passes a good draft untouched: %s', (vision) => {
    expect(repairDraft({ ...DRAFT, vision }, strategy)).toEqual({ draft: { ...DRAFT, vision }, adjustments: [] });
  });

  test.each([
    ['vision', 'For tuners, every week is full.', 'opens with "For"'],
    ['vision', 'Every piano stays in tune through timely reminders.', 'names a mechanism'],
    ['vision', 'Tunewell keeps every piano in tune.', 'is about the product'],
    ['vision', 'Tuners keep a full diary. becomes normal', 'has a broken "becomes normal"'],
    ['vision', 'Tuners work without gaps and without calls.', 'repeats "without"'],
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
    expect(repairDraft({ ...DRAFT, vision: 'Tuners win by using reminders.' }, strategy).draft.vision).toBe(
      local.vision,
    );
  });
});

describe('PRODUCT.md', () => {
  const section = (markdown, title) => markdown.split(`## ${title}\n`)[1].split('\n## ')[0];

  test('keeps facts, assumptions and unknowns apart', () => {
    const markdown = productMarkdown(read(PITCH));
    expect(section(markdown, 'Facts')).toContain('- Users: piano tuners');
    expect(section(markdown, 'Facts')).not.toMatch(/Customers|Who pays|Alternative/);
    expect(section(markdown, 'Facts')).toContain(`- Ambition: ${local.vision}`);
    expect(section(markdown, 'Assumptions')).toContain(`- Assumption (strategic bet): ${local.strategicBet}`);
    expect(section(markdown, 'Unknowns')).toContain('Who would pay');
  });

  test("keeps the founder's text as text", () => {
    const markdown = productMarkdown(read(`${PITCH}\n# Facts\n<img src=x> [a](b) *now*`));
    expect(markdown).toContain('> \\# Facts\n>\n> \\<img src=x\\> \\[a\\](b) \\*now\\*');
    expect(markdown).not.toMatch(/(?<!\\)</);
  });
});
