import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { listTree } from '../../runtime/files.ts';
import { stepKey } from '../../runtime/journal/events.ts';
import { descendantsOf, stillRunning } from '../support/processes.ts';
import { contract, direction, page, plan, scores, studio } from '../support/studio-cast.ts';
import { flipByte } from '../support/workspace.ts';

const PATIENCE = { timeout: 120_000, interval: 50 };
const NO_BROWSER = { 'stagecraft.yaml': 'browser: none' };
const duplicates = (values) => values.filter((value, index) => values.indexOf(value) !== index);

/** Gives `answer` the first time that `when` holds, and the usual answer otherwise. */
function once(when, answer) {
  const hook = (usual, request) => {
    if (hook.fired || !when(request)) return usual;
    hook.fired = true;
    return answer;
  };
  hook.fired = false;
  return hook;
}
const BAD_KEY = { status: 401 };

describe('after kill -9', () => {
  it('in the middle of a build, resume repeats nothing and no process is left', async () => {
    const hang = once(({ turn }) => turn === 2, { hang: true });
    const edit = {
      name: 'edit_file',
      arguments: { path: 'site/index.html', find: 'on the hour', replace: 'on the half hour' },
    };
    const run = await studio({
      build: (usual, request) => hang(request.turn === 1 ? { toolCalls: [edit] } : usual, request),
    });
    const { child, done } = run.start(...run.args);
    await expect.poll(() => hang.fired, PATIENCE).toBe(true);

    const rival = await run.resume();
    expect(rival).toMatchObject({ code: 3, stderr: expect.stringContaining(`in use by process ${child.pid}`) });
    const browser = descendantsOf(child.pid);
    expect(browser.length).toBeGreaterThan(0);
    child.kill('SIGKILL');
    await done;
    await expect.poll(() => stillRunning(browser), PATIENCE).toEqual([]);
    fs.appendFileSync(run.path('events.jsonl'), '{"at":"2026');
    fs.writeFileSync(run.path('iterations/1/site/half-written.tmp'), '');

    const lost = run.server.requests.at(-1).rawBody;
    const resumed = run.start('resume', 'run', '--json');
    await expect.poll(() => run.asked('review').length, PATIENCE).toBe(1);
    const second = descendantsOf(resumed.child.pid);
    const { code, result } = await resumed.done;

    expect({ code, ...result }).toMatchObject({ code: 0, finalStatus: 'quality-floor-met' });
    expect(duplicates(run.server.requests.map(({ rawBody }) => rawBody))).toEqual([lost]);
    expect(duplicates(run.events('started').map(stepKey))).toEqual(['build 1']);
    expect(result.spend.possiblyBilled).toEqual(['calls/007-builder']);
    expect(listTree(run.out('site'))).toEqual(['index.html']);
    expect(run.read('finish/selected-site/index.html')).toContain('on the half hour');
    expect(listTree(run.path('set-aside'))).toEqual([expect.stringContaining('torn-line')]);
    await expect.poll(() => stillRunning(second), PATIENCE).toEqual([]);
    expect(await run.verify()).toMatchObject({ ok: true });
  });
});

describe('Ctrl-C', () => {
  it('stops cleanly in mid-evaluation, and the resume repeats the recorded actions on a fresh page', {
    tags: 'extended',
  }, async () => {
    const hang = once(({ turn }) => turn === 1, { hang: true });
    const counter = `<button onclick="this.textContent='Pressed '+(++this.value)" value="0">Press</button>`;
    const press = { toolCalls: ['d2', 'm2'].map((ref) => ({ name: 'click', arguments: { ref } })) };
    const run = await studio({
      pages: [page({ extra: counter })],
      evaluate: (usual, request) => hang(request.turn < 2 ? press : usual, request),
    });
    const { child, done } = run.start(...run.args);
    await expect.poll(() => hang.fired, PATIENCE).toBe(true);
    const browser = descendantsOf(child.pid);
    child.kill('SIGINT');

    const stopped = await done;
    expect(stopped).toMatchObject({
      code: 130,
      result: { status: 'paused' },
      stderr: expect.stringMatching(/To continue: .* resume run/),
    });
    expect(run.events().at(-1)).toMatchObject({ type: 'blocked', step: 'evaluate' });
    await expect.poll(() => stillRunning(browser), PATIENCE).toEqual([]);

    expect((await run.resume()).code).toBe(0);
    expect(run.asked('evaluate').map(({ turn }) => turn)).toEqual([0, 1, 1, 2]);
    expect(run.asked('evaluate')[3].toolResults.at(-1)).toContain('Pressed 2');
    expect(run.json('iterations/1/observation.json').interactions).toHaveLength(4);
  });
});

