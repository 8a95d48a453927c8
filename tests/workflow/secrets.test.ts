import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { askRole } from '../../runtime/roles/ask.ts';
import { findSecrets, secretsIn } from '../../runtime/roles/secrets.ts';
import { defineTool } from '../../runtime/roles/tool.ts';
import { defineWorkflow } from '../../runtime/workflow/define.ts';
import { picture } from '../../runtime/workflow/fields.ts';
import { serve } from '../support/clerk.ts';
import { memo, NOTES, workflowIn } from '../support/workflows.ts';

describe('what stands only in a withheld text', () => {
  const withheld = `# Board Paper: Fleet Renewal
CONFIDENTIAL. Do NOT forward. It isn't agreed.
We are in talks to lease a hangar, under the name REDKITE, for 3.7 million. Project Falcon would cut 37 staff on 14 March 2027, and save 12% or £45,000 a year.
The Board met on Monday with Ingrid Baker of Nordvik Air. Ring 07700 900123, and quote ZX-81B or the password tulip.
Thank you all for your hard work. Flights to Oban start in June, with 250 seats.`;
  const secrets = [secretsIn('notes', withheld, 'Flights to Oban start in June, with 250 seats.')];

  it.each(
    [
      [
        'REDKITE',
        'redkite',
        'Red Kite',
        'red-kite',
        'R E D K I T E',
        'RedKite',
        'ｒｅｄｋｉｔｅ',
        'red\u200bkite',
        'Rédkite',
        'redkites',
      ],
      ['falcon', 'FALCON', 'Nordvik', 'nordvik air', 'ingrid  baker', 'Baker', 'zx 81 b', 'Tulip'],
      [
        '3.7 million',
        '£3.7m',
        '3,700,000',
        '3 700 000',
        '3,7 Mio',
        '3.7',
        '45k',
        '45000',
        '12 per cent',
        '37 STAFF',
        '14 march',
        '07700900123',
      ],
      ['in talks to lease a hangar', 'TALKS TO\nLEASE  A HANGAR', 'talks-to-lease-a-hangar', 'talkstoleaseahangar'],
    ].flat(),
  )('is found as %j', (written) => {
    expect(findSecrets(`Crew, note that ${written} is coming.`, secrets)).toMatchObject([
      { text: expect.stringContaining(written.slice(-3)) },
    ]);
  });

  it.each([
    'Flights to Oban start in June, with 250 seats.',
    'We are in talks with the crew, and will lease what we need. The hangar is cold.',
    'The Board will meet on Monday. This is not confidential, so do forward it.',
    'Fleet renewal is a project for 2027, and it isn’t agreed yet.',
    'Allow 37 minutes, or 12 at a run. Gate 14 has 3 doors and 45 chairs.',
    'Thank you for your work. The baker brings bread, and the air is red at dusk.',
  ])('leaves alone %j', (text) => {
    expect(findSecrets(text, secrets)).toEqual([]);
  });

  it('is found in other languages, whose everyday words pass', () => {
    const other = [
      secretsIn(
        'notes',
        'Estamos negociando la compra de otro barco, con el nombre GARZA.\n我们正在洽谈购买第二艘船。',
        '',
      ),
    ];
    const found = (text) => findSecrets(text, other).map((leak) => leak.text);
    expect(found('El barco sale pronto, y estamos listos. 我们五月开始。')).toEqual([]);
    expect(found('La garza. 洽谈购买第二艘船')).toEqual(['garza', '洽谈购买第二艘船']);
  });
});

