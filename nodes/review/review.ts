import { join } from 'node:path';
import fs from 'fs-extra';
import type { z } from 'zod';
import { findBrowser, installHint } from '../../browser/find.ts';
import { type BrowserHandle, launchBrowser } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import { FaultError } from '../../runtime/errors.ts';
import type { Run } from '../../runtime/journal/run.ts';
import type { Step } from '../../runtime/journal/step.ts';
import { Context, contextName, Plan } from './plan.ts';
import { type State, VIEWPORTS } from './state.ts';
import type { Page, Target } from './targets.ts';
import { urlPath } from './web-root.ts';

/** What the steps of one run share, apart from the state: its plan, its files and its one browser. */
export class Review {
  readonly plan: Plan;
  #browser: Promise<BrowserHandle> | undefined;

  constructor(readonly run: Run) {
    this.plan = Plan.parse(run.options);
    run.signal.addEventListener('abort', this.close);
  }

  /** How every tab of the run is opened. */
  get tabs() {
    return { viewports: VIEWPORTS, allowOrigins: [], otherOrigins: this.plan.offline ? 'skip' : 'allow' } as const;
  }

  target(n: number): Target {
    const target = this.plan.targets[n - 1];
    if (!target) throw new RangeError(`There is no target ${n}.`);
    return target;
  }

  contextOf({ root }: Page): Context {
    return Context.parse(JSON.parse(this.run.input(contextName(root)) ?? 'null'));
  }

  path(inner: string): string {
    return join(this.run.dir, inner);
  }

  read<T>(inner: string, schema: z.ZodType<T>): T {
    return schema.parse(fs.readJsonSync(this.path(inner)));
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

  /** Gives a page an address for the length of `work`. */
  async withUrl<T>(page: Page, work: (url: string) => Promise<T>): Promise<T> {
    if (page.kind === 'url') return work(page.url);
    if (page.kind === 'app') throw new RangeError('No app was started.');
    const server = await serveFolder(page.root);
    try {
      return await work(server.url + urlPath(page.entry));
    } finally {
      await server.close();
    }
  }

  readonly close = async (): Promise<void> => {
    this.run.signal.removeEventListener('abort', this.close);
    // A launch that failed has already been reported by the step that asked for it.
    await (await this.#browser?.catch(() => undefined))?.close();
  };
}

export type ReviewStep = (review: Review) => Step<State, Partial<State>>;
