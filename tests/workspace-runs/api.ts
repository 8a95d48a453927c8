import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { treePatch } from '../../nodes/site/patch.ts';
import { startRun } from '../../runtime/journal/run.ts';
import { packagePath } from '../../runtime/package.ts';
import { rewrite } from '../receipts/support.ts';
import { serveWorkspace } from '../support/web.ts';
import { flipByte, tempDir } from '../support/workspace.ts';
import { reaching, storedRuns } from './support.ts';

const out = storedRuns();
const { api, url, workspace } = await serveWorkspace({ out });
const read = async (path) => (await api('GET', path)).body;
const ferry = (...parts) => join(out, 'runs', 'ferry', ...parts);

describe('the list', () => {
  it('pages, filters and searches, and a damaged run hides no other', async () => {
    const own = await serveWorkspace({ out: storedRuns() });
    for (let n = 0; n < 26; n += 1)
      await startRun({ kind: 'chore' }, { out: own.out, runId: `chore-${n}` }, async () => ({
        exitCode: 0,
        result: {},
      }));
    flipByte(join(own.out, 'runs/sample/events.jsonl'));
    fs.outputFileSync(join(own.out, 'runs/notes.txt'), 'Not a run.');
    const list = async (query) => (await own.api('GET', `/runs?${query}`)).body;

    const [first, second] = [await list(''), await list('page=2')];
    expect([first.total, first.items.length, second.items.length]).toEqual([31, 25, 6]);
    expect([...first.items, ...second.items].find(({ runId }) => runId === 'sample')).toMatchObject({
      status: 'damaged',
      message: expect.stringContaining('line'),
    });
    expect((await list('kind=chore')).items[0].runId).toBe('chore-25');
    expect((await list('search=SALTMARSH')).items).toMatchObject([{ runId: 'ferry', outcome: { tone: 'good' } }]);
    expect((await list('kind=lab&status=paused')).items).toMatchObject([{ runId: 'stopped-run' }]);
    expect((await own.api('GET', '/runs/sample')).body.status).toBe('damaged');
  });

  it('follows a run in another process, and does not take a killed one for running', async () => {
    const script = `import { startRun, step } from '${pathToFileURL(packagePath('dist', 'index.js'))}';
      await startRun({ kind: 'own' }, { out: process.argv[1], runId: 'own' }, async (run) => {
        await step(run, 'draft', { run: () => ({}) })({});
        await step(run, 'wait', { run: () => new Promise(() => setInterval(() => {}, 1000) && console.log('there')) })({});
      });`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', script, out], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    const seen = async () => {
      const [{ status, graph }, { items }] = [await read('/runs/own'), await read('/runs?kind=own')];
      return [status, items[0].status, ...graph.nodes.map(({ name, state }) => `${name} ${state}`)];
    };

    expect(await seen()).toEqual(['running', 'running', 'draft done', 'wait running']);
    expect((await api('POST', '/runs/own/resume', {})).status).toBe(409);
    expect((await api('POST', '/runs/own/stop')).status).toBe(409);
    child.kill('SIGKILL');
    await once(child, 'close');
    expect(await seen()).toEqual(['killed', 'killed', 'draft done', 'wait killed']);
  });
});

