import { expect, test } from 'vitest';
import { inspect } from '../../browser/inspect.ts';
import { page, placesOf, primaryRules, sharedBrowser, site } from './support.ts';

const browser = sharedBrowser({ light: true });
const SMALL = { viewports: [{ name: 'mobile', width: 390, height: 400 }], allowOrigins: [], maxTiles: 2, zones: false };
const visit = async (body: string, more = {}) =>
  inspect(browser(), await site(page(`<main><h1>Tides</h1>${body}</main>`)), { ...SMALL, ...more });

test('a page that alerts without end is given up, and the next one runs', async () => {
  const { findings, captures } = await visit('<script>while (true) alert("Wait")</script>', { timeoutMs: 1500 });
  expect([primaryRules(findings), captures[0]?.rendered]).toEqual([['page-load'], false]);
  const next = await visit('<script>alert("Once"); confirm("Twice")</script>');
  expect([next.findings, next.captures[0]?.rendered]).toEqual([[], true]);
});

test('a page of 100,000 px is checked to its last line, and says what was not seen', async () => {
  const { findings, captures, crops } = await visit(
    '<div style="height: 100000px"></div><p id="last" style="color: #bbb">The end</p>',
  );
  expect(findings.map(({ rule, selector }) => [rule, selector])).toEqual([
    ['contrast', '#last'],
    ['check-incomplete', null],
  ]);
  expect([captures[0]?.truncated, Object.keys(crops)]).toEqual([true, [findings[0]?.signature]]);
});

test('a feed without an end is never called clean', async () => {
  const { findings } = await visit(`<div style="height: 900px"></div><script>onscroll = () => {
    if (scrollY + 500 > document.body.scrollHeight) setTimeout(() => document.querySelector('main').insertAdjacentHTML('beforeend', '<p style="height: 300px">More</p>'), 50);
  };</script>`);
  expect(findings.map(({ rule }) => rule)).toEqual(['check-incomplete']);
});

test('a picture that loads only at the far end of a strip is reached', async () => {
  const { findings } =
    await visit(`<div tabindex="0" style="display: flex; overflow: auto"><div style="flex: 0 0 1500px"></div>
    <img id="late" alt="Quay" width="90" height="90"></div>
    <script>new IntersectionObserver(([e]) => { if (e.isIntersecting) late.src = 'quay.jpg'; }).observe(late)</script>`);
  expect(placesOf(findings, 'broken-resource')).toEqual(['#late']);
});
