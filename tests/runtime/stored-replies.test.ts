import { join } from 'node:path';
import fc from 'fast-check';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { Paused } from '../../runtime/errors.ts';
import { continueRun, startRun } from '../../runtime/journal/run.ts';
import { step } from '../../runtime/journal/step.ts';
import { verifyJournal } from '../../runtime/journal/verify.ts';
import { askRole } from '../../runtime/roles/ask.ts';
import { KNOCK, knock, role, serve } from '../support/clerk.ts';
import { tempDir } from '../support/workspace.ts';

const Note = z.object({ note: z.string() });
const ask = (context, open, more = {}) =>
  askRole(
    context,
    role,
    { open },
    { name: 'note', writes: 'note', prompt: 'P', reply: Note, render: (view) => [`«${view.open}»`], ...more },
  );

/** Repeats what it was sent, so that a reply shows which request it answers. */
const echo = () =>
  serve(({ text, turn, tools }) =>
    tools.length > 0 && turn === 0 ? KNOCK : { json: { note: /«(.*)»/.exec(text)[1] } },
  );

/** Starts the run, or goes on with it. */
function runner(backend = 'openai') {
  const out = tempDir();
  const dir = join(out, 'runs/run');
  const go = (body, options = {}) => {
    const whole = async (run) => ({ exitCode: 0, result: await body(run) });
    return fs.existsSync(dir)
      ? continueRun('run', { out, ...options }, whole)
      : startRun({ kind: 'clerk' }, { out, runId: 'run', backend, ...options }, whole);
  };
  return { out, dir, go };
}
const pause = () => {
  throw new Paused('Wait.', { waitingFor: 'human' });
};

describe('a stored reply', () => {
  it('is not given to a step whose input has changed', async () => {
    const server = await echo();
    const { go } = runner();
    const classify = (run, ticket) =>
      step(run, 'classify', { run: (s, context) => ask(context, s.ticket) })({ ticket });
    await expect(go((run) => classify(run, 'refund').then(pause))).rejects.toThrow('Wait.');
    expect((await go((run) => classify(run, 'crash'))).result).toEqual({ note: 'crash' });
    expect(server.requests).toHaveLength(2);
  });

  it.each([
    ['what is rendered', (n) => ({ render: () => [`«take ${n}»`] })],
    ['the prompt', (n) => ({ prompt: `«take ${n}»`, render: () => ['Go.'] })],
  ])('is not given when %s has changed under an unfinished step', async (_, task) => {
    await echo();
    const { go } = runner();
    const body = (n, then) => (run) =>
      step(run, 'ask', { run: (_, context) => ask(context, '', task(n)).then(then) })({});
    await expect(go(body(1, pause))).rejects.toThrow('Wait.');
    expect((await go(body(2, (reply) => reply))).result).toEqual({ note: 'take 2' });
  });

  it('is used again when the input has changed and the request has not', async () => {
    const server = await echo();
    const { go } = runner();
    const body = (run, unseen) => step(run, 'ask', { run: (_, context) => ask(context, 'same') })({ unseen });
    await expect(go((run) => body(run, 1).then(pause))).rejects.toThrow('Wait.');
    await go((run) => body(run, 2));
    expect(server.requests).toHaveLength(1);
  });

  it('answers one asking, when a step gives the same task several times', async () => {
    const server = await echo();
    const { go } = runner();
    const body = (then) => (run) =>
      step(run, 'ask', {
        run: async (_, context) => then([await ask(context, 'a'), await ask(context, 'b'), await ask(context, 'a')]),
      })({});
    await expect(go(body(pause))).rejects.toThrow('Wait.');
    const { result } = await go(body((notes) => ({ notes: notes.map(({ note }) => note) })));
    expect(result).toEqual({ notes: ['a', 'b', 'a'] });
    expect(server.requests).toHaveLength(3);
  });

  it('that was handed off for an earlier input is withdrawn', async () => {
    const { go, out } = runner('handoff');
    const body = (ticket) => (run) => step(run, 'ask', { run: (s, context) => ask(context, s.ticket) })({ ticket });
    const first = await go(body('refund')).catch((error) => error.details.folder);
    fs.writeJsonSync(join(first, 'reply.json'), { note: 'billing' });
    const second = await go(body('crash')).catch((error) => error.details.folder);
    expect(fs.readFileSync(join(second, 'prompt.md'), 'utf8')).toContain('«crash»');
    expect(fs.readdirSync(join(out, 'handoff/run'))).toEqual(['002-clerk']);
    expect(fs.readJsonSync(join(out, 'runs/run/set-aside/handoff/001-clerk/reply.json'))).toEqual({ note: 'billing' });
  });

  it('answers its own request and is paid for once, whatever the pauses, kills and changed inputs', async () => {
    const server = await echo();
    const Try = fc.record({
      ticket: fc.constantFrom('a', 'a', 'b'),
      pauseAfter: fc.option(fc.integer({ min: 1, max: 3 })),
      killAt: fc.option(fc.integer({ min: 1, max: 14 })),
    });
    const property = fc.asyncProperty(fc.array(Try, { maxLength: 4 }), fc.boolean(), async (tries, hasTool) => {
      const { go, dir } = runner();
      const sentBefore = server.requests.length;
      // Three rounds of one step, which says nothing of a loop.
      const loop = (ticket, pauseAfter) => async (run) => {
        const tools = hasTool ? { open: () => ({ tools: [knock(() => ['Nobody.'])] }) } : {};
        const node = step(run, 'round', { run: (state, context) => ask(context, `${state.note}+`, tools) });
        let state = { note: ticket };
        for (const round of [1, 2, 3]) {
          state = await node(state);
          expect(state.note).toBe(ticket + '+'.repeat(round));
          if (round === pauseAfter) pause();
        }
        return state;
      };
      for (const { ticket, pauseAfter, killAt } of tries) {
        let heard = 0;
        let lastSeq;
        const onEvent = ({ seq }) => {
          if (lastSeq === undefined && ++heard === killAt) lastSeq = seq;
          if (lastSeq === seq) throw new Error('Killed.');
        };
        await expect(go((run) => loop(ticket, pauseAfter)(run).then(pause), { onEvent })).rejects.toThrow(
          /Wait|Killed/,
        );
        // A killed process journals no reason.
        const lines = fs.readFileSync(join(dir, 'events.jsonl'), 'utf8').split(/(?<=\n)/);
        fs.writeFileSync(join(dir, 'events.jsonl'), lines.slice(0, lastSeq).join(''));
      }
      expect((await go(loop('a'))).result).toEqual({ note: 'a+++' });
      expect(verifyJournal(dir).problems).toEqual([]);
      if (tries.every(({ ticket }) => ticket === 'a'))
        expect(server.requests.length - sentBefore).toBe(hasTool ? 6 : 3);
    });
    await fc.assert(property, { seed: 12, numRuns: 40 });
  });
});
