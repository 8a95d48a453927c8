import { findBrowser, installHint } from '../../browser/find.ts';
import { type BrowserHandle, launchBrowser } from '../../browser/launch.ts';
import { FaultError } from '../../runtime/errors.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { AppServer } from './app.ts';

/** A run's one browser and one dev server. Each starts when it is first needed, and both end with the run. */
export class Browsing {
  readonly app: AppServer;
  #browser: Promise<BrowserHandle> | undefined;

  constructor(readonly run: Run) {
    this.app = new AppServer(run);
    run.signal.addEventListener('abort', this.close);
  }

  readonly browser = (): Promise<BrowserHandle> => {
    this.run.signal.throwIfAborted();
    if (this.#browser) return this.#browser;
    const executable = findBrowser(this.run.config.browser);
    if (!executable)
      throw new FaultError(`This run began with a browser, and none is found now. Try: ${installHint()}`);
    this.#browser = launchBrowser(executable);
    return this.#browser;
  };

  readonly close = async (): Promise<void> => {
    this.run.signal.removeEventListener('abort', this.close);
    // A launch that failed has already been reported by the step that asked for it.
    await Promise.all([this.app.close(), (await this.#browser?.catch(() => undefined))?.close()]);
  };
}
