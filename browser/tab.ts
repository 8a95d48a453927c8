import { setMaxListeners } from 'node:events';
import type { BrowserContext, CDPSession, Page, Protocol } from 'puppeteer-core';
import { FaultError } from '../runtime/errors.ts';
import { type Activity, watchActivity } from './activity.ts';
import { Allowance, type Meter, machineTooBusy, timeUsedUp } from './allowance.ts';
import { bypassList, originOf } from './blocking-proxy.ts';
import { attempt, PageFailure, within } from './deadline.ts';
import { type Guard, guardTab } from './guard.ts';
import { asFault, assertAlive, type BrowserHandle } from './launch.ts';
import type { MeasuredViewport, Viewport } from './types.ts';
import { createWorld, type World } from './world.ts';

export interface TabOptions {
  /** Origins besides the page's own that it may load from. */
  allowOrigins: readonly string[];
  /** What becomes of requests to any other origin: blocked as defects (the default), blocked and listed, or made. */
  otherOrigins?: 'report' | 'skip' | 'allow';
  /** How long the page may take over one step before it counts as hung. Time lost to a busy machine is not counted. */
  timeoutMs?: number;
}

/** One viewport's view of a page, with storage of its own. */
export interface Tab extends World {
  url: string;
  /** The page's origin, then the other allowed ones. */
  origins: readonly string[];
  otherOrigins: NonNullable<TabOptions['otherOrigins']>;
  viewport: MeasuredViewport;
  page: Page;
  cdp: CDPSession;
  activity: Activity;
  guard: Guard;
  /** Every wait on the page goes through this: Puppeteer's own timeouts miss a page that is stuck in a loop. */
  bounded<T>(work: Promise<T>): Promise<T>;
  /** For a wait that may run out without blame. */
  allowance(ms: number): Allowance;
  /** A window that is only measured need not be painted at its new width. */
  resize(width: number, options?: { isShown: boolean }): Promise<void>;
  screenshot(clip?: Protocol.Page.Viewport): Promise<Uint8Array>;
  close(): Promise<void>;
}

const DEFAULT_TIMEOUT_MS = 20_000;
/** A brief tab lasts this many times as long as one step may. */
const STEPS_IN_A_LIFE = 15;
/** A machine that is later than this many steps, with the page not to blame, is too busy. */
const STEPS_OF_GRACE = 9;
const OPEN_MS = 120_000;
/** Narrower viewports are emulated as phones: touch, and the viewport tag is obeyed. */
export const PHONE_BELOW = 768;
const BLANK = '<!doctype html><meta name="viewport" content="width=device-width,initial-scale=1">';

export const isPhone = ({ width }: { width: number }): boolean => width < PHONE_BELOW;

/** Not `page.setViewport`: a clipped screenshot drops any emulation that was set through another session. */
const emulate = (cdp: CDPSession, { width, height }: Viewport, mobile: boolean, dontSetVisibleSize = false) =>
  cdp.send('Emulation.setDeviceMetricsOverride', {
    width,
    height,
    screenWidth: width,
    screenHeight: height,
    mobile,
    deviceScaleFactor: 1,
    dontSetVisibleSize,
  });

/** Measured on a blank page, so that a page which widens its layout is blamed for that itself. */
async function verifyViewport(cdp: CDPSession, frameId: string, viewport: Viewport): Promise<MeasuredViewport> {
  const { name, width, height } = viewport;
  const mobile = isPhone(viewport);
  await emulate(cdp, viewport, mobile);
  if (mobile) await cdp.send('Emulation.setTouchEmulationEnabled', { enabled: true });
  // Written in place: going to a blank page would start one more renderer process.
  await cdp.send('Page.setDocumentContent', { frameId, html: BLANK });
  const { result } = await cdp.send('Runtime.evaluate', {
    expression: '[innerWidth, innerHeight]',
    returnByValue: true,
  });
  const [measuredWidth, measuredHeight]: [number, number] = result.value;
  const verified = measuredWidth === width && measuredHeight === height;
  return { name, width, height, measuredWidth, measuredHeight, verified };
}

