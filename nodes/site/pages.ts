import { type RunningApp, startApp } from '../../browser/app/start.ts';
import { findBrowser, installHint } from '../../browser/find.ts';
import { type BrowserHandle, launchBrowser } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import { keyNames } from '../../runtime/config.ts';
import { FaultError } from '../../runtime/errors.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { folderOf, type Page } from './targets.ts';
import { urlPath } from './web-root.ts';

/** Opens the pages that a user named, with one browser and at most one app. Both end with the run. */
export class Pages {
  #browser: Promise<BrowserHandle> | undefined;
  #app: { root: string; running: Promise<RunningApp> } | undefined;
  readonly #onAbort = () => this.close();

  constructor(
    readonly run: Run,
    private readonly start: string | null,
  ) {
    run.signal.addEventListener('abort', this.#onAbort);
  }

  browser(): Promise<BrowserHandle> {
    this.run.signal.throwIfAborted();
    if (this.#browser) return this.#browser;
    const executable = findBrowser(this.run.config.browser);
    if (!executable)
      throw new FaultError(`This run began with a browser, and none is found now. Try: ${installHint()}`);
    this.#browser = launchBrowser(executable);
    return this.#browser;
  }

  /** One app runs at a time, since its port may be fixed. One that has died is started again for the next page. */
  async #appIn(root: string, origin: string | undefined): Promise<RunningApp> {
    const earlier = await this.#app?.running.catch(() => undefined);
    if (this.#app?.root !== root || earlier?.failure()) {
      await earlier?.close();
      const { config, signal } = this.run;
      const withhold = keyNames(config);
      this.#app = { root, running: startApp({ command: this.start ?? '', cwd: root, origin, withhold, signal }) };
    }
    return this.#app.running;
  }

  /** Why the app is down, if it is. */
  async appFailure(): Promise<string | undefined> {
    return (await this.#app?.running)?.failure();
  }

  /** Gives a page an address for the length of `work`. */
  async withUrl<T>(page: Page, work: (url: string) => Promise<T>): Promise<T> {
    if (page.kind === 'url') return work(page.url);
    if (page.kind === 'app') return work((await this.#appIn(folderOf(page), page.origin)).origin + page.route);
    const server = await serveFolder(folderOf(page));
    try {
      // As a host would serve it: a client-side router knows "/", and not "/index.html".
      return await work(server.url + urlPath(page.entry.replace(/(^|\/)index\.html$/, '$1')));
    } finally {
      await server.close();
    }
  }

  async close(): Promise<void> {
    this.run.signal.removeEventListener('abort', this.#onAbort);
    // A start that failed has already been reported by the step that asked for it.
    await Promise.allSettled([this.#browser, this.#app?.running].map(async (started) => (await started)?.close()));
  }
}