describe('never', () => {
  const seenBy = (server, role) =>
    server.requests
      .filter(({ task }) => task === role)
      .map(({ text }) => text)
      .join('\n');
  const PASS = { json: { critique: 'Fine.', score: 8 } };

  it('sends the reply back to its author, and stops after two', async () => {
    const server = await serve(({ task }) =>
      task === 'author' ? { json: { draft: 'Red Kite flies in June.' } } : PASS,
    );
    const flow = workflowIn(memo());
    expect(await flow.run()).toMatchObject({
      exitCode: 3,
      message: expect.stringContaining('a name from "notes" (Red Kite)'),
    });
    expect(server.requests.map(({ task, text }) => [task, text.includes('<sent_back>')])).toEqual([
      ['author', false],
      ['author', true],
    ]);
  });

  it('lets a reply hold the secret where it cannot reach the blind role', async () => {
    const file = memo();
    file.roles.author.writes.aside = 'string';
    file.roles.closer = { prompt: 'Sum up.', reads: ['notes'], writes: { draft: 'string' } };
    file.steps.approve = { role: 'closer', next: 'end' };
    file.result = ['draft', 'aside'];
    const answers = {
      author: { json: { draft: 'June.', aside: NOTES } },
      critic: PASS,
      closer: { json: { draft: NOTES } },
    };
    await serve(({ task }) => answers[task]);
    const flow = workflowIn(file);
    expect((await flow.run()).result).toEqual({ draft: NOTES, aside: NOTES });
    expect(flow.verify()).toEqual([]);
  });

  it('covers what a role wrote, without claiming what that role quoted', async () => {
    const file = memo();
    file.roles.critic.never = ['critique'];
    const draft = 'The morning service leaves the northern apron promptly.';
    let drafts = 0;
    const server = await serve(({ task }) => {
      if (task === 'critic') return { json: { critique: `“${draft}” omits Zephyrine.`, score: drafts === 1 ? 3 : 9 } };
      drafts += 1;
      return { json: { draft: drafts === 2 ? `${draft} Ask zephyrine.` : draft } };
    });
    const flow = workflowIn(file);
    expect(await flow.run()).toMatchObject({ details: { waitingFor: 'answer' } });
    expect(flow.events('reply-rejected').map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/^"draft" held a name from "critique" \(zephyrine\), which/),
    ]);
    expect(seenBy(server, 'critic')).not.toMatch(/zephyrine/i);
  });

  it('keeps one everyday word secret when it is the whole field', async () => {
    const server = await serve(({ task, text }) =>
      task === 'critic'
        ? PASS
        : { json: { draft: text.includes('<sent_back>') ? 'It is tall.' : 'Giraffes are tall.' } },
    );
    await workflowIn(memo()).run({ brief: 'Give a clue.', notes: 'giraffe' });
    expect(seenBy(server, 'critic')).toContain('It is tall.');
  });

  it("does not take a person's answer that would carry it", async () => {
    const file = memo();
    file.steps.write = { ask: 'The draft?', writes: ['draft'], next: 'judge' };
    const server = await serve(() => PASS);
    const flow = workflowIn(file);
    await flow.run();
    expect((await flow.resume({ answer: 'It costs 3.7m.' })).details).toMatchObject({
      question: 'The draft?',
      refusal: expect.stringContaining('3.7m'),
    });
    expect((await flow.resume({ answer: 'It costs a lot.' })).details.question).toBe('Send it?');
    expect(seenBy(server, 'critic')).not.toContain('3.7');
  });

  const state = {
    notes: z.string(),
    draft: z.string().default('June.'),
    verdict: z.string(),
    photo: picture,
    copy: picture,
  };
  const critic = { prompt: 'Judge.', reads: ['draft', 'copy'], never: ['notes', 'photo'], writes: ['verdict'] };
  const flowOf = (judge, role = {}, first = () => ({})) =>
    workflowIn(
      defineWorkflow({
        kind: 'closure',
        inputs: ['notes'],
        state,
        roles: { critic: { ...critic, ...role } },
        steps: { first: { run: first }, judge },
        routes: { start: 'first', first: 'judge', judge: 'end' },
        result: ['verdict'],
      }),
    );
  const byHand = (task) => ({
    run: (own, context) =>
      askRole(context, { name: 'critic', tier: 'small', reads: [], writes: ['verdict'], tools: [] }, own, {
        ...{
          name: 'judge',
          writes: 'verdict',
          prompt: 'Judge.',
          reply: z.object({ verdict: z.string() }),
          render: () => ['Go.'],
        },
        ...task(own),
      }),
  });
  const png = PNG.sync.write(new PNG({ width: 2, height: 2 }));

  it.each([
    ['a render', () => flowOf({ role: 'critic' }, { render: () => [NOTES.toUpperCase()] })],
    ['a prompt', () => flowOf(byHand(({ notes }) => ({ prompt: notes })))],
    ['an opened page', () => flowOf(byHand(({ notes }) => ({ open: () => ({ content: [notes] }) })))],
    ['a schema', () => flowOf(byHand(({ notes }) => ({ reply: z.object({ verdict: z.string().describe(notes) }) })))],
    ['a granted field', () => flowOf({ role: 'critic' }, {}, ({ notes }) => ({ draft: notes }))],
    ['a step of its own', () => flowOf({ run: (own, context) => context.ask('critic', { draft: own.notes }) })],
  ])('stops a request that code filled through %s', async (_, make) => {
    const server = await serve(() => ({ json: { verdict: 'Fine.' } }));
    expect(await make().run({ notes: NOTES })).toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('It was not sent'),
    });
    expect(server.requests).toEqual([]);
  });

  it('stops a withheld picture under another name', async () => {
    const server = await serve(() => ({ json: { verdict: 'Fine.' } }));
    const flow = flowOf({ role: 'critic' }, { render: () => [{ label: 'a view', png }] }, (_, context) => ({
      photo: context.picture(png, 'site'),
    }));
    expect((await flow.run({ notes: NOTES })).message).toContain('a picture (a view)');
    expect(server.requests).toEqual([]);
  });

  it("cuts it out of a tool's result", async () => {
    const search = defineTool({
      name: 'search',
      description: 'Searches.',
      parameters: z.object({}),
      run: () => ['One hit: REDKITE.'],
    });
    const server = await serve(({ turn }) =>
      turn === 0 ? { toolCalls: [{ name: 'search', arguments: {} }] } : { json: { verdict: 'Fine.' } },
    );
    const flow = flowOf({ role: 'critic' }, { tools: [search] });
    await flow.run({ notes: NOTES });
    expect(server.requests[1].toolResults).toEqual(['One hit: [withheld].']);
    expect(flow.verify()).toEqual([]);
  });
});