/** Opens a blank tab for `url`. No page is involved yet, so every failure here is a fault. */
export async function openTab(
  browser: BrowserHandle,
  url: string,
  viewport: Viewport,
  options: TabOptions & { /** Ends a tab whose page answers, but only just. */ isBrief?: boolean },
): Promise<Tab> {
  const { puppeteer, proxyAddress, gone, cpuTimes } = browser.internals;
  const origins = [url, ...options.allowOrigins].map(originOf);
  const { otherOrigins = 'report' } = options;
  const ended = new AbortController();
  // Each pending call listens.
  setMaxListeners(0, ended.signal);
  const end = () => ended.abort(gone.reason);
  let context: BrowserContext | undefined;
  let activity: Activity | undefined;
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const graceMs = timeoutMs * STEPS_OF_GRACE;
  const meter: Meter = { cpuTimes, awaitsServer: async () => (await activity?.awaitsServer()) ?? false };
  const allowance = (ms: number) => new Allowance(ms, ms + graceMs);

  function bounded<T>(work: Promise<T>, steps = 1, failure = 'stopped responding'): Promise<T> {
    const watching = new AbortController();
    const hung = timeUsedUp(meter, timeoutMs * steps, watching.signal).then(() => {
      throw new PageFailure(failure);
    });
    const limitMs = timeoutMs * steps + graceMs;
    return within(Promise.race([work, hung]), limitMs, machineTooBusy, ended.signal).finally(() =>
      watching.abort(null),
    );
  }

  async function close(): Promise<void> {
    gone.removeEventListener('abort', end);
    ended.abort(new FaultError('The tab was closed.'));
    if (context && !gone.aborted) await attempt(context.close(), 5_000);
  }

  async function open(): Promise<Tab> {
    const proxy = otherOrigins === 'allow' ? {} : { proxyServer: proxyAddress, proxyBypassList: bypassList(origins) };
    context = await puppeteer.createBrowserContext({ ...proxy, downloadBehavior: { policy: 'deny' } });
    const page = await context.newPage();
    page.once('error', () => ended.abort(new PageFailure('crashed its tab')));
    const cdp = await page.createCDPSession();
    const [{ frameTree }] = await Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Page.enable'),
      cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    ]);
    const world = await createWorld(cdp, frameTree.frame.id, bounded);
    const measured = await verifyViewport(cdp, frameTree.frame.id, viewport);
    activity = await watchActivity(page, cdp);
    const guard = await guardTab(page, cdp, frameTree.frame.id, otherOrigins === 'allow' ? 'any' : origins);
    const screenshot: Tab['screenshot'] = async (clip) => {
      const { data } = await bounded(
        cdp.send('Page.captureScreenshot', { clip, captureBeyondViewport: false, optimizeForSpeed: true }),
      );
      return Buffer.from(data, 'base64');
    };
    const resize: Tab['resize'] = async (width, { isShown } = { isShown: false }) => {
      await bounded(emulate(cdp, { ...viewport, width }, isPhone(viewport), !isShown));
      // A phone zooms out to fit what overflows when it is resized, and not when it loads a page.
      if (isShown && isPhone(viewport)) await bounded(cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: 1 }));
    };
    const target = { url, origins, otherOrigins, viewport: measured };
    return { ...world, ...target, page, cdp, activity, guard, bounded, allowance, resize, screenshot, close };
  }

  gone.throwIfAborted();
  gone.addEventListener('abort', end);
  try {
    const tab = await within(open(), OPEN_MS, machineTooBusy, ended.signal);
    const tooSlow = `was too slow to inspect in ${(timeoutMs * STEPS_IN_A_LIFE) / 1000} s`;
    if (options.isBrief) bounded(new Promise(() => {}), STEPS_IN_A_LIFE, tooSlow).catch((error) => ended.abort(error));
    return tab;
  } catch (error) {
    await close();
    await assertAlive(browser);
    throw asFault(error);
  }
}
