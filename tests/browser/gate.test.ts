import { expect, onTestFinished, test } from 'vitest';
import { CHECKS } from '../../browser/checks/index.ts';
import { inspect } from '../../browser/inspect.ts';
import type { Finding } from '../../browser/types.ts';
import { BOTH, otherServer, PHONE, page, sharedBrowser, site } from './support.ts';

const browser = sharedBrowser();
const main = (content: string, head = '') => page(`<main><h1>Tides</h1>${content}</main>`, head);
const messages = (findings: Finding[], rule: string) => findings.filter((f) => f.rule === rule).map((f) => f.message);

test('defects are grouped by cause, merged across viewports, and the same on another port', async () => {
  const html =
    main(`<p id="a" style="color: #aaa">Pale</p><p id="b" style="color: #aaa">Also pale</p><h4>Skipped level</h4>
    <button style="width: 44px; height: 44px"></button>
    <div style="overflow: auto" tabindex="0"><div style="width: 2000px">Scrolls on purpose</div></div>
    <div class="chart" style="width: 700px"><p>Wide</p></div><img src="img/gone.png" alt="Chart">
    <script>console.error('No tide data', location.href); Promise.reject(new Error('Late failure')); missing();</script>`);
  const { findings } = await inspect(browser(), await site(html), BOTH);
  expect(findings.map(({ severity, rule, viewports }) => `${severity} ${rule} ${viewports}`)).toEqual([
    'primary broken-resource desktop,mobile',
    'primary button-name desktop,mobile',
    ...Array(3).fill('primary console-error desktop,mobile'),
    'primary contrast desktop,mobile',
    'primary overflow mobile',
    'advisory heading-order desktop,mobile',
  ]);
  expect(findings.find(({ rule }) => rule === 'contrast')?.places).toEqual(['#a', '#b']);
  expect(findings.find(({ rule }) => rule === 'overflow')?.selector).toBe('div.chart');
  expect(messages(findings, 'broken-resource')[0]).toMatch(/^img\/gone.png .* 404/);
  expect(messages(findings, 'console-error').join()).toMatch(
    /index.html:\d+: Uncaught ReferenceError: missing is not defined/,
  );
  expect(JSON.stringify(findings)).not.toContain('127.0.0.1');
  const again = await inspect(browser(), await site(html), PHONE);
  expect(again.findings.map(({ signature }) => signature)).toEqual(findings.map(({ signature }) => signature));
});

test('a missing viewport tag is the fault of the page, not of the viewport', async () => {
  const { findings, captures } = await inspect(browser(), await site(main('').replace(/<meta name[^>]*>/, '')), BOTH);
  expect(findings).toMatchObject([
    { rule: 'overflow', severity: 'primary', viewports: ['mobile'], measured: { layoutWidth: 980 } },
  ]);
  expect(captures.map(({ viewport, zones }) => [viewport.verified, zones.length])).toEqual([
    [true, 1],
    [true, 1],
  ]);
});

test('an unbreakable word is blamed for the overflow that it causes', async () => {
  const { findings } = await inspect(browser(), await site(main(`<p id="code">${'W'.repeat(60)}</p>`)), PHONE);
  expect(findings).toMatchObject([{ rule: 'overflow', selector: '#code' }]);
});

test('nothing reaches an origin that is not allowed, and each failure is reported once', async () => {
  const [blocked, allowed] = [await otherServer(), await otherServer()];
  const html = main(
    `<script src="${allowed.origin}/fine.js"></script><img src="text.png" alt="Chart"><script>
    fetch('${blocked.origin}/data'); new WebSocket('${blocked.origin.replace('http', 'ws')}/live');
    open('${blocked.origin}/popup'); alert('Welcome aboard'); import('./gone.js');</script>`,
    `<link rel="stylesheet" href="${blocked.origin}/font.css">`,
  );
  const url = await site(html, { 'text.png': 'not a picture' });
  const { findings, captures } = await inspect(browser(), url, { ...PHONE, allowOrigins: [allowed.origin] });
  expect(blocked.connections).toBe(0);
  expect(allowed.connections).toBeGreaterThan(0);
  expect(captures[0]?.rendered).toBe(true);
  expect(findings.map(({ rule, message }) => `${rule} ${message.match(/(\S+) \(/)?.[1]}`).sort()).toEqual([
    'broken-resource gone.js',
    'broken-resource http://127.0.0.1/data',
    'broken-resource http://127.0.0.1/font.css',
    'broken-resource text.png',
    'broken-resource ws://127.0.0.1/live',
  ]);
});

test("neither a strict CSP nor the page's own globals disturb the checks", async () => {
  const head = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'"><script src="own.js"></script>`;
  const script =
    'window.axe = window.stagecraft = 1; Array.prototype.map = Document.prototype.querySelectorAll = getComputedStyle = null;';
  const { findings } = await inspect(
    browser(),
    await site(main('<input>', `${head}<link rel="stylesheet" href="own.css">`), {
      'own.js': script,
      'own.css': 'input { height: 44px }',
    }),
    PHONE,
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['label']);
});

test('a redirect by script is followed to the page that it leads to', async () => {
  const url = await site(page('<script>setTimeout(() => location.replace("home.html"), 100)</script>'), {
    'home.html': main('Home port'),
  });
  const { findings, visibleText } = await inspect(browser(), url, PHONE);
  expect(findings).toEqual([]);
  expect(visibleText).toContain('Home port');
});

test.each([
  ['is missing', '', 'gone.html', /HTTP 404/],
  ['hangs while loading', '<script>while (true);</script>', '', /stopped responding/],
  [
    'hangs later',
    '<p style="height: 3000px"></p><script>onscroll = () => { while (true); }</script>',
    '',
    /stopped responding/,
  ],
])('a page that %s is not rendered', async (_, content, path, reason) => {
  const url = (await site(main(content))) + path;
  const { findings, captures } = await inspect(browser(), url, { ...PHONE, timeoutMs: content ? 2000 : undefined });
  expect(findings).toMatchObject([{ rule: 'page-load', severity: 'primary', message: expect.stringMatching(reason) }]);
  expect(captures).toMatchObject([{ rendered: false, tiles: [], zones: [], viewport: { verified: true } }]);
});

test('a check that crashes is a primary finding', async () => {
  CHECKS.brittle = () => Promise.reject(new Error('out of range'));
  onTestFinished(() => void delete CHECKS.brittle);
  const { findings } = await inspect(browser(), await site(main('')), PHONE);
  expect(findings).toMatchObject([
    { rule: 'check-failed', severity: 'primary', message: expect.stringContaining('brittle') },
  ]);
});
