import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { readStyles, UnreadablePage } from '../../browser/styles.ts';
import { InputError } from '../../runtime/errors.ts';
import { whenFree } from '../../runtime/lock.ts';
import type { FunctionStep } from '../../runtime/workflow/types.ts';
import type { Pages } from '../site/pages.ts';
import { publishFiles, readPublished, writePublished } from '../site/published.ts';
import { VIEWPORTS } from '../site/viewports.ts';
import { mergePages } from './merge.ts';
import { FROM_RUN, type Plan } from './plan.ts';
import { ADDITIONS_FILE, DESIGN_FILE, Intent, StoredStyles, writeDesignSystem } from './write.ts';

export const DesignSystemState = z.object({
  /** Each measured page's file in the run. */
  measured: z.array(z.string()).default([]),
  system: z
    .object({ name: z.string(), files: z.array(z.string()), tokens: z.int(), additions: z.int().nullable() })
    .optional(),
  /** The user's own files in the output folder, which were not replaced. */
  left: z.array(z.string()).default([]),
});
export type State = z.infer<typeof DesignSystemState>;

type DesignSystemStep = FunctionStep<State, { plan: Plan; pages: Pages }, Plan>;

export const measure: DesignSystemStep = {
  iteration: ({ measured }) => measured.length + 1,
  async run({ measured }, context, { plan, pages }) {
    const page = plan.targets[measured.length];
    const [viewport] = VIEWPORTS;
    if (!page || page.kind === 'invalid' || !viewport) throw new RangeError('There is no page left to measure.');
    const options = { viewport, allowOrigins: [], otherOrigins: plan.offline ? 'skip' : 'allow' } as const;
    const styles = await pages
      .withUrl(page, async (url) => readStyles(await pages.browser(), url, options))
      .catch((error) => {
        throw error instanceof UnreadablePage ? new InputError(`${page.target}: ${error.message}`) : error;
      });
    if (styles.type.length === 0) {
      const advice = page.kind === 'file' ? ' For an app that needs its dev server, give --start.' : '';
      throw new InputError(`${page.target} shows no text, so there is no system to measure.${advice}`);
    }
    context.say(page.target);
    return {
      measured: [...measured, context.writeJson(`pages/${measured.length + 1}.json`, { version: 1, ...styles })],
    };
  },
};

export const codify: DesignSystemStep = {
  run({ measured }, context, { plan }) {
    const { run } = context;
    const [handed, intent] = [FROM_RUN.styles, FROM_RUN.intent].map((name) => JSON.parse(run.input(name) ?? 'null'));
    const pages = handed ? [handed] : measured.map((path) => fs.readJsonSync(join(run.dir, path)));
    const system = writeDesignSystem(context, {
      page: mergePages(pages.map((page) => StoredStyles.parse(page))),
      fallbackName: plan.name,
      intent: intent ? Intent.parse(intent) : undefined,
      proven: run.input(DESIGN_FILE),
    });
    return { system };
  },
};

export const publish: DesignSystemStep = {
  run: ({ system }, { run }, { plan }) =>
    whenFree(join(run.out, '.publish'), 'The output folder', () => {
      const { hashes, left } = publishFiles(run, system?.files ?? [], {
        overwrite: plan.overwrite,
        occasional: [ADDITIONS_FILE],
      });
      // The marker names the run whose site is there.
      writePublished(run.out, readPublished(run.out)?.runId ?? run.id, hashes);
      return { left };
    }),
};

export function resultOf({ system, left }: State) {
  if (!system) throw new RangeError('The graph ended before its codify step.');
  return { ...system, left };
}
export type DesignSystemResult = ReturnType<typeof resultOf>;
