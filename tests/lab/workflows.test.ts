// A user's workflow as a target, and its roles asked again.
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { estimateLab } from '../../graphs/lab.ts';
import { runWorkflow } from '../../graphs/runs.ts';
import { verifyRun } from '../../graphs/verify.ts';
import { scores, studio } from '../support/studio-cast.ts';
import { jsonl } from './replies.ts';
import { suiteLab } from './suite-support.ts';

const WORKFLOW = stringify({
  version: 1,
  name: 'routing',
  inputs: ['ticket'],
  roles: { router: { prompt: 'router.md', reads: ['ticket'], writes: { team: 'string' } } },
  start: 'route',
  steps: {
    route: { role: 'router', next: 'approve' },
    approve: { ask: 'Send it?', writes: { sent: 'boolean' }, next: 'end' },
  },
  result: ['team', 'sent'],
});
const CASES =
  'id,input.ticket,input.sent,expect.team,expect.sent\na,refund,yes,billing,true\nb,crash,no,bug,false\nc,login,yes,account,true\n';

async function routing(files = {}) {
  const lab = await suiteLab(
    {},
    {
      'flow.yaml': WORKFLOW,
      'router.md': 'Route it.',
      'cases.csv': CASES,
      'stagecraft.yaml': 'backend: openai\nmaxRetries: 0',
      ...files,
    },
  );
  const usual = ({ text }) => ({ json: { team: /refund/.test(text) && !/Always bug/.test(text) ? 'billing' : 'bug' } });
  lab.model.answer = usual;
  const run = (given = {}) =>
    lab.run({ suite: undefined, target: lab.at('flow.yaml'), fixtures: [lab.at('cases.csv')], ...given });
  const again = (given = {}) => lab.run({ suite: undefined, role: 'router', from: ['a', 'b'], ...given });
  return { ...lab, usual, run, again };
}

describe('a workflow as a target', () => {
  it('runs each case as a run of its own, answers its question from the case, and sums the cost', async () => {
    const lab = await routing({ 'cases.csv': `${CASES}d,crash,,bug,\n` });
    expect((await lab.run({ live: false })).message).toContain('Add --live');
    expect((await lab.run()).result).toMatchObject({
      passed: 2,
      failed: 1,
      errored: 1,
      spend: { calls: 4, usd: 0.0008 },
    });
    const { cases, setup } = lab.report();
    expect(cases.slice(1)).toMatchObject([
      { runId: 'run-2', output: { team: 'bug', sent: false } },
      { failures: [{ message: 'team is "bug", not "account".' }] },
      { error: { message: expect.stringContaining('input.sent') } },
    ]);
    expect(setup.models).toEqual({ router: 'gpt-6.1-terra' });
    for (const runId of ['run', 'run-1']) expect(verifyRun(runId, { out: lab.out() }).problems).toEqual([]);
  });

  it("holds its runs and its scorers to one cap, and tells an outage from the workflow's own failure", async () => {
    const lab = await routing({
      'target.mjs': `export default './flow.yaml';\nexport const scorers = { said: async ({ output, ask }) => !!(await ask('SAY ' + output.team)) };`,
    });
    const usage = { input: 1_000_000, output: 0 };
    lab.model.answer = (request) =>
      request.text.includes('crash')
        ? { status: 503 }
        : { text: 'No JSON.', ...(request.text.includes('refund') && lab.usual(request)), usage };
    const run = { target: lab.at('target.mjs'), concurrency: 1 };
    expect((await lab.run({ ...run, maxUsd: 1 })).exitCode).toBe(4);
    expect(lab.fresh()).toHaveLength(1);
    expect((await lab.resume('run', { maxUsd: 50 })).exitCode).toBe(3);
    lab.model.answer = (request) => (request.task ? lab.usual(request) : undefined);
    lab.fresh();
    // Three replies of $2 each, at the price for a long input, and one of $0.0002 leave no room for a scorer.
    const spent = 6;
    expect((await lab.resume('run', { maxUsd: spent + 0.00021 })).exitCode).toBe(4);
    expect((await lab.resume('run', { maxUsd: 50 })).result).toMatchObject({ passed: 2, errored: 1 });
    expect(lab.report().cases[2].error.message).toContain('rejected twice');
  });

  it('names a case whose input does not fit, before any run', async () => {
    const lab = await routing({ 'bad.jsonl': jsonl([{ id: 'x', input: { tikcet: 'a' } }]) });
    expect((await lab.run({ fixtures: [lab.at('bad.jsonl')] })).message).toMatch(/Case "x".*Did you mean "ticket"/);
  });
});

