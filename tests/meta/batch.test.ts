import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { verifyRun } from '../../graphs/verify.ts';
import { parseSeeds } from '../../nodes/meta/batch/briefs.ts';
import { LAYER_NAMES, variantWithout } from '../../nodes/meta/batch/layers.ts';
import { winRateOf } from '../../nodes/meta/batch/pairs.ts';
import { planBatch } from '../../nodes/meta/batch/plan.ts';
import { exitCodeOf } from '../../nodes/meta/batch/result.ts';
import { readWorkflow } from '../../nodes/studio/prepare.ts';
import { BRIEF, openStudio, scores } from '../support/studio-cast.ts';
import { tempDir } from '../support/workspace.ts';
import { LIGHT_WORKFLOW, STEADY } from './support.ts';

const NAME = 'a <b> & c.md';

describe('a comparison that meets its cap, and is resumed after its prompts were edited', () => {
  let space;
  let paused;
  let sheetSoFar;
  let resumed;
  const summary = (runId) => fs.readJsonSync(space.out('runs', runId, 'run.json'));

  beforeAll(async () => {
    const script = {
      ...STEADY,
      evaluate(usual, request) {
        const answer = STEADY.evaluate(usual, request);
        const isHarsh = JSON.stringify(request.body).includes('Be harsh.');
        return answer.json && isHarsh ? { json: { ...answer.json, scores: scores(6, 6, 8) } } : answer;
      },
    };
    // At the server's 20 tokens a reply, each run costs $1, all at its last call.
    const settings =
      'roles: { reviewer: { model: dear }, advocate: { model: gpt-6.2-sol } }\nprices: { dear: { input: 0, output: 50000 }, gpt-6.2-sol: { input: 0, output: 0 } }';
    space = await openStudio(script, {
      [`briefs/${NAME}`]: BRIEF,
      'briefs/README.md': 'Not a brief.',
      'harsh/references/scoring.md': 'Be harsh.',
      'harsh/agents/studio/comparer.md': 'Always B.',
      'workflow.yaml': LIGHT_WORKFLOW,
      'stagecraft.yaml': settings,
    });
    const flags = ['--seeds', '7', '--budget', '1', '--backend', 'openai', '--run-id', 'run', '--json'];
    paused = await space.cli('meta', 'compare', 'briefs', '--with-prompts', 'harsh', '--max-usd', '1', ...flags);
    sheetSoFar = space.read('contact-sheet.html');
    fs.writeFileSync(join(space.dir, 'harsh/references/scoring.md'), 'Be kind.');
    resumed = await space.resume('--max-usd', '5');
  });
  afterAll(() => space.server.close());

  it('holds both runs under one cap, and draws what it has', () => {
    expect(paused).toMatchObject({ code: 4, result: { runId: 'run', waitingFor: 'spend-cap' } });
    expect(paused.result.message).toMatch(/^1 of 2 runs finished.*cap of \$1\.00 for all the runs; \$1\.00 is spent/);
    expect(sheetSoFar).toContain('run-2 has no result');
  });

  it('finishes from the prompts that it began with, and asks nothing twice', () => {
    expect(resumed.code).toBe(0);
    expect(resumed.result).toMatchObject({ total: 2, passed: 1, usd: 2 });
    expect(resumed.result.runs).toMatchObject([
      { runId: 'run-1', brief: NAME, seed: '7', variant: 'A', finalStatus: 'quality-floor-met', score: 8 },
      { runId: 'run-2', brief: NAME, seed: '7', variant: 'B', finalStatus: 'best-available', score: 6.67 },
    ]);
    expect(space.server.requests).toHaveLength(
      summary('run').spend.calls + summary('run-1').spend.calls + summary('run-2').spend.calls,
    );
  });

  it('gives the difference without claiming anything from one pair, and says that the judge changed', () => {
    const { comparison } = resumed.result;
    expect(comparison).toMatchObject({
      pairs: 1,
      regressed: false,
      inputs: ['agents/studio/evaluator.md', 'agents/studio/comparer.md'],
    });
    expect(comparison.scores[0]).toMatchObject({
      name: 'overallScore',
      delta: -1.33,
      interval: null,
      change: 'unclear',
    });
    expect(comparison.cautions[0]).toContain('The Evaluator differs');
  });

  it('has the pair judged blind, in both orders, by a prompt of neither variant', () => {
    expect(resumed.result.blind).toMatchObject({
      against: 'A',
      wins: 0,
      losses: 0,
      ties: 1,
      winRate: 50,
      change: 'unclear',
    });
    expect(space.asked('compare').map(({ text }) => /Be harsh|Always B|run-[12]/.test(text))).toEqual([false, false]);
    expect(space.read('contact-sheet.html')).toContain('neither in 1: a win rate of 50%');
  });

  it('makes ordinary Studio runs, which verify and publish nothing', () => {
    for (const runId of ['run', 'run-1', 'run-2']) expect(verifyRun(runId, { out: space.out() }).problems).toEqual([]);
    expect(summary('run-1').kind).toBe('studio');
    expect(fs.existsSync(space.out('site'))).toBe(false);
  });

  it('puts both sites on the sheet, and keeps names as text', () => {
    const sheet = space.read('contact-sheet.html');
    expect(sheet.match(/<img [^>]*src="data:image\/png/g)).toHaveLength(2);
    expect(sheet).toContain('Too few pairs to tell: 1,');
    expect(sheet).toContain('href="../run-2/receipt.html"');
    expect(sheet).not.toContain(NAME);
  });

  it("reports on a batch's runs by the batch's id", async () => {
    const { code, result } = await space.cli('meta', 'run', '--json');
    expect(code).toBe(0);
    expect(result.runs.map(({ runId }) => runId)).toEqual(['run', 'run-1', 'run-2']);
    expect(result.roles[0]).toMatchObject({ role: 'reviewer', backend: 'openai', runs: 2, calls: 2, usd: 2 });
  });
});

describe('planning', () => {
  const dir = tempDir({ 'a.md': BRIEF, 'empty.md': ' \n', 'misplaced/builder.md': 'Build.', 'out/runs/taken-2/x': '' });
  const at = (name) => join(dir, name);
  const base = { briefs: [at('a.md')], project: dir, out: at('out'), backend: 'handoff' };

  it.each([
    [{ briefs: [at('a.md'), at('empty.md')] }, /empty\.md.*empty/],
    [{ briefs: [at('out')] }, /holds no brief/],
    [{ seeds: ' , ' }, /--seeds is empty/],
    [{ seeds: '1..300', against: { without: 'pivot' } }, /600 runs, over the limit of 500/],
    [{ concurrency: 0 }, /--concurrency/],
    [{ engine: 'celery' }, /no engine "celery"/],
    [{ runId: 'taken' }, /"taken-2", which is in use/],
    [{ against: {} }, /Say how B differs/],
    [{ against: { without: 'pivots' } }, /no layer "pivots".*"pivot"/],
    [{ against: { without: 'references/../workflow.yaml' } }, /no layer/],
    [{ against: { prompts: at('misplaced') } }, /nothing to compare|misplaced/],
  ])('refuses %j', async (options, message) => {
    await expect(planBatch({ ...base, ...options })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringMatching(message),
    });
  });

  it('reads seeds as people type them', () => {
    expect(parseSeeds(' oak, 2..4,3 ,')).toEqual(['oak', '2', '3', '4']);
  });

  it('leaves each layer out of a workflow that still loads', () => {
    const without = Object.fromEntries(
      LAYER_NAMES.map((name) => [name, readWorkflow(dir, variantWithout(name, {}, dir, at('out')).workflow).workflow]),
    );
    const { workflow } = readWorkflow(dir);
    for (const name of LAYER_NAMES) expect(without[name], name).not.toEqual(workflow);
    expect(without.critique.roles['visual-director'].reads).not.toContain('critique');
    expect(Object.values(without.pivot.budgets).map(({ pivots }) => pivots)).toEqual([0, 0, 0, 0]);
    expect(without.refinement.decisions.map(({ decide }) => decide)).not.toContain('REFINE');
    expect(without.review.steps.shortlist.on.chosen).toBe('accept');
  });

  it('leaves a reference out of just the prompts that include it', async () => {
    const { spec } = await planBatch({ ...base, seeds: '1', against: { without: 'references/scoring.md' } });
    expect(spec.options.change.inputs).toEqual(['agents/studio/evaluator.md']);
  });
});

it('sets each run against its control, and gives the win rate', async () => {
  const pagesOf = ({ rawBody }) => rawBody.match(/data:image\/png;base64,[^"]+/g);
  let ours;
  const script = {
    ...STEADY,
    evaluate(usual, request) {
      ours ??= pagesOf(request)[0];
      return STEADY.evaluate(usual, request);
    },
    compare: (_, request) => ({ json: { reason: 'Clearer.', better: pagesOf(request)[0] === ours ? 'A' : 'B' } }),
  };
  const space = await openStudio(script, { 'workflow.yaml': LIGHT_WORKFLOW });
  const flags = ['--seeds', '7', '--budget', '1', '--backend', 'openai', '--run-id', 'run', '--json'];
  const { code, result } = await space
    .cli('meta', 'compare', 'brief.md', '--control', ...flags)
    .finally(space.server.close);
  expect([code, result.blind]).toMatchObject([0, { against: 'control', wins: 1, winRate: 100, interval: [21, 100] }]);
  expect(space.read('contact-sheet.html')).toMatch(/Preferred in both orders.*One plain prompt/s);
});

it.each([
  [[6, 0, 0], 'better', 0],
  [[5, 1, 0], 'unclear', 0],
  [[0, 9, 1], 'worse', 1],
])('wins, losses and ties of %j read as %s', (counts, change, exitCode) => {
  const pairs = ['first', 'second', null].flatMap((better, side) => Array(counts[side]).fill({ better }));
  const blind = winRateOf('control', pairs);
  expect([blind.change, exitCodeOf({ blind, comparison: null, damaged: [] })]).toEqual([change, exitCode]);
});
