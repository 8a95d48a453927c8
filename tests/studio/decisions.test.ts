import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { BRIEF, HOLD, OVERFLOW, page, scores, studio, workflowWith } from '../support/studio-cast.ts';

const broken = (title) => page({ title, extra: OVERFLOW });
const withoutTools = (usual, request) => {
  if (request.turn > 0) return usual;
  const given = scores(9);
  const zones = ['z1', 'z2'].map((id) => ({ id, observation: 'Fine.', scores: given }));
  return {
    json: { criteria: [], zones, critique: { strengths: [], problems: [] }, scores: given, failsVisitor: false },
  };
};

describe('the decision table, end to end', () => {
  it('pivots on low and on stalled originality, and ships the best when the budget ends', {
    tags: ['extended'],
  }, async () => {
    const same = page();
    const run = await studio(
      {
        scores: [scores(6, 4), scores(6, 5), scores(6, 5.5), scores(5, 5)],
        pages: [same, same, same, page({ paper: '#d8f0ff' })],
      },
      { 'workflow.yaml': workflowWith([['budgets', 'standard', 'pivots'], 2]) },
    );
    const { code, result } = await run.run();

    expect(run.rows()).toEqual(['PIVOT 6', 'REFINE 10', 'PIVOT 7', 'SHIP 4']);
    expect({ code, ...result }).toMatchObject({ code: 1, accepted: true, finalStatus: 'best-available' });
    expect(run.json('finish/selection.json')).toMatchObject({ iteration: 3, tier: 2 });
    expect(run.json('scores.json').iterations.map(({ change }) => change?.verdict)).toEqual([
      undefined,
      'looks-the-same',
      'changed-nothing',
      'changed',
    ]);

    const rejected = run.json('iterations/1/direction/direction-selection.json').name;
    const afterPivot = run.asked('explore')[1];
    expect(afterPivot.text).toContain(`<rejected_directions>\n- ${rejected}`);
    expect(afterPivot.text).not.toContain('It feels empty');
    expect(afterPivot.images).toBe(0);
    const starts = run.asked('build').filter(({ turn }) => turn === 0);
    expect(starts.map(({ text }) => /<task>\n(\w+)/.exec(text)[1])).toEqual(['build', 'build', 'revise', 'build']);
  });

  it('refines on a primary finding, and ships an earlier build when the last cannot be evaluated', {
    tags: ['extended'],
  }, async () => {
    const run = await studio({
      scores: [scores(9), scores(6)],
      pages: [broken('One'), page({ title: 'Two' }), page({ title: 'Three' })],
      evaluate: (usual, request) => (request.text.includes('Three') ? withoutTools(usual, request) : usual),
      review: HOLD,
      confirm: (usual) => ({ json: { ...usual.json, regressions: ['The button has gone pale.'] } }),
    });
    const { code, result } = await run.run();

    expect(run.rows()).toEqual(['REFINE 5', 'REFINE 10', 'SHIP 1']);
    expect(run.json('scores.json').iterations[0]).toMatchObject({ raw: scores(9), capped: scores(9, 9, 5, 5) });
    expect(run.asked('build')[2].text).toContain('overflow (primary)');
    expect(run.json('iterations/2/mechanical-findings.json').findings).toEqual([]);
    expect(run.json('iterations/3/observation.json')).toMatchObject({
      complete: false,
      reason: expect.stringContaining('not used'),
    });
    // The clean build wins over the higher average, and a correction that regresses loses.
    expect(run.json('finish/selection.json')).toMatchObject({ iteration: 2, tier: 2 });
    expect(run.json('finish/correction-verdict.json')).toMatchObject({
      wins: false,
      reasons: ['Regressed: The button has gone pale.'],
    });
    expect({ code, ...result }).toMatchObject({ code: 1, accepted: true, finalStatus: 'complete-with-open-items' });
    expect(result.openItems).toContain('The heading: It is timid.');
    expect(fs.readFileSync(run.out('site/index.html'), 'utf8')).toContain('Two');
  });

  it('halts after one build and a source scan when there is no browser', async () => {
    const run = await studio(
      { pages: [page({ extra: '<img src="boat.png">' })] },
      { 'stagecraft.yaml': 'browser: none' },
    );
    const { code, result } = await run.run('--budget', 'ambitious');

    expect({ code, ...result }).toMatchObject({ code: 1, accepted: false, finalStatus: 'halted', site: null });
    expect(run.rows()).toEqual(['HALT 2']);
    const { method, findings } = run.json('iterations/1/mechanical-findings.json');
    expect(method).toBe('source');
    expect(findings.map(({ rule }) => rule).sort()).toEqual(['broken-resource', 'image-alt']);
    expect(run.json('finish/acceptance.json')).toMatchObject({
      acceptance: 'rejected',
      finalTree: null,
      budget: { builds: 1 },
    });
    expect(run.asked('evaluate')).toEqual([]);
    expect(fs.existsSync(run.out('site'))).toBe(false);
    expect(await run.verify()).toMatchObject({ ok: true });
  });
});

