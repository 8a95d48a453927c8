import { join, relative } from 'node:path';
import fs from 'fs-extra';
import { isDevServerNoise, withoutRunDetails } from '../../browser/app/health.ts';
import { Stage, type Version } from '../../browser/app/stage.ts';
import { AppFailure, type RunningApp, startApp } from '../../browser/app/start.ts';
import type { Finding } from '../../browser/types.ts';
import { keyNames } from '../../runtime/config.ts';
import { childEnv, OUR_SETTINGS } from '../../runtime/env.ts';
import { InputError } from '../../runtime/errors.ts';
import { isInside, listTree, treeHash, writeAtomic } from '../../runtime/files.ts';
import { hashValue } from '../../runtime/hash.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { PRIVATE_FOLDERS } from '../../runtime/journal/store.ts';
import { importRootOf } from './roots.ts';

export interface AppSpec {
  /** The user's own command, and the folder of their app. */
  command: string;
  root: string;
  /** Where it will listen, for an app whose port is fixed. */
  origin?: string | undefined;
  /** Runs the app on a copy, as it must in any run in which a model may change it. */
  onCopy: boolean;
  /** The copy's source. Without one, it has the user's. */
  version?: Version | undefined;
  /** Says what is wrong with a server that answers. */
  check?(origin: string): Promise<string | undefined>;
}

/** A preview of a stored run has no journal, and writes nothing into the run. */
type Host = Pick<Run, 'dir' | 'out' | 'config' | 'signal'> & Partial<Pick<Run, 'journal'>>;

/** Runs the user's dev server for a run. One runs at a time, since its port may be fixed. */
export class AppServer {
  #stage: Stage | undefined;
  #current: { key: string; running: Promise<RunningApp> } | undefined;
  #told = '';

  constructor(private readonly host: Host) {}

  /** Throws an AppFailure when the app does not start. One that has died since it started is started again. */
  async open(spec: AppSpec): Promise<RunningApp> {
    const tree = spec.version?.tree;
    const key = hashValue([spec.root, tree ? treeHash(tree) : null]);
    const earlier = await this.#current?.running.catch(() => undefined);
    if (this.#current?.key !== key || earlier?.failure()) {
      await earlier?.close();
      this.host.signal.throwIfAborted();
      this.#current = { key, running: this.#start(spec) };
    }
    return this.#current.running;
  }

  async #staged({ root, command, version }: AppSpec) {
    const { config, signal, journal } = this.host;
    if (!fs.existsSync(root)) throw new InputError(`This run's app, ${root}, is gone. Restore it.`);
    const out = fs.realpathSync(this.host.out);
    // The output folder may be the app's own.
    const left = [out, ...PRIVATE_FOLDERS.map((name) => join(out, name))].filter((folder) => !isInside(folder, root));
    const keys = [...keyNames(config), ...Object.keys(process.env).filter((name) => OUR_SETTINGS.test(name))];
    this.#stage ??= new Stage({ app: root, top: importRootOf(root), left, secrets: config.appSecrets }, keys);
    const stage = this.#stage;
    await stage.put(version, signal);
    if (stage.lacks !== this.#told) journal?.append({ type: 'notice', message: stage.lacks });
    this.#told = stage.lacks;
    return { command: stage.relocate(command), cwd: stage.cwd, env: stage.env() };
  }

  /** The user's code alone, where it lies. */
  #inPlace({ root, command }: AppSpec) {
    const { config } = this.host;
    const keys = keyNames(config).filter((name) => !config.appSecrets.includes(name));
    const env = Object.entries(childEnv(process.env, config.appSecrets)).filter(([name]) => !keys.includes(name));
    return { command, cwd: root, env: Object.fromEntries(env) };
  }

  async #start(spec: AppSpec): Promise<RunningApp> {
    const place = spec.onCopy ? await this.#staged(spec) : this.#inPlace(spec);
    const clean = (text: string) => this.#stage?.portable(text) ?? text;
    let app: RunningApp | undefined;
    try {
      app = await startApp({ ...place, origin: spec.origin, clean, signal: this.host.signal });
      const problem = await spec.check?.(app.origin);
      if (problem) throw new AppFailure(app.failure() ?? `${problem} ${app.tail()}`, app.log());
      return app;
    } catch (error) {
      await app?.close();
      if (!(error instanceof AppFailure)) throw error;
      this.#keepLog(error.log);
      throw spec.onCopy ? new AppFailure(withoutRunDetails(error.message), error.log) : error;
    }
  }

  #keepLog(log: string): void {
    const { dir, journal } = this.host;
    if (!journal || !log) return;
    const path = join(dir, 'logs', `start-${listTree(join(dir, 'logs')).length + 1}.log`);
    writeAtomic(path, log);
    journal.append({ type: 'notice', message: `The app did not start. Its whole log is ${relative('.', path)}.` });
  }

  /** Why the app is down, if it is. */
  async failure(): Promise<string | undefined> {
    return (await this.#current?.running)?.failure();
  }

  /** What the copy's dev server or its page said, as it would have said it in any run. */
  portable(text: string): string {
    return this.#stage ? withoutRunDetails(this.#stage.portable(text)) : text;
  }

  /** The findings of a page, without what a copy and its hot reloading added. */
  portableFindings(findings: readonly Finding[]): Finding[] {
    if (!this.#stage) return [...findings];
    return findings
      .filter((finding) => !isDevServerNoise(finding))
      .map((finding) => ({ ...finding, message: this.portable(finding.message) }));
  }

  /** Ends the app, if one is up. The next `open` starts it again. */
  async stop(): Promise<void> {
    // A start that failed has already been reported to whoever asked for it.
    await (await this.#current?.running.catch(() => undefined))?.close();
    this.#current = undefined;
  }

  async close(): Promise<void> {
    await this.stop();
    await this.#stage?.remove();
  }
}
