import { warmUp } from '../../browser/app/health.ts';
import { findBrowser } from '../../browser/find.ts';
import { serveFolder } from '../../browser/serve.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { Browsing } from './browsing.ts';
import { remainderOf } from './left-out.ts';
import { folderOf, type Page } from './targets.ts';
import { urlPath } from './web-root.ts';

/** Opens the pages that a user named. */
export class Pages extends Browsing {
  /** With `onCopy` the app runs on a copy from the start, so that a model's change is the only difference later. */
  constructor(
    run: Run,
    private readonly start: string | null,
    private readonly onCopy = false,
  ) {
    super(run);
  }

  /** A copy has no caches. What is wrong with the page is left for the checks to find. */
  async #warmUp(url: string): Promise<undefined> {
    if (this.onCopy && findBrowser(this.run.config.browser)) await warmUp(await this.browser(), url);
  }

  /** Gives a page an address for the length of `work`. */
  async withUrl<T>(page: Page, work: (url: string) => Promise<T>): Promise<T> {
    if (page.kind === 'url') return work(page.url);
    const { root, version } = page;
    if (page.kind === 'app') {
      const { origin, route } = page;
      const check = (started: string) => this.#warmUp(started + route);
      const app = await this.app.open({ command: this.start ?? '', root, origin, onCopy: this.onCopy, version, check });
      return work(app.origin + route);
    }
    const server = await serveFolder(folderOf(page), version && remainderOf(root, version.original));
    try {
      // As a host would serve it: a client-side router knows "/", and not "/index.html".
      return await work(server.url + urlPath(page.entry.replace(/(^|\/)index\.html$/, '$1')));
    } finally {
      await server.close();
    }
  }
}
