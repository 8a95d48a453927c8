import { expect, test } from 'vitest';
import { inspect } from '../../browser/inspect.ts';
import { PHONE, page, placesOf, primaryRules, sharedBrowser, site, WIDE } from './support.ts';

const browser = sharedBrowser({ light: true });
const LONG = 'The harbour fills twice a day, and twice a day it drains to mud.';
const STYLE = `<style>.box { width: 200px; overflow: hidden; margin: 12px 0 } .stage { position: relative; margin: 20px 0 } .stage > * { margin: 0 }
  .on { position: absolute; left: 20px; top: 0 } .dot { width: 12px; height: 12px; padding: 0; border: 0; background: #024 }</style>`;
const dots = (name: string, style: string) =>
  [1, 2].map((n) => `<button id="${name}-${n}" class="dot" aria-label="Page ${n}" style="${style}"></button>`).join('');

test('text that is cut off or printed over, and targets that crowd, are found', async () => {
  const html = page(
    `<header style="position: fixed; inset: 0 0 auto; height: 70px; background: #fff">Harbour</header>
    <p id="half-buried" style="position: absolute; z-index: -1; top: 60px; right: 0; margin: 0; line-height: 20px">Ebb</p>
    <main><h1 id="buried">Tides</h1>
    <div id="too-low" class="box a" style="height: 44px">${LONG}</div>
    <div id="too-narrow" class="box b" style="white-space: nowrap">${LONG}</div>
    <div id="between-lines" class="box c" style="height: 58px"><div>One</div><div>Two</div><div>Three</div></div>
    <button id="label" style="width: 70px; height: 44px; overflow: hidden; white-space: nowrap">Book a mooring now</button>
    <input id="submit" type="submit" value="Book a mooring now" style="width: 70px; height: 44px">
    <button aria-expanded="true" style="height: 44px">Fees</button><div id="opened" class="box d" style="max-height: 44px; transition: max-height 1s">${LONG}</div>
    <p id="slanted" style="width: 200px; clip-path: polygon(0 0, 100% 0, 0 100%)">${LONG}</p>
    <div class="stage"><input id="filled" value="Leith harbour office" style="font: inherit; height: 44px"><label id="unfloated" for="filled" class="on" style="top: 8px">Home port</label></div>
    <svg width="200" height="30"><text id="tick-a" y="20">September</text><text id="tick-b" x="40" y="20">October</text></svg>
    <p id="off-left" style="margin-left: -60px">Pushed past the left edge</p>
    <div class="stage"><p id="under">High water at noon</p><p id="over" class="on">Low water at six</p></div>
    <div id="spills" style="height: 30px; width: 200px">${LONG}</div><div id="spilled-on">Next paragraph starts here</div>
    <h2 id="no-leading" style="width: 200px; margin-top: 80px; font-size: 32px; line-height: 14px">Two crowded lines of title</h2>
    <div class="stage"><p id="price">Twelve pounds a night</p><span id="badge" class="on" style="width: 70px; height: 30px; background: #024"></span></div>
    <div>${dots('tight', 'margin-right: 3px')}</div><div style="margin-top: 30px">${dots('spaced', 'margin-right: 20px')}</div>
    <div id="twin-a" style="height: 48px; width: 150px; line-height: 24px">${LONG}</div><div id="twin-b" style="width: 150px; line-height: 24px">${LONG}</div>
    <p id="too-tall" style="position: fixed; top: -60px; right: 60px; width: 70px">${LONG}</p>
    <p id="last-line" style="margin: 900px 0 0">Last ferry</p></main>
    <footer style="position: fixed; inset: auto 0 0; height: 70px; background: #fff">Port office</footer>`,
    STYLE,
  );
  const { findings } = await inspect(browser(), await site(html), PHONE);
  expect(placesOf(findings, 'clipped-text')).toEqual([
    '#between-lines',
    '#label',
    '#off-left',
    '#opened',
    '#slanted',
    '#submit',
    '#too-low',
    '#too-narrow',
    '#too-tall',
  ]);
  expect(placesOf(findings, 'overlap')).toEqual([
    '#badge',
    '#buried',
    '#filled',
    '#half-buried',
    '#last-line',
    '#no-leading',
    '#over',
    '#price',
    '#spilled-on',
    '#spills',
    '#tick-a',
    '#tick-b',
    '#twin-a',
    '#twin-b',
    '#under',
    '#unfloated',
  ]);
  expect(placesOf(findings, 'target-size')).toEqual(['#tight-1', '#tight-2']);
  expect(placesOf(findings, 'target-size', 'advisory')).toEqual(['#spaced-1', '#spaced-2']);
  expect(primaryRules(findings)).toEqual(['clipped-text', 'overlap', 'target-size']);
});

