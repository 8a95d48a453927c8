import { expect, test } from 'vitest';
import { inspect } from '../../browser/inspect.ts';
import { otherServer, PHONE, page, placesOf, primaryRules, sharedBrowser, site, WIDE } from './support.ts';

const browser = sharedBrowser({ light: true });
const BASE = 'button, summary, a { font: inherit; padding: 12px } ul a { display: block } .pale { color: #bbb }';
const html = (body: string, css = '') => page(`<main><h1>Tides</h1>${body}</main>`, `<style>${BASE} ${css}</style>`);
const visit = async (body: string, css = '', options = WIDE) =>
  inspect(browser(), await site(html(body, css)), options);

const TOGGLES = `<script>for (const b of document.querySelectorAll('[aria-controls]')) b.onclick = () => {
  const panel = document.getElementById(b.getAttribute('aria-controls'));
  panel.hidden = !panel.hidden;
  if (b.ariaExpanded) b.ariaExpanded = String(!panel.hidden);
}</script>`;

test('menus, menus within them, disclosures, tabs and dialogs are opened and checked', async () => {
  const { findings, crops } = await visit(
    `<div style="position: relative"><button aria-expanded="false" aria-controls="menu">Ports</button>
    <div id="menu" hidden style="position: absolute; background: #fff; width: 300px"><p id="in-menu" class="pale">Whitby</p>
      <button aria-expanded="false" aria-controls="sub">More</button><p id="sub" hidden>Lorem ipsum dolor sit amet</p></div></div>
    <div class="carousel" style="height: 30px"><p id="slide" hidden style="color: #ccc">Next slide</p></div>
    <script>addEventListener('click', () => slide.hidden = false)</script>
    <p>The open menu lies over this line, as menus do.</p>
    <details name="q"><summary>When?</summary>At noon.</details>
    <details name="q"><summary>Where?</summary><p id="wide" style="width: 900px">At the quay.</p></details>
    <div role="tablist"><button role="tab" aria-selected="true">Today</button><button role="tab" aria-selected="false" aria-controls="later">Later</button></div>
    <div id="later" hidden style="width: 60px; overflow: hidden; white-space: nowrap">High water at noon</div>
    <button onclick="help.showModal()">Help</button>
    <dialog id="help" aria-label="Help"><p>Ask the harbour master.</p><button id="nameless"></button></dialog>${TOGGLES}`,
    '',
    { ...PHONE, zones: false },
  );
  const primary = findings.filter(({ severity }) => severity === 'primary');
  expect(primary.map(({ rule, selector }) => `${rule} ${selector}`)).toEqual([
    'button-name #nameless',
    'clipped-text #later',
    'contrast #in-menu',
    'overflow #wide',
    'placeholder-text #sub',
  ]);
  expect(primary[2]?.message).toContain('once "Ports" is opened');
  expect(Object.keys(crops)).toEqual(expect.arrayContaining(primary.map(({ signature }) => signature)));
});

test('what only a pointer opens is found, and what focus or a button opens too is not', async () => {
  const menu = (name: string, head: string) =>
    `<li class="${name}">${head}<ul><li><a id="${name}-link" href="?${name}">Chart of ${name}</a></li></ul></li>`;
  const { findings } = await visit(
    `<nav><ul class="bar">${menu('alone', '<a id="hover-only" href="?a">Ports</a>')}${menu('focus', '<a href="?b">Boats</a>')}
    ${menu('button', '<button onclick="this.parentNode.classList.toggle(\'open\')">Fees</button>')}</ul></nav>
    <p><span id="css-tip" data-tip="Chart datum, in metres">Height</span></p>
    <p><span class="good" tabindex="0" data-tip="Local time">Time</span></p>
    <p><span id="script-tip">Range</span><span role="tooltip" hidden>High less low water</span></p>
    <div id="named" class="question">Is it free?</div><p hidden>Yes.</p>
    <div id="unnamed" class="head" style="cursor: pointer">Is it deep?</div><p hidden>No.</p>
    <div id="switch" class="knob"></div>
    <div><button aria-expanded="false">Is it far?</button><button aria-expanded="false" tabindex="-1" aria-label="Open">▾</button></div>
    <script>const tip = document.getElementById('script-tip');
    tip.onmouseenter = tip.onmouseleave = () => tip.nextSibling.hidden = !tip.nextSibling.hidden;
    const HEAD = 'head';
    document.onclick = ({ target }) => {
      if (target.closest('.question') || target.className === HEAD) target.nextSibling.hidden = !target.nextSibling.hidden;
      if (target.matches('.knob')) target.title = 'on';
    }</script>`,
    `.bar { display: flex } .bar > li { position: relative; display: block } .bar ul { display: none; position: absolute; background: #fff; width: 200px }
    .bar li:hover > ul, .focus:focus-within > ul, .open > ul { display: block } .bar .focus:focus-within > ul, .bar .open > ul { display: block }
    [data-tip]:hover::after, .good:focus::after { content: attr(data-tip); position: absolute; background: #fff }
    .knob { width: 44px; height: 24px; border-radius: 12px; background: #555; cursor: pointer }`,
  );
  expect(placesOf(findings, 'keyboard-unreachable')).toEqual([
    '#css-tip',
    '#hover-only',
    '#named',
    '#script-tip',
    '#switch',
    '#unnamed',
  ]);
  expect([primaryRules(findings), placesOf(findings, 'keyboard-unreachable', 'advisory')]).toEqual([
    ['keyboard-unreachable'],
    [],
  ]);
});

