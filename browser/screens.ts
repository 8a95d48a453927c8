import { takeTiles } from './capture.ts';
import { PageFailure } from './deadline.ts';
import { ActionError } from './input.ts';
import { assertAlive, type BrowserHandle } from './launch.ts';
import { loadPage } from './load.ts';
import { openTab, type TabOptions } from './tab.ts';
import type { Viewport } from './types.ts';

const MAX_SCREENS = 10;

/** A page from top to bottom, with no checks. Throws an ActionError when the page is at fault. */
export async function screensOf(browser: BrowserHandle, url: string, viewport: Viewport, options: TabOptions) {
  const tab = await openTab(browser, url, viewport, options);
  try {
    await loadPage(tab);
    return await takeTiles(tab, MAX_SCREENS);
  } catch (error) {
    await assertAlive(browser, error);
    throw error instanceof PageFailure ? new ActionError(`The page ${error.message}.`) : error;
  } finally {
    await tab.close();
  }
}