test('deliberate cropping, layering and small targets are left alone', async () => {
  const html = page(
    `<main><h1 style="font-size: 90px; line-height: 0.8; width: 420px">Typography <em>kept</em><br>tightly Led</h1>
    <div class="box" style="white-space: nowrap; text-overflow: ellipsis">${LONG}</div>
    <div class="box" style="display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2">${LONG}</div>
    <div class="box" style="height: 0">${LONG}</div><div class="box" style="line-height: 1">Jagged glyphs</div>
    <div class="box" tabindex="0" style="height: 44px; overflow: auto">${LONG}</div><p>Below the scrolling box</p>
    <div class="box" id="story" style="height: 44px">${LONG}</div><button aria-expanded="false" aria-controls="story">Read on</button>
    <div class="box"><div style="display: flex; transition: transform 1s">${`<p style="flex: 0 0 150px">${LONG}</p>`.repeat(3)}</div></div>
    <div class="box"><div style="display: flex; transform: translateX(0)">${`<p style="flex: 0 0 150px">${LONG}</p>`.repeat(3)}</div></div>
    <div><div class="box" style="height: 44px">${LONG}</div><a href="#story">Read more</a></div>
    <p style="width: 200px; padding: 0 30px; clip-path: polygon(10% 0, 100% 0, 90% 100%, 0 100%)">${LONG}</p>
    <div class="stage" style="width: 200px"><p>Half of the hold is full</p><p class="on" style="inset: 0; background: #024; color: #fff; clip-path: inset(0 50% 0 0)">Half of the hold is full</p></div>
    <div class="stage"><input id="port" value="Leith" style="font: inherit; padding: 30px 20px 4px"><label for="port" class="on">Home port</label></div>
    <div class="box"><p style="white-space: nowrap; animation: run 9s linear infinite">${LONG}</p></div>
    <div class="box stage" style="height: 90px"><p>Hover card</p><p class="on" style="top: 100%">Slides up</p></div>
    <div class="stage"><b class="on" aria-hidden="true" style="font-size: 90px; line-height: 0.6; color: #eee">01</b><h2 style="position: relative">Over a ghost numeral</h2></div>
    <div class="stage"><p>Front of the card</p><p class="on" style="left: 0; transform: rotateY(180deg); backface-visibility: hidden">Back of it</p></div>
    <div class="stage"><p>First slide</p><p class="on" style="left: 0; opacity: 0">Second slide</p></div>
    <div class="stage"><p>Lower sheet</p><p class="on" style="inset: 0; background: #fff">Upper sheet</p></div>
    <div style="margin: 70px 0; rotate: -25deg; width: 260px"><div>Tilted first line of a stamp</div><div>and its second line</div></div>
    <svg width="200" height="60" role="img" aria-label="Map"><text y="30">North quay</text><text x="20" y="34" fill="#ccc">Slipway and more beyond the edge</text></svg>
    <p style="width: 220px; line-height: 1.1">Read the <a href="#story">rules</a> and then also the <a href="#top">fees</a> before you sail.</p>
    <div>${dots('padded', 'position: relative; margin-right: 3px')}</div><style>[id^=padded]::after { content: ''; position: absolute; inset: -8px }</style>
    <div style="margin-top: 20px"><input type="checkbox" aria-label="Mon"><input type="checkbox" aria-label="Tue"></div>
    <div class="stage"><p>Echoed words</p><p class="on" style="left: 2px; top: 2px">Echoed words</p></div>
    <p style="position: fixed; top: calc(100% - 150px); right: 0; width: 70px; transition: top 1s">${LONG}</p>
    <p>Under a notice that goes away</p><footer style="position: fixed; inset: auto 0 0; height: 70px; background: #fff">We keep one cookie.</footer>
    <style>@keyframes run { to { translate: -100% } }</style></main>`,
    STYLE,
  );
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect(findings.filter(({ severity, rule }) => severity === 'primary' || /clipped|overlap/.test(rule))).toEqual([]);
});

test.each([
  ['a sidebar with no room made for it hides text', 'width: 120px', ['#title'], []],
  [
    'a drawer with a backdrop does not',
    'width: 120px; z-index: 1"></div><div style="position: fixed; inset: 0; background: #0008',
    [],
    [],
  ],
  ['a loading screen that stays is told of', 'width: 100%', [], ['#cover']],
])('%s', async (_, style, primary, advisory) => {
  const cover = `<div id="cover" style="position: fixed; inset: 0 auto 0 0; background: #024; ${style}"></div>`;
  const html = page(`<main><h1 id="title">Tides of the week</h1></main>${cover}`);
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect([placesOf(findings, 'overlap'), placesOf(findings, 'overlap', 'advisory')]).toEqual([primary, advisory]);
});

test('a shape may crop display type, but not a main heading', async () => {
  const style = 'font-size: 90px; width: 600px; margin: 0; clip-path: inset(0 70% 0 0)';
  const html = page(
    `<main><h1 id="title" style="${style}">Harbour</h1><p id="motto" style="${style}">Seaward</p></main>`,
  );
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect(placesOf(findings, 'clipped-text')).toEqual(['#title']);
  expect(placesOf(findings, 'clipped-text', 'advisory')).toEqual(['#motto']);
});
