import { expect, test } from 'vitest';
import { readStyles } from '../../browser/styles.ts';
import { tokensFrom } from '../../nodes/design-system/tokens.ts';
import { DESKTOP, page, sharedBrowser, site } from '../browser/support.ts';

const browser = sharedBrowser({ light: true });
const PROSE = '<p>Wooden skiffs by the hour, from the landing under the old bridge.</p>';

async function measure(body: string, css: string) {
  const url = await site(page(body, `<style>${css}</style>`));
  return tokensFrom(await readStyles(browser(), url, { viewport: DESKTOP, allowOrigins: [] }));
}

test("a consent bar, a chat button and a syntax theme set none of the brand's tokens", async () => {
  const { colors, typography, rounded } = await measure(
    `<main><h1>Boats</h1>${PROSE}<button class="cookie-order">Order</button>
    <div class="highlight"><pre>${'<span style="color: #f92672">const</span> <span style="color: #a6e22e">skiff</span>\n'.repeat(20)}</pre></div></main>
    <div id="notice">We use cookies. <button>Accept all</button><button>Reject all</button></div><button id="chat">Chat with us</button>`,
    `body { color: #222; background: #fffaf2 } button { background: #b3401a; color: #fff; border: 0; padding: 12px; border-radius: 6px }
    .highlight { background: #272822 } #notice { position: fixed; top: 0; background: #dde } #notice button { background: #1863dc; border-radius: 2px }
    #chat { position: fixed; right: 0; bottom: 0; width: 300px; background: #0a7d33 }`,
  );
  expect(colors).toEqual({ background: '#fffaf2', text: '#222222', primary: '#b3401a', 'on-primary': '#ffffff' });
  expect([Object.values(rounded), typography.code?.fontFamily]).toEqual([[6], ['monospace']]);
});

test.each([
  ['cards cover most of it', 'body { background: #eef1f6 }', '#eef1f6', '#ffffff'],
  [
    'a wrapper paints it',
    'body { background: #ffe } main { background: #eef1f6; overflow: auto }',
    '#eef1f6',
    '#ffffff',
  ],
  ['a dark frame surrounds the page', 'body { background: #123 }', '#ffffff', undefined],
])('the background is the ground under the text when %s', async (_, css, background, surface) => {
  const card = `<div style="background: #fff; margin: 16px; height: 600px">${PROSE}</div>`;
  const { colors } = await measure(`<main>${card}${card}</main>`, css);
  expect([colors.background, colors.surface]).toEqual([background, surface]);
});

test('a small h1 is not the display type of a page with larger headings', async () => {
  const { typography } = await measure(
    `<h1>Alder</h1><h2>Skiffs by the hour</h2>${PROSE}<h3>Fees</h3>`,
    'h1 { font-size: 20px } h2 { font-size: 40px } h3 { font-size: 28px }',
  );
  expect(['display', 'heading', 'subheading'].map((name) => typography[name]?.fontSize)).toEqual([40, 28, 20]);
});
