import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { compareTiles } from '../../browser/difference.ts';
import { inspect } from '../../browser/inspect.ts';
import { readStyles } from '../../browser/styles.ts';
import type { Inspection } from '../../browser/types.ts';
import { BOTH, DESKTOP, PHONE, page, picture, sharedBrowser, site } from './support.ts';

const browser = sharedBrowser({ light: true });
const tilesOf = ({ captures }: Inspection) => captures.flatMap(({ tiles }) => tiles.map(({ png }) => png));

test('a sound page is clean, and its sections keep their ids at both viewports', async () => {
  const url = await site(
    page(
      `<div id="app-root"><header class="masthead">Harbour office</header>
      <nav aria-label="Ports">North and south</nav>
      <main>
        <section style="height: 500px; background: #ffeecc"><h1>High water</h1></section>
        <section style="height: 1500px; background: #ccddff"><h2>Low water</h2><section><h3>Springs</h3></section></section>
        <section style="height: 300px; background: #ccffdd"><h2>Slack</h2><input aria-label="Port" placeholder="Your port" style="height: 44px"></section>
      </main><footer>Printed daily</footer></div>
      <script>onscroll = () => { onresize = () => console.error('Capturing resized the page'); };</script>`,
      `<style>header { position: sticky; top: 0; height: 60px; background: #000; color: #fff }
      h1, h2 { margin: 0 } @media (max-width: 600px) { nav { display: none } }</style>`,
    ),
  );
  const { captures, findings, visibleText } = await inspect(browser(), url, BOTH);
  const [desktop, mobile] = captures;
  expect(findings).toEqual([]);
  expect(captures.map(({ viewport }) => [viewport.measuredWidth, viewport.measuredHeight, viewport.verified])).toEqual([
    [1440, 900, true],
    [390, 844, true],
  ]);
  expect(desktop?.zones.map(({ id, label }) => `${id} ${label}`)).toEqual([
    'z1 Header: Harbour office',
    'z2 Navigation: Ports',
    'z3 Section: High water',
    'z4 Section: Low water',
    'z5 Section: Slack',
    'z6 Footer: Printed daily',
  ]);
  expect(mobile?.zones.map(({ id }) => id)).toEqual(['z1', 'z3', 'z4', 'z5', 'z6']);
  for (const { zones, tiles, truncated, viewport } of captures) {
    const zone = (id: string) => picture(zones.find((each) => each.id === id)?.png);
    expect([zone('z4').at(0.9, 0), zone('z4').at(0.9, 1), zone('z4').height]).toEqual([
      '#ccddff',
      '#ccddff',
      viewport.height - 60,
    ]);
    expect([zone('z5').at(0.9, 0.01), zone('z5').at(0.9, 0.99), zone('z5').height]).toEqual([
      '#ccffdd',
      '#ccffdd',
      300,
    ]);
    // The next tile starts early enough that the sticky header hides nothing.
    expect([tiles.length, tiles[1]?.y, truncated]).toEqual([3, viewport.height - 60, false]);
  }
  expect(visibleText).toContain('Your port');
  expect(visibleText).not.toMatch(/masthead|app-root|sticky/);
});

test('late and revealed content is captured, inside an app shell too', async () => {
  const url = await site(
    page(`<main style="height: 100vh; overflow: auto" tabindex="0"></main><script>
      setTimeout(() => {
        const main = document.querySelector('main');
        main.innerHTML = '<h1 style="height: 1500px">Arrived late</h1><div style="height: 900px; background: #008000; opacity: 0; transition: opacity 30s"></div>';
        new IntersectionObserver(([entry]) => { if (entry.isIntersecting) entry.target.style.opacity = 1; }).observe(main.lastChild);
      }, 700);</script>`),
  );
  const result = await inspect(browser(), url, PHONE);
  expect(result.visibleText).toContain('Arrived late');
  expect(picture(tilesOf(result).at(-1)).at(0.5, 0.5)).toBe('#008000');
});

test('tiles and zones are bounded on a very long page', async () => {
  const sections = Array.from({ length: 14 }, (_, n) => `<section style="height: 400px"><h2>Day ${n}</h2></section>`);
  const [capture] = (await inspect(browser(), await site(page(sections.join(''))), { ...PHONE, maxTiles: 2 })).captures;
  expect([capture?.tiles.length, capture?.truncated, capture?.zones.length]).toEqual([2, true, 10]);
  expect(capture?.zones.at(-1)?.label).toBe('Section: Day 13');
});