describe('a stored run', () => {
  it('has the graph of its own copy of the workflow, with the way that it took', async () => {
    const { graph } = await read('/runs/ferry');
    const edge = (label) => graph.edges.find((each) => each.label === label);
    expect([edge('SHIP'), edge('PIVOT')]).toMatchObject([
      { to: 'shortlist', taken: true },
      { to: 'assign', taken: false },
    ]);

    const own = await serveWorkspace({ out: storedRuns() });
    rewrite(join(own.out, 'runs/ferry'), ({ text }) =>
      text('inputs/workflow.yaml', (workflow) => workflow.replace('PIVOT: assign', 'PIVOT: plan')),
    );
    expect((await own.api('GET', '/runs/ferry')).body.graph.edges).toContainEqual(
      expect.objectContaining({ label: 'PIVOT', to: 'plan' }),
    );
  });

  it('gives each request exactly, with its pictures, and costs by role that add up', async () => {
    const { roles, spend } = await read('/runs/ferry');
    expect(spend.usd).toBeGreaterThan(0);
    expect(roles.reduce((sum, { usd }) => sum + usd, 0)).toBeCloseTo(spend.usd, 5);

    const [{ name }] = (await read('/runs/ferry/calls?role=evaluator')).items;
    const { request, reply } = await read(`/runs/ferry/calls/${name}`);
    expect({ version: 1, ...request }).toEqual(fs.readJsonSync(ferry('calls', name, 'request.json')));
    expect(fs.readJsonSync(ferry('calls', name, 'reply.json'))).toMatchObject(reply);
    const { path } = request.messages[0].parts.find(({ type }) => type === 'image');
    const picture = await fetch(`${url}/api/runs/ferry/file?path=${path}`);
    expect(Buffer.from(await picture.arrayBuffer()).equals(fs.readFileSync(ferry(path)))).toBe(true);
  });

  it("shows a review's findings, its graph, and what its fix changed", async () => {
    const { graph, review } = await read('/runs/sample');
    expect(graph.nodes.at(-1)).toMatchObject({ name: 'report', state: 'ahead' });
    expect(review.targets.map(({ target }) => target)).toEqual(['site', 'gone.html']);
    expect((await read('/runs/sample/targets/1')).findings).toContainEqual(
      expect.objectContaining({ rule: 'button-name', weight: 'primary' }),
    );

    const [before, after] = ['', 'after/'].map((side) => `targets/1/${side}mobile-1.png`);
    const red = async (a, b) => {
      const reply = await fetch(`${url}/api/runs/sample/difference?before=${a}&after=${b}`);
      return PNG.sync.read(Buffer.from(await reply.arrayBuffer())).data.includes(Buffer.from([255, 0, 0, 255]));
    };
    expect([await red(before, after), await red(before, before)]).toEqual([true, false]);
    expect((await api('GET', `/runs/sample/difference?before=${before}&after=none.png`)).status).toBe(404);
  });

  it('has its patch read file by file, whatever the files hold', async () => {
    const before = tempDir({ 'index.html': 'a\r\n-- b\r\n', 'old.css': 'p {}\n', 'logo.png': '\0a' });
    const after = tempDir({
      'index.html': 'a\r\ndiff --git a/x b/x\r\n',
      'logo.png': '\0b',
      'empty.txt': '',
      'é x.js': '1\n'.repeat(2500),
    });
    await startRun(
      { kind: 'own', inputs: { 'a.patch': treePatch(before, after, 'www/').text } },
      { out, runId: 'patch' },
      async () => ({ exitCode: 0, result: {} }),
    );
    expect((await read('/runs/patch/patch?path=inputs/a.patch')).files).toMatchObject([
      { path: 'www/empty.txt', status: 'added', lines: [] },
      { path: 'www/index.html', status: 'changed', lines: ['@@ line 1', ' a\r', '--- b\r', '+diff --git a/x b/x\r'] },
      { path: 'www/logo.png', status: 'changed', isBinary: true, lines: [] },
      { path: 'www/old.css', status: 'deleted', added: 0, removed: 1 },
      { path: 'www/é x.js', status: 'added', added: 2500, omitted: 501 },
    ]);
    expect((await api('GET', '/runs/ferry/patch?path=../sample/fix/fix.patch')).status).toBe(404);
  });

  it('is verified against the disk as it is now', async () => {
    expect((await api('POST', '/runs/ferry/verify')).body).toMatchObject({ ok: true, problems: [] });
    onTestFinished(flipByte(ferry('spec.md')));
    expect((await api('POST', '/runs/ferry/verify')).body).toMatchObject({
      ok: false,
      problems: ['spec.md has changed'],
    });
  });
});

