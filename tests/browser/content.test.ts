import { expect, test } from 'vitest';
import { declaredTokens } from '../../browser/design-tokens.ts';
import { inspect } from '../../browser/inspect.ts';
import { page, placesOf, primaryRules, sharedBrowser, site, WIDE } from './support.ts';

const browser = sharedBrowser({ light: true });
const DESIGN = `---
colors: { background: "#ffffff", text: "#112233", primary: "oklch(40% 0.1 250)" }
typography:
  body: { fontFamily: "Georgia, serif" }
rounded: { md: 0.5rem }
---
Warnings are #a01000.`;

test('DESIGN.md is read from its front matter, and its colours from its prose too', () => {
  expect(declaredTokens(DESIGN)).toEqual({
    colors: ['#ffffff', '#112233', 'oklch(40% 0.1 250)', '#a01000'],
    fonts: ['georgia', 'serif'],
    radii: [8],
  });
  expect(declaredTokens('<!-- Once #ff00ff. -->').colors).toEqual([]);
  expect(declaredTokens('# Calm and plain')).toEqual({ colors: [], fonts: [], radii: [] });
});

test('drift, leftover text, dead links, lasting motion and template tells', async () => {
  const card = '<div class="card"><span>🚀</span><h4>Fast</h4><p>Sails sooner than the rest.</p></div>';
  const html = page(
    `<main><h1 id="title" style="font-family: Impact">Tides</h1>${card.repeat(3)}
    <button id="pink" style="background: #c01080; color: #fff; border: 0">Book</button><p style="color: #a01000">Gale warning</p>
    <p id="green" style="color: #060">Calm</p><p id="odd" style="background: #fff; border-radius: 3px">Odd corners</p>
    <p id="latin">Lorem ipsum dolor sit amet.</p><p id="field">Hello {{ name }}</p><pre>Lorem ipsum dolor {{ quoted }}</pre>
    <p id="sum">Total: £NaN with tax</p><p id="day">Sailed on Invalid Date</p><p>An empty field gives NaN or an Invalid Date object.</p>
    <p>See <a id="gone" href="fees.html">fees</a>, <a href="map.html">the map</a>, <a id="lost" href="#berths">berths</a>,
    <a href="#title">the title</a>, <a id="stub" href="#">terms</a> or <a href="#" onclick="return false">a pop-up</a>.</p>
    <div id="restless" class="buoy"></div><div class="buoy polite"></div><div class="buoy" id="scripted"></div></main>
    <script>if (matchMedia('(prefers-reduced-motion)').matches) scripted.remove()</script>`,
    `<style>body { font-family: Georgia; color: #123 } a, button { color: inherit; font: inherit } .card { border: 1px solid; border-radius: 8px }
    @keyframes bob { to { translate: 0 20px } } .buoy { width: 60px; height: 60px; animation: bob 1s infinite }
    @media (prefers-reduced-motion) { .polite { animation: none } }</style>`,
  );
  const { findings } = await inspect(browser(), await site(html, { 'map.html': page('Map') }), {
    ...WIDE,
    designMd: DESIGN,
  });
  const both = (rule: string) => [placesOf(findings, rule), placesOf(findings, rule, 'advisory')];
  expect(both('token-drift')).toEqual([
    ['#pink', '#title'],
    ['#green', '#odd'],
  ]);
  expect(both('placeholder-text')).toEqual([['#day', '#latin', '#sum'], ['#field']]);
  expect(both('dead-link')).toEqual([['#gone', '#lost'], ['#stub']]);
  expect(both('reduced-motion')).toEqual([[], ['#restless']]);
  expect(
    findings
      .filter(({ rule }) => rule === 'template-tell')
      .map(({ message }) => message)
      .sort(),
  ).toEqual([expect.stringContaining('like cards'), expect.stringContaining('emoji')]);
});

test('a route in the fragment, a rejection that is handled later and an empty picture are no faults', async () => {
  const html = page(`<main><h1>Tides</h1><a id="route" href="#week">This week</a><img alt="" src="data:,"></main>
    <script>addEventListener('hashchange', () => {});
    const early = Promise.reject(new Error('No chart'));
    addEventListener('unhandledrejection', () => setTimeout(() => early.catch(() => {})));</script>`);
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect([primaryRules(findings), placesOf(findings, 'dead-link', 'advisory')]).toEqual([[], ['#route']]);
});

test("a marker that a build left and a name that leaves out a key's hint are advice", async () => {
  const html = page(`<main><h1>Tides</h1><p id="marker">__TIDE_TABLE_HTML__</p><p>Call __init__ first.</p>
    <button id="hint" aria-label="Search" style="padding: 12px">Search <kbd>Ctrl K</kbd></button></main>`);
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect(findings.map(({ rule, severity, places }) => `${severity} ${rule} ${places}`)).toEqual([
    'advisory label-content-name-mismatch #hint',
    'advisory placeholder-text #marker',
  ]);
  const other = await inspect(browser(), await site(html.replace('"Search"', '"Open the finder"')), WIDE);
  expect(primaryRules(other.findings)).toEqual(['label-content-name-mismatch']);
});
