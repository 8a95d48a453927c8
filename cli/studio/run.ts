import { runStudio, studio } from '../../graphs/studio.ts';
import { readText } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import { type Brief, briefOf, isWords } from './brief.ts';
import type { StudioFlags } from './command.ts';

export async function startStudio(brief: Brief, flags: StudioFlags): Promise<void> {
  const { attended, seed, budget, project, workflow, offline, vision, target, start, extend, redesign } = flags;
  const product = vision === undefined ? undefined : (await import('../../nodes/brain/product.ts')).readVision(vision);
  const direction =
    flags.direction === undefined || isWords(flags.direction) ? flags.direction : readText(flags.direction);
  await finish(flags, studio, (options) =>
    runStudio({
      ...options,
      brief,
      product,
      direction,
      attended,
      seed,
      budget,
      project,
      workflow,
      offline,
      target,
      start,
      extend,
      redesign,
      control: flags.control,
    }),
  );
}

export const studioRun = async (words: readonly string[], flags: StudioFlags): Promise<void> =>
  startStudio(await briefOf(words, flags.brief), flags);
