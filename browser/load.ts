import { setTimeout as sleep } from 'node:timers/promises';
import type { HTTPRequest } from 'puppeteer-core';
import { FaultError, messageOf } from '../runtime/errors.ts';
import { PageFailure } from './deadline.ts';
import type { Tab } from './tab.ts';

/** How long the DOM must stay still, and how long to wait at most for a page that never does. */
export interface Patience {
  quietMs: number;
  limitMs: number;
  /** Also wait for the page's timers that fire this soon. */
  timersMs: number;
  /** Also wait for the page's own code to arrive and to finish running, as when it hydrates. */
  isStarting?: boolean;
}

const AFTER_LOAD: Patience = { quietMs: 150, limitMs: 3_000, timersMs: 2_500, isStarting: true };
const AFTER_SCROLL: Patience = { quietMs: 100, limitMs: 1_000, timersMs: 600 };
/** Requests get longer than the DOM does, since a slow answer is not an endless one. */
const NETWORK_FACTOR = 3;
const CODE_MS = 60_000;
/** Ends the walk down a page that scrolls without end. */
const MAX_SCROLL_STEPS = 80;
/** How often a page may grow at its end before it counts as a feed, and by how many px to count as growing. */
const MAX_EXTENSIONS = 3;
const MIN_EXTENSION = 100;
const MAX_REDIRECTS = 5;

const wasReplaced = (error: unknown): boolean =>
  /context was destroyed|Cannot find context|navigated or closed|stagecraft is not defined/i.test(messageOf(error));

/** Waits for requests, timers, fonts and DOM changes to end, through any redirects by script. */
export async function settle(tab: Tab, { quietMs, limitMs, timersMs, isStarting = false }: Patience): Promise<void> {
  const { pending } = tab.activity;
  const isOwnCode = (request: HTTPRequest) =>
    /^(script|stylesheet)$/.test(request.resourceType()) &&
    URL.parse(request.url())?.origin === URL.parse(tab.page.url())?.origin;
  const awaitsCode = () => isStarting && [...pending].some(isOwnCode);
  const network = tab.allowance(limitMs * NETWORK_FACTOR);
  const code = tab.allowance(CODE_MS);
  // Counted from the last of the page's code, which a dev server may take long to compile.
  let dom = tab.allowance(limitMs);
  for (let redirects = 0; ; ) {
    try {
      while (pending.size > 0) {
        if (awaitsCode() && code.left() > 0) dom = tab.allowance(limitMs);
        else if (network.left() === 0) break;
        await tab.bounded(sleep(20));
      }
      const isQuiet = await tab.call('quiet', quietMs, Math.max(dom.left(), limitMs / 3), timersMs, isStarting);
      if (awaitsCode() && code.left() > 0) continue;
      if ((isQuiet && pending.size === 0) || dom.left() === 0) break;
    } catch (error) {
      if (!wasReplaced(error)) throw error;
      if (++redirects > MAX_REDIRECTS) throw new PageFailure('keeps reloading');
    }
  }
  if (awaitsCode()) throw new PageFailure('stopped responding while it waited for its own scripts or styles');
  // What is still open now is a long poll, and is not waited for again.
  pending.clear();
}

/** Scrolls down the page, and on through whatever its end brings in. Tells whether it came to a last line. */
async function walkDown(tab: Tab): Promise<boolean> {
  for (let step = 0, top = 0, extensions = 0; step < MAX_SCROLL_STEPS; step++) {
    const { next } = await tab.call('scrollPage', top);
    if (next === null) {
      const end = await tab.call('pageEnd');
      await settle(tab, AFTER_SCROLL);
      if ((await tab.call('pageEnd')) < end + MIN_EXTENSION) return true;
      if (++extensions > MAX_EXTENSIONS) return false;
    } else {
      // By half screens, because many reveals wait until their element is well inside the viewport.
      top = Math.ceil((top + next) / 2);
    }
  }
  await settle(tab, AFTER_SCROLL);
  return false;
}

/** Loads the tab's page and scrolls through it once, so that lazy and revealed content is there. */
export async function loadPage(tab: Tab): Promise<{ reachedEnd: boolean }> {
  try {
    await tab.bounded(tab.page.goto(tab.url, { waitUntil: 'domcontentloaded', timeout: 0 }));
  } catch (error) {
    if (error instanceof FaultError) throw error;
    if (error instanceof PageFailure) throw new PageFailure(`${error.message} while loading`);
    const reason = tab.guard.refusal ? `its address ${tab.guard.refusal}` : messageOf(error);
    throw new PageFailure(`did not load: ${reason}`);
  }
  await settle(tab, AFTER_LOAD);
  // Otherwise `history.back()` would lead to the blank page.
  await tab.bounded(tab.cdp.send('Page.resetNavigationHistory'));
  tab.guard.origins = [];
  await tab.call('sweepScrollers');
  await tab.call('watchScrolling');
  const reachedEnd = await walkDown(tab);
  await tab.call('scrollPage', 0);
  await tab.call('endWatchingScrolling');
  return { reachedEnd };
}

/** Starts the page afresh. What it sends as it goes is still held back. */
export async function reloadPage(tab: Tab): Promise<void> {
  tab.guard.origins = tab.otherOrigins === 'allow' ? 'any' : tab.origins;
  await tab.bounded(tab.guard.allow('reading'));
  await tab.bounded(tab.page.goto('about:blank', { timeout: 0 }));
  await tab.bounded(tab.guard.allow('all'));
  await loadPage(tab);
}
