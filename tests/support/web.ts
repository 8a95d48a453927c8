import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { findBrowser } from '../../browser/find.ts';
import { startServer } from '../../server/serve.ts';
import { afterFile } from './cleanup.ts';
import { LIGHT_BROWSER, tempDir } from './workspace.ts';

/** Calls the API at `url`, and gives `{ status, body }`. */
export const apiAt = (url) => async (method, path, body?) => {
  const json =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const reply = await fetch(`${url}/api${path}`, { method, ...json });
  const isJson = reply.headers.get('content-type')?.includes('json');
  return { status: reply.status, body: await (isJson ? reply.json() : reply.text()) };
};

/** The workspace's server, in this process and on a free port. `settings` is the text of its stagecraft.yaml. */
export async function serveWorkspace({
  out = join(tempDir(), 'out'),
  live = false,
  settings = 'version: 1',
  port = 0,
} = {}) {
  const config = join(tempDir({ 'stagecraft.yaml': settings }), 'stagecraft.yaml');
  const server = await startServer({ out, port, live, config });
  afterFile(() => server.close());
  return { ...server, out, api: apiAt(server.url) };
}

let browser;

async function launchOnce() {
  // Chromium's own pop-ups would otherwise cost more than the pages.
  const features = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI';
  const args = [`--disable-features=${features}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const launched = await launch({ executablePath: findBrowser(LIGHT_BROWSER), pipe: true, args });
  afterFile(() => {
    browser = undefined;
    return launched.close();
  });
  return launched;
}

/** A tab of the test file's one Chromium, driven by what a person sees. `errors` gathers uncaught exceptions. */
export async function openPage(url, viewport = { width: 1440, height: 900 }) {
  browser ??= launchOnce();
  const page = await (await browser).newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.setViewport(viewport);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(url);

  const text = (selector = 'main') => page.$eval(selector, (element) => element.innerText);
  const waitFor = (check, ...args) =>
    page.waitForFunction(check, { polling: 25 }, ...args).catch(async (cause) => {
      throw new Error(`Waited in vain for ${args.join(' in ')}. The page says:\n${await text('body')}`, { cause });
    });
  /** The enabled control whose label or text starts with `name`. */
  const control = (name) =>
    waitFor(
      (wanted) =>
        [...document.querySelectorAll('a, button, summary, input, textarea, select')].find(
          (each) =>
            each.checkVisibility() &&
            !each.matches(':disabled, [aria-disabled=true]') &&
            (each.ariaLabel ?? (each.labels?.[0] ?? each).textContent).trim().startsWith(wanted),
        ),
      name,
    );
  return {
    page,
    errors,
    text,
    control,
    see: (words, selector = 'body') =>
      waitFor((wanted, where) => document.querySelector(where)?.innerText.includes(wanted), words, selector),
    click: async (name) => (await control(name)).click(),
    async fill(name, value) {
      await (await control(name)).evaluate((field) => {
        field.focus();
        field.select();
      });
      await page.keyboard.sendCharacter(value);
    },
  };
}
