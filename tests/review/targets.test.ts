import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { flipByte, workspace } from '../support/workspace.ts';
import { CLEAN, linesOf, NO_BROWSER, PALE, page, primary, review, site } from './support.ts';

describe('with a browser', () => {
  it('gives a line for each target in order, goes on after errors, and survives a kill', {
    tags: 'extended',
  }, async () => {
    const { url } = await site({ '/': CLEAN });
    const ws = workspace({
      // A client-side router knows "/" alone.
      'web/index.html': page('<script>if (location.pathname !== "/") throw new Error("No route")</script>'),
      'web/main.css': 'body { margin: 2rem }',
      'web/deep/a #1 é.html': PALE.replace('</head>', '<link rel="stylesheet" href="../main.css"></head>'),
    });
    const targets = ['web', 'gone.html', 'web/deep/a #1 é.html', `${url}/gone`, url];
    const first = ws.start('review', ...targets, '--json', '--run-id', 'run');
    await expect
      .poll(() => fs.existsSync(ws.path('targets/2/scan.json')), { timeout: 120_000, interval: 20 })
      .toBe(true);
    first.child.kill('SIGKILL');
    await first.done;

    const resumed = await ws.cli('resume', 'run', '--json');
    const lines = linesOf(resumed);
    expect(resumed.code).toBe(2);
    expect(lines.map((line) => [line.target, line.visual_status, line.verdict, primary(line)])).toEqual([
      [targets[0], 'verified', 'ready', []],
      [targets[1], 'unverified', 'hold', ['page-load']],
      [targets[2], 'verified', 'hold', ['contrast']],
      [targets[3], 'unverified', 'hold', ['page-load']],
      [targets[4], 'verified', 'ready', []],
    ]);
    expect(lines[1].error).toContain('no such file');
    expect(lines[3].error).toContain('404');
    expect(lines[2].findings[0]).toMatchObject({
      viewports: ['desktop', 'mobile'],
      selector: expect.any(String),
      source: { file: targets[2], line: 6 },
    });
    expect(ws.events('started').filter(({ step, iteration }) => step === 'inspect' && iteration === 1)).toHaveLength(1);

    expect((await ws.cli('verify', 'run')).code).toBe(0);
    flipByte(ws.path(lines[2].captures[1].tiles[0]));
    expect((await ws.cli('verify', 'run', '--json')).result.problems).toEqual(['targets/3/mobile-1.png has changed']);
  });

  it('loads from other origins, unless it is offline: then it lists them and calls nothing broken', async () => {
    const other = await site({
      '/x.css': (_, response) => response.writeHead(200, { 'content-type': 'text/css' }).end('p { color: #ccc }'),
    });
    const ws = workspace({ 'index.html': page('', `<link rel="stylesheet" href="${other.url}/x.css">`) });
    const offline = await review(ws, '.', '--offline');
    expect([offline.code, offline.result.skipped, other.asked]).toEqual([0, [`${other.url}/x.css`], []]);
    expect(primary((await review(ws, '.', '--run-id', 'online')).result)).toEqual(['contrast']);
  });

  it('keeps a waived finding in the report, and fails on a baseline only for what is new', async () => {
    const ws = workspace({
      'index.html': PALE.replace('</main>', '<button style="padding:2rem"></button></main>'),
      'DESIGN.md': '# Look\n\nWaive: contrast - the pale notice is fixed by the brand\n',
    });
    const first = await review(ws, 'index.html', '--report', 'base.json');
    expect([first.code, primary(first.result)]).toEqual([1, ['button-name']]);
    expect(first.result.findings.find(({ rule }) => rule === 'contrast')).toMatchObject({
      status: 'waived',
      waiver: { reason: 'the pale notice is fixed by the brand', authority: 'DESIGN.md' },
    });

    fs.writeFileSync(join(ws.dir, 'DESIGN.md'), '# Look\n');
    const second = await review(ws, '.', '--baseline', 'base.json', '--run-id', 'second');
    const standing = Object.fromEntries(second.result.findings.map(({ rule, baseline }) => [rule, baseline]));
    expect([second.code, standing]).toMatchObject([1, { 'button-name': 'known', contrast: 'new' }]);

    fs.writeFileSync(join(ws.dir, 'lines.json'), second.stdout);
    const third = await ws.cli('review', '.', '--baseline', 'lines.json');
    expect(third.code).toBe(0);
    expect(third.stdout).toMatch(/Hold.*none new since the baseline/);
  });
});

describe('without a browser', () => {
  it('is unverified and never ready, with the source checks of a file or a URL', async () => {
    const noAlt = page('<img src="gone.png">');
    const { url } = await site({ '/': noAlt });
    const ws = workspace({ 'a.html': CLEAN, 'b.html': noAlt }, NO_BROWSER);
    const { code, lines } = await review(ws, '*.html', url);
    expect(code).toBe(1);
    expect(lines.map((line) => [line.target, line.visual_status, line.verdict, primary(line)])).toEqual([
      ['a.html', 'unverified', 'hold', []],
      ['b.html', 'unverified', 'hold', ['broken-resource', 'image-alt']],
      [url, 'unverified', 'hold', ['image-alt']],
    ]);
    expect(lines[1].findings[0].source).toEqual({ file: 'b.html', line: 6 });
  });

  it('says what is wrong with each target that is no page, and lets no waiver excuse it', async () => {
    const { url } = await site({});
    const files = { 'web/a.txt': 'a', 'app/package.json': '{}', 'out.html': CLEAN, 'web/.old/a.html': CLEAN };
    const ws = workspace({ ...files, 'stagecraft.yaml': 'waivers: [{ rule: page-load, reason: no }]' }, NO_BROWSER);
    const causes = {
      web: 'no index.html',
      app: '--start',
      'web/a.txt': 'not an HTML file',
      'out.html': 'outside the web root',
      'web/.old/a.html': 'starts with a dot',
      'web/*.htm': 'No file matches',
      'localhost:3000': 'put http://',
      [url]: 'HTTP 404',
      [url.replace('//', '//ann:hunter2@')]: 'name or password',
    };
    const { code, lines, stdout } = await review(ws, '--root', 'web', ...Object.keys(causes));
    expect(code).toBe(2);
    expect(lines.map(({ error }) => error)).toEqual(Object.values(causes).map((text) => expect.stringContaining(text)));
    expect(lines.map(primary)).toEqual(lines.map(() => ['page-load']));
    expect(stdout + ws.read('events.jsonl')).not.toContain('hunter2');
  });

  it('takes hundreds of targets in one command', async () => {
    const names = Array.from({ length: 220 }, (_, index) => `p${index}.html`);
    const ws = workspace(Object.fromEntries(names.map((name) => [name, CLEAN])), NO_BROWSER);
    expect((await review(ws, ...names)).lines.map(({ target }) => target)).toEqual(names);
  });
});