describe('the finish', () => {
  it('accepts a correction that resolves a hold', { tags: 'extended' }, async () => {
    const run = await studio({ review: HOLD });
    const { code, result } = await run.run();

    expect({ code, ...result }).toMatchObject({
      code: 0,
      finalStatus: 'quality-floor-met',
      finalTree: 'finish/corrected-site',
    });
    expect(run.asked('correct')[0].text).toContain('1. The heading: It is timid.');
    expect(run.json('finish/corrected-serve.json').root).toBe('finish/corrected-site');
    expect(fs.readFileSync(run.out('site/index.html'), 'utf8')).toContain('Corrected');
    expect(run.read('finish/selected-site/index.html')).toContain('take 1');
    expect(await run.verify()).toMatchObject({ ok: true });
  });

  it('gives tier 3 its correction, and rejects a tree whose finding stays open', async () => {
    const run = await studio(
      { pages: [broken('One')], corrected: broken('Two') },
      { 'harness-output/site/index.html': 'Earlier' },
    );
    const { code, result } = await run.run('--budget', '0');

    expect(run.rows()).toEqual(['SHIP 4']);
    expect(run.json('finish/selection.json').tier).toBe(3);
    expect(run.json('finish/correction-verdict.json').wins).toBe(false);
    expect({ code, ...result }).toMatchObject({
      code: 1,
      accepted: false,
      finalStatus: 'best-available',
      finalTree: 'finish/selected-site',
    });
    expect(fs.readFileSync(run.out('site/index.html'), 'utf8')).toBe('Earlier');
  });

  it("lets the user's waiver through, and keeps the finding in the receipt", async () => {
    const run = await studio(
      { pages: [broken('One')] },
      {
        'brief.md': `${BRIEF}\n- Waive: overflow - the notice is a scan\nWaive: check-failed - noise\nWaive: page-load - slow\n`,
      },
    );
    expect((await run.run()).code).toBe(0);
    expect(run.json('finish/acceptance.json').waivers).toMatchObject([
      { rule: 'overflow', status: 'waived', waiver: { reason: 'the notice is a scan', authority: 'the brief' } },
    ]);
    // A page that was not checked cannot be waived into a clean one.
    expect(run.json('inputs/waivers.json').map(({ rule }) => rule)).toEqual(['overflow']);
  });
});

describe('an edited workflow.yaml', () => {
  it('changes the floor, the grants and the route of a run', async () => {
    const floors = ['designQuality', 'originality', 'craft', 'functionality'].map((name) => [
      ['criteria', name, 'floor'],
      6,
    ]);
    const workflow = workflowWith(
      ...floors,
      [['roles', 'evaluator', 'reads'], ['screenshots']],
      [['roles', 'evaluator', 'tools'], ['click']],
      [['steps', 'shortlist', 'on', 'chosen'], 'accept'],
      ...['review', 'correct', 'confirm'].map((name) => [['steps', name]]),
    );
    const run = await studio({ scores: [scores(6)] }, { 'workflow.yaml': workflow });
    const { code, result } = await run.run();

    expect({ code, rows: run.rows() }).toEqual({ code: 0, rows: ['SHIP 3'] });
    expect(run.asked('evaluate')[0].tools).toEqual(['click']);
    expect(run.asked('evaluate')[0].text).not.toContain('<surface_brief>');
    expect(run.asked('review')).toEqual([]);
    expect(result.reason).toContain('no final review');
  });

  it('is refused before any call when a grant breaks a boundary', async () => {
    const workflow = workflowWith([
      ['roles', 'evaluator', 'reads'],
      ['surfaceBrief', 'designDescription'],
    ]);
    const run = await studio({}, { 'workflow.yaml': workflow });
    const { code, stderr } = await run.run();

    expect(code).toBe(2);
    expect(stderr).toMatch(/workflow\.yaml, line \d+: .*"designDescription" breaks a boundary/);
    expect(run.server.requests).toEqual([]);
    expect(fs.existsSync(run.out())).toBe(false);
  });
});
