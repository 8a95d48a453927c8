import { expect, onTestFinished, test } from 'vitest';
import { ActionError, openSession, type Session } from '../../browser/session.ts';
import type { Action } from '../../browser/types.ts';
import { BOTH, otherServer, PHONE, page, picture, sharedBrowser, site } from './support.ts';

const browser = sharedBrowser();

async function open(url: string, options: Parameters<typeof openSession>[2] = PHONE): Promise<Session> {
  const session = await openSession(browser(), url, options);
  onTestFinished(session.close);
  return session;
}

function refOf(outline: string | null | undefined, name: string): string {
  const ref = outline?.match(new RegExp(`\\[(\\w+)\\] [\\w ]+ "${name}"`))?.[1];
  if (!ref) throw new Error(`No "${name}" in:\n${outline}`);
  return ref;
}

const FORM = page(
  `<main id="canary-id" class="canary-class"><h1>Book a berth</h1><div>Open <em>all</em> year.</div><div>Call first.</div><img src="canary-file.svg" width="20" height="20">
  <a href="canary-page.html" aria-controls="canary-id">Prices</a>
  <label>Boat <input name="canary-name" value="Old name"></label>
  <label>Length <select><option value="canary-value">Short</option><option>Long</option></select></label>
  <label>Day <input type="date"></label>
  <label><input type="checkbox" style="position: absolute; clip-path: inset(50%); width: 1px; height: 1px">Shore power</label>
  <div style="height: 1500px"></div><button>Reserve</button><p role="status"></p></main>
  <script>document.querySelector('button').onclick = (event) => {
    const [boat, length, day] = document.querySelectorAll('input, select');
    document.querySelector('p').innerHTML = [boat.value, length.value, day.value, event.isTrusted].join('/') + ' <button>Undo</button>';
    event.target.remove();
  };</script>`,
  '<style>body:has(a:hover) { background: #008000 }</style>',
);

test('a form is used with real input, through outlines that hold no source', async () => {
  const session = await open(await site(FORM), BOTH);
  const [desktop, mobile] = session.outlines.map(({ text }) => text);
  expect(desktop).toContain('heading "Book a berth" (level 1)');
  expect(desktop).toMatch(/text "Open all year."\s+text "Call first."/);
  expect(desktop).toContain('textbox "Boat" = "Old name"');
  expect(desktop).toContain('options: "Short", "Long"');

  const hovered = await session.act({ type: 'hover', ref: refOf(desktop, 'Prices') });
  expect([hovered.viewport, hovered.outline, picture(hovered.png).at(0.9, 0.9)]).toEqual(['desktop', null, '#008000']);
  await session.act({ type: 'type', ref: refOf(mobile, 'Boat'), text: 'Skúa' });
  expect((await session.act({ type: 'key', key: 'Shift+Tab' })).note).toContain('Focus is on [m1] link "Prices"');
  await session.act({ type: 'type', ref: refOf(mobile, 'Length'), text: 'long' });
  await session.act({ type: 'type', ref: refOf(mobile, 'Day'), text: '2030-01-31' });
  expect((await session.act({ type: 'click', ref: refOf(mobile, 'Shore power') })).outline).toContain('(checked)');
  const reserved = await session.act({ type: 'click', ref: refOf(mobile, 'Reserve') });
  expect(reserved.outline).toContain('Skúa/Long/2030-01-31/true');
  expect(picture(reserved.png).width).toBe(390);
  expect(session.visibleText()).toContain('Undo');
  expect([desktop, mobile, reserved.note, reserved.outline, session.visibleText()].join()).not.toMatch(/canary|127\.0/);

  const refused: [Action, RegExp][] = [
    [{ type: 'click', ref: refOf(mobile, 'Reserve') }, /no longer/],
    [{ type: 'click', ref: 'd999' }, /not in any outline/],
    [{ type: 'click', ref: '#id' }, /No control is named/],
    [{ type: 'type', ref: refOf(desktop, 'Prices'), text: 'x' }, /not a field/],
    [{ type: 'type', ref: refOf(mobile, 'Length'), text: 'Huge' }, /no option/],
    [{ type: 'key', key: 'Hyper+Tab' }, /not a key/],
    [{ type: 'resize', viewport: 'watch' }, /desktop or mobile/],
  ];
  for (const [action, reason] of refused) {
    await expect(session.act(action)).rejects.toSatisfy(
      (error) => error instanceof ActionError && reason.test(error.message),
    );
  }
  expect(await session.act({ type: 'scroll', y: 300 })).toMatchObject({
    viewport: 'mobile',
    note: expect.stringContaining('300'),
  });
  expect(picture((await session.act({ type: 'resize', viewport: 'desktop' })).png).width).toBe(1440);
});

