import { join } from 'node:path';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { verifyRun } from '../../graphs/verify.ts';
import { defineWorkflow } from '../../runtime/workflow/define.ts';
import { InputFile } from '../../runtime/workflow/start.ts';
import { rewrite } from '../receipts/support.ts';
import { serve } from '../support/clerk.ts';
import { memo, NOTES, workflowIn } from '../support/workflows.ts';
import { tempDir } from '../support/workspace.ts';

const scoring = (...scores) => {
  let drafts = 0;
  return serve(({ task }) => ({
    json: task === 'author' ? { draft: `Draft <b>${++drafts}</b>.` } : { critique: 'Thin.', score: scores[drafts - 1] },
  }));
};

describe('a loop with a table and a question', () => {
  it('goes round until a row lets it out, and waits for a usable answer', async () => {
    await scoring(2, 3, 4);
    const flow = workflowIn(memo());
    expect((await flow.run()).details).toMatchObject({ question: 'Send it?', shows: { draft: 'Draft <b>3</b>.' } });
    expect(flow.events('completed').flatMap(({ outcome }) => outcome ?? [])).toEqual(['again', 'again', 'enough']);

    const waiting = fs.readFileSync(flow.path('run/events.jsonl'), 'utf8');
    expect(await flow.resume({ answer: 'perhaps' })).toMatchObject({
      exitCode: 2,
      message: 'The answer must be yes or no.',
    });
    expect(fs.readFileSync(flow.path('run/events.jsonl'), 'utf8')).toBe(waiting);
    expect((await flow.resume({ answer: ' No ' })).result).toEqual({ draft: 'Draft <b>3</b>.', approved: false });

    const receipt = fs.readFileSync(flow.path('run/receipt.html'), 'utf8');
    for (const told of ['Row 2, enough', 'score: 4; visits to write: 3', 'Barred', 'Draft &'])
      expect(receipt).toContain(told);
    expect(receipt).not.toMatch(/<b>3|REDKITE/);
  });

  it('asks again at each visit', async () => {
    await scoring(9, 9);
    const file = memo();
    Object.assign(file.steps.approve, { next: undefined, on: { yes: 'end', no: 'write' } });
    const flow = workflowIn(file);
    await flow.run();
    expect((await flow.resume({ answer: 'no' })).details.shows).toEqual({ draft: 'Draft <b>2</b>.' });
    expect((await flow.resume({ answer: 'yes' })).result.approved).toBe(true);
    expect(flow.verify()).toEqual([]);
  });

  it('goes on from its own copy of the file, also when that is gone', async () => {
    await scoring(9);
    const flow = workflowIn(memo());
    await flow.run();
    for (const name of ['flow.yaml', 'author.md']) fs.removeSync(join(flow.dir, name));
    expect((await flow.resume({ answer: 'yes' })).exitCode).toBe(0);
  });

  it('does not verify once it is rewritten, however carefully', async () => {
    await scoring(2, 9);
    const flow = workflowIn(memo());
    await flow.run();
    await flow.resume({ answer: 'no' });
    const forgeries = {
      'judge: "score" is recorded as 8': ({ receipt }) => (receipt('judge').update.score = 8),
      'decide 2: the way on is recorded as "enough"': ({ receipt }) => (receipt('decide', 2).outcome = 'enough'),
      'decide 2: the way on is recorded as "good"': ({ text }) =>
        text('inputs/workflow.json', (t) => t.replace('"atLeast": 7', '"atLeast": 10')),
      'approve: "approved" is recorded as true': ({ receipt }) => (receipt('approve').update.approved = true),
      'approve: nobody answered': ({ events }) =>
        events.splice(
          events.findIndex(({ type }) => type === 'answered'),
          1,
        ),
      'write: what it wrote': ({ receipt }) => (receipt('write').update.score = 1),
      'leads to the judge step': ({ events, receipt }) => events.splice(events.indexOf(receipt('judge', 2)), 1),
      "the run's result": ({ events }) => (events.at(-1).result.approved = true),
      'showed the critic a name from "notes" (Red Kite)': ({ json, intent }) =>
        json(`${intent('judge', 2).folder}/request.json`, ({ messages }) => (messages[0].parts[0].text += ' Red Kite')),
    };
    for (const [problem, edit] of Object.entries(forgeries)) {
      const copy = join(tempDir(), 'copy');
      fs.copySync(flow.path('run'), copy);
      expect(verifyRun(rewrite(copy, edit)).problems.join('\n')).toContain(problem);
    }
  });
});

