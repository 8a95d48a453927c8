import { join } from 'node:path';
import fs from 'fs-extra';
import { findBrowser, installHint } from '../../browser/find.ts';
import { type BrowserHandle, launchBrowser } from '../../browser/launch.ts';
import { serveFolder } from '../../browser/serve.ts';
import { FaultError, InputError } from '../../runtime/errors.ts';
import { losses } from '../../runtime/journal/evidence.ts';
import type { Run } from '../../runtime/journal/run.ts';
import type { Step } from '../../runtime/journal/step.ts';
import { backendFor } from '../../runtime/models/choose.ts';
import { listProject, type ProjectFiles } from '../../runtime/roles/project-files.ts';
import type { Role } from '../../runtime/roles/role.ts';
import { INPUT, StoredOptions } from './options.ts';
import { resolveRoots } from './roots.ts';
import type { State, Update } from './state.ts';
import type { Readable, RoleName } from './workflow/boundary-table.ts';
import { parseWorkflow, type Workflow } from './workflow/workflow.ts';

/** What the steps of one run share, apart from the state: its settings, its project and its browser. */
export class Studio {
  readonly workflow: Workflow;
  readonly options: StoredOptions;
  #browser: Promise<BrowserHandle> | undefined;
  #project: ProjectFiles | undefined;

  constructor(readonly run: Run) {
    this.workflow = parseWorkflow(run.input(INPUT.workflow) ?? '', "The run's workflow.yaml");
    this.options = StoredOptions.parse(run.options);
    run.signal.addEventListener('abort', this.close);
  }

  get allowOrigins(): string[] {
    return this.options.offline ? [] : this.run.config.allowOrigins;
  }

  get project(): ProjectFiles {
    const root = this.options.project;
    if (!fs.existsSync(root)) throw new InputError(`This run reads the project in ${root}, which is gone. Restore it.`);
    this.#project ??= listProject(root, { out: this.run.out, repository: resolveRoots(root).repository.path });
    return this.#project;
  }

  path(inner: string): string {
    return join(this.run.dir, inner);
  }

  /** Loading the workflow has already refused any read that the role's type leaves out. */
  role<R extends RoleName>(name: R): Role<Readable<R>> {
    const { reads, ...grant } = this.workflow.roles[name];
    return { name, ...grant, reads: reads as Readable<R>[] };
  }

  prompt(name: RoleName): string {
    return this.run.input(this.workflow.roles[name].prompt) ?? '';
  }

  /** False only in a replay that has gone where its recording did not. */
  canAsk(name: RoleName, thread: string): boolean {
    return backendFor(this.run, this.role(name)).covers?.(thread) ?? true;
  }

  /** Why an iteration's build is ineligible, if it is. */
  lossOf(iteration: number): string | undefined {
    return losses(this.run.journal.events).find((loss) => loss.iteration === iteration)?.reason;
  }

  browser(): Promise<BrowserHandle> {
    this.run.signal.throwIfAborted();
    const executable = findBrowser(this.run.config.browser);
    if (!executable)
      throw new FaultError(`This run began with a browser, and none is found now. Try: ${installHint()}`);
    this.#browser ??= launchBrowser(executable);
    return this.#browser;
  }

  /** Serves a tree of the run for the length of `work`. */
  async withSite<T>(tree: string, work: (browser: BrowserHandle, url: string) => Promise<T>): Promise<T> {
    const browser = await this.browser();
    const server = await serveFolder(this.path(tree));
    try {
      return await work(browser, server.url);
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

/** A step of the Studio. One that branches says which of its outcomes the state shows. */
export type StudioStep = (studio: Studio) => Step<State, Update> & { outcome?(state: State): string };

/** Spread into the steps of the loop. */
export const inLoop = { iteration: (state: State) => state.current };

export const iterationDir = (n: number): string => `iterations/${n}`;
export const siteOf = (n: number): string => `iterations/${n}/site`;
