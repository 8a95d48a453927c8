import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { treeHash } from '../../runtime/files.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { summarise } from '../../runtime/journal/summary.ts';
import { packagePath } from '../../runtime/package.ts';
import { diffRuns } from '../../runtime/workflow/diff.ts';
import { openRecord } from '../../runtime/workflow/record.ts';
import { serve } from '../support/clerk.ts';
import { scores, studio } from '../support/studio-cast.ts';
import { memo, workflowIn } from '../support/workflows.ts';
import { flipByte } from '../support/workspace.ts';

/** A finished run of two rounds. A kind critic passes the first draft. */
async function finished() {
  const server = await serve(({ task, text }) => ({
    json:
      task === 'author'
        ? { draft: text.includes('<critique>') ? 'Second.' : 'First.' }
        : { critique: 'Thin.', score: /Second|Be kind/.test(text) ? 9 : 2 },
  }));
  const flow = workflowIn(memo(), { 'kind/critic.md': 'Be kind.', 'empty/other.md': 'No role has this.' });
  await flow.run();
  await flow.resume({ answer: 'yes' });
  server.requests.length = 0;
  return { ...flow, asked: () => server.requests.map(({ task }) => task) };
}

describe('a fork', () => {
  it("keeps what came before, takes today's prompts, and counts its parent's cost apart", async () => {
    const flow = await finished();
    const before = treeHash(flow.path('run'));
    fs.writeFileSync(join(flow.dir, 'critic.md'), 'Be kind.');
    expect((await flow.fork({ from: 'judge' })).details.shows).toEqual({ draft: 'First.' });
    expect((await flow.resume({ answer: 'no' }, 'fork')).result).toEqual({ draft: 'First.', approved: false });

    expect(flow.asked()).toEqual(['critic']);
    expect(treeHash(flow.path('run'))).toBe(before);
    expect(summarise(readJournal(flow.path('fork')).events)).toMatchObject({
      runId: 'fork',
      fork: {
        parent: 'run',
        head: readJournal(flow.path('run')).events.at(-1).hash,
        from: { step: 'judge', visit: 1 },
      },
      spend: { calls: 1, inherited: { calls: 1 } },
    });
    expect(fs.readFileSync(flow.path('fork/receipt.html'), 'utf8')).toContain('Inherited, for 1 call');
    expect(diffRuns(openRecord(flow.path('run')), openRecord(flow.path('fork')))).toMatchObject({
      shared: 1,
      partsAt: 'judge',
      inputs: ['prompts/critic.md'],
      steps: {
        0: {
          sides: [
            { said: [{ text: expect.stringContaining('2') }] },
            { said: [{ text: expect.stringContaining('9') }] },
          ],
        },
      },
    });
    fs.removeSync(flow.path('run'));
    expect(flow.verify('fork')).toEqual([]);
  });

  it('stops where it is told, can go on from there, and can be forked', async () => {
    const flow = await finished();
    const stop = await flow.fork({ from: 'write:2', until: 'judge', prompts: join(flow.dir, 'kind') });
    expect([stop.details.until, flow.asked(), flow.verify('fork')]).toEqual(['judge 2', ['author', 'critic'], []]);
    expect((await flow.resume({}, 'fork')).details.question).toBe('Send it?');
    expect(flow.events('notice', 'fork').map(({ message }) => message)).toEqual([
      "Newer than the parent's: prompts/critic.md.",
    ]);

    await flow.fork({ from: 'approve', runId: 'again' }, 'fork');
    expect((await flow.resume({ answer: 'no' }, 'again')).result.approved).toBe(false);
    expect([flow.asked().length, flow.verify('again')]).toEqual([2, []]);
  });

  it('has a cap of its own', async () => {
    const flow = await finished();
    const [{ usd }] = flow.events('call-answered');
    expect((await flow.fork({ from: 'judge:2', maxUsd: 0 })).details.waitingFor).toBe('spend-cap');
    expect((await flow.resume({ maxUsd: usd * 2.5 }, 'fork')).details.waitingFor).toBe('answer');
  });

  it('leaves nothing behind when it cannot be made', async () => {
    const flow = await finished();
    const refusals = {
      'no step "judg". Did you mean "judge"?': { from: 'judg' },
      'came to judge 2 times': { from: 'judge:3' },
      'write does not come after approve': { from: 'approve', until: 'write' },
      'changes no prompt. It may hold: author.md, critic.md.': { from: 'judge', prompts: join(flow.dir, 'empty') },
      'already exists': { from: 'judge', runId: 'run' },
    };
    for (const [message, options] of Object.entries(refusals)) {
      expect(await flow.fork(options)).toMatchObject({ exitCode: 2, message: expect.stringContaining(message) });
    }
    flipByte(flow.path('run/calls/001-author/reply.json'));
    expect((await flow.fork({ from: 'judge' })).message).toContain(
      'calls/001-author/reply.json of run run is missing or has changed',
    );
    expect([fs.readdirSync(flow.out).sort(), fs.readdirSync(flow.path()), flow.asked()]).toEqual([
      ['.gitignore', 'runs'],
      ['run'],
      [],
    ]);
  });
});

describe('a fork of a finished Studio run', () => {
  it("tries an edited Evaluator prompt for that role's calls alone", async () => {
    const space = await studio({ scores: [scores(6)] }, { 'strict/agents/studio/evaluator.md': 'Be strict.' });
    await space.run('--budget', '1');
    const paid = space.server.requests.length;
    const fork = [
      'fork',
      'run',
      '--from',
      'evaluate',
      '--until',
      'evaluate',
      '--prompts',
      'strict',
      '--run-id',
      'strict',
    ];
    expect(await space.cli(...fork)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('runs diff run strict'),
    });
    expect(space.server.requests.slice(paid).map(({ task, text }) => [task, text.includes('Be strict.')])).toEqual([
      ['evaluate', true],
      ['evaluate', true],
    ]);
    expect((await space.cli('verify', 'strict', '--json')).result.problems).toEqual([]);
  });

  it('that the release stored verifies, from before its verdict and from after', async () => {
    const space = await studio();
    fs.copySync(packagePath('tests/data/studio-v1/runs'), space.out('runs'));
    for (const from of ['accept', 'report']) {
      const forked = await space.cli('fork', 'ferry', '--from', from, '--until', 'report', '--run-id', from);
      expect(forked, forked.stderr).toMatchObject({ code: 0 });
      expect((await space.cli('verify', from, '--json')).result.problems).toEqual([]);
    }
    expect(space.server.requests).toEqual([]);
  });
});
