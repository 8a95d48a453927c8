import type { StepContext } from '../../../runtime/journal/step.ts';
import { treePatch } from '../../site/patch.ts';
import { ORIGINAL } from '../sites.ts';
import type { Changes } from '../state.ts';
import type { Studio } from '../studio.ts';

export const PATCH = 'finish/changes.patch';

/** Writes the way from the original source to `tree` as a patch. Undefined when the run had no source. */
export function writePatch(studio: Studio, context: StepContext, tree: string): Changes | undefined {
  const { target } = studio.options;
  if (!target?.root) return undefined;
  const { text, files } = treePatch(studio.path(ORIGINAL), studio.path(tree), target.prefix);
  return { patch: text ? context.write(PATCH, text) : null, prefix: target.prefix, files };
}
