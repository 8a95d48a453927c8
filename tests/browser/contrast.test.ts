import { expect, test } from 'vitest';
import { inspect } from '../../browser/inspect.ts';
import {
  flatPicture,
  otherServer,
  page,
  picture,
  placesOf,
  primaryRules,
  sharedBrowser,
  site,
  WIDE,
} from './support.ts';

const browser = sharedBrowser({ light: true });
const STYLE = `<style>p { margin: 6px } .photo { position: relative; height: 50px; color: #fff }
  .photo img, .photo canvas { position: absolute; inset: 0; width: 100%; height: 100% } .photo p { position: relative }
  .scrim::after { content: ''; position: absolute; inset: 0; background: rgb(0 0 0 / 75%) } .scrim p { z-index: 1 }
  .ink { background: linear-gradient(90deg, var(--from), var(--to)); background-clip: text; color: transparent; font-size: 40px; width: fit-content }</style>`;
const photo = (color: string) => `<img alt="" src="${flatPicture(color)}">`;

test('faint text is found wherever it is, and however it came to be faint', async () => {
  const html = page(
    `<main><h1>Tides</h1>
    <p id="plain" style="color: #999">Neap tide</p><p id="same-pair" style="color: #999">Spring tide</p>
    <p id="just-under" style="color: #777">Barely too pale</p>
    <div class="photo" style="background: #000">${photo('#eee')}<p id="photo">White on a pale picture</p></div>
    <div class="photo"><canvas></canvas><p id="canvas">White on a canvas</p></div>
    <p id="gradient" style="color: #fff; width: 300px; background: linear-gradient(90deg, #000, #fff)">White that runs into the light end</p>
    <p id="filter" style="filter: opacity(0.25)">Faded by a filter</p>
    <p id="oklch" style="color: oklch(80% 0.1 200)">A modern colour</p>
    <p id="bobbing" style="color: #aab; animation: bob 2s infinite">Always on the move</p><style>@keyframes bob { to { translate: 0 4px } }</style>
    <p id="unseen" style="color: #fff">White on white</p>
    <div style="position: relative"><p id="veiled">Under its own scrim</p><div style="position: absolute; inset: 0; background: #fffc; pointer-events: none"></div></div>
    <p id="ink" class="ink" style="--from: #fda; --to: #adf">Pastel letters</p>
    <input id="field" aria-label="Port" value="Leith harbour" style="color: #bbb; font-size: 18px">
    <svg width="300" height="40"><rect x="150" width="150" height="40" fill="#fd4"/><text id="axis" y="25" fill="#ccd">January</text><text id="on-bar" x="160" y="25" fill="#fff">Forty boats</text></svg>
    <p id="generated" data-label="Berth number">12</p><style>#generated::before { content: attr(data-label); color: #cbc }</style>
    <div id="host"></div><iframe id="frame" title="Chart" src="frame.html"></iframe>
    <div tabindex="0" style="height: 80px; overflow: auto"><p style="height: 400px">Top</p><p id="scrolled" style="color: #c9c">At the bottom of a panel</p></div>
    <p id="revealed" style="margin: 1200px 0; color: #9c9; opacity: 0; transition: opacity 2s">Shown only while in view</p></main>
    <script>
      host.attachShadow({ mode: 'open' }).innerHTML = '<p id="shadow" style="color: #c99">In a shadow root</p>';
      Object.assign(document.querySelector('canvas').getContext('2d'), { fillStyle: '#fd8' }).fillRect(0, 0, 300, 150);
      new IntersectionObserver(([e]) => { e.target.style.opacity = +e.isIntersecting; }).observe(revealed);
    </script>`,
    STYLE,
  );
  const frame = page(
    '<p id="framed" style="color: #99c">In a frame</p><button id="mute" style="width: 44px; height: 44px"></button>',
  );
  const { findings, crops, captures } = await inspect(browser(), await site(html, { 'frame.html': frame }), WIDE);
  expect(placesOf(findings, 'contrast')).toEqual(
    '#axis,#bobbing,#canvas,#field,#filter,#frame >>> #framed,#generated,#gradient,#host >>> #shadow,#ink,#just-under,#oklch,#on-bar,#photo,#plain,#revealed,#same-pair,#scrolled,#unseen,#veiled'.split(
      ',',
    ),
  );
  expect(placesOf(findings, 'button-name')).toEqual(['#frame >>> #mute']);
  expect(primaryRules(findings)).toEqual(['button-name', 'contrast']);

  const at = (place: string) => findings.find(({ selector }) => selector === place);
  expect(at('#plain')).toMatchObject({
    places: ['#plain', '#same-pair'],
    measured: { ratio: 2.84, required: 4.5, text: '#999999', background: '#ffffff' },
    fix: expect.stringContaining('#767676'),
  });
  expect(at('#photo')?.measured).toMatchObject({ text: '#ffffff', background: '#eeeeee' });
  expect(picture(crops[at('#canvas')?.signature ?? '']).at(0.9, 0.5)).toBe('#ffdd88');
  const [box] = at('#canvas')?.boxes ?? [];
  const tile = picture(captures[0]?.tiles[box?.tile ?? -1]?.png);
  expect(tile.at(0.9, (box.y + box.height / 2) / tile.height)).toBe('#ffdd88');
});

