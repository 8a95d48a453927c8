import { join } from 'node:path';
import { warmUp } from '../../browser/app/health.ts';
import { AppFailure } from '../../browser/app/start.ts';
import { serveFolder } from '../../browser/serve.ts';
import type { AppSpec } from '../site/app.ts';
import type { Browsing } from '../site/browsing.ts';
import { remainderOf } from '../site/left-out.ts';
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

/** The app of an overhaul, with one of the run's trees as its source. */
export const appSpecOf = (dir: string, tree: string, { root, start, url }: Target): AppSpec => ({
  command: start ?? '',
  root: root ?? '',
  origin: url ?? undefined,
  onCopy: true,
  version: { tree: join(dir, tree), original: join(dir, ORIGINAL) },
});

/** Gives the trees of a run an address: as static files, or through the user's start command. */
export class Sites {
  constructor(
    private readonly browsing: Browsing,
    readonly target: Target | null,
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
    const { app, browser, run } = this.browsing;
    if (target?.kind === 'app') {
      const check = async (origin: string) => warmUp(await browser(), origin + target.route);
      const { origin, tail } = await app.open({ ...appSpecOf(run.dir, tree, target), check });
      // It stays up, since the next step mostly wants the same tree.
      return { url: origin + target.route, log: () => app.portable(tail()), close: async () => {} };
    }
    const rest = target?.root ? remainderOf(target.root, join(run.dir, ORIGINAL)) : undefined;
    const { url, close } = await serveFolder(join(run.dir, tree), rest);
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
}
