import { basename, join } from 'node:path';
import fs from 'fs-extra';
import { copyTree, hashFile, isInside, listTree, treeHash } from '../../../runtime/files.ts';
import { whenFree } from '../../../runtime/lock.ts';
import { some } from '../../../runtime/text.ts';
import { ADDITIONS_FILE } from '../../design-system/write.ts';
import { loadedFrom } from '../../site/left-out.ts';
import { listProject } from '../../site/project-files.ts';
import { moveAside, publishFiles, readPublished, SITE, writePublished } from '../../site/published.ts';
import { ORIGINAL } from '../sites.ts';
import type { Studio, StudioStep } from '../studio.ts';

/** Two renames swap the site, so a crash leaves the old one, the new one or none, and never a mixture. */
function swapSite(out: string, tree: string | undefined): void {
  const [site, next, old] = [join(out, SITE), join(out, '.site-next'), join(out, '.site-old')];
  if (tree) copyTree(tree, next);
  fs.removeSync(old);
  if (fs.existsSync(site)) fs.renameSync(site, old);
  if (tree) fs.renameSync(next, site);
  fs.removeSync(old);
}

/** Why a tree would not work as a site on its own, if it would not. */
function whyPatchAlone(studio: Studio, tree: string): string | undefined {
  const { kind, root } = studio.options.target ?? {};
  if (!root) return undefined;
  if (kind === 'app') return "an app's source runs only in its project";
  const { files, withheld } = listProject(root, { out: studio.run.out });
  const kept = new Set([ORIGINAL, tree].flatMap((folder) => listTree(studio.path(folder))));
  const absent = [...files, ...withheld.map(({ path }) => path), 'node_modules/'].filter((path) => !kept.has(path));
  const loaded = loadedFrom(studio.path(tree), absent);
  return loaded.length > 0 ? `the page loads ${some(loaded)}, of which the run keeps no copy` : undefined;
}

export const publish: StudioStep = {
  async run(state, context, studio) {
    const { run } = studio;
    const tree = state.acceptance?.accepted && state.acceptance.tree;
    if (!tree || !studio.options.publish) return {};
    const files = [...(state.codified ?? []), 'report.md', ...(state.changes?.patch ? [state.changes.patch] : [])];
    const root = studio.options.target?.root;
    // A new run is refused such an output folder. A stored one may have it.
    const isTarget = root && isInside(join(fs.realpathSync(run.out), SITE), root);
    const why = isTarget ? 'the target lies in its place' : whyPatchAlone(studio, tree.path);
    if (why)
      run.journal.append({ type: 'notice', message: `The patch is published without a ${SITE}/, since ${why}.` });

    const left = await whenFree(join(run.out, '.publish'), 'The output folder', () => {
      const site = join(run.out, SITE);
      // What we published is still in its run. Anything else is someone's work, and is kept.
      const known = [readPublished(run.out)?.hashes[SITE], ...(why ? [] : [tree.hash])];
      const isTheirs = isTarget || (fs.existsSync(site) && !known.includes(hashFile(site) ?? treeHash(site)));
      if (isTheirs && !why) moveAside(run, SITE);
      // An earlier run's site would pass for this one's.
      if (!isTheirs || !why) swapSite(run.out, why ? undefined : studio.path(tree.path));
      const {
        hashes: { [SITE]: _earlier, ...hashes },
        left,
      } = publishFiles(run, files, { occasional: [ADDITIONS_FILE, 'changes.patch'] });
      writePublished(run.out, run.id, why ? hashes : { ...hashes, [SITE]: tree.hash });
      return left;
    });
    const names = files.map((path) => basename(path)).filter((name) => !left.includes(name));
    context.say([...(why ? [] : [`${SITE}/`]), ...names].join(', '));
    return {};
  },
};