describe('a fan-out', () => {
  const file = {
    version: 1,
    name: 'each',
    inputs: { words: ['string'] },
    roles: { namer: { prompt: 'Name it.', reads: ['word'], writes: { names: 'string' } } },
    start: 'name',
    steps: {
      name: { role: 'namer', each: 'words', as: 'word', next: 'measure' },
      measure: {
        run: './steps.mjs#measure',
        each: 'names',
        as: 'name',
        writes: { lengths: 'integer' },
        concurrency: 1,
        next: 'end',
      },
    },
    result: ['names', 'lengths'],
  };
  const steps = `import fs from 'node:fs';
export function measure({ name }) {
  const log = new URL('log.txt', import.meta.url);
  const isFirst = !fs.readFileSync(log, 'utf8').includes(name);
  fs.appendFileSync(log, name + ' ');
  if (name === 'BB' && isFirst) throw new Error('Down.');
  return { lengths: name.length };
}`;

  it('hands off all its items at once, joins them in order, and repeats none', async () => {
    const flow = workflowIn(file, { 'steps.mjs': steps, 'log.txt': '' });
    const { folders } = (await flow.run({ words: 'a\n\nbb\nccc' }, { backend: 'handoff' })).details;
    const answer = (folder) => {
      const [, word] = /<word>\n(\w+)/.exec(fs.readFileSync(join(folder, 'prompt.md'), 'utf8'));
      fs.writeJsonSync(join(folder, 'reply.json'), { names: word.toUpperCase() });
    };
    answer(folders[2]);
    expect((await flow.resume()).details.folders).toEqual(folders.slice(0, 2));
    folders.slice(0, 2).forEach(answer);
    expect((await flow.resume()).message).toBe('Down.');
    expect((await flow.resume()).result).toEqual({ names: ['A', 'BB', 'CCC'], lengths: [1, 2, 3] });
    expect(fs.readFileSync(join(flow.dir, 'log.txt'), 'utf8')).toBe('A BB BB CCC ');
    expect(flow.verify()).toEqual([]);
  });

  it('over nothing gives empty lists', async () => {
    const flow = workflowIn(file, { 'steps.mjs': steps });
    expect((await flow.run({ words: [] }, { backend: 'handoff' })).result).toEqual({ names: [], lengths: [] });
  });
});

it('a role is shown a picture that was given as an input', async () => {
  const server = await serve(() => ({ json: { verdict: 'hold' } }));
  const flow = workflowIn(
    {
      version: 1,
      name: 'look',
      inputs: { photo: 'picture' },
      roles: { eye: { prompt: 'Look.', reads: ['photo'], writes: { verdict: ['pass', 'hold'] } } },
      start: 'look',
      steps: { look: { role: 'eye', outcome: 'verdict', on: { pass: 'end', hold: 'end' } } },
      result: ['verdict', 'photo'],
    },
    { 'a.png': PNG.sync.write(new PNG({ width: 2, height: 2 })), 'a.jpg': 'JFIF' },
  );
  expect((await flow.run({ photo: new InputFile(join(flow.dir, 'a.jpg')) })).message).toContain('is not a PNG');
  expect((await flow.run({ photo: new InputFile(join(flow.dir, 'a.png')) })).result.verdict).toBe('hold');
  expect(server.requests[0].rawBody).toContain('data:image/png');
  expect(flow.verify()).toEqual([]);
});

describe('a function', () => {
  const counting = (step) =>
    defineWorkflow({
      kind: 'count',
      state: { n: z.int().default(0), log: z.array(z.string()), name: z.string().trim() },
      reducers: { log: 'append' },
      steps: { count: { maxVisits: 3, outcome: ({ n }) => (n < 3 ? 'more' : 'done'), ...step } },
      routes: { start: 'count', count: { more: 'count', done: 'end' } },
      result: ({ n, log }) => ({ n, log }),
    });

  it('may branch, and its run verifies without its code', async () => {
    const flow = workflowIn(counting({ run: ({ n }) => ({ n: n + 1, log: [`was ${n}`] }) }));
    expect((await flow.run({})).result).toEqual({ n: 3, log: ['was 0', 'was 1', 'was 2'] });
    expect(flow.verify()).toEqual([]);
  });

  it.each([
    [() => ({}), 'more than 3 times'],
    [() => ({ n: 'one' }), 'wrote a "n" that does not fit'],
    [() => ({ logs: [] }), 'may not write "logs". Did you mean "log"?'],
    [() => 'text', 'must return an object'],
  ])('that goes wrong stops the run with the cause: %#', async (run, message) => {
    expect(await workflowIn(counting({ run })).run({})).toMatchObject({
      exitCode: 2,
      message: expect.stringContaining(message),
    });
  });

  it('that has been mended is used on a resume', async () => {
    const flow = workflowIn(counting({ run: ({ n }) => ({ n: n === 0 ? 1 : 'two' }) }));
    await flow.run({});
    const { result } = await flow.resume({ workflow: counting({ run: ({ n }) => ({ n: n + 1, log: [`was ${n}`] }) }) });
    expect(result).toEqual({ n: 3, log: ['was 1', 'was 2'] });
  });
});

it('two runs keep their secrets apart', async () => {
  await serve(({ task }) => ({ json: task === 'author' ? { draft: 'Redkite.' } : { critique: 'Fine.', score: 9 } }));
  const flow = workflowIn(memo());
  const ends = await Promise.all([
    flow.run({ brief: 'Go.', notes: NOTES }),
    flow.run({ brief: 'Name REDKITE.', notes: NOTES }, { runId: 'open' }),
  ]);
  expect(ends.map(({ exitCode }) => exitCode)).toEqual([3, 4]);
});
