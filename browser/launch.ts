import type { ChildProcess } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import fs from 'fs-extra';
import type { Browser } from 'puppeteer-core';
import { childEnv } from '../runtime/env.ts';
import { FaultError, messageOf, StagecraftError } from '../runtime/errors.ts';
import { makeScratch, removeScratch } from '../runtime/scratch.ts';
import type { Meter } from './allowance.ts';
import { type BlockingProxy, openBlockingProxy } from './blocking-proxy.ts';
import { attempt, within } from './deadline.ts';
import { whyNotStarted } from './start-failure.ts';

const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // Chromium would otherwise render its address bar's pop-ups in every context, at more cost than most pages.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI',
  '--disable-features=InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess',
  // V8 would otherwise parse axe-core a second time in every tab, to find line numbers for the inspector.
  '--js-flags=--no-enable-lazy-source-positions',
  // WebRTC would otherwise go round the proxy.
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  // A machine without a mouse would otherwise switch off a page's hover styles.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];
const START_MS = 60_000;
const CLOSE_MS = 3_000;
/** Chromium puts a socket 45 bytes below its temporary folder, and a socket's path holds 107. */
const MAX_TEMP_BYTES = 62;

export interface BrowserHandle {
  readonly version: string;
  /** Safe to call twice. Pending calls reject at once with a FaultError. */
  close(): Promise<void>;
  /** @internal For use inside browser/. `gone` fires, with a FaultError, when the browser closes or dies. */
  readonly internals: {
    puppeteer: Browser;
    command: string[];
    proxyAddress: string;
    gone: AbortSignal;
    cpuTimes: Meter['cpuTimes'];
  };
}

/** The command may be a script that stays as the browser's parent. Puppeteer gives it a process group, except on Windows. */
function killGroup(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(-child.pid, 'SIGKILL');
  } catch {
    child.kill('SIGKILL');
  }
}

async function stop(browser: Browser): Promise<void> {
  const child = browser.process();
  await attempt(browser.close(), CLOSE_MS);
  if (child && child.exitCode === null && child.signalCode === null) {
    killGroup(child);
    await attempt(once(child, 'exit'), CLOSE_MS);
  }
}

export async function launchBrowser(executable: string): Promise<BrowserHandle> {
  const gone = new AbortController();
  // Each open tab listens.
  setMaxListeners(0, gone.signal);
  const flags = process.getuid?.() === 0 ? [...FLAGS, '--no-sandbox'] : FLAGS;
  let profile: string | undefined;
  let profileFd: number | undefined;
  let proxy: BlockingProxy | undefined;
  let browser: Browser | undefined;
  let closing: Promise<void> | undefined;
  const release = async () => {
    gone.abort(new FaultError('The browser was closed.'));
    if (browser) await stop(browser);
    proxy?.close();
    if (profileFd !== undefined) fs.closeSync(profileFd);
    if (profile) removeScratch(profile);
  };
  const close = () => (closing ??= release());

  try {
    const { launch } = await import('puppeteer-core');
    profile = makeScratch('browser');
    if (process.platform === 'linux' && Buffer.byteLength(profile) > MAX_TEMP_BYTES)
      profileFd = fs.openSync(profile, 'r');
    const temp = profileFd === undefined ? profile : `/proc/${process.pid}/fd/${profileFd}`;
    proxy = await openBlockingProxy();
    browser = await launch({
      executablePath: executable,
      // The browser exits when the pipe closes, so it does not outlive even a killed Node.
      pipe: true,
      // Every tab has a context of its own, so the first window would be a renderer started for nothing.
      args: [...flags, '--no-startup-window'],
      ignoreDefaultArgs: ['about:blank'],
      waitForInitialPage: false,
      issuesEnabled: false,
      // A killed browser cannot remove its temporary files, so they go with the profile.
      env: { ...childEnv(), TMPDIR: temp },
      userDataDir: profile,
      defaultViewport: null,
      timeout: START_MS,
      // Longer than any deadline of ours, which know whom to blame.
      protocolTimeout: 300_000,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const child = browser.process();
    // Its helpers would go on writing to the profile.
    child?.once('exit', () => killGroup(child));
    // Puppeteer stops listening when it closes, and a dying browser can reset a pipe after that.
    for (const pipe of child?.stdio ?? []) pipe?.on('error', () => {});
    browser.once('disconnected', () => gone.abort(new FaultError('The browser stopped unexpectedly.')));
    const [version, cdp] = await Promise.all([browser.version(), browser.target().createCDPSession()]);
    const cpuTimes = async () => {
      const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
      return new Map(processInfo.map(({ id, type, cpuTime }) => [id, { type, ms: cpuTime * 1000 }]));
    };
    return {
      version,
      close,
      internals: {
        puppeteer: browser,
        command: [executable, ...flags],
        proxyAddress: proxy.address,
        gone: gone.signal,
        cpuTimes,
      },
    };
  } catch (error) {
    await close();
    const hasEnded =
      !browser && /Target closed|Connection closed|Failed to launch|ECONNRESET|EPIPE/.test(messageOf(error));
    const why = (hasEnded && (await whyNotStarted(executable, flags))) || messageOf(error);
    throw new FaultError(`The browser at ${executable} did not start. ${why}`, { cause: error });
  }
}

/** Call before blaming a page for `error`: throws a FaultError when it is one, or the browser no longer answers. */
export async function assertAlive(browser: BrowserHandle, error?: unknown): Promise<void> {
  const { internals } = browser;
  if (error instanceof FaultError) throw error;
  const silent = () => new FaultError('The browser stopped responding.');
  await within(internals.puppeteer.version(), 10_000, silent, internals.gone).catch(() => {
    throw internals.gone.reason ?? silent();
  });
  internals.gone.throwIfAborted();
}

/** An error from driving the browser, as one that the user can act on. */
export const asFault = (error: unknown): StagecraftError =>
  error instanceof StagecraftError
    ? error
    : new FaultError(`The browser failed: ${messageOf(error)}`, { cause: error });
