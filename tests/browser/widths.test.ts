import { expect, test } from 'vitest';
import { breakpointsIn } from '../../browser/breakpoints.ts';
import { inspect } from '../../browser/inspect.ts';
import { DESKTOP, MOBILE, otherServer, page, picture, sharedBrowser, site } from './support.ts';

const browser = sharedBrowser({ light: true });
const LAYOUT = ['overflow', 'overlap', 'clipped-text', 'check-failed'];

async function sweep(body: string, css: string, head = '', allowOrigins: string[] = []) {
  const url = await site(page(`<main><h1>Tides</h1>${body}</main>`, `<style>${css}</style>${head}`));
  const { findings, crops } = await inspect(browser(), url, {
    viewports: [DESKTOP, MOBILE],
    allowOrigins,
    zones: false,
  });
  const found = findings.filter(({ rule }) => LAYOUT.includes(rule));
  const told = found.map(
    ({ rule, severity, selector, widths }) => `${severity} ${rule} ${selector} ${widths?.join(' ')}`,
  );
  return { found, crops, told: told.sort() };
}

test.each([
  ['(min-width: 768px)', [768]],
  ['screen and (max-width: 767.98px)', [768]],
  ['(max-width: 40em)', [641]],
  ['(width < 48rem)', [768]],
  ['(600px < width <= 900px)', [901, 601]],
  ['(min-height: 500px)', []],
])('%s changes the layout at %j', (query, widths) => expect(breakpointsIn(query)).toEqual(widths));

test('each cause is one finding, with its widths and a picture at the worst', async () => {
  const { found, crops, told } = await sweep(
    `<div class="row"><p>Wren</p><p>Heron</p><p id="last">Swan</p></div>
    <div id="note">High water at noon</div>
    <div class="pair"><span id="left">Spring tides</span><span id="right">Neap tides</span></div>
    <div id="tiny" class="tiny">Low water</div><div id="vast" class="vast">Slack water</div>`,
    `.row { display: flex } .row p { flex: 0 0 300px }
    @media (max-width: 600px) { .row { display: block } }
    @media (1000px <= width < 1010px) { #note { width: 60px; overflow: hidden; white-space: nowrap } }
    @media (min-width: 1100px) and (max-width: 1200px) { #right { margin-left: -80px } }
    @media (max-width: 400px) { #tiny { width: 350px } }
    @media (min-width: 1600px) { #vast { width: 50px; overflow: hidden; white-space: nowrap } }`,
  );
  expect(told).toEqual([
    'advisory clipped-text #vast 1600,1920',
    'advisory overflow #tiny 320,348',
    'primary clipped-text #note 1000,1009',
    'primary overflow #last 601,898',
    'primary overlap #left 1100,1200',
  ]);
  const overflow = found.find(({ selector }) => selector === '#last');
  expect(overflow).toMatchObject({ viewports: ['other widths'], measured: { layoutWidth: 601, pageWidth: 900 } });
  expect(overflow?.message).toContain('from 601 to 898 px');
  expect(picture(crops[overflow?.signature]).width).toBe(601);
  for (const { signature } of found) expect(picture(crops[signature]).width).toBeGreaterThan(50);
});

test('container queries and the sheets of other origins say where to look, and a viewport finding gets its range', async () => {
  const css = '@media (min-width: 905px) and (max-width: 915px) { .foreign { width: 50px } }';
  const { origin } = await otherServer((_, response) => response.setHeader('content-type', 'text/css').end(css));
  const { told, found } = await sweep(
    '<div class="half"><p class="card">High water at noon</p></div><p class="foreign">Low water at six</p><p class="wide">Chart</p>',
    `p { overflow: hidden; white-space: nowrap } .half { width: 50%; container-type: inline-size } .wide { width: 500px }
    @container (min-width: 550px) and (max-width: 560px) { .card { width: 50px } }`,
    `<link rel="stylesheet" href="${origin}/a.css">`,
    [origin],
  );
  expect(told).toEqual([
    'primary clipped-text p.card 1100,1120',
    'primary clipped-text p.foreign 905,915',
    'primary overflow p.wide 320,498',
  ]);
  expect(found.find(({ rule }) => rule === 'overflow')?.viewports).toEqual(['mobile']);
});

test('a bar that wraps and a badge that slides hide text, but a layout made on load is not blamed for a resize', async () => {
  const { told } = await sweep(
    `<div id="bar">Harbour</div><div id="chart">Chart</div>
    <div style="position: relative; margin-top: 90px"><p id="price">Twelve pounds a night for any boat</p><b id="badge"></b></div>
    <script>chart.style.width = innerWidth - 10 + 'px'</script>`,
    `main { padding-top: 40px } h1 { margin: 0 } #bar { position: fixed; top: 0; width: 100%; height: 40px; background: #fff }
    #badge { position: absolute; top: 0; right: 0; width: 40px; height: 30px; background: #036 }
    @media (min-width: 800px) and (max-width: 900px) { #bar { height: 90px } #badge { left: 100px } }`,
  );
  expect(told).toEqual(['primary overlap #price 800,900', 'primary overlap h1 800,900']);
});

test('a fault at another width is advice when a style sheet was skipped', async () => {
  const { origin } = await otherServer();
  const head = `<link rel="stylesheet" href="${origin}/icons.css"><style>@media (min-width: 600px) { p { width: 900px } }</style>`;
  const url = await site(page('<main><h1>Tides</h1><p>Chart</p></main>', head));
  const { findings } = await inspect(browser(), url, {
    viewports: [DESKTOP],
    allowOrigins: [],
    otherOrigins: 'skip',
    zones: false,
  });
  expect(findings).toMatchObject([{ rule: 'overflow', severity: 'advisory', widths: [[600, 898]] }]);
});

test('a box that sticks out of a box that sticks out is one cause', async () => {
  const { told } = await sweep(
    '<div class="outer"><p class="inner">Chart</p></div>',
    '@media (min-width: 600px) { .outer { width: 900px } .inner { width: 1300px } }',
  );
  expect(told).toEqual(['primary overflow div.outer 600,1298']);
});
