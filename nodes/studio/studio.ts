import { join } from 'node:path';
import fs from 'fs-extra';
import type { BrowserHandle } from '../../browser/launch.ts';
import { InputError } from '../../runtime/errors.ts';
import { isInside, posixPath } from '../../runtime/files.ts';
import { losses } from '../../runtime/journal/evidence.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { backendFor } from '../../runtime/models/choose.ts';
import type { Role } from '../../runtime/roles/role.ts';
import type { FunctionStep } from '../../runtime/workflow/types.ts';
import { Browsing } from '../site/browsing.ts';
import { listProject, type ProjectFiles } from '../site/project-files.ts';
import { INPUT, StoredOptions } from './options.ts';
import { sourceOf } from './overhaul/target.ts';
import { Sites } from './sites.ts';
import { referencesFor } from './situations.ts';
import type { State } from './state.ts';
import type { Readable, RoleName } from './workflow/boundary-table.ts';
import { withControl } from './workflow/with-control.ts';
import { parseWorkflow, roleIn, type Workflow } from './workflow/workflow.ts';

/** The run's own workflow.yaml, and what it was started with. */
export function settingsOf(run: Pick<Run, 'input' | 'options'>) {
  const options = StoredOptions.parse(run.options);
  const workflow = parseWorkflow(run.input(INPUT.workflow) ?? '', "The run's workflow.yaml");
  return { options, workflow: options.control ? withControl(workflow) : workflow };
}
export type Settings = ReturnType<typeof settingsOf>;

/** What the steps of one run share, apart from the state: its settings, its project and its browser. */
export class Studio extends Browsing {
  readonly workflow: Workflow;
  readonly options: StoredOptions;
  readonly sites: Sites;
  #project: ProjectFiles | undefined;

  constructor(run: Run, { workflow, options }: Settings = settingsOf(run)) {
    super(run);
    this.workflow = workflow;
    this.options = options;
    this.sites = new Sites(this, this.options.target);
  }

  get allowOrigins(): string[] {
    return this.options.offline ? [] : this.run.config.allowOrigins;
  }

  get project(): ProjectFiles {
    const root = this.options.project;
    if (!fs.existsSync(root)) throw new InputError(`This run reads the project in ${root}, which is gone. Restore it.`);
    if (this.#project) return this.#project;
    const all = listProject(root, { out: this.run.out });
    // The target's own files come first, so that no limit on a large project cuts them off.
    const { sourcePath: way } = this;
    const { target } = this.options;
    const own =
      way === undefined || !target ? [] : sourceOf(join(root, way), target, this.run.out).map((file) => way + file);
    this.#project = { ...all, files: [...new Set([...own, ...all.files])] };
    return this.#project;
  }

  /** Where in the project the target's source lies, such as "apps/web/". */
  get sourcePath(): string | undefined {
    const { project, target } = this.options;
    if (!target?.root || !isInside(project, target.root)) return undefined;
    const way = posixPath(project, target.root);
    return way && `${way}/`;
  }

  path(inner: string): string {
    return join(this.run.dir, inner);
  }

  role<R extends RoleName>(name: R): Role<Readable<R>> {
    return roleIn(this.workflow, name);
  }

  prompt(name: RoleName): string {
    const situations = referencesFor(this.options, name).flatMap((path) => this.run.input(path) ?? []);
    const own = this.run.input(this.workflow.roles[name]?.prompt ?? '') ?? '';
    return [own, ...situations.map((text) => `<this_job>\n${text}\n</this_job>`)].join('\n\n');
  }

  /** False for a role that the workflow lacks, and in a replay that has gone where its recording did not. */
  canAsk(name: RoleName, thread: string): boolean {
    if (!this.workflow.roles[name]) return false;
    return backendFor(this.run, this.role(name)).covers?.(thread) ?? true;
  }

  /** Why an iteration's build is ineligible, if it is. */
  lossOf(iteration: number): string | undefined {
    return losses(this.run.journal.events).find((loss) => loss.iteration === iteration)?.reason;
  }

  /** Serves a tree of the run for the length of `work`. */
  async withSite<T>(tree: string, work: (browser: BrowserHandle, url: string) => Promise<T>): Promise<T> {
    const browser = await this.browser();
    const server = await this.sites.open(tree);
    try {
      return await work(browser, server.url);
    } finally {
      await server.close();
    }
  }
}

export type StudioStep = FunctionStep<State, Studio, Settings>;

/** Spread into the steps of the loop. */
export const inLoop = { iteration: (state: State) => state.current };

export const iterationDir = (n: number): string => `iterations/${n}`;
export const siteOf = (n: number): string => `iterations/${n}/site`;