test('tiles reach the end of a page that overflows a phone', async () => {
  const body =
    '<div style="width: 900px; height: 1300px"></div><footer style="height: 200px; background: #008000"></footer>';
  const result = await inspect(browser(), await site(page(body)), PHONE);
  expect(result.captures[0]?.tiles.map(({ y }) => y)).toEqual([0, 1500 - 844]);
  expect(picture(tilesOf(result)[1]).at(0.5, 0.99)).toBe('#008000');
  expect(picture(result.captures[0]?.zones.at(-1)?.png).at(0.5, 0.5)).toBe('#008000');
});

test('an unchanged page compares as unchanged despite its motion, and a changed one does not', async () => {
  const moving = (background: string) =>
    page(
      `<input autofocus aria-label="Port"><div></div>
      <svg width="300" height="40"><rect width="40" height="40"><animate attributeName="x" to="260" dur="0.9s" repeatCount="indefinite"/></rect></svg>`,
      `<style>body { background: ${background} } @keyframes slide { to { translate: 300px } }
      div { width: 50px; height: 50px; background: red; animation: slide 0.7s infinite }</style>`,
    );
  const capture = async (background: string) =>
    tilesOf(await inspect(browser(), await site(moving(background)), PHONE));
  const first = await capture('#fff');
  expect(compareTiles(first, await capture('#fff'))).toEqual({ changedPixels: 0, totalPixels: 390 * 844 });
  expect(compareTiles(first, await capture('#f3e9d2')).changedPixels).toBeGreaterThan(300_000);
});

test('a tile without a partner of its size counts as changed', () => {
  const blank = (width: number) => PNG.sync.write(new PNG({ width, height: 10 }));
  expect(compareTiles([blank(10)], [blank(10), blank(10)])).toEqual({ changedPixels: 100, totalPixels: 200 });
  expect(compareTiles([blank(10)], [blank(20)])).toEqual({ changedPixels: 200, totalPixels: 200 });
});

test('styles are those that are rendered, in sRGB', async () => {
  const url = await site(
    page(
      `<h1>High water</h1><p>Twice a day the harbour fills, and twice it drains.</p><button>Book</button>
      <div class="card">Neap</div><p hidden style="color: #123456">Never shown</p>`,
      `<style>body { background: color(srgb 1 1 0.8); color: hsl(0 0% 20%) } .unused { color: #654321 }
      h1 { font: 700 64px/1 Georgia, serif } .card { background: rgb(0 0 0 / 20%); border: 1px solid #808080; border-radius: 12px; padding: 24px }
      button { background: oklch(62.796% 0.25768 29.234); color: #fff; border: 0; border-radius: 50em }</style>`,
    ),
  );
  const { colors, type, radii, spacing } = await readStyles(browser(), url, { viewport: DESKTOP, allowOrigins: [] });
  const hexes = (list: { hex: string }[]) => list.map(({ hex }) => hex);
  expect(hexes(colors.background)).toEqual(['#ffffcc', '#cccca3']);
  expect(hexes(colors.text)).toEqual(['#333333', '#ffffff']);
  expect([hexes(colors.button), hexes(colors.border)]).toEqual([['#ff0000'], ['#808080']]);
  expect(type.find(({ use }) => use === 'display')).toMatchObject({
    fontFamily: 'Georgia, serif',
    fontSize: 64,
    lineHeight: 1,
  });
  expect(type[0]).toMatchObject({ use: 'body', fontSize: 18, lineHeight: 1.6 });
  expect(radii.map(({ px }) => px).sort()).toEqual([12, 9999]);
  expect(spacing).toContainEqual({ px: 24, weight: 4 });
});

test('the tiles follow the box that scrolls the page, and not a larger one that is drawn small', async () => {
  const html = page(
    `<main><section><h1>One</h1></section><section><pre tabindex="0">${'tide\n'.repeat(99)}</pre></section><section></section></main>`,
    `<style>html { height: 100%; overflow: hidden } body { height: 100%; overflow: auto } section { height: 100vh; overflow: hidden }
    pre { width: 900px; height: 800px; overflow: auto; transform: scale(0.3); transform-origin: 0 0 }</style>`,
  );
  const { captures } = await inspect(browser(), await site(html), { ...PHONE, zones: false });
  expect(captures[0]?.tiles.map(({ y }) => y)).toEqual([0, 844, 1688]);
});