describe('paths', () => {
  it('never lead out of a run, also by a link', async () => {
    const own = await serveWorkspace({ out: storedRuns() });
    const outside = tempDir({ 'secret.txt': 'The secret.' });
    fs.copySync(ferry(), join(outside, 'run'));
    const site = join(own.out, 'runs/ferry/iterations/1/site');
    fs.symlinkSync(join(outside, 'secret.txt'), join(site, 'link.txt'));
    fs.symlinkSync(outside, join(site, 'folder'));
    fs.symlinkSync(join(outside, 'run'), join(own.out, 'runs/linked'));

    const paths = [
      'iterations/1/site/link.txt',
      'iterations/1/site/folder/secret.txt',
      '../sample/run.json',
      join(outside, 'secret.txt'),
      'calls',
      'a\0',
    ];
    for (const path of paths) {
      expect((await own.api('GET', `/runs/ferry/file?${new URLSearchParams({ path })}`)).status, path).toBe(404);
      expect((await own.api('POST', '/runs/ferry/preview', { path })).status, path).toBe(404);
    }
    expect((await own.api('GET', '/runs/linked')).status).toBe(404);
    expect((await own.api('POST', '/runs/linked/verify')).status).toBe(404);
    expect((await own.api('GET', '/runs?search=linked')).body.total).toBe(0);
    expect((await own.api('GET', '/runs/..%2Fruns%2Fferry')).status).toBe(400);

    const preview = async (path) => (await own.api('POST', '/runs/ferry/preview', { path })).body.url;
    const [home, receipt] = [await preview('iterations/1/site'), await preview('receipt.html')];
    const statuses = [
      home,
      `${home}link.txt`,
      `${home}folder/secret.txt`,
      `${home}..%2Fserve.json`,
      receipt,
      new URL('spec.md', receipt),
    ];
    expect(await Promise.all(statuses.map(async (address) => (await fetch(address)).status))).toEqual([
      200, 404, 404, 404, 200, 404,
    ]);
    const [renamed] = await once(get(home, { headers: { host: 'elsewhere.test' } }), 'response');
    expect(renamed.resume().statusCode).toBe(403);
  });

  it("give stored HTML as plain text on the API's origin", async () => {
    const { headers } = await fetch(`${url}/api/runs/ferry/file?path=iterations/1/site/index.html`);
    expect(headers.get('content-type')).toMatch(/^text\/plain/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });
});

describe('starting and resuming', () => {
  it.each([
    ['/runs', { brief: 'A page.', start: 'npm run dev' }, 400],
    ['/runs', { brief: 'A page.', project: '..' }, 400],
    ['/runs', { brief: 'A page.', backend: 'command' }, 400],
    ['/runs', { brief: ' ' }, 400],
    ['/runs', { visionId: '../packs/x' }, 404],
    ['/runs', { brief: 'A page.', backend: 'openai' }, 403],
    ['/runs/sample/resume', {}, 403],
    ['/runs/stopped-run/resume', { choose: 1 }, 409],
    ['/lab/runs', { target: 'module.js' }, 400],
    ['/lab/runs', { baseline: '../../report.json' }, 400],
    ['/lab/runs', { live: true }, 403],
  ])('%s refuses %j', async (path, body, status) => {
    const before = fs.readdirSync(join(out, 'runs'));
    expect((await api('POST', path, body)).status).toBe(status);
    expect(fs.readdirSync(join(out, 'runs'))).toEqual(before);
  });

  it('pays for nothing once the daily limit is used up', async () => {
    const own = await serveWorkspace({ live: true, settings: 'dailyUsd: 0' });
    expect((await own.api('POST', '/runs', { brief: 'A page.', backend: 'openai' })).status).toBe(402);
    expect((await own.api('POST', '/lab/runs', { live: true })).status).toBe(402);
  });

  it('takes a run with a consultant for a paid one, whoever answers its roles', async () => {
    const settings = `consultant: [node]\ndailyUsd: 0`;
    const [local, live] = [await serveWorkspace({ settings }), await serveWorkspace({ settings, live: true })];
    expect((await local.api('POST', '/runs', { brief: 'A page.' })).body.error.message).toContain('consultant');
    expect((await live.api('POST', '/runs', { brief: 'A page.' })).status).toBe(402);
  });

  it("passes on the command's own refusal", async () => {
    const { status, body } = await api('POST', '/lab/runs', { groups: ['--live'] });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('"--live"')]);
  });

  it('starts from a vision, takes a brief that names a file as words, and resumes a hand-off', async () => {
    vi.stubEnv('STAGECRAFT_BROWSER', 'none');
    const brief = packagePath('README.md');
    const { status, body } = await api('POST', '/runs', { visionId: '74ec200946', brief });
    expect(status, body.error?.message).toBe(201);
    const { waiting, events } = await reaching(api, body.runId, 'paused');
    const input = (name) => fs.readFileSync(join(out, 'runs', body.runId, 'inputs', name), 'utf8');
    expect(input('brief.md').trim()).toBe(brief);
    expect(input('PRODUCT.md')).toContain('## The pitch');
    expect(fs.existsSync(join(waiting.folder, 'prompt.md'))).toBe(true);

    const resumes = await Promise.all([1, 2].map(() => api('POST', `/runs/${body.runId}/resume`, {})));
    expect(resumes.map((reply) => reply.status).sort()).toEqual([202, 409]);
    expect((await reaching(api, body.runId, 'paused')).events).toBeGreaterThan(events);

    fs.writeFileSync(workspace.config, 'consultant: [node]');
    onTestFinished(() => fs.writeFileSync(workspace.config, 'version: 1'));
    expect((await api('POST', `/runs/${body.runId}/resume`, {})).status).toBe(403);
  });

  it('stops a run that it started, so that it can be resumed', async () => {
    const { runId } = (await api('POST', '/lab/runs', { repeat: 20 })).body;
    expect((await api('POST', `/runs/${runId}/stop`)).status).toBe(200);
    expect(await read(`/runs/${runId}`)).toMatchObject({ status: 'paused', resume: { mayCost: false } });
    const { progress } = await read(`/lab/runs/${runId}`);
    expect(progress.scored).toBeLessThan(progress.planned);
  });
});
