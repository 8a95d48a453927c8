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
    '#too-low',
    '#too-narrow',
    '#too-tall',
  ]);
  expect(placesOf(findings, 'overlap')).toEqual([
    '#badge',
    '#buried',
    '#half-buried',
    '#last-line',
    '#no-leading',
    '#over',
    '#price',
    '#spilled-on',
    '#spills',
    '#twin-a',
    '#twin-b',
    '#under',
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