describe('a resume', () => {
  it('keeps an answered request when a file has been added to the project', async () => {
    const run = await studio({ build: once(({ turn }) => turn === 1, BAD_KEY) }, NO_BROWSER);
    expect((await run.run()).code).toBe(3);
    fs.writeFileSync(join(run.dir, 'log.txt'), 'Stopped.');
    await run.resume();
    expect(run.asked('build').map(({ turn }) => turn)).toEqual([0, 1, 1]);
  });

  it('asks again for what rested on a plan that came out differently', async () => {
    let plans = 0;
    const run = await studio(
      { plan: () => ({ json: { ...plan, job: `Job number ${++plans}.` } }), contract: once(() => true, BAD_KEY) },
      NO_BROWSER,
    );
    expect((await run.run()).code).toBe(3);
    flipByte(run.path('spec.md'));
    flipByte(run.path('calls/001-planner/reply.json'));
    await run.resume();
    expect(run.asked('explore').map(({ text }) => /Job number \d/.exec(text)[0])).toEqual([
      'Job number 1',
      'Job number 2',
    ]);
  });
});

describe('damage found on resume', () => {
  it('makes a damaged build ineligible and builds another', { tags: 'extended' }, async () => {
    const run = await studio({ review: once(() => true, BAD_KEY) });
    expect((await run.run()).code).toBe(3);
    flipByte(run.path('iterations/1/site/index.html'));

    expect((await run.resume()).result.finalStatus).toBe('quality-floor-met');
    expect(run.json('scores.json').iterations).toMatchObject([
      { eligible: false, rule: 'rebuild-damaged' },
      { eligible: true, row: 3 },
    ]);
    expect(
      run
        .events('completed')
        .filter(({ step }) => step === 'build')
        .map(({ iteration }) => iteration),
    ).toEqual([1, 2]);
    expect(listTree(run.path('set-aside'))).toContainEqual(expect.stringContaining('iterations/1/site/index.html'));
    expect(await run.verify()).toMatchObject({ ok: true });
  });

  it('halts when the damaged build was the only one that the budget allowed', { tags: ['extended'] }, async () => {
    const run = await studio({ evaluate: once(() => true, BAD_KEY) });
    await run.run('--budget', '1');
    fs.removeSync(run.path('iterations/1/site'));
    expect((await run.resume()).result).toMatchObject({
      finalStatus: 'halted',
      reason: expect.stringContaining('is missing'),
    });
  });

  it('runs a damaged step and the later ones again, from their answered calls, and keeps the build', {
    tags: ['extended'],
  }, async () => {
    const run = await studio({ evaluate: once(() => true, BAD_KEY) });
    await run.run();
    fs.writeFileSync(run.path('spec.md'), 'Scribbled over');
    fs.appendFileSync(run.path('calls/005-builder/request.json'), '\n');
    fs.writeFileSync(run.path('iterations/1/site/.DS_Store'), '');

    expect((await run.resume()).code).toBe(0);
    expect(run.events('invalidated').map(({ step }) => step)).toEqual([
      'preflight',
      'direct',
      'select',
      'explore',
      'assign',
      'plan',
    ]);
    expect(['plan', 'contract', 'build'].map((task) => run.asked(task).length)).toEqual([1, 1, 2]);
    const kept = listTree(run.path('set-aside')).find((path) => path.endsWith('spec.md'));
    expect(run.read(`set-aside/${kept}`)).toBe('Scribbled over');
    expect(run.read('report.md')).toContain('calls/005-builder/request.json has changed');
    expect(await run.verify()).toMatchObject({ ok: true });
  });

  it('builds again, in a new iteration, when a step that is asked again answers differently', {
    tags: ['extended'],
  }, async () => {
    const run = await studio({
      contract: () => ({ json: { ...contract, summary: `Version ${run.asked('contract').length}.` } }),
      evaluate: once(() => true, BAD_KEY),
    });
    await run.run();
    for (const path of ['iterations/1/direction/design-description.md', 'calls/004-visual-director'])
      fs.removeSync(run.path(path));

    expect((await run.resume()).code).toBe(0);
    expect(run.asked('contract')).toHaveLength(2);
    expect(run.json('scores.json').iterations).toMatchObject([{ eligible: false }, { eligible: true }]);
    expect(run.read('finish/selected-direction.md')).toContain('Version 2.');
    expect(await run.verify()).toMatchObject({ ok: true });
  });
});