describe('one role alone', () => {
  async function stored(files = {}) {
    const lab = await routing(files);
    for (const [runId, ticket] of [
      ['a', 'refund'],
      ['b', 'crash'],
    ])
      await runWorkflow(lab.at('flow.yaml'), { out: lab.out(), runId, backend: 'openai', inputs: { ticket } }).catch(
        () => {},
      );
    return { ...lab, before: lab.fresh() };
  }

  it("is sent its stored requests with today's prompt, and its replies stand beside the old", async () => {
    const assert = [
      { type: 'javascript', value: '(output.team === "billing") === /refund/.test(context.vars.ticket)' },
    ];
    const lab = await stored({ 'checks.yaml': stringify({ defaultTest: { assert } }) });
    fs.writeFileSync(lab.at('router.md'), 'Always bug.');
    expect(await lab.again({ suite: lab.at('checks.yaml') })).toMatchObject({
      exitCode: 1,
      result: {
        variants: [
          { name: 'stored', passed: 2 },
          { prompt: 'edited', passed: 1 },
        ],
      },
    });
    const bodies = (requests) => requests.map(({ rawBody }) => rawBody.replace('Route it.', 'Always bug.')).sort();
    expect(bodies(lab.fresh())).toEqual(bodies(lab.before));
    expect(lab.report().cases.map(({ output }) => output.team)).toEqual(['billing', 'bug', 'bug', 'bug']);
    expect(lab.file('run', 'report.html')).toContain('Outputs differ (1)');
  });

  it('is tried on another model, whose reply must fit the same schema', async () => {
    const lab = await stored();
    lab.model.answer = () => ({ text: '{"teams": []}' });
    expect((await lab.again({ model: 'gpt-5' })).result.variants[1]).toMatchObject({ provider: 'gpt-5', passed: 0 });
    expect(lab.fresh().map(({ model }) => model)).toEqual(['gpt-5', 'gpt-5']);
  });

  it('refuses a role that was not asked, a folder that changes nothing, and an altered request', async () => {
    const lab = await stored({ 'other/unused.md': 'x' });
    expect((await lab.again({ role: 'ruoter' })).message).toContain('Did you mean "router"?');
    expect((await lab.again({ prompts: lab.at('other') })).message).toContain('does not change');
    fs.appendFileSync(lab.out('runs/a/calls/001-router/request.json'), ' ');
    expect((await lab.again()).message).toContain('damaged');
  });

  it('that drives a page gets the stored build, and no other role is called', { tags: 'extended' }, async () => {
    const space = await studio({ scores: [scores(6)] }, { 'strict/agents/studio/evaluator.md': 'Be strict.' });
    await space.run('--budget', '1');
    const paid = space.server.requests.length;
    const options = { out: space.out(), role: 'evaluator', from: ['run'], live: true };
    expect(await estimateLab(options)).toMatchObject({ calls: 2, ceilingUsd: null });
    const args = [
      '--role',
      'evaluator',
      '--from',
      'run',
      '--prompts',
      'strict',
      '--model',
      'gpt-5',
      '--live',
      '--json',
    ];
    const again = await space.cli('lab', 'run', ...args, '--run-id', 'again');
    expect(again, again.stderr).toMatchObject({ code: 0, result: { passed: 2, spend: { calls: 2 } } });
    const sent = space.server.requests.slice(paid);
    expect(sent.map(({ task, model, text }) => [task, model, text.includes('Be strict.')])).toEqual(
      Array(2).fill(['evaluate', 'gpt-5', true]),
    );
    expect(sent[1].toolResults[0]).toContain('Your place is held');
  });
});
