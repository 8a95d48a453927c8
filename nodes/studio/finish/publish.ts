import { basename, join } from 'node:path';
import fs from 'fs-extra';
import { copyTree, hashFile, treeHash } from '../../../runtime/files.ts';
import { whenFree } from '../../../runtime/lock.ts';
import { ADDITIONS_FILE } from '../../design-system/write.ts';
import { moveAside, publishFiles, readPublished, SITE, writePublished } from '../../site/published.ts';
import type { StudioStep } from '../studio.ts';

/** Two renames swap the site, so a crash leaves the old one, the new one or none, and never a mixture. */
function swapSite(out: string, tree: string): void {
  const [site, next, old] = [join(out, SITE), join(out, '.site-next'), join(out, '.site-old')];
  copyTree(tree, next);
  fs.removeSync(old);
  if (fs.existsSync(site)) fs.renameSync(site, old);
  fs.renameSync(next, site);
  fs.removeSync(old);
}

export const publish: StudioStep = (studio) => ({
  async run(state, context) {
    const { run } = studio;
    const tree = state.acceptance?.accepted && state.acceptance.tree;
    if (!tree) return {};
    const files = [...(state.codified ?? []), 'report.md', ...(state.changes?.patch ? [state.changes.patch] : [])];

    const left = await whenFree(join(run.out, '.publish'), 'The output folder', () => {
      const site = join(run.out, SITE);
      // What we published is still in its run. Anything else is someone's work, and is kept.
      const known = [readPublished(run.out)?.hashes[SITE], tree.hash];
      if (fs.existsSync(site) && !known.includes(hashFile(site) ?? treeHash(site))) moveAside(run, SITE);
      swapSite(run.out, studio.path(tree.path));
      const { hashes, left } = publishFiles(run, files, { occasional: [ADDITIONS_FILE, 'changes.patch'] });
      writePublished(run.out, run.id, { ...hashes, [SITE]: tree.hash });
      return left;
    });
    context.say(['site/', ...files.map((path) => basename(path)).filter((name) => !left.includes(name))].join(', '));
    return {};
  },
});
