import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { runStudio } from '../../graphs/studio.ts';
import { InputError } from '../../runtime/errors.ts';
import { decodeText, readText } from '../../runtime/text.ts';
import { finish } from '../finish.ts';
import type { StudioFlags } from './command.ts';
import { studioKind } from './kind.ts';

/** A mistyped path must not be taken for words: those have no file ending, and no slash unless they also have spaces. */
const isWords = (value: string) =>
  !existsSync(value) && !/\.(md|txt|markdown)$/i.test(value) && !/^\S*([\\/]\S*|\.\w{1,4})$/.test(value);

async function briefOf(words: readonly string[], flag: string | undefined) {
  if (flag !== undefined && words.length > 0)
    throw new InputError('Give the brief in words or with --brief, not both.');
  const given = flag ?? words.join(' ');
  if (!given) throw new InputError('Give a brief: --brief FILE, or in words, as in: studio run "A page for …"');
  if (given === '-') return decodeText(await buffer(process.stdin), 'Standard input');
  // One bare word is far likelier to be a file's name than a whole brief.
  return isWords(given) && !/^[\w-]+$/.test(given) ? given : { file: given };
}

export async function studioRun(words: readonly string[], flags: StudioFlags): Promise<void> {
  const { attended, seed, budget, project, workflow, offline, vision, target, start, extend, redesign } = flags;
  const brief = await briefOf(words, flags.brief);
  const product = vision === undefined ? undefined : (await import('../../nodes/brain/product.ts')).readVision(vision);
  const direction =
    flags.direction === undefined || isWords(flags.direction) ? flags.direction : readText(flags.direction);
  await finish(flags, studioKind, (options) =>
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
    }),
  );
}
