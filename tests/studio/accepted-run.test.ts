import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findBrowser } from '../../browser/find.ts';
import { inspect } from '../../browser/inspect.ts';
import { launchBrowser } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import { listTree, manifestOf } from '../../runtime/files.ts';
import { saveRecording } from '../../runtime/models/recording.ts';
import { BRIEF, OVERFLOW, openStudio, page, plan, scores } from '../support/studio-cast.ts';
import { flipByte, KEY, tempDir, workspace } from '../support/workspace.ts';

const NAME = 'Ferry "<b onload=x>" & [co](javascript:x)';
let studio;
let finished;

beforeAll(async () => {
  studio = await openStudio(
    { scores: [scores(6), scores(8)], plan: () => ({ json: { ...plan, name: NAME } }) },
    { 'harness-output/site/index.html': 'Work of my own' },
  );
  finished = await studio.run('--seed', 'harbour-41');
});
afterAll(() => studio.server.close());

describe('a run on the openai back end', () => {
  it('goes from a brief to an accepted site', () => {
    expect(finished.result, finished.stderr).toMatchObject({
      runId: 'run',
      status: 'finished',
      finalStatus: 'quality-floor-met',
    });
    expect(finished.code).toBe(0);
    expect(studio.rows()).toEqual(['REFINE 10', 'SHIP 3']);
    expect(studio.server.rejected).toEqual([]);
    expect(fs.readFileSync(studio.out('site/index.html'), 'utf8')).toContain('take 2');
    expect(studio.read('iterations/1/site/index.html')).toContain('take 1');
  });

  it('writes every artifact', () => {
    const direction = [
      'direction-assignment.json',
      'directions.md',
      'direction-selection.json',
      'selected-direction.md',
      'design-description.md',
    ];
    const iteration = [
      ...direction.map((name) => `direction/${name}`),
      ...[
        'site/index.html',
        'serve.json',
        'design-flags.json',
        'mechanical-findings.json',
        'observation.json',
        'critique.md',
      ],
      ...['desktop-1', 'mobile-1', 'desktop-z1', 'mobile-z2'].map((name) => `screenshots/${name}.png`),
    ];
    expect(listTree(studio.path())).toEqual(
      expect.arrayContaining([
        ...[
          'run.json',
          'roots.json',
          'capabilities.json',
          'events.jsonl',
          'spec.md',
          'sprint-contract.md',
          'surface-brief.md',
        ],
        ...[
          'scores.json',
          'baseline/baseline.json',
          'receipt.html',
          'calls/001-planner/request.json',
          'calls/001-planner/reply.json',
        ],
        ...[1, 2].flatMap((n) => iteration.map((path) => `iterations/${n}/${path}`)),
        ...[
          'selection.json',
          'selected-site/index.html',
          'selected-serve.json',
          'selected-direction.md',
          'final-tree.json',
          'acceptance.json',
        ].map((name) => `finish/${name}`),
      ]),
    );
    expect(fs.existsSync(studio.path('finish/corrected-site'))).toBe(false);
    expect(fs.readdirSync(studio.out())).toEqual(
      expect.arrayContaining(['DESIGN.md', 'design-dna.md', 'tokens.json', 'tokens.css', 'report.md']),
    );
    expect(fs.readFileSync(studio.out('tokens.css'), 'utf8')).toContain('#fffdf5');
    expect(studio.json('capabilities.json')).toMatchObject({
      detector: 'fallback',
      copyWorkflow: 'local-rules',
      question: 'none',
      imageGeneration: false,
    });
  });

  it('keeps a site that no run published', () => {
    const [kept] = listTree(studio.out('replaced'));
    expect(fs.readFileSync(studio.out('replaced', kept), 'utf8')).toBe('Work of my own');
  });

  it('holds in its receipt all that a reviewer needs', () => {
    const receipt = studio.json('finish/acceptance.json');
    const calls = studio.server.requests.length;
    expect(receipt).toMatchObject({
      acceptance: 'accepted',
      replayed: false,
      finalTree: { manifest: manifestOf(studio.out('site')) },
      source: { iteration: 2, tier: 1 },
      viewports: [1440, 390].map((measuredWidth) => ({ measuredWidth, verified: true })),
      mechanicalSnapshotId: studio.json('iterations/2/mechanical-findings.json').snapshotId,
      iterations: [{ unchanged: true }, { unchanged: true }],
      seed: 'harbour-41',
      cost: { calls, inputTokens: calls * 100, outputTokens: calls * 20 },
    });
    expect(receipt.cost.usd).toBeCloseTo((calls * (100 * 2 + 20 * 10)) / 1e6, 6);
    expect(receipt.roles.map(({ role, model }) => `${role} ${model}`)).toEqual(
      ['planner', 'visual-director', 'advocate', 'builder', 'evaluator', 'reviewer'].map(
        (role) => `${role} gpt-6.2-sol`,
      ),
    );
  });

  it('commits the slot before directions exist, and builds that one', () => {
    const assigned = studio.events('completed').find(({ step }) => step === 'assign');
    expect(assigned.seq).toBeLessThan(studio.events('call-intent').find(({ step }) => step === 'explore').seq);
    const { slot } = studio.json('iterations/1/direction/direction-assignment.json');
    expect(studio.asked('contract')[0].text).toContain(`# The ${['tide', 'rope', 'gull'][slot - 1]}`);
  });

  it('lets the Evaluator drive the live page at both viewports', () => {
    const [first, second] = studio.asked('evaluate');
    expect(first.text).not.toContain('Your place is held');
    expect(first.images).toBeGreaterThanOrEqual(4);
    expect(second.toolResults).toEqual([
      expect.stringContaining('Your place is held'),
      expect.stringContaining('Your place is held'),
    ]);
    expect(studio.json('iterations/1/observation.json').interactions.map(({ viewport }) => viewport)).toEqual([
      'desktop',
      'mobile',
    ]);
  });

  it('shows the Visual Director screenshots and the critique on a REFINE, and measures the change', () => {
    const [refine] = studio.asked('refine');
    expect(refine.text).toContain('It feels empty.');
    expect(refine.images).toBe(2);
    expect(studio.json('iterations/2/change.json')).toMatchObject({ since: 1, verdict: 'changed' });
  });

  it('keeps the key out of every file and log', () => {
    const texts = listTree(studio.out()).map((path) => fs.readFileSync(studio.out(path), 'latin1'));
    expect([...texts, finished.stderr].filter((text) => text.includes(KEY))).toEqual([]);
  });

  it("has an HTML receipt that passes the gate, with the models' words as text", async () => {
    const browser = await launchBrowser(findBrowser());
    const server = await serveFolder(tempDir({ 'index.html': studio.read('receipt.html') }));
    try {
      const viewports = [
        { name: 'desktop', width: 1440, height: 900 },
        { name: 'mobile', width: 390, height: 844 },
      ];
      const { findings, visibleText } = await inspect(browser, server.url, { viewports, allowOrigins: [] });
      expect(findings).toEqual([]);
      expect(visibleText).toContain(NAME);
      expect(visibleText).toContain('Accepted: quality floor met');
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
    expect(studio.read('report.md')).toContain('\\[co\\]');
  });

  it('resumes, once finished, to the same result and changes nothing', async () => {
    const before = manifestOf(studio.path());
    const again = await studio.cli('resume', '--last', '--json');
    expect(again).toMatchObject({ code: 0, result: finished.result });
    expect(manifestOf(studio.path())).toEqual(before);
    expect(await studio.run()).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
  });
});

describe('verify', () => {
  it('passes, also on a moved run', async () => {
    expect(await studio.verify()).toMatchObject({ ok: true, problems: [] });
    const elsewhere = tempDir();
    fs.copySync(studio.path(), join(elsewhere, 'runs/run'));
    expect((await studio.cli('verify', 'run', '--out', elsewhere)).code).toBe(0);
  });

  it.each([
    ['runs/run/finish/selected-site/index.html', 'finish/selected-site/index.html has changed'],
    ['site/index.html', 'the published site/index.html has changed'],
    ['runs/run/iterations/1/site/index.html', 'iterations/1/site/index.html has changed'],
    ['runs/run/iterations/1/screenshots/mobile-1.png', 'iterations/1/screenshots/mobile-1.png has changed'],
    ['runs/run/calls/002-visual-director/request.json', 'calls/002-visual-director/request.json has changed'],
    ['runs/run/finish/acceptance.json', 'finish/acceptance.json has changed'],
    ['runs/run/events.jsonl', 'events.jsonl, line'],
  ])('fails on one changed byte in %s, and names it', async (path, problem) => {
    const restore = flipByte(studio.out(path));
    const { code, result } = await studio.cli('verify', 'run', '--json');
    restore();
    expect({ code, ...result }).toMatchObject({ code: 1, ok: false, problems: [expect.stringContaining(problem)] });
  });

  it('fails on a file added to the final tree', async () => {
    fs.writeFileSync(studio.path('finish/selected-site/extra.js'), '');
    const { problems } = await studio.verify();
    const resumed = await studio.resume();
    fs.removeSync(studio.path('finish/selected-site/extra.js'));
    expect(problems).toEqual(['finish/selected-site/extra.js was added']);
    expect(resumed.code).toBe(1);
  });
});

describe('replay of that run', () => {
  const replay = (space, ...more) =>
    space.cli(
      'studio',
      'run',
      '--brief',
      'brief.md',
      '--backend',
      'replay',
      '--recording',
      studio.path(),
      '--run-id',
      'run',
      '--json',
      ...more,
    );

  it('reaches the same tree with no request, labels it, and names a changed prompt', {
    tags: ['extended'],
  }, async () => {
    const sent = studio.server.requests.length;
    // The same brief as Windows saves it.
    const space = workspace({
      'brief.md': `\uFEFF${BRIEF.replace('\n', '\r\n')}\r\n`,
      'agents/studio/reviewer.md': 'Be kind.',
    });
    const { result, stderr } = await replay(space);
    expect(result).toMatchObject({
      finalStatus: 'quality-floor-met',
      replayed: true,
      decisions: ['REFINE', 'SHIP'],
      spend: { usd: 0 },
    });
    expect(manifestOf(space.out('site'))).toEqual(manifestOf(studio.out('site')));
    expect(stderr).toContain('agents/studio/reviewer.md');
    expect([space.read('receipt.html'), space.read('report.md')]).toEqual([
      expect.stringContaining('Replayed'),
      expect.stringContaining('Replayed'),
    ]);
    expect(studio.server.requests).toHaveLength(sent);
  });

  it('refuses another brief or seed', async () => {
    const other = workspace({ 'brief.md': 'A page for a bakery.' });
    expect(await replay(other)).toMatchObject({ code: 2, stderr: expect.stringContaining('another brief') });
    expect(await replay(workspace({ 'brief.md': BRIEF }), '--seed', '9')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another seed'),
    });
    expect(fs.existsSync(other.out())).toBe(false);

    await replay(other, '--backend', 'handoff');
    expect(await other.cli('resume', 'run', '--backend', 'replay')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another brief'),
    });
  });

  it('finishes with what it has, and names the finding, when the live gate disagrees', {
    tags: ['extended'],
  }, async () => {
    const recording = tempDir();
    saveRecording(studio.path(), recording, ['seed', 'budget']);
    fs.writeFileSync(join(recording, 'iterations/2/site/index.html'), page({ extra: OVERFLOW }));
    const space = workspace({ 'brief.md': BRIEF });
    const { code, result } = await replay(space, '--recording', recording);
    expect(code).toBe(1);
    expect(result).toMatchObject({ finalStatus: 'complete-with-open-items', decisions: ['REFINE', 'SHIP'] });
    expect(space.json('finish/selection.json').iteration).toBe(1);
    expect(space.events('notice').map(({ message }) => message)).toContainEqual(
      expect.stringMatching(/no REFINE.*overflow/),
    );
  });
});
