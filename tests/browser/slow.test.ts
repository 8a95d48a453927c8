import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inspect } from '../../browser/inspect.ts';
import { FaultError } from '../../runtime/errors.ts';
import { isAlive } from '../../runtime/lock.ts';
import { otherServer, page, sharedBrowser, site } from './support.ts';

const browser = sharedBrowser({ light: true });
const SMALL = { viewports: [{ name: 'mobile', width: 390, height: 400 }], allowOrigins: [], zones: false };
const SHELL = '<main><h1 id="title">Loading</h1></main>';

describe.skipIf(process.platform === 'win32')('a page that gets no CPU', () => {
  /** Serves a sound page, and stops the browser's renderers as it arrives. */
  async function starved(ms?: number) {
    const cdp = await browser().internals.puppeteer.target().createCDPSession();
    let renderers: number[] = [];
    const resume = () => {
      for (const id of renderers.splice(0).filter(isAlive)) process.kill(id, 'SIGCONT');
    };
    onTestFinished(resume);
    let isFirst = true;
    const { origin } = await otherServer(async (_, response) => {
      if (isFirst) {
        isFirst = false;
        const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
        renderers = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
        for (const id of renderers) process.kill(id, 'SIGSTOP');
        if (ms) setTimeout(resume, ms);
      }
      response.setHeader('content-type', 'text/html').end(page(SHELL));
    });
    return origin;
  }

  test('for longer than a step may take has no finding', async () => {
    const { findings } = await inspect(browser(), await starved(4000), { ...SMALL, timeoutMs: 3000 });
    expect(findings).toEqual([]);
  });

  test('at all is a fault of the run', async () => {
    const failure = await inspect(browser(), await starved(), { ...SMALL, timeoutMs: 400 }).catch((error) => error);
    expect([failure instanceof FaultError, failure.message]).toEqual([true, expect.stringContaining('too busy')]);
  });
});

test('a script that never arrives is the fault of the page', async () => {
  const { origin } = await otherServer(({ url }, response) => {
    if (url === '/') response.setHeader('content-type', 'text/html').end(page('<script src="app.js"></script>'));
  });
  const { findings } = await inspect(browser(), origin, { ...SMALL, timeoutMs: 1500 });
  expect(findings).toMatchObject([{ rule: 'page-load', severity: 'primary' }]);
});

test('a page that hydrates in slices is captured afterwards', async () => {
  const url = await site(
    page(`${SHELL}<script>
      const { port1, port2 } = new MessageChannel();
      let slices = 200;
      port1.onmessage = () => {
        for (const end = performance.now() + 5; performance.now() < end; );
        if (--slices) port2.postMessage(0);
        else title.textContent = 'Hydrated';
      };
      port2.postMessage(0);
    </script>`),
  );
  expect((await inspect(browser(), url, SMALL)).visibleText).toContain('Hydrated');
});

test('a page whose code is slow to compile is captured once it has run', { tags: 'extended' }, async () => {
  const { origin } = await otherServer(async ({ url }, response) => {
    if (url !== '/app.js')
      return response.setHeader('content-type', 'text/html').end(page(`${SHELL}<script async src="app.js"></script>`));
    await sleep(12_000);
    response.end("title.textContent = 'Hydrated'");
  });
  expect((await inspect(browser(), origin, SMALL)).visibleText).toContain('Hydrated');
});
