import { join } from 'node:path';
import fs from 'fs-extra';
import { warmUp, withoutRunDetails } from '../../browser/app/health.ts';
import { Stage } from '../../browser/app/stage.ts';
import { AppFailure, type RunningApp, startApp } from '../../browser/app/start.ts';
import type { BrowserHandle } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import { keyNames } from '../../runtime/config.ts';
import { InputError } from '../../runtime/errors.ts';
import { listTree, treeHash } from '../../runtime/files.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { importRootOf } from '../site/roots.ts';
import type { Target } from './options.ts';
import { entryOf } from './overhaul/target.ts';

/** The copy of an overhaul's source that the run began with. */
export const ORIGINAL = 'baseline/site';

export interface OpenSite {
  url: string;
  /** The end of the dev server's log. Empty for static files. */
  log(): string;
  close(): Promise<void>;
}

/** A copy of the app at `root`, with one of the run's trees as its source. */
export function stageOf({ dir, out }: Pick<Run, 'dir' | 'out'>, tree: string, root: Target['root']): Stage {
  if (!root || !fs.existsSync(root)) throw new InputError(`This run's app, ${root}, is gone. Restore it.`);
  const output = fs.realpathSync(out);
  return new Stage({
    tree: join(dir, tree),
    app: root,
    top: importRootOf(root),
    source: listTree(join(dir, ORIGINAL)),
    left: [output, join(output, 'runs'), join(output, 'handoff')],
  });
}

/** Gives the trees of a run an address: as static files, or through the user's start command. */
export class Sites {
  #stage: Stage | undefined;
  #app: { hash: string; running: Promise<RunningApp> } | undefined;

  constructor(
    readonly run: Run,
    readonly target: Target | null,
    readonly browser: () => Promise<BrowserHandle>,
  ) {}

  /** How to serve a tree, for serve.json. */
  specOf(tree: string) {
    const { start, route = '/' } = this.target ?? {};
    return start
      ? { version: 1, kind: 'command', root: tree, command: start, route }
      : { version: 1, kind: 'static', root: tree, entry: this.entry };
  }

  /** The file of a static site that is judged. */
  get entry(): string {
    return entryOf(this.target?.kind === 'static' ? this.target.route : '/');
  }

  /** Throws an AppFailure when the tree is an app that does not start or does not compile. */
  async open(tree: string): Promise<OpenSite> {
    const { target } = this;
    if (target?.kind === 'app') {
      const app = await this.#appFor(tree, target);
      // It stays up, since the next step mostly wants the same tree.
      return { url: app.origin + target.route, log: () => this.portable(app.tail()), close: async () => {} };
    }
    const rest = target?.root ? { root: target.root, except: listTree(join(this.run.dir, ORIGINAL)) } : undefined;
    const { url, close } = await serveFolder(join(this.run.dir, tree), rest);
    return { url: url + (target?.kind === 'static' ? target.route.slice(1) : ''), log: () => '', close };
  }

  /** Why a build does not start, if it does not. Throws when the fault is not the build's. */
  async failureOf(tree: string): Promise<string | undefined> {
    if (this.target?.kind !== 'app') return undefined;
    const failure = await this.open(tree).then(
      () => undefined,
      (error) => (error instanceof AppFailure ? error.message : Promise.reject(error)),
    );
    // A taken port or missing packages would stop the original too.
    if (failure) await this.open(ORIGINAL);
    return failure;
  }

  /** What a dev server said, as it would have said it in any run. */
  portable(text: string): string {
    return withoutRunDetails(this.#stage?.portable(text) ?? text);
  }

  async #appFor(tree: string, target: Target): Promise<RunningApp> {
    const hash = treeHash(join(this.run.dir, tree));
    const earlier = await this.#app?.running.catch(() => undefined);
    if (earlier && this.#app?.hash === hash && !earlier.failure()) return earlier;
    // One at a time, since the port may be fixed.
    await earlier?.close();
    this.run.signal.throwIfAborted();
    this.#app = { hash, running: this.#start(tree, target) };
    return this.#app.running;
  }

  async #start(tree: string, { root, start, url, route }: Target): Promise<RunningApp> {
    const { config, signal } = this.run;
    this.#stage?.remove();
    this.#stage = stageOf(this.run, tree, root);
    const withhold = keyNames(config);
    let app: RunningApp | undefined;
    try {
      app = await startApp({ command: start ?? '', cwd: this.#stage.cwd, origin: url ?? undefined, withhold, signal });
      const problem = await warmUp(await this.browser(), app.origin + route);
      if (problem) throw new AppFailure(app.failure() ?? `${problem} ${app.tail()}`);
      return app;
    } catch (error) {
      await app?.close();
      throw error instanceof AppFailure ? new AppFailure(this.portable(error.message)) : error;
    }
  }

  /** Ends the app, if one is up. The next `open` starts it again. */
  async stop(): Promise<void> {
    await (await this.#app?.running.catch(() => undefined))?.close();
    this.#app = undefined;
  }

  async close(): Promise<void> {
    await this.stop();
    this.#stage?.remove();
  }
}
