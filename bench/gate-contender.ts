// One tool's pass over every address at both viewports: gate-contender.ts TOOL URL...
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { bypassList, originOf } from '../browser/blocking-proxy.ts';
import { findBrowser } from '../browser/find.ts';
import { findImpeccable, runImpeccable } from '../browser/impeccable.ts';
import { inspect } from '../browser/inspect.ts';
import { type BrowserHandle, launchBrowser } from '../browser/launch.ts';
import { isPhone } from '../browser/tab.ts';

const viewports = [
  { name: 'desktop', width: 1440, height: 900 },
  { name: 'mobile', width: 390, height: 844 },
];

/** Each gets the same browser, and loads nothing from other origins. */
const TOOLS: Record<string, (browser: BrowserHandle, url: string) => Promise<void>> = {
  /** What every tool pays once here: Node, the imports and starting the browser. */
  async nothing() {},

  async stagecraft(browser, url) {
    process.env.STAGECRAFT_IMPECCABLE = 'none';
    const { findings } = await inspect(browser, url, { viewports, allowOrigins: [], otherOrigins: 'skip' });
    const failure = findings.find(({ rule }) => rule === 'page-load' || rule === 'check-failed');
    if (failure) throw new Error(failure.message);
  },

  /** Its default rules, at load, in a plain tab. */
  async axe({ internals }, url) {
    const source = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
    const proxy = { proxyServer: internals.proxyAddress, proxyBypassList: bypassList([originOf(url)]) };
    const context = await internals.puppeteer.createBrowserContext(proxy);
    for (const viewport of viewports) {
      const page = await context.newPage();
      await page.setViewport({ ...viewport, isMobile: isPhone(viewport) });
      await page.goto(url);
      await page.evaluate(`${source}; axe.run().then((results) => results.violations.length)`);
      await page.close();
    }
    await context.close();
  },

  /** Its command line, which starts a browser for each scan. */
  async impeccable(browser, url) {
    const target = { url, origins: [originOf(url)], otherOrigins: 'skip' as const };
    for (const viewport of viewports) await runImpeccable(findImpeccable() ?? '', browser, { ...target, viewport });
  },
};

const [tool = '', ...urls] = process.argv.slice(2);
const browser = await launchBrowser(findBrowser() ?? '');
try {
  for (const url of urls) await TOOLS[tool]?.(browser, url);
} finally {
  await browser.close();
}