test('a dialog that the keyboard cannot leave is a trap, and the states after it are still seen', async () => {
  const dialog = (
    id: string,
    closer: string,
  ) => `<button class="${id}" aria-haspopup="dialog" onclick="${id}.hidden = false">Open ${id}</button>
    <div id="${id}" role="dialog" aria-modal="true" aria-label="${id}" hidden><p>Join the list.</p>${closer}</div>`;
  const span = '<span onclick="this.parentNode.hidden = true">×</span>';
  const { findings } = await visit(
    `${dialog('stuck', `<button>Join</button>${span}`)}${dialog('escapes', span)}
    ${dialog('holds', '<input aria-label="Name" onkeydown="return event.key !== `Tab`"><button>Close</button>')}
    ${dialog('closes', '<p id="last" class="pale">No spam.</p><button onclick="closes.hidden = true">Close</button>')}
    <script>onkeydown = ({ key }) => { if (key === 'Escape') escapes.hidden = true }</script>`,
    '[role=dialog] { position: fixed; inset: 0; background: #fff }',
  );
  expect(primaryRules(findings)).toEqual(['contrast', 'keyboard-trap']);
  expect([placesOf(findings, 'keyboard-trap'), placesOf(findings, 'contrast')]).toEqual([
    ['#holds', '#stuck'],
    ['#last'],
  ]);
});

test('what an inline handler opens is waited for, on a page with no other script', async () => {
  const { findings } = await visit(
    `<button aria-expanded="false" onclick="setTimeout(() => { late.hidden = false }, 400)">News</button>
    <p id="late" class="pale" hidden>No news</p>`,
  );
  expect(placesOf(findings, 'contrast')).toEqual(['#late']);
});

test('nothing is submitted, followed or changed', async () => {
  const requests: string[] = [];
  const body = html(`<form method="post" action="/form"><button aria-expanded="false">Options</button></form>
    <a href="/away" aria-haspopup="true">Account</a>
    <button onclick="new Image().src = '/plain'">Reserve</button>
    <button aria-haspopup="dialog" onclick="new Image().src = '/deed'">Delete the boat</button>
    <button aria-expanded="false" aria-pressed="false" onclick="new Image().src = '/value'">Alerts</button>
    <div style="cursor: pointer" onclick="new Image().src = '/book'">Book a berth</div><p hidden>Booked!</p>
    <style>.card:not(:hover) a { display: none }</style>
    <div class="card"><button onclick="new Image().src = '/card'">Hire</button><a href="/more">More</a></div>
    <button class="menu-toggle" onclick="window['fet' + 'ch']('/guessed')">Menu</button>
    <button aria-expanded="false" onclick="fetch('/post', { method: 'POST' }); navigator.sendBeacon('/beacon');
      document.forms[0].submit(); inbox.hidden = false">Inbox</button><p id="inbox" class="pale" hidden>No mail</p>
    <button aria-expanded="false" onclick="fetch('/read')">News</button>`);
  const { origin } = await otherServer(({ method, url }, response) => {
    if (method !== 'HEAD' && url !== '/favicon.ico') requests.push(`${method} ${url}`);
    response.setHeader('content-type', 'text/html').end(body);
  });
  const { findings } = await inspect(browser(), origin, WIDE);
  expect([requests, placesOf(findings, 'contrast')]).toEqual([['GET /', 'GET /read'], ['#inbox']]);
});

test('text that shows only while it is scrolled to is measured there', async () => {
  const { findings } = await visit(
    `<section><p id="unseen" class="wait" style="color: #bbb">Neap tides</p></section>
    <section><p id="late" class="fade" style="color: #ccc">Spring tides</p></section>
    <section id="slot" style="color: #aaa"></section><section></section><p id="bar">Back to the top</p>
    <script>const watch = (element, show) => new IntersectionObserver(([e]) => show(e.isIntersecting)).observe(element);
    watch(unseen, (is) => unseen.classList.toggle('in', is));
    watch(late, (is) => setTimeout(() => late.classList.toggle('in', is), 200));
    watch(slot, (is) => slot.innerHTML = is ? '<p id="made">Slack water</p>' : '');
    onscroll = () => bar.hidden = scrollY < 300; onscroll()</script>`,
    `section { margin-top: 1100px; height: 100px } .wait:not(.in) { visibility: hidden } .fade:not(.in) { opacity: 0 }
    #bar { position: fixed; top: 0; right: 0; background: #fff; color: #ddd }`,
  );
  expect(placesOf(findings, 'contrast')).toEqual(['#bar', '#late', '#made', '#unseen']);
});