test('a fresh session gives the same refs for the same actions', async () => {
  const play = async () => {
    const session = await open(await site(FORM));
    const { note, outline } = await session.act({ type: 'click', ref: refOf(session.outlines[0]?.text, 'Reserve') });
    return [session.outlines, note, refOf(outline, 'Undo')];
  };
  expect(await play()).toEqual(await play());
});

test('links lead only to pages of the site', async () => {
  const other = await otherServer();
  const links = {
    Away: `href="${other.origin}/"`,
    Styles: 'href="canary.css"',
    Data: 'href="canary.json"',
    Missing: 'href="canary.html"',
    Tab: 'href="canary.css" target="_blank"',
    Save: 'href="canary.css" download',
    Blank: 'href="about:blank"',
    Source: `href="#" onclick="this.href = 'view-source:' + location.href"`,
    Blob: `href="#" onclick="this.href = window.URL.createObjectURL(new Blob(['canary']))"`,
    Next: 'href="next"',
  };
  const body = Object.entries(links).map(([name, attributes]) => `<p><a ${attributes}>${name}</a></p>`);
  const files = {
    'canary.css': '.canary {}',
    'canary.json': '"canary"',
    'next/index.html': page('<button>Cast off</button>'),
  };
  const session = await open(await site(page(body.join('')), files), { ...PHONE, allowOrigins: [other.origin] });
  const click = (name: string) => session.act({ type: 'click', ref: refOf(session.outlines[0]?.text, name) });

  for (const name of Object.keys(links).slice(0, -1)) {
    const { note, outline } = await click(name);
    expect(note, name).toContain('not followed');
    expect(note).not.toMatch(/canary|127\.0/);
    expect(outline).toBeNull();
  }
  expect(refOf((await click('Next')).outline, 'Cast off')).toBe('m11');
  await expect(click('Away')).rejects.toThrow(/no longer/);
  expect(session.visibleText()).not.toContain('canary');
});

test('a ref outlasts a redraw, unless another control had its name', async () => {
  const script = `let [count, rows] = [0, 2];
    const draw = () => (document.querySelector('main').innerHTML =
      '<button onclick="count++; draw()">Add</button><p>Count ' + count + '</p>' +
      '<button onclick="rows--; draw()">Remove</button>'.repeat(rows));
    draw();`;
  const session = await open(await site(page(`<main></main><script>${script}</script>`)));
  await session.act({ type: 'click', ref: 'm2' });
  await session.act({ type: 'click', ref: 'm1' });
  expect((await session.act({ type: 'click', ref: 'm1' })).outline).toContain('Count 2');
  await expect(session.act({ type: 'click', ref: 'm2' })).rejects.toThrow(/no longer/);
});

test('a control that has just appeared is found by its words or its kind, without its ref', async () => {
  const next = `<label><input type=radio disabled>Noon</label><label><input type=radio>Dusk</label><button>Hold this berth</button>`;
  const session = await open(
    await site(page(`<main><button onclick="this.parentNode.innerHTML = '${next}'">Start</button></main>`)),
  );
  await session.act({ type: 'click', ref: 'm1' });
  expect((await session.act({ type: 'click', ref: 'radio' })).outline).toMatch(/"Dusk".*checked/);
  expect((await session.act({ type: 'click', ref: 'hold this' })).note).toContain('Hold this berth');
  await expect(session.act({ type: 'click', ref: 'Pay' })).rejects.toThrow(/No control is named "Pay".*Dusk/s);
});

test('dialogs and covered controls are described, and a hang is an ActionError', { tags: 'extended' }, async () => {
  const url = await site(
    page(`<button onclick="alert('Berth taken')">Ask</button><button onclick="while (true);">Spin</button>
    <p style="position: relative"><button>Under</button><span style="position: absolute; inset: -9px"></span></p>`),
  );
  const session = await open(url, { ...PHONE, timeoutMs: 8000 });
  expect((await session.act({ type: 'click', ref: 'm1' })).note).toContain('"Berth taken"');
  expect((await session.act({ type: 'click', ref: 'm3' })).note).toContain('covered');
  await expect(session.act({ type: 'click', ref: 'm2' })).rejects.toThrow(/stopped responding/);
  await expect(session.act({ type: 'key', key: 'Tab' })).rejects.toThrow(ActionError);
  await expect(open(`${url}canary.html`)).rejects.toThrow(
    new ActionError('The page did not load, and can no longer be used at mobile.'),
  );
});

test('the outline of a long page is bounded and keeps its controls', async () => {
  const session = await open(
    await site(
      page(
        `${`<p style="margin: 0; font-size: 2px">${'ebb and flow '.repeat(12)}</p>`.repeat(300)}<button>Last</button>`,
      ),
    ),
  );
  const text = session.outlines[0]?.text ?? '';
  expect(text.length).toBeLessThan(12_200);
  expect(text).toMatch(/\[m1\] button "Last"\n… \d+ lines left out$/);
});
