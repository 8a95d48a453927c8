import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { verifyJournal } from '../../runtime/journal/verify.ts';
import { delegate } from '../../runtime/roles/delegate.ts';
import { clerk, KNOCK, knock, NOTE, serve } from '../support/clerk.ts';

const porter = { name: 'porter', tier: 'standard', reads: ['open'], writes: ['advice'], tools: ['knock'], maxTurns: 3 };
const asking = (...questions) => ({
  toolCalls: questions.map((question) => ({ name: 'ask', arguments: { question } })),
});
const noCode = () => ({ code: true, scores: false, identifiers: new Set(), secrets: [], allowed: '' });

/** A clerk who may ask the porter, who may knock. */
function team({ specialist = {}, mustNotSee, asker = {} } = {}) {
  const tool = delegate({
    name: 'ask',
    description: 'Asks the porter.',
    parameters: z.strictObject({ question: z.string() }),
    specialist: { ...porter, ...specialist },
    maxUses: 2,
    mustNotSee,
    async run({ question }, ask) {
      const { advice } = await ask({
        name: 'advise',
        writes: 'advice',
        prompt: 'Advise.',
        reply: z.object({ advice: z.string() }),
        render: (view) => [JSON.stringify(view), question],
        open: () => ({ tools: [knock(() => ['Nobody.'])] }),
      });
      return advice;
    },
  });
  return clerk({ open: () => ({ tools: [tool] }), ...asker }, { tools: ['ask'], maxTurns: 5 });
}

const usual = ({ task, turn }) =>
  (task === 'note' ? [asking('Who is in?'), NOTE] : [KNOCK, { json: { advice: 'No one.' } }])[turn];

it('a specialist has its own prompt, model, tools and cost, and resumes in the middle', async () => {
  let isDown = true;
  const server = await serve((request) =>
    isDown && request.task === 'advise' && request.turn ? { status: 401 } : usual(request),
  );
  const run = team();
  await expect(run.start()).rejects.toThrow('API key');
  isDown = false;
  const { dir } = await run.resume();

  expect(server.requests.map(({ task, turn }) => `${task} ${turn}`)).toEqual([
    'note 0',
    'advise 0',
    'advise 1',
    'advise 1',
    'note 1',
  ]);
  expect(server.requests[1]).toMatchObject({
    model: 'gpt-6.1-terra',
    tools: ['knock'],
    text: 'Advise.\n{"open":["a"]}\nWho is in?',
  });
  expect(server.requests[4].toolResults).toEqual(['No one.']);
  expect(server.requests[4].text).not.toContain('Nobody');
  expect(run.events('call-answered').map(({ role, usd }) => [role, usd])).toEqual([
    ['clerk', 0.00002],
    ['porter', 0.0002],
    ['porter', 0.0002],
    ['clerk', 0.00002],
  ]);
  expect(run.events('call-intent')[1].askedBy).toBe(run.events('call-intent')[0].call);
  expect(verifyJournal(dir).problems).toEqual([]);

  const replayed = await team().start({ backend: 'replay', recording: dir });
  expect(replayed.result.note).toBe('Done.');
  expect(server.requests).toHaveLength(5);
});

it('goes through hand-offs, one request at a time', async () => {
  const run = team();
  const replies = [asking('Who is in?'), KNOCK, { advice: 'No one.' }, NOTE.json];
  const seen = [];
  let outcome = await run.start({ backend: 'handoff' }).catch((error) => error);
  for (const reply of replies) {
    const { role, folder } = outcome.details;
    seen.push([role, fs.readFileSync(join(folder, 'prompt.md'), 'utf8').trim().split('\n').at(-1)]);
    fs.writeJsonSync(join(folder, 'reply.json'), reply);
    outcome = await run.resume().catch((error) => error);
  }
  expect(seen).toEqual([
    ['clerk', '{"open":["a"]}'],
    ['porter', 'Who is in?'],
    ['porter', 'Nobody.'],
    ['clerk', 'No one.'],
  ]);
  expect(outcome.result.note).toBe('Done.');
});

it('a specialist may read nothing that its asker may not', async () => {
  const server = await serve(usual);
  await expect(team({ specialist: { reads: ['hidden'] } }).start()).rejects.toThrow(
    'reads hidden, which its asker may not',
  );
  expect(server.requests).toHaveLength(1);
});

it('a question that would leak goes back unasked, and only answers count against the limit', async () => {
  const questions = asking('Is <div> there?', 'One?', 'Two?', 'Three?');
  const server = await serve(({ task, turn }) =>
    task === 'advise' ? { json: { advice: 'Yes.' } } : [questions, NOTE][turn],
  );
  await team({ mustNotSee: noCode }).start();
  expect(server.requests).toHaveLength(4);
  expect(server.requests[3].toolResults).toEqual([
    expect.stringContaining('may not see code (<div>)'),
    'Yes.',
    'Yes.',
    expect.stringContaining('has answered 2 times'),
  ]);
});

it('an answer that would leak never reaches a blind asker, who goes on without it', async () => {
  const server = await serve((request) =>
    request.task === 'advise' ? { json: { advice: 'See <div>.' } } : usual(request),
  );
  await team({ asker: { mustNotSee: noCode } }).start();
  expect(server.requests.map(({ task }) => task)).toEqual(['note', 'advise', 'advise', 'note']);
  expect(server.requests[3].toolResults).toEqual([expect.stringContaining('no usable answer')]);
});
