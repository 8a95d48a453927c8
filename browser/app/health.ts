import { PageFailure } from '../deadline.ts';
import type { BrowserHandle } from '../launch.ts';
import { loadPage } from '../load.ts';
import { openTab } from '../tab.ts';
import type { Finding } from '../types.ts';
import { HAD_ERROR_OVERLAY } from './toolbars.ts';

const VIEWPORT = { name: 'desktop', width: 1024, height: 768 };
/** A first load also compiles the app and bundles its dependencies. */
const FIRST_LOAD_MS = 90_000;
/** What Vite answers for a dependency that it has bundled again since. It reloads the page by itself. */
const OUTDATED = 'HTTP 504';

/**
 * Loads an app's page once, so that the server's first-load work is over before anything is measured.
 * A dev server answers even when the source does not compile: returns what is wrong, if it does not.
 */
export async function warmUp(browser: BrowserHandle, url: string): Promise<string | undefined> {
  const tab = await openTab(browser, url, VIEWPORT, { allowOrigins: [], timeoutMs: FIRST_LOAD_MS });
  try {
    await loadPage(tab);
    const broken = tab.activity.failures.find(
      (failure) =>
        failure.kind === 'script' &&
        failure.url.startsWith(new URL(url).origin) &&
        failure.reason.startsWith('HTTP 5') &&
        failure.reason !== OUTDATED,
    );
    if (broken) return `The server could not compile ${new URL(broken.url).pathname.slice(1)}.`;
    const hasOverlay = await tab.bounded(tab.page.evaluate(HAD_ERROR_OVERLAY));
    return hasOverlay ? 'The server covered the page with an error.' : undefined;
  } catch (error) {
    if (error instanceof PageFailure) return `The page ${error.message}.`;
    throw error;
  } finally {
    await tab.close();
  }
}

/** Hot reloading, when it has a port of its own that the page may not reach. No built app has it. */
const HOT_RELOAD =
  /\[(vite|HMR|webpack-dev-server)\].*(socket|connect)|@vite\/client.*socket|wss?:\/\/(localhost|127\.0\.0\.1)\S*(\?token=|hmr|\/ws\b)/is;

export const isDevServerNoise = ({ rule, message }: Finding): boolean =>
  ['console-error', 'broken-resource'].includes(rule) && HOT_RELOAD.test(message);

/** Without the clock times, ports and cache keys that differ each time that a server runs. */
export const withoutRunDetails = (text: string): string =>
  text
    .replace(/\b\d{1,2}:\d\d:\d\d(\s?[AP]M)? /g, '')
    .replace(/(localhost|127\.0\.0\.1|\[::1\]):\d+/g, '$1')
    .replace(/(--port[ =])\d+/g, '$1{port}')
    .replace(/\?[tv]=[\da-f]+/g, '')
    .replace(/ in \d+(\.\d+)? ?m?s\b/g, '');
