import { join } from 'node:path';
import fs from 'fs-extra';
import type { z } from 'zod';
import type { Run } from '../../runtime/journal/run.ts';
import type { FunctionStep } from '../../runtime/workflow/types.ts';
import { Pages } from '../site/pages.ts';
import type { Page, Target } from '../site/targets.ts';
import { VIEWPORTS } from '../site/viewports.ts';
import { Found, targetsOf } from './crawl.ts';
import { Context, contextName, type Plan } from './plan.ts';
import { Scan, type State } from './state.ts';

/** What the steps of one run share, apart from the state: its plan, its files, its one browser and its app. */
export class Review extends Pages {
  constructor(
    run: Run,
    readonly plan: Plan,
  ) {
    super(run, plan.start, plan.fixRoot !== null);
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

  /** Those known once this many pages have been inspected. */
  targetsAfter(pages?: number): Target[] {
    return targetsOf(this.plan, (path) => this.read(path, Found), pages);
  }

  target(n: number): Target {
    const target = this.plan.targets[n - 1] ?? this.targetsAfter(n - 1)[n - 1];
    if (!target) throw new RangeError(`There is no target ${n}.`);
    return target;
  }

  /** For a target that is known to have been rendered. */
  page(n: number): Page {
    const target = this.target(n);
    if (target.kind === 'invalid') throw new RangeError(`Target ${n} is no page.`);
    return target;
  }

  /** Each target's number, once all are inspected. */
  get numbers(): number[] {
    return this.targetsAfter().map((_, index) => index + 1);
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
}

export type ReviewStep = FunctionStep<State, Review, Plan>;
