import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import type { z } from 'zod';
import { type RunningApp, startApp } from '../../browser/app/start.ts';
import { findBrowser, installHint } from '../../browser/find.ts';
import { type BrowserHandle, launchBrowser } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import { FaultError } from '../../runtime/errors.ts';
import type { Run } from '../../runtime/journal/run.ts';
import type { Step } from '../../runtime/journal/step.ts';
import { Context, contextName, Plan } from './plan.ts';
import { Scan, type State, VIEWPORTS } from './state.ts';
import { folderOf, type Page, type Target } from './targets.ts';
import { urlPath } from './web-root.ts';

/** What the steps of one run share, apart from the state: its plan, its files, its one browser and its app. */
export class Review {
  readonly plan: Plan;
  #browser: Promise<BrowserHandle> | undefined;
  #app: { root: string; running: Promise<RunningApp> } | undefined;
  #scratch: string | undefined;

  constructor(readonly run: Run) {
    this.plan = Plan.parse(run.options);
    run.signal.addEventListener('abort', this.close);
  }

  /** How every tab of the run is opened. */
  get tabs() {
    return { viewports: VIEWPORTS, allowOrigins: [], otherOrigins: this.plan.offline ? 'skip' : 'allow' } as const;
  }

  /** For the steps of a fix. */
  get fixRoot(): string {
    if (!this.plan.fixRoot) throw new RangeError('This run fixes nothing.');
    return this.plan.fixRoot;
  }

  target(n: number): Target {
    const target = this.plan.targets[n - 1];
    if (!target) throw new RangeError(`There is no target ${n}.`);
    return target;
  }

  /** For a target that is known to have been rendered. */
  page(n: number): Page {
    const target = this.target(n);
    if (target.kind === 'invalid') throw new RangeError(`Target ${n} is no page.`);
    return target;
  }

  /** Each target's number. */
  get numbers(): number[] {
    return this.plan.targets.map((_, index) => index + 1);
  }

  scan(folder: string): Scan {
    return this.read(`${folder}/scan.json`, Scan);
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

  /** One app runs at a time, since its port may be fixed. One that has died is started again for the next page. */
  async #appIn(root: string, origin: string | undefined): Promise<RunningApp> {
    const earlier = await this.#app?.running.catch(() => undefined);
    if (this.#app?.root !== root || earlier?.failure()) {
      await earlier?.close();
      const { config, signal } = this.run;
      const withhold = [config, ...Object.values(config.roles)].flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []);
      this.#app = { root, running: startApp({ command: this.plan.start ?? '', cwd: root, origin, withhold, signal }) };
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

  /** A temporary folder that `fill` sets up once. It is gone when the run stops. */
  scratch(fill: (folder: string) => void): string {
    if (this.#scratch) return this.#scratch;
    this.#scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stagecraft-review-')));
    fill(this.#scratch);
    return this.#scratch;
  }

  readonly close = async (): Promise<void> => {
    this.run.signal.removeEventListener('abort', this.close);
    // A start that failed has already been reported by the step that asked for it.
    await Promise.allSettled([this.#browser, this.#app?.running].map(async (started) => (await started)?.close()));
    if (this.#scratch) await fs.remove(this.#scratch);
  };
}

export type ReviewStep = (review: Review) => Step<State, Partial<State>>;
