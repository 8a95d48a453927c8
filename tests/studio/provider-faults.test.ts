import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { listTree } from '../../runtime/files.ts';
import { studio } from '../support/studio-cast.ts';
import { KEY } from '../support/workspace.ts';

/** A run whose Planner first gets these answers. With no browser it ends quickly, halted, with exit 1. */
const faulty = (answers, settings = '') =>
  studio({ plan: () => answers.shift() }, { 'stagecraft.yaml': `browser: none\nmaxRetries: 1\n${settings}` });
const sentence = (stderr) => stderr.split('\n').filter((line) => line && !line.startsWith('{'));

describe('a fault that passes', () => {
  it.each([
    ['a 429', { status: 429, headers: { 'retry-after': '0.2' } }, { retryInMs: 200, possiblyBilled: false }],
    ['a 500', { status: 500 }, { retryInMs: 1000 }],
    ['a stalled body', { stall: true }, { possiblyBilled: true }],
  ])('%s is tried again', async (_, fault, recorded) => {
    const run = await faulty([fault], 'roles: { planner: { timeoutSeconds: 3 } }');
    const { result } = await run.run();
    expect(result.status).toBe('finished');
    expect(run.asked('plan')).toHaveLength(2);
    expect(run.events('call-failed')).toMatchObject([recorded]);
  });
});

describe('a fault that stays', () => {
  const billed = { usage: { input: 1000, output: 500 } };

  it.each([
    ['a 500', { status: 500 }, 2, /Tried 2 times/, 0],
    ['a long Retry-After', { status: 429, headers: { 'retry-after': '3600' } }, 1, /limit/, 0],
    [
      'an exhausted quota',
      { status: 429, error: { type: 'insufficient_quota', code: 'insufficient_quota' } },
      1,
      /quota|credit/,
      0,
    ],
    ['a refusal', { refusal: 'I will not plan that.', ...billed }, 2, /refused: I will not plan that/, 2000],
    ['a truncated reply', { truncated: '{"name":"Salt', ...billed }, 2, /cut off at the output limit/, 2000],
  ])(
    '%s ends in one message, with its usage kept and the run resumable',
    async (_, fault, requests, message, inputTokens) => {
      const run = await faulty(Array(requests).fill(fault));
      const stopped = await run.run();
      expect(stopped.code).toBe(3);
      expect(run.server.requests).toHaveLength(requests);
      expect(sentence(stopped.stderr)).toEqual([expect.stringMatching(message), expect.stringContaining('resume run')]);
      expect(run.json('run.json')).toMatchObject({ status: 'stopped', spend: { inputTokens } });

      const { result } = await run.resume();
      expect(result).toMatchObject({ status: 'finished', spend: { inputTokens: inputTokens + 600 } });
      expect(await run.verify()).toMatchObject({ ok: true });
    },
  );

  it('a bad key is sent once, named, and stored nowhere', async () => {
    const run = await faulty([]);
    run.env.OPENAI_API_KEY = 'sk-wrong-0123456789abcdef';
    const { code, stderr } = await run.run();
    expect(code).toBe(3);
    expect(run.server.requests).toHaveLength(1);
    expect(sentence(stderr)[0]).toContain('OPENAI_API_KEY');
    const stored = listTree(run.out()).map((path) => fs.readFileSync(run.out(path), 'utf8'));
    expect([stderr, ...stored].filter((text) => text.includes('sk-wrong'))).toEqual([]);

    run.env.OPENAI_API_KEY = KEY;
    expect((await run.resume()).result.status).toBe('finished');
  });
});

describe('caps', () => {
  it('--max-usd pauses before the call that would cross it', async () => {
    const run = await studio(
      { plan: (usual) => ({ ...usual, usage: { input: 250_000, output: 0 } }) },
      { 'stagecraft.yaml': 'browser: none' },
    );
    expect(await run.run('--max-usd', '0')).toMatchObject({ code: 4, result: { waitingFor: 'spend-cap' } });
    expect(run.server.requests).toEqual([]);

    expect((await run.resume('--max-usd', '0.5')).code).toBe(4);
    expect((await run.resume()).result.message).toContain('cap of $0.50; $0.50 is spent');
    expect(run.server.requests).toHaveLength(1);
    expect((await run.resume('--max-usd', '1')).result.status).toBe('finished');
  });

  it('a token cap stands in for a model without a price, whose cost is unknown', async () => {
    const run = await faulty([], 'models: { large: house-model }\nmaxTokens: 100');
    expect((await run.run()).result.message).toContain('cap of 100 tokens');
    fs.writeFileSync(`${run.dir}/stagecraft.yaml`, 'browser: none\nmodels: { large: house-model }');
    expect((await run.resume()).result.spend).toMatchObject({ calls: 6, usd: null });
    expect(new Set(run.server.requests.map(({ api }) => api))).toEqual(new Set(['chat']));
    expect(run.server.rejected).toEqual([]);
  });
});