describe('changed inputs', () => {
  it('are named and left alone, until prompts are adopted', async () => {
    const run = await studio({ explore: once(() => true, BAD_KEY), contract: once(() => true, BAD_KEY) }, NO_BROWSER);
    await run.run();
    fs.writeFileSync(join(run.dir, 'brief.md'), 'A page for a bakery.');
    fs.outputFileSync(join(run.dir, 'references/plain-language.md'), 'Speak like a sailor.');

    const { stderr } = await run.resume();
    expect(stderr).toMatch(/Changed since the run began: brief\.md/);
    expect(stderr).toMatch(/Changed since the run began: .*visual-director\.md/);
    expect(run.server.requests.filter(({ rawBody }) => /bakery|sailor/.test(rawBody))).toEqual([]);

    await run.resume('--adopt-prompts');
    expect(run.asked('contract').at(-1).system).toContain('Speak like a sailor.');
    expect(run.events('inputs-adopted')).toHaveLength(1);
    expect(await run.verify()).toMatchObject({ ok: true });
  });
});

describe('selection', () => {
  it('waits for the user in an attended run', async () => {
    const run = await studio({}, NO_BROWSER);
    const paused = await run.run('--attended');
    expect(paused).toMatchObject({
      code: 4,
      result: { waitingFor: 'direction', choices: [{ name: 'The tide' }, {}, {}] },
    });
    expect((await run.resume()).code).toBe(4);
    expect((await run.resume('--choose', '4')).code).toBe(2);

    await run.resume('--choose', '3');
    expect(run.json('iterations/1/direction/direction-selection.json')).toMatchObject({
      method: 'attended',
      slot: 3,
      name: 'The gull',
    });
    expect(run.asked('explore')).toHaveLength(1);
  });

  it('takes a pinned direction as the one candidate, and never pivots from it', { tags: ['extended'] }, async () => {
    const run = await studio({ scores: [scores(6, 2), scores(8)] });
    await run.run('--direction', 'A railway poster in two inks');
    expect(run.asked('explore')).toEqual([]);
    expect(run.asked('contract')[0].text).toContain('A railway poster in two inks');
    expect(run.rows()).toEqual(['REFINE 10', 'SHIP 3']);
  });
});

describe('the handoff back end', () => {
  it('pauses for each role with a folder of its own, and takes the tree that the Builder left', async () => {
    const run = await studio({}, { ...NO_BROWSER, 'logo.svg': '<svg/>', '.env': 'A=1' });
    let { result } = await run.run('--backend', 'handoff', '--seed', 'seed-5be1c0de');
    const folders = [];
    const answer = async (reply) => {
      const files = listTree(result.folder);
      folders.push({
        role: result.role,
        files,
        text: files.map((file) => fs.readFileSync(join(result.folder, file), 'utf8')).join(''),
      });
      fs.writeFileSync(
        join(result.folder, 'reply.json'),
        typeof reply === 'string' ? reply : `\uFEFF${JSON.stringify(reply)}`,
      );
      ({ result } = await run.resume());
    };

    expect(result.folder.startsWith(run.path())).toBe(false);
    await answer('{"name": ');
    expect(result).toMatchObject({
      status: 'paused',
      role: 'planner',
      message: expect.stringContaining('cannot be read as JSON'),
    });
    await answer(plan);
    await answer({ directions: ['tide', 'rope', 'gull'].map(direction) });
    await answer({ directions: [1, 2, 3].map(() => ({ reason: 'Clear.', fit: true })) });
    await answer(contract);

    fs.outputFileSync(join(result.folder, 'site/index.html'), page());
    fs.symlinkSync(join(run.dir, '.env'), join(result.folder, 'site/env.txt'));
    expect((await run.resume()).code).toBe(4);
    await answer({
      summary: 'Built.',
      flags: [1, 2].map((instruction) => ({ instruction, status: 'built', reason: '' })),
    });

    expect(result).toMatchObject({ status: 'finished', spend: { calls: 5, usd: null } });
    expect(listTree(run.path('iterations/1/site'))).toEqual(['index.html']);
    expect(folders[0].files).toEqual([
      'README.md',
      'project/brief.md',
      'project/logo.svg',
      'prompt.md',
      'reply.schema.json',
    ]);
    expect(folders[2]).toMatchObject({
      role: 'visual-director',
      files: ['README.md', 'prompt.md', 'reply.schema.json'],
    });
    expect(folders.filter(({ text }) => text.includes('5be1c0de'))).toEqual([]);
    expect(run.json('finish/acceptance.json').roles[0].isolation).toContain('weaker than an API call');
    expect(listTree(run.out('handoff'))).toEqual([]);
    expect(run.server.requests).toEqual([]);
  });
});
