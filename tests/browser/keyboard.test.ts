import { expect, test } from 'vitest';
import { inspect } from '../../browser/inspect.ts';
import { page, placesOf, primaryRules, sharedBrowser, site, WIDE } from './support.ts';

const browser = sharedBrowser();
const check = async (body: string, css = '') => {
  const style = `<style>a, button, label { display: inline-block; margin: 8px; padding: 8px } ${css}</style>`;
  return (await inspect(browser(), await site(page(`<main><h1>Tides</h1>${body}</main>`, style)), WIDE)).findings;
};

test('focus is visible when pixels change, whatever the styles say', async () => {
  const findings = await check(
    `<a class="skip" href="#top">Skip</a><button>Default</button><button class="shadow">Shadow</button><button class="slow">Fades in</button>
    <span class="group"><button class="within">Parent lights up</button></span><button class="script" onfocus="this.style.color = 'red'" onblur="this.style.color = ''">Scripted</button>
    <label><input type="radio" name="a" class="custom lit"><span>Custom and lit</span></label>
    <label><input id="unlit" type="radio" name="b" class="custom"><span>Custom and unlit</span></label>
    <button id="none" class="none">No ring</button><button id="white" class="white">White ring</button>
    <button id="slight" class="slight">A little bluer</button>
    <span class="crop"><button id="cropped" class="cropped">Cropped ring</button></span>
    <input id="caret" aria-label="Port" style="outline: 0"><nav style="position: fixed; left: 100%"><a id="drawer" href="#top">Closed</a></nav>`,
    `.skip:not(:focus) { position: absolute; left: -999px } .shadow, .slow, .within, .script, .none { outline: 0; border: 0 }
    .shadow:focus-visible { box-shadow: 0 0 0 3px #024 } .slow { transition: background 5s 1s } .slow:focus { background: gold }
    .group:focus-within { border-bottom: 3px solid } .custom { position: absolute; opacity: 0 } .lit:focus-visible + span { outline: 2px solid }
    .slight { outline: 0; border: 0; color: #fff; background: #1040c0 } .slight:focus { background: #1040cc }
    .white:focus { outline: 2px solid #fff; outline-offset: 2px } .crop { display: inline-flex; overflow: hidden }
    .cropped { margin: 0; border: 0 } .cropped:focus { outline: 2px solid; outline-offset: 2px }`,
  );
  expect(placesOf(findings, 'focus-visible')).toEqual(['#cropped', '#none', '#slight', '#unlit', '#white']);
  expect(placesOf(findings, 'focus-visible', 'advisory')).toEqual(['#caret', '#drawer']);
  expect(primaryRules(findings)).toEqual(['focus-visible']);
});

test('traps and controls that only a pointer can use are found', async () => {
  const findings = await check(
    `<div id="fake" role="button">Pay</div><div id="tile" style="cursor: pointer">Open the chart</div><button id="skipped" tabindex="-1">Share</button>
    <div id="card" style="cursor: pointer"><a href="#top">A card with its own link</a></div><a href="#top" tabindex="-1">The same place again</a>
    <p id="chips"><span id="chip" style="cursor: pointer"><b>Sail</b></span> or stay</p>
    <div><div id="burger" style="cursor: pointer; width: 44px; height: 44px"></div><a id="bare">Forgot it?</a></div>
    <div><label id="size"><input type="radio" hidden>Large</label></div>
    <div style="cursor: pointer"><a href="#top">Berth 4</a><span id="cell">Taken</span></div>
    <div role="tablist"><button role="tab" aria-selected="true">Day</button><button role="tab" tabindex="-1">Week</button></div>
    <input type="date" aria-label="Day" onkeydown="event.key === 'x' && event.preventDefault()">
    <textarea id="editor" aria-label="Notes"></textarea><textarea id="polite" aria-label="Log"></textarea>
    <button id="clingy" onblur="requestAnimationFrame(() => this.focus())">Stay</button><button>Last</button>
    <script>
      for (const each of [tile, card, chips, burger, bare, cell]) each.addEventListener('click', () => {});
      editor.onkeydown = (event) => event.key !== 'Tab';
      polite.onkeydown = (event) => { if (event.key === 'Escape') polite.onkeydown = null; return event.key !== 'Tab'; };
    </script>`,
  );
  expect(placesOf(findings, 'keyboard-trap')).toEqual(['#clingy', '#editor']);
  expect(placesOf(findings, 'keyboard-unreachable')).toEqual([
    '#bare',
    '#burger',
    '#fake',
    '#size',
    '#skipped',
    '#tile',
  ]);
  expect(placesOf(findings, 'keyboard-unreachable', 'advisory')).toEqual(['#cell', '#chip']);
});

test.each([
  ['has a button that closes it', 'Close', []],
  ['offers no way out', 'Subscribe', ['#email', '#last']],
])('a dialog that holds focus and %s', async (_, label, trapped) => {
  const findings =
    await check(`<div role="dialog" aria-label="News" id="box"><input id="email" aria-label="Email"><button id="last">${label}</button></div>
    <script>box.onkeydown = (event) => { if (event.key === 'Tab') { (event.target === last ? email : last).focus(); return false; } };</script>`);
  expect(placesOf(findings, 'keyboard-trap')).toEqual(trapped);
});