test('readable, hidden and disabled text raises nothing', async () => {
  const html = page(
    `<header style="position: sticky; top: 0; z-index: 5; height: 60px; background: #111e; color: #fff; box-shadow: 0 4px 8px #0008">Harbour</header>
    <main><h1>Tides</h1>
    <p style="color: #767676">Just dark enough</p><p style="color: #949494; font-size: 24px">Large enough</p>
    <div class="photo scrim">${photo('#fff')}<p>White on a scrim</p></div>
    <div class="photo">${photo('#123')}<p style="font: 100 12px sans-serif">Thin and small on a dark picture</p></div>
    <p style="color: #fff; background: linear-gradient(oklch(30% 0.1 250), color-mix(in srgb, navy, black))">On a modern gradient</p>
    <p style="color: #fff; mix-blend-mode: difference; background: #000">Inverted</p>
    <p style="color: #eee; filter: invert(1)">Dark after its filter</p>
    <p class="ink" style="--from: #013; --to: #401">Deep letters</p>
    <p style="color: #fff; -webkit-text-stroke: 2px #000; font-size: 50px">Outlined</p>
    <p><span style="color: #fff; box-shadow: inset 0 0 0 40px #024">On an inset shadow</span></p>
    <div style="position: relative; color: #fff"><span style="position: absolute; inset: 0; border-top: 40px solid #024"></span><p style="position: relative">On a border</p></div>
    <p style="width: 200px; rotate: -20deg; margin: 50px; background: #024; color: #fff">A tilted label</p>
    <p style="animation: pulse 2s infinite">Faint only for a moment</p><style>@keyframes pulse { from { opacity: 0.2 } }</style>
    <button disabled style="color: #ccc">Sold out</button><label style="color: #ccc">Berth <input disabled></label>
    <p class="hint field-disabled" style="color: #ccc">Closed in winter</p><p data-disabled style="color: #ccc">Night ferry</p>
    <svg viewBox="0 0 60 10" width="300"><rect width="30" height="10" fill="#024"/><text y="7" font-size="4" fill="#fff">On a bar</text><text x="32" y="8" font-size="7" fill="#888">Scaled</text></svg>
    <p class="echo">Echo</p><style>.echo::before { content: 'Echo'; position: absolute; z-index: -1; margin: 2px; color: #fcd }</style>
    <p class="ribbon">Dark words beside</p><style>.ribbon::after { content: 'a ribbon'; color: #fff; background: #024 }</style>
    <p style="color: #ddd">· · — · ·</p><p style="color: #eee; position: absolute; left: -999em">Off the page</p>
    <p style="color: #eee; opacity: 0">A closed tooltip</p><div hidden><p style="color: #eee">Folded</p></div>
    <div style="position: relative; max-height: 70px; overflow: hidden; width: 200px">${'A preview that fades out. '.repeat(8)}
      <div style="position: absolute; inset: auto 0 0; height: 40px; background: linear-gradient(transparent, #fff)"></div></div>
    <div style="background: linear-gradient(#fff, #eee)">${'<p>Dark text that scrolls under both bars.</p>'.repeat(40)}</div>
    <style>@keyframes rise { from { opacity: 0 } } .rise { animation: rise linear both; animation-timeline: view(); animation-range: entry 0% cover 35% }</style>
    ${'<p class="rise" style="height: 120px">Fades in with the scroll</p>'.repeat(5)}<div style="height: 600px"></div>
    </main><footer style="position: fixed; inset: auto 0 0; padding: 20px; background: #222; color: #fff">Cookies</footer>`,
    STYLE,
  );
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect(findings.filter(({ severity, rule }) => severity === 'primary' || rule === 'contrast')).toEqual([]);
});

test('behind a dialog nothing is judged, and in it everything is', async () => {
  const html =
    page(`<main><h1>Tides</h1><p style="background: linear-gradient(#fff, #eee)">Dimmed by the backdrop</p><a href="#top">Up</a></main>
    <dialog aria-label="Notice"><p id="notice" style="color: #aaa">Closed today</p><form method="dialog"><button>Close</button></form></dialog>
    <style>::backdrop { background: #000d }</style><script>document.querySelector('dialog').showModal()</script>`);
  const { findings } = await inspect(browser(), await site(html), WIDE);
  expect([primaryRules(findings), placesOf(findings, 'contrast')]).toEqual([['contrast'], ['#notice']]);
});

test('what follows from a skipped request is listed, and not held against the page', async () => {
  const { origin } = await otherServer();
  const url = await site(
    page(`<main><h1 id="hero" style="color: #fff; background: #ddd url(${origin}/sea.jpg)">Tides</h1></main>
    <script src="${origin}/chart.js"></script><script>Chart.draw()</script>`),
  );
  const { findings, skipped } = await inspect(browser(), url, { ...WIDE, otherOrigins: 'skip' });
  expect(skipped).toEqual([`${origin}/chart.js`, `${origin}/sea.jpg`]);
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([
    'advisory console-error',
    'advisory contrast',
  ]);
  const allowed = await inspect(browser(), url, { ...WIDE, otherOrigins: 'allow' });
  expect([allowed.skipped, primaryRules(allowed.findings)]).toEqual([[], ['console-error', 'contrast']]);
});
